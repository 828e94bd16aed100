//! Picks a change to the cells, tries it, and keeps it or takes it back.

use super::canvas::{Canvas, IdleDominoes};
use super::drag::{Role, plan_drag};
use super::requirement::Requirement;
use super::trial::Trial;
use super::{rewire, shift};
use crate::domino::design::synthesis::anneal::Walker;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Board;

/// Choosing a change, and dragging one domino, take as long as this many falls.
const WORK_OF_CHOICE: u64 = 12;
const WORK_OF_DRAGGING: u64 = 4;
/// A walk decides anew whether it keeps idle dominoes after about this many steps.
const STEPS_BETWEEN_DECISIONS: u32 = 5000;
/// A larger circuit never keeps idle dominoes.
const LARGEST_WITH_IDLE_DOMINOES: usize = 36;

/// A board that fits on a canvas or has come from one, with a requirement that it meets.
#[derive(Clone)]
pub struct Specimen<R> {
    pub board: Board,
    pub requirement: R,
}

pub struct CellWalker<R> {
    canvas: Canvas,
    requirement: R,
    trial: Trial,
    /// A drag uses this as scratch space.
    roles: Vec<Role>,
    idle: IdleDominoes,
}

impl<R: Requirement> CellWalker<R> {
    pub fn new(specimen: &Specimen<R>) -> Self {
        let canvas = Canvas::of_any_size(&specimen.board).expect("what a canvas drew fits on one");
        let mut walker = Self {
            requirement: specimen.requirement.clone(),
            trial: Trial::new(&canvas),
            roles: vec![Role::default(); canvas.codes.len()],
            canvas,
            idle: IdleDominoes::Dropped,
        };
        walker.keep_if_right(usize::MAX);
        walker
    }

    fn keep_if_right(&mut self, most: usize) {
        let Self {
            canvas,
            requirement,
            trial,
            ..
        } = self;
        trial.clear();
        let is_kept = match self.idle {
            IdleDominoes::Dropped => {
                requirement.is_met(canvas, trial) && canvas.size_with(trial.prune(canvas)) <= most
            }
            IdleDominoes::Kept => {
                canvas.changed_size() <= most && requirement.is_met(canvas, trial)
            }
        };
        if is_kept {
            canvas.keep(&trial.ways, self.idle);
            requirement.keep(canvas);
        } else {
            canvas.take_back();
        }
    }

    fn drag(&mut self, work: &mut u64, rng: &mut Rng) -> Option<()> {
        let drag = plan_drag(&self.canvas, &mut self.roles, rng)?;
        *work += WORK_OF_DRAGGING * drag.shift.cells.len() as u64;
        if drag.is_stuck {
            return None;
        }
        drag.shift.apply(&mut self.canvas)
    }
}

impl<R: Requirement> Walker for CellWalker<R> {
    type Design = Specimen<R>;

    const COUNTS_DOMINOES: bool = R::IS_OF_WHOLE_CIRCUIT;

    fn design(&self) -> Specimen<R> {
        Specimen {
            board: self.canvas.board(),
            requirement: self.requirement.clone(),
        }
    }

    fn size(&self) -> usize {
        self.canvas.size_with(self.canvas.dominoes.len())
    }

    fn step(&mut self, most: usize, rng: &mut Rng) -> u64 {
        if rng.u32(..STEPS_BETWEEN_DECISIONS) == 0 {
            let drops = self.size() > LARGEST_WITH_IDLE_DOMINOES || rng.bool();
            self.idle = if drops {
                IdleDominoes::Dropped
            } else {
                IdleDominoes::Kept
            };
        }
        let keeps_idle = self.idle == IdleDominoes::Kept;
        let canvas = &mut self.canvas;
        let mut work = WORK_OF_CHOICE;
        let change = match rng.u8(..100) {
            50.. if keeps_idle => rewire::scatter(canvas, rng),
            40.. if keeps_idle => rewire::remove_domino(canvas, rng),
            0..2 => rewire::remove_domino(canvas, rng),
            2..6 => rewire::scatter(canvas, rng),
            6..8 => shift::shift_block(canvas, rng),
            8..12 => shift::cut_seam(canvas, rng),
            12..17 => self.drag(&mut work, rng),
            _ => rewire::branch(canvas, rng),
        };
        match change {
            Some(()) => self.keep_if_right(most),
            None => self.canvas.take_back(),
        }
        work + self.trial.take_work()
    }
}
