//! The real server process, over its standard input and output.

mod edits;
mod features;
mod survival;
