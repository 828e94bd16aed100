//! A plan that is being changed. It need not be right, since each change is judged afterwards.

use super::cover::{Insertion, Style, cover};
use super::plan::{Plan, Truth};
use super::track_set::{MAX_TRACKS, Tracks};
use crate::domino::design::synthesis::layout::Track;
use crate::domino::design::synthesis::random::Rng;

pub struct Draft<'a, const N: usize> {
    pub plan: &'a mut Plan,
    pub truth: &'a Truth<N>,
    pub rng: &'a mut Rng,
    /// This count measures the work that the change has taken.
    pub gates_examined: usize,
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

    /// Opens a new track that the gate with this index crosses.
    pub fn open_track_across(&mut self, index: usize) -> Option<Track> {
        let gate = self.plan.gates[index];
        self.open_track(gate.source + 1, gate.first_target())
    }

    /// Picks a gate that feeds one of these targets, from the index `first` on, and gives its index.
    pub fn any_gate_for(&mut self, targets: Tracks, first: usize) -> Option<usize> {
        let gates = &self.plan.gates;
        let mut alike = (first..gates.len()).filter(|&other| gates[other].targets & targets != 0);
        alike.nth(self.rng.choice(0..alike.clone().count())?)
    }

    /// Adds at most so many gates at this index, to mend the outputs by feeding these targets.
    pub fn cover(&mut self, index: usize, targets: Tracks, most_gates: usize) {
        let insertion = Insertion {
            index,
            targets,
            most_gates,
            style: Style::Random,
        };
        self.gates_examined += cover(self.plan, self.truth, insertion, self.rng);
    }
}
