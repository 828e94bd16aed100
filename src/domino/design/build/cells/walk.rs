//! Picks a change, tries it, and keeps it or takes it back.

use super::canvas::Canvas;
use super::drag::{Role, drag};
use super::trial::Trial;
use super::{rewire, shift};
use crate::domino::design::build::anneal::Walker;
use crate::domino::design::build::random::Rng;
use crate::domino::model::{Board, Table};

/// What it costs to choose a change, and to drag one domino, in falls.
const WORK_OF_CHOICE: u64 = 12;
const WORK_OF_DRAGGING: u64 = 4;
const STEPS_OF_A_MOOD: u32 = 5000;
const LARGEST_UNTIDY: usize = 36;

pub struct CellWalker {
    canvas: Canvas,
    trial: Trial,
    roles: Vec<Role>,
    /// Dominoes that have no effect are dropped at once. While they are not, they pile up, and
    /// new gates can grow from them.
    is_tidy: bool,
}

impl CellWalker {
    pub fn new(canvas: Canvas, table: &Table) -> Self {
        let mut walker = Self {
            trial: Trial::new(&canvas, table),
            roles: vec![Role::default(); canvas.kinds.len()],
            canvas,
            is_tidy: true,
        };
        walker.judge(usize::MAX);
        walker
    }

    fn judge(&mut self, most: usize) {
        let Self { canvas, trial, .. } = self;
        if self.is_tidy {
            if trial.has_table(canvas) && canvas.size_with(trial.prune(canvas)) <= most {
                return canvas.keep(&trial.ways, true);
            }
        } else if canvas.changed_size() <= most && trial.has_table(canvas) {
            return canvas.keep(&trial.ways, false);
        }
        canvas.take_back();
    }
}

impl Walker for CellWalker {
    type Design = Board;

    fn design(&self) -> Board {
        self.canvas.board()
    }

    fn size(&self) -> usize {
        self.canvas.size_with(self.canvas.dominoes.len())
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        if rng.u32(..STEPS_OF_A_MOOD) == 0 {
            self.is_tidy = self.size() > LARGEST_UNTIDY || rng.bool();
        }
        let canvas = &mut self.canvas;
        let mut work = WORK_OF_CHOICE;
        let change = match rng.u8(..100) {
            50.. if !self.is_tidy => rewire::scatter(canvas, rng),
            40.. if !self.is_tidy => rewire::remove_domino(canvas, rng),
            0..2 => rewire::remove_domino(canvas, rng),
            2..6 => rewire::scatter(canvas, rng),
            6..8 => shift::shift_block(canvas, rng),
            8..12 => shift::cut_seam(canvas, rng),
            12..17 => {
                let (change, moved) = drag(canvas, &mut self.roles, rng);
                work += WORK_OF_DRAGGING * moved as u64;
                change
            }
            _ => rewire::branch(canvas, rng),
        };
        match change {
            Some(()) => self.judge(most),
            None => canvas.take_back(),
        }
        work + self.trial.take_work()
    }
}
