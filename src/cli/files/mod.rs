//! Finds, reads and replaces files.

mod find;
mod output;
mod source;
mod write;

pub use find::{Ignored, find, nothing_found, walk};
pub use output::Output;
pub use source::{Document, Source, read_limited};
