//! Changes a sequence at random, and counts the dominoes that it comes to.

use super::placement::Blueprint;
use super::sequence::{Sequence, TrackChoices};
use crate::domino::design::synthesis::anneal::Walker;
use crate::domino::design::synthesis::random::Rng;

/// Placing a sequence takes as long as this many falls for each entry, and one more for so many dominoes.
const WORK_OF_ENTRY: usize = 3;
const DOMINOES_PER_WORK: usize = 48;

pub struct SequenceWalker<'a> {
    blueprint: Blueprint<'a>,
    sequence: Sequence,
    size: usize,
}

impl<'a> SequenceWalker<'a> {
    pub fn new(sequence: &Sequence, blueprint: Blueprint<'a>) -> Self {
        Self {
            blueprint,
            sequence: sequence.clone(),
            size: blueprint.size(sequence),
        }
    }

    fn changed(&self, rng: &mut Rng) -> Option<Sequence> {
        let mut draft = self.sequence.clone();
        let count = draft.entries.len();
        let index = rng.choice(0..count)?;
        let fresh = TrackChoices::random(rng);
        // A change mostly spans a few entries, and now and then all of them.
        let scale = rng.u32(..=count.ilog2()).min(rng.u32(..=count.ilog2() + 1));
        let distance = rng.usize(1..=2 << scale);
        let stretch = &mut draft.entries[index..count.min(index + distance)];
        let logic = self.blueprint.logic;
        match rng.u8(..32) {
            0..8 => draft.shift(index, (index + distance).min(count - 1), logic),
            8..16 => draft.shift(index, index.saturating_sub(distance), logic),
            16..21 => stretch[0].choices = fresh,
            21..25 => stretch[0].choices.tracks_skipped = fresh.tracks_skipped,
            25..28 => {
                for entry in stretch {
                    entry.choices.least_clock_move = fresh.least_clock_move;
                }
            }
            28..31 => {
                for entry in stretch {
                    entry.choices.clock_may_pass_lines = fresh.clock_may_pass_lines;
                }
            }
            _ => {
                let scaled = draft.longest_input_run * rng.i32(6..=10) / 8 + rng.i32(0..=1);
                draft.longest_input_run = scaled.clamp(2, 1 << 16);
            }
        }
        Some(draft)
    }
}

impl Walker for SequenceWalker<'_> {
    type Design = Sequence;

    fn design(&self) -> Sequence {
        self.sequence.clone()
    }

    fn size(&self) -> usize {
        self.size
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        if let Some(draft) = self.changed(rng) {
            let size = self.blueprint.size(&draft);
            if size <= most {
                self.sequence = draft;
                self.size = size;
            }
        }
        (WORK_OF_ENTRY * (self.sequence.entries.len() + 8) + self.size / DOMINOES_PER_WORK) as u64
    }
}
