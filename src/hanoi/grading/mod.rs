//! From an answer's text to its row in a mark sheet, and puzzles to set.

mod doubt;
mod generate;
mod grade;
mod no_answer;
mod odd_lines;
mod other_moves;
pub mod record;
pub mod reply;
mod review;

pub use generate::{Generator, Task};
pub use grade::{Grade, analyze, check_puzzle, grade, solve};
pub use review::{Review, Unread};
