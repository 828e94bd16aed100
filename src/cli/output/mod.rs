//! What the terminal, a program or a workflow gets to read.

mod excerpt;
pub mod json;
pub mod lines;
pub mod terminal;
