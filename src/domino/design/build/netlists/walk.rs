//! Changes a sequence at random, and counts the dominoes that it comes to.

use super::placement::Task;
use super::sequence::{Habit, Sequence};
use crate::domino::design::build::anneal::Walker;
use crate::domino::design::build::random::Rng;

/// Placing one step takes as long as this many falls, and one more for so many dominoes.
const WORK_OF_STEP: usize = 3;
const DOMINOES_PER_WORK: usize = 48;

pub struct SequenceWalker<'a> {
    task: Task<'a>,
    sequence: Sequence,
    size: usize,
}

impl<'a> SequenceWalker<'a> {
    pub fn new(sequence: &Sequence, task: Task<'a>) -> Self {
        Self {
            task,
            sequence: sequence.clone(),
            size: task.size(sequence),
        }
    }

    fn changed(&self, rng: &mut Rng) -> Option<Sequence> {
        let mut draft = self.sequence.clone();
        let count = self.sequence.steps.len();
        let index = rng.choice(0..count)?;
        let fresh = Habit::random(rng);
        // Mostly a few steps, and now and then all of them.
        let scale = rng.u32(..=count.ilog2()).min(rng.u32(..=count.ilog2() + 1));
        let distance = rng.usize(1..=2 << scale);
        let stretch = &mut draft.steps[index..count.min(index + distance)];
        match rng.u8(..32) {
            0..8 => draft.shift(index, (index + distance).min(count - 1), self.task.logic),
            8..16 => draft.shift(index, index.saturating_sub(distance), self.task.logic),
            16..21 => stretch[0].habit = fresh,
            21..25 => stretch[0].habit.skip = fresh.skip,
            25..28 => stretch
                .iter_mut()
                .for_each(|step| step.habit.patience = fresh.patience),
            28..31 => stretch
                .iter_mut()
                .for_each(|step| step.habit.is_bold = fresh.is_bold),
            _ => {
                draft.reach = (draft.reach * rng.i32(6..=10) / 8 + rng.i32(0..=1)).clamp(2, 1 << 16)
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
            let size = self.task.size(&draft);
            if size <= most {
                self.sequence = draft;
                self.size = size;
            }
        }
        (WORK_OF_STEP * (self.sequence.steps.len() + 8) + self.size / DOMINOES_PER_WORK) as u64
    }
}
