//! From an answer's text to its row in a mark sheet.

mod grade;

pub use grade::{Grade, grade};
