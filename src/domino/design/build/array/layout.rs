//! Packs a plan's gates to the left, and settles their timing.
//!
//! A *slot* is a place along the tracks. Everything falls one row in a tick unless it takes a step
//! sideways, so the time of a signal is told by its *lateness*: the tick less the row.

use super::plan::{Gate, MAX_TRACKS, POWER, Plan, Track, each};

/// A stopper must be this much less late than the gate that it stops.
const HEAD_START: i32 = 3;

#[derive(Clone, Copy)]
pub enum Part {
    /// So many dominoes of a line, from the slot on.
    Line(i32),
    /// A line's way round a branch. It also delays the line.
    Bypass,
    /// Where a gate leaves its source. Nothing passes it backwards.
    Branch,
    /// A gate's run from the track down across so many others.
    Run(i32),
    Stop,
    Feed,
    Input,
    Output,
}

/// A track, as far as it has been laid.
#[derive(Clone, Copy, Default)]
struct Front {
    /// The slot from which its line has yet to be laid. `None` if there is no line.
    open_at: Option<i32>,
    /// The line still needs its way round the branch in this slot, if it goes on.
    owes_bypass: Option<i32>,
    last_bypass: i32,
    /// The first slot in which a gate may cross or feed it, and may branch from it or be stopped.
    crossable: i32,
    tappable: i32,
    earliest: i32,
    latest: i32,
}

struct Layout<Lay> {
    fronts: [Front; MAX_TRACKS],
    /// The rightmost column in use.
    right: i32,
    lay: Lay,
}

/// The slot in which a track is in this column.
pub fn slot_at(track: Track, column: i32) -> i32 {
    2 * track as i32 + column
}

/// How many dominoes the circuit has.
pub fn size(plan: &Plan) -> usize {
    let mut size = 0;
    let width = lay_out(plan, |part, _, _| {
        size += match part {
            Part::Line(length) => length,
            Part::Run(tracks) => 2 * tracks,
            Part::Bypass => 3,
            Part::Stop | Part::Feed => 2,
            Part::Branch | Part::Input | Part::Output => 1,
        }
    });
    (size + width) as usize
}

/// Calls `lay` with each part, its track and its slot. Gives the circuit's width.
pub fn lay_out(plan: &Plan, lay: impl FnMut(Part, Track, i32)) -> i32 {
    let fronts = std::array::from_fn(|track| Front {
        crossable: slot_at(track, 1),
        // The power's first bypass must be clear of the top row.
        tappable: slot_at(track, 2).max(3),
        ..Front::default()
    });
    let mut layout = Layout {
        fronts,
        right: 1,
        lay,
    };
    for &track in [POWER].iter().chain(&plan.inputs) {
        let front = &mut layout.fronts[track];
        front.open_at = Some(slot_at(track, 1));
        // All start at tick 0, so those further down are ahead.
        front.earliest = -4 * track as i32;
        front.latest = front.earliest;
        if track != POWER {
            (layout.lay)(Part::Input, track, slot_at(track, 0));
        }
    }
    plan.gates.iter().for_each(|gate| layout.add(gate));
    for &track in &plan.outputs {
        let end = slot_at(track, layout.right + 1);
        layout.extend(track, end);
        (layout.lay)(Part::Output, track, end);
    }
    layout.right + 2
}

impl<Lay: FnMut(Part, Track, i32)> Layout<Lay> {
    fn add(&mut self, gate: &Gate) {
        let (source, last) = (gate.source, gate.last_target());
        let stoppers = || each(gate.stoppers).map(|track| &self.fronts[track]);
        let needed_lateness = stoppers().map(|front| front.latest + HEAD_START).max();
        let clear_of_stoppers = stoppers().map(|front| front.tappable).max();
        while needed_lateness.is_some_and(|needed| self.fronts[source].earliest < needed) {
            let slot = self.bypass_slot(source);
            self.interrupt(source, slot.max(self.fronts[source].last_bypass + 3));
        }

        let crossed = self.fronts[source + 1..=last].iter();
        let slot = crossed
            .map(|front| front.crossable)
            .chain(clear_of_stoppers)
            .fold(self.bypass_slot(source), i32::max);
        let timing = self.fronts[source];
        self.interrupt(source, slot);
        (self.lay)(Part::Branch, source, slot);
        (self.lay)(Part::Run((last - source) as i32), source, slot);
        for front in &mut self.fronts[source + 1..=last] {
            (front.crossable, front.tappable) = (slot + 1, slot + 2);
        }
        for track in each(gate.stoppers) {
            self.extend(track, slot);
            (self.lay)(Part::Stop, track, slot);
        }
        for track in each(gate.targets) {
            self.feed(track, slot, gate.restarts & 1 << track != 0, &timing);
        }
    }

    /// A bypass reaches towards the track above.
    fn bypass_slot(&self, track: Track) -> i32 {
        let nearby = &self.fronts[track.saturating_sub(1)..=track];
        nearby.iter().map(|front| front.tappable).fold(0, i32::max)
    }

    /// Leaves this slot of a line to a branch.
    fn interrupt(&mut self, track: Track, slot: i32) {
        self.extend(track, slot);
        let front = &mut self.fronts[track];
        // One bypass runs straight into the next, which saves a tick.
        let delay = if front.last_bypass + 2 == slot { 1 } else { 2 };
        *front = Front {
            open_at: Some(slot + 1),
            owes_bypass: Some(slot),
            last_bypass: slot,
            crossable: slot + 1,
            tappable: slot + 2,
            earliest: front.earliest + delay,
            latest: front.latest + delay,
        };
        if let Some(upper) = track.checked_sub(1) {
            self.fronts[upper].crossable = self.fronts[upper].crossable.max(slot);
        }
        self.right = self.right.max(slot + 2 - slot_at(track, 0));
    }

    fn feed(&mut self, track: Track, slot: i32, is_restart: bool, gate: &Front) {
        let (mut earliest, mut latest) = (gate.earliest, gate.latest);
        let line = self.fronts[track];
        if line.open_at.is_some() && !is_restart {
            self.extend(track, slot + 1);
            (earliest, latest) = (earliest.min(line.earliest), latest.max(line.latest));
        }
        (self.lay)(Part::Feed, track, slot);
        self.fronts[track] = Front {
            open_at: Some(slot + 2),
            crossable: slot + 2,
            tappable: slot + 3,
            earliest: earliest + 1,
            latest: latest + 1,
            ..Front::default()
        };
    }

    /// Lays a line up to just before the slot `end`.
    fn extend(&mut self, track: Track, end: i32) {
        let front = &mut self.fronts[track];
        if let Some(start) = front.open_at {
            front.open_at = Some(end);
            if let Some(slot) = front.owes_bypass.take() {
                (self.lay)(Part::Bypass, track, slot);
            }
            (self.lay)(Part::Line(end - start), track, start);
        }
    }
}
