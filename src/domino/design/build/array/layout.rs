//! Packs gates to the left, and settles their timing.
//!
//! A *slot* is a place along the tracks. Everything falls one row in a tick unless it takes a step
//! sideways, so the time of a signal is told by its *lateness*: the tick less the row.

use super::plan::{MAX_TRACKS, POWER, Plan, Track, each};
use std::ops::RangeInclusive;

/// A stopper must be this much less late than the gate that it stops.
const HEAD_START: i32 = 3;

#[derive(Clone, Copy)]
pub enum Piece {
    /// So many dominoes of a line, from the slot on.
    Line(i32),
    /// A line's way round a branch. It also delays the line.
    Bypass,
    /// Where a gate leaves its source. Nothing passes it backwards.
    Branch,
    /// A gate's run from the track down across so many others.
    Run(i32),
    /// A line's way up across the tracks, to the one that is so many above.
    Lift(i32),
    Stop,
    Feed,
    Input,
    /// So many dominoes that fall to the right, from the slot on.
    Across(i32),
    /// A chain from so many columns to the left, which starts a line in the next slot. Nothing passes it backwards.
    Exit(i32),
    /// The part of a call, whose top left corner is so many rows down and columns to the right.
    Part {
        call: usize,
        corner: (i32, i32),
    },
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

/// Calls `lay` with each piece, its track and its slot.
pub struct Layout<Lay> {
    fronts: Vec<Front>,
    /// The rightmost column in use.
    right: i32,
    pub lay: Lay,
}

/// The slot in which a track is in this column.
pub fn slot_at(track: Track, column: i32) -> i32 {
    2 * track as i32 + column
}

/// How many dominoes the circuit has.
pub fn size(plan: &Plan) -> usize {
    let mut size = 0;
    let width = lay_out(plan, |piece, _, _| size += piece.size());
    (size + width) as usize
}

/// Gives the circuit's width.
pub fn lay_out(plan: &Plan, lay: impl FnMut(Piece, Track, i32)) -> i32 {
    let mut layout = Layout::new(lay);
    for &track in plan.inputs.iter() {
        layout.open_input(track);
    }
    for gate in &plan.gates {
        let targets = each(gate.targets).map(|track| (track, gate.restarts & 1 << track != 0));
        layout.gate(
            gate.source,
            || each(gate.stoppers),
            targets,
            gate.last_target(),
        );
    }
    for &track in plan.outputs.iter() {
        layout.output(track);
    }
    layout.width()
}

impl Piece {
    /// How many dominoes it has. A part's own are not counted.
    pub fn size(self) -> i32 {
        match self {
            Self::Line(length) | Self::Across(length) => length,
            Self::Exit(length) => length + 1,
            Self::Run(tracks) => 2 * tracks,
            Self::Lift(tracks) => 2 * tracks + 1,
            Self::Bypass => 3,
            Self::Stop | Self::Feed => 2,
            Self::Branch | Self::Input => 1,
            Self::Part { .. } => 0,
        }
    }
}

impl<Lay: FnMut(Piece, Track, i32)> Layout<Lay> {
    pub fn new(lay: Lay) -> Self {
        let mut layout = Self {
            fronts: Vec::with_capacity(MAX_TRACKS),
            right: 1,
            lay,
        };
        layout.open_line(POWER, slot_at(POWER, 1), 0..=0);
        layout
    }

    /// Nothing but crossings may be on the track yet.
    pub fn open_input(&mut self, track: Track) {
        // All start at tick 0, so those further down are ahead.
        let lateness = -4 * track as i32;
        self.open_line(track, slot_at(track, 1), lateness..=lateness);
        (self.lay)(Piece::Input, track, slot_at(track, 0));
    }

    /// Starts a line in a slot, with the least and the most lateness that it can have.
    pub fn open_line(&mut self, track: Track, slot: i32, lateness: RangeInclusive<i32>) {
        self.reach(track);
        let front = &mut self.fronts[track];
        front.open_at = Some(slot);
        front.owes_bypass = None;
        front.last_bypass = 0;
        (front.earliest, front.latest) = lateness.into_inner();
        self.right = self.right.max(slot - slot_at(track, 0));
    }

    /// Drops what is still to be laid of a track's line.
    pub fn end_line(&mut self, track: Track) {
        self.reach(track);
        self.fronts[track].open_at = None;
    }

    /// Takes a track to the last column. No gate may be added afterwards.
    pub fn output(&mut self, track: Track) {
        self.reach(track);
        self.turn_right(track, slot_at(track, self.right + 1), 1);
    }

    /// Ends a line in a chain that falls to the right.
    pub fn turn_right(&mut self, track: Track, slot: i32, length: i32) {
        self.extend(track, slot);
        (self.lay)(Piece::Across(length), track, slot);
        self.end_line(track);
    }

    pub fn width(&self) -> i32 {
        self.right + 2
    }

    pub fn lateness(&self, track: Track) -> i32 {
        self.fronts[track].earliest
    }

    /// The first slot in which all these tracks are clear of what has been laid.
    pub fn first_clear_slot(&mut self, tracks: RangeInclusive<Track>) -> i32 {
        self.reach(*tracks.end());
        self.fronts[tracks]
            .iter()
            .map(|front| front.tappable)
            .fold(0, i32::max)
    }

    /// Keeps gates off these tracks up to this slot.
    pub fn reserve(&mut self, tracks: RangeInclusive<Track>, slot: i32) {
        for front in &mut self.fronts[tracks] {
            front.crossable = slot + 1;
            front.tappable = slot + 2;
        }
    }

    /// Each target comes with whether its old line ends before this gate. `last` is the lowest of them.
    pub fn gate<Stoppers: Iterator<Item = Track>>(
        &mut self,
        source: Track,
        stoppers: impl Fn() -> Stoppers,
        targets: impl Iterator<Item = (Track, bool)>,
        last: Track,
    ) {
        self.reach(last);
        self.wait_for(source, stoppers());
        let clear_of_stoppers = stoppers().map(|track| self.fronts[track].tappable);
        let crossed = self.fronts[source + 1..=last]
            .iter()
            .map(|front| front.crossable);
        let slot = crossed
            .chain(clear_of_stoppers)
            .fold(self.bypass_slot(source), i32::max);
        let timing = self.fronts[source];
        self.interrupt(source, slot);
        (self.lay)(Piece::Branch, source, slot);
        (self.lay)(Piece::Run((last - source) as i32), source, slot);
        self.reserve(source + 1..=last, slot);
        for track in stoppers() {
            self.extend(track, slot);
            (self.lay)(Piece::Stop, track, slot);
        }
        for (track, is_restart) in targets {
            self.feed(track, slot, is_restart, &timing);
        }
    }

    /// Takes a line up to a free track, which makes it four ticks later for each track.
    pub fn lift(&mut self, from: Track, to: Track) {
        let crossed = self.fronts[to..from].iter().map(|front| front.crossable);
        let slot = crossed.fold(self.fronts[from].tappable, i32::max);
        let line = self.fronts[from];
        let tracks = (from - to) as i32;
        self.extend(from, slot);
        (self.lay)(Piece::Lift(tracks), from, slot);
        self.reserve(to..=from, slot);
        self.reserve(to..=to, slot + 1);
        self.open_line(
            to,
            slot + 1,
            line.earliest + 4 * tracks..=line.latest + 4 * tracks,
        );
    }

    /// How many ticks a line is too early for all these others to stop its gates.
    pub fn wait(&self, source: Track, stoppers: impl Iterator<Item = Track>) -> i32 {
        let needed = stoppers
            .map(|track| self.fronts[track].latest + HEAD_START)
            .max();
        needed.map_or(0, |needed| needed - self.lateness(source))
    }

    /// Delays a line until it is no longer too early.
    pub fn wait_for(&mut self, source: Track, stoppers: impl Iterator<Item = Track>) {
        for _ in 0..(self.wait(source, stoppers) + 1) / 2 {
            self.delay_by_two(source);
        }
    }

    /// Delays a line to just this lateness, which must not be one more than it has.
    pub fn delay_to(&mut self, track: Track, lateness: i32) {
        while self.lateness(track) + 2 <= lateness {
            self.delay_by_two(track);
        }
        if self.lateness(track) < lateness {
            self.interrupt(track, self.fronts[track].last_bypass + 2);
        }
    }

    fn delay_by_two(&mut self, track: Track) {
        self.interrupt(
            track,
            self.bypass_slot(track)
                .max(self.fronts[track].last_bypass + 3),
        );
    }

    /// Makes sure that there are fronts down to this track.
    fn reach(&mut self, last: Track) {
        let front = |track| Front {
            crossable: slot_at(track, 1),
            // The power's first bypass must be clear of the top row.
            tappable: slot_at(track, 2).max(3),
            ..Front::default()
        };
        self.fronts.extend((self.fronts.len()..last + 1).map(front));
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
        let mut earliest = gate.earliest;
        let mut latest = gate.latest;
        let line = self.fronts[track];
        if line.open_at.is_some() && !is_restart {
            self.extend(track, slot + 1);
            earliest = earliest.min(line.earliest);
            latest = latest.max(line.latest);
        }
        (self.lay)(Piece::Feed, track, slot);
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
                (self.lay)(Piece::Bypass, track, slot);
            }
            (self.lay)(Piece::Line(end - start), track, start);
        }
    }
}
