//! A format that the grader declares. Nothing here guesses, or asks the guesser.

mod answer_pattern;
mod literal;
mod matcher;
mod names;
mod reader;
mod template;

pub use answer_pattern::AnswerPattern;
pub use names::Names;
pub use reader::read;
pub use template::Template;
