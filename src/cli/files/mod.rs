//! Finds, reads and replaces files.

mod find;
mod source;
mod write;

pub use find::{find, nothing_found, walk};
pub use source::{Document, Source, read_limited};
pub use write::{refuse_to_overwrite, write_output};
