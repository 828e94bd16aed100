//! Finds, reads and replaces files.

mod find;
mod source;
mod write;

pub use find::{Ignored, find, nothing_found, walk};
pub use source::{Document, Source, read_limited};
pub use write::{Output, refuse_to_overwrite, warn_unless_svg};
