//! The puzzle that a script is judged against, with the words that it uses for it.

use super::statement::NumberRoles;
use crate::hanoi::model::{Peg, Position, Puzzle, Solver, StackingFault};
use crate::hanoi::syntax::native::values::Numbering;
use crate::hanoi::syntax::{Labels, Setting};

pub struct Setup {
    pub roles: NumberRoles,
    pub labels: Labels,
    pub numbering: Numbering,
    pub solver: Solver,
    /// The number of disks is known. Without moves or a setting, the puzzle's one disk only stands in.
    pub has_disks: bool,
    pub inferred: Vec<Inferred>,
    pub errors: Vec<(Setting, SettingError)>,
}

/// A setting that was left out, and the value that was taken for it.
pub struct Inferred {
    pub setting: Setting,
    pub value: String,
    pub reason: Reason,
}

/// What the value of a setting that was left out comes from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reason {
    Default,
    /// A line above the moves states it.
    Header,
    /// The text around the moves says where the tower is to go.
    Text,
    /// It is the largest disk that a move names.
    LargestNamed,
    /// It is the most disks that are off the starting peg at once.
    MostAway,
    /// The moves use so many labels.
    Labels,
    FirstMove,
    /// The moves pile every disk on this peg.
    TowerEnds,
    /// The moves or a position have a disk 0.
    DiskZero,
}

/// Why a setting's value cannot be used.
pub enum SettingError {
    OutOfRange(u64),
    TooManyDisks,
    UnknownPeg(String),
    SameAsStart(Peg),
    PegCount(usize),
    NoDisks,
    NoSuchDisk(u64),
    Stacking(StackingFault),
    /// The value does not agree with this other setting.
    Contradicts(Setting),
    MoveToItself(Peg),
    Unreachable,
}

impl Setup {
    /// `None` if the setting was given.
    pub fn reason_for(&self, setting: Setting) -> Option<Reason> {
        let inferred = self
            .inferred
            .iter()
            .find(|inferred| inferred.setting == setting)?;
        Some(inferred.reason)
    }
}

/// The last peg, or the first if the tower starts on the last.
pub fn usual_goal(start: Position, pegs: Peg) -> Peg {
    if start.tower_peg() == Some(pegs - 1) {
        0
    } else {
        pegs - 1
    }
}

/// The solver of the same puzzle with the usual goal, if that is another and can be reached.
pub fn solver_for_usual_goal(puzzle: &Puzzle) -> Option<Solver> {
    let goal = Position::tower(puzzle.disks, usual_goal(puzzle.start, puzzle.pegs));
    let solver = (goal != puzzle.goal).then(|| Solver::new(Puzzle { goal, ..*puzzle }))?;
    (!solver.is_impossible()).then_some(solver)
}
