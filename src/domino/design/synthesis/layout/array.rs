//! Packs gates as far to the left as they fit, and settles their timing.

use super::piece::{POWER, Piece, Track, column_at, slot_at};
use std::ops::RangeInclusive;

/// A `Stop` takes three ticks to reach the gate, so a stopper's lateness must be this much below the gate's.
const HEAD_START: i32 = 3;
/// Room for this many tracks is taken at once, since a search lays millions of small arrays.
const USUAL_TRACKS: usize = 64;

/// An array that is being laid from left to right. It calls `lay` with each piece, its track and its slot,
/// so that one caller can count dominoes and another can draw them.
pub struct Array<Lay> {
    frontiers: Vec<Frontier>,
    last_column: i32,
    pub lay: Lay,
}

/// A track that a gate feeds.
#[derive(Clone, Copy)]
pub struct Target {
    pub track: Track,
    /// The track's old line ends before the gate, and so is not ORed with it.
    pub restarts: bool,
}

/// How far one track has been laid.
#[derive(Clone, Copy, Default)]
struct Frontier {
    /// The slot from which the track's line has yet to be laid, if there is a line. A line is only laid
    /// when something needs it, so one that nothing reads again simply ends.
    line_resumes_at: Option<i32>,
    /// The slot of a branch that the line must go round, if it goes on.
    pending_bypass: Option<i32>,
    last_bypass: i32,
    /// The first slot in which a gate may cross this track or feed it.
    first_crossing: i32,
    /// The first slot in which a gate may branch from this track or be stopped by it.
    first_tap: i32,
    /// The least and the most lateness of the line. They differ if several gates feed it.
    earliest: i32,
    latest: i32,
}

impl Target {
    pub fn joining(track: Track) -> Self {
        Self {
            track,
            restarts: false,
        }
    }

    pub fn restarting(track: Track) -> Self {
        Self {
            track,
            restarts: true,
        }
    }
}

impl<Lay: FnMut(Piece, Track, i32)> Array<Lay> {
    pub fn new(lay: Lay) -> Self {
        let mut array = Self {
            frontiers: Vec::with_capacity(USUAL_TRACKS),
            last_column: 1,
            lay,
        };
        array.open_line(POWER, slot_at(POWER, 1), 0..=0);
        array
    }

    /// Starts an input's line in the first column. Gates may have crossed the track, but no line may have been on it.
    pub fn open_input(&mut self, track: Track) {
        // All inputs start at tick 0, so one that starts in a lower row is less late.
        let lateness = -4 * track as i32;
        self.open_line(track, slot_at(track, 1), lateness..=lateness);
        (self.lay)(Piece::Input, track, slot_at(track, 0));
    }

    /// Starts a line in a slot, with the least and the most lateness that it can have.
    pub fn open_line(&mut self, track: Track, slot: i32, lateness: RangeInclusive<i32>) {
        self.add_tracks_down_to(track);
        let frontier = &mut self.frontiers[track];
        frontier.line_resumes_at = Some(slot);
        frontier.pending_bypass = None;
        frontier.last_bypass = 0;
        (frontier.earliest, frontier.latest) = lateness.into_inner();
        self.last_column = self.last_column.max(column_at(track, slot));
    }

    /// Ends a track's line where it has been laid to.
    pub fn end_line(&mut self, track: Track) {
        self.add_tracks_down_to(track);
        self.frontiers[track].line_resumes_at = None;
    }

    /// Takes a track's line to the last column. No gate may be added afterwards.
    pub fn output(&mut self, track: Track) {
        self.add_tracks_down_to(track);
        self.turn_right(track, slot_at(track, self.last_column + 1), 1);
    }

    /// Ends a line in a chain of this length that falls to the right.
    pub fn turn_right(&mut self, track: Track, slot: i32, length: i32) {
        self.extend_line(track, slot);
        (self.lay)(Piece::Across(length), track, slot);
        self.end_line(track);
    }

    pub fn width(&self) -> i32 {
        self.last_column + 2
    }

    pub fn lateness(&self, track: Track) -> i32 {
        self.frontiers[track].earliest
    }

    /// Gives the first slot in which all these tracks are clear of what has been laid.
    pub fn first_clear_slot(&mut self, tracks: RangeInclusive<Track>) -> i32 {
        self.add_tracks_down_to(*tracks.end());
        let slots = self.frontiers[tracks]
            .iter()
            .map(|frontier| frontier.first_tap);
        slots.fold(0, i32::max)
    }

    /// Keeps later gates off these tracks up to this slot.
    pub fn reserve(&mut self, tracks: RangeInclusive<Track>, slot: i32) {
        for frontier in &mut self.frontiers[tracks] {
            frontier.first_crossing = slot + 1;
            frontier.first_tap = slot + 2;
        }
    }

    /// Lays a gate in the first slot that has room. From the top must come the source, the stoppers and
    /// the targets, of which `last` is the lowest.
    pub fn gate(
        &mut self,
        source: Track,
        stoppers: impl Iterator<Item = Track> + Clone,
        targets: impl IntoIterator<Item = Target>,
        last: Track,
    ) {
        self.add_tracks_down_to(last);
        self.wait_for(source, stoppers.clone());
        let mut slot = self
            .first_bypass_slot(source)
            .max(self.first_crossing(source + 1..=last));
        for stopper in stoppers.clone() {
            slot = slot.max(self.frontiers[stopper].first_tap);
        }
        let lateness = self.frontiers[source].earliest..=self.frontiers[source].latest;
        self.go_round(source, slot);
        (self.lay)(Piece::Branch, source, slot);
        (self.lay)(Piece::Run((last - source) as i32), source, slot);
        self.reserve(source + 1..=last, slot);
        for stopper in stoppers {
            self.extend_line(stopper, slot);
            (self.lay)(Piece::Stop, stopper, slot);
        }
        for target in targets {
            self.feed(target, slot, lateness.clone());
        }
    }

    /// Lays a gate that nothing stops, which copies a signal to a lower track.
    pub fn connect(&mut self, source: Track, target: Target) {
        self.gate(source, std::iter::empty(), [target], target.track);
    }

    /// Takes a line up to a free track, which makes it four ticks later for each track.
    pub fn lift(&mut self, from: Track, to: Track) {
        let line = self.frontiers[from];
        let slot = line.first_tap.max(self.first_crossing(to..=from - 1));
        let tracks = (from - to) as i32;
        self.extend_line(from, slot);
        (self.lay)(Piece::Lift(tracks), from, slot);
        self.reserve(to..=from, slot);
        self.reserve(to..=to, slot + 1);
        let delay = 4 * tracks;
        self.open_line(to, slot + 1, line.earliest + delay..=line.latest + delay);
    }

    /// Says by how many ticks a gate from `source` would come too early for all these lines to stop it.
    pub fn ticks_to_wait(&self, source: Track, stoppers: impl Iterator<Item = Track>) -> i32 {
        match stoppers.map(|stopper| self.frontiers[stopper].latest).max() {
            Some(latest) => latest + HEAD_START - self.lateness(source),
            None => 0,
        }
    }

    /// Delays a line until these others can stop its gates.
    pub fn wait_for(&mut self, source: Track, stoppers: impl Iterator<Item = Track>) {
        for _ in 0..(self.ticks_to_wait(source, stoppers) + 1) / 2 {
            self.delay_by_two(source);
        }
    }

    /// Delays a line to exactly this lateness. A single tick can only follow a bypass, so the delay must not be 1.
    pub fn delay_to(&mut self, track: Track, lateness: i32) {
        while self.lateness(track) + 2 <= lateness {
            self.delay_by_two(track);
        }
        if self.lateness(track) < lateness {
            self.go_round(track, self.frontiers[track].last_bypass + 2);
        }
    }

    fn delay_by_two(&mut self, track: Track) {
        let apart_from_last = self.frontiers[track].last_bypass + 3;
        self.go_round(track, self.first_bypass_slot(track).max(apart_from_last));
    }

    fn add_tracks_down_to(&mut self, last: Track) {
        for track in self.frontiers.len()..last + 1 {
            self.frontiers.push(Frontier {
                first_crossing: slot_at(track, 1),
                // The power's first bypass must be clear of the top row.
                first_tap: slot_at(track, 2).max(3),
                ..Frontier::default()
            });
        }
    }

    fn first_crossing(&self, tracks: RangeInclusive<Track>) -> i32 {
        let slots = self.frontiers[tracks]
            .iter()
            .map(|frontier| frontier.first_crossing);
        slots.fold(0, i32::max)
    }

    /// A bypass bulges towards the track above, so it needs room on both.
    fn first_bypass_slot(&self, track: Track) -> i32 {
        let above = self.frontiers[track.saturating_sub(1)];
        above.first_tap.max(self.frontiers[track].first_tap)
    }

    /// Has a line go round this slot, which leaves the cell there to a branch.
    fn go_round(&mut self, track: Track, slot: i32) {
        self.extend_line(track, slot);
        let frontier = &mut self.frontiers[track];
        // One bypass runs straight into the next, which saves a tick.
        let delay = if frontier.last_bypass + 2 == slot {
            1
        } else {
            2
        };
        *frontier = Frontier {
            line_resumes_at: Some(slot + 1),
            pending_bypass: Some(slot),
            last_bypass: slot,
            first_crossing: slot + 1,
            first_tap: slot + 2,
            earliest: frontier.earliest + delay,
            latest: frontier.latest + delay,
        };
        if track > 0 {
            let above = &mut self.frontiers[track - 1];
            above.first_crossing = above.first_crossing.max(slot);
        }
        self.last_column = self.last_column.max(column_at(track, slot + 2));
    }

    fn feed(&mut self, target: Target, slot: i32, gate_lateness: RangeInclusive<i32>) {
        let (mut earliest, mut latest) = gate_lateness.into_inner();
        let line = self.frontiers[target.track];
        if line.line_resumes_at.is_some() && !target.restarts {
            self.extend_line(target.track, slot + 1);
            earliest = earliest.min(line.earliest);
            latest = latest.max(line.latest);
        }
        (self.lay)(Piece::Feed, target.track, slot);
        self.frontiers[target.track] = Frontier {
            line_resumes_at: Some(slot + 2),
            first_crossing: slot + 2,
            first_tap: slot + 3,
            earliest: earliest + 1,
            latest: latest + 1,
            ..Frontier::default()
        };
    }

    /// Lays a track's line, if it has one, up to just before the slot `end`.
    fn extend_line(&mut self, track: Track, end: i32) {
        let frontier = &mut self.frontiers[track];
        let Some(start) = frontier.line_resumes_at else {
            return;
        };
        frontier.line_resumes_at = Some(end);
        if let Some(slot) = frontier.pending_bypass.take() {
            (self.lay)(Piece::Bypass, track, slot);
        }
        (self.lay)(Piece::Line(end - start), track, start);
    }
}
