//! One version of one script, understood: the puzzle that it plays, and how far it gets.

mod flow;
mod judged;
mod reading;
mod replay;
mod setup;
mod statement;

pub use judged::{Analysis, MAX_NESTING};
pub use replay::Step;
pub use setup::{Inferred, Reason, SettingError};
pub use statement::Statement;
