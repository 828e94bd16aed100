//! One version of one script, understood: the puzzle that it plays, and how far it gets.

mod flow;
mod judged;
mod replay;
mod senses;
mod setup;

pub use judged::{Analysis, MAX_NESTING};
pub use replay::Step;
pub use senses::Sense;
pub use setup::{Inferred, Misfit, Reason};
