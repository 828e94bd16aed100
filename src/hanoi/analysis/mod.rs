//! One version of one script, understood: the puzzle that it plays, and how far it gets.
//!
//! `stated` checks what the settings say of the puzzle. What they leave open is filled in by one of two
//! types. A [`GivenPuzzle`] is a grader's, and takes the usual values. An `InferredPuzzle` is a script's
//! own, and looks at the moves. Either gives a `Setup`, in which `replay` plays the moves.

mod flow;
mod given;
mod inferred;
mod judged;
mod judgement;
mod position_list;
mod replay;
mod setup;
mod stated;
mod statement;

pub use given::GivenPuzzle;
pub use judged::Analysis;
pub use judgement::MAX_NESTING;
pub use replay::Step;
pub use setup::{Reason, SettingError, usual_goal};
pub use statement::Statement;
