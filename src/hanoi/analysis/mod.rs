//! One version of one script, understood: the puzzle that it plays, and how far it gets.
//!
//! `stated` checks what the settings say of the puzzle. What they leave open is filled in by one of two
//! types. A [`GivenPuzzle`] is a grader's, and takes the usual values. An `InferredPuzzle` is a script's
//! own, and looks at the moves. Either gives a `Setup`, in which `replay` plays the moves. Then
//! `passed_over` takes a second look at all that was not played.

mod flow;
mod given;
mod inferred;
mod judged;
mod passed_over;
mod position_list;
mod program_faults;
mod prose;
mod readings;
mod replay;
mod setup;
mod stated;
mod statement;

pub use given::GivenPuzzle;
pub use judged::Analysis;
pub use passed_over::{Finding, SecondLook};
pub use readings::MAX_NESTING;
pub use replay::Step;
pub use setup::{Reason, SettingError, usual_goal};
pub use statement::Statement;
