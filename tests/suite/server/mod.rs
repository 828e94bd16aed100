//! The real server process, over its standard input and output.

mod clients;
mod edits;
mod features;
mod survival;
