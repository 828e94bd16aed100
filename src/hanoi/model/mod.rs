//! The puzzle, its solver and its judge. Knows nothing of text, spans, messages or JSON.
//! Pegs count from 0, and disks from 1, the smallest.

pub mod diagnosis;
mod formulas;
mod frame_stewart;
mod judge;
mod position;
mod puzzle;
pub mod recursion;
mod search;
mod solver;

pub use judge::{Judge, Verdict};
pub use position::{Disk, MAX_DISKS, MAX_PEGS, Move, Peg, Position, StackingFault};
pub use puzzle::{Attempt, Fault, Puzzle, Rules, Spot};
pub use search::MOST_POSITIONS;
pub use solver::{Distance, Solution, Solver};
