//! A plan that is being changed. It need not be right, since each change is judged afterwards.

use super::cover::{Gap, cover};
use super::plan::{MAX_TRACKS, Plan, Track, Tracks, Truth};
use crate::domino::design::build::random::Rng;

pub struct Draft<'a, const N: usize> {
    pub plan: &'a mut Plan,
    pub truth: &'a Truth<N>,
    pub rng: &'a mut Rng,
    /// How many gates have been looked at.
    pub looks: usize,
}

impl<const N: usize> Draft<'_, N> {
    pub fn track_count(&self) -> usize {
        self.plan.used_tracks().ilog2() as usize + 1
    }

    /// Opens a new track somewhere from `first` to `last`.
    pub fn open_track(&mut self, first: Track, last: Track) -> Option<Track> {
        let has_room = self.track_count() + 1 < MAX_TRACKS;
        let track = self.rng.choice(first..last + 1).filter(|_| has_room)?;
        self.plan.open_track(track);
        Some(track)
    }

    /// Opens one that the gate with this index crosses.
    pub fn open_track_across(&mut self, index: usize) -> Option<Track> {
        let gate = self.plan.gates[index];
        self.open_track(gate.source + 1, gate.first_target())
    }

    /// The index of one that feeds any of these targets, from the index `first` on.
    pub fn any_gate_for(&mut self, targets: Tracks, first: usize) -> Option<usize> {
        let gates = &self.plan.gates;
        let mut alike = (first..gates.len()).filter(|&other| gates[other].targets & targets != 0);
        alike.nth(self.rng.choice(0..alike.clone().count())?)
    }

    /// Adds at most so many gates at this index, to mend the outputs by feeding these targets.
    pub fn cover(&mut self, index: usize, targets: Tracks, most_gates: usize) {
        let gap = Gap {
            index,
            targets,
            most_gates,
            is_plain: false,
        };
        self.looks += cover(self.plan, self.truth, gap, self.rng);
    }
}
