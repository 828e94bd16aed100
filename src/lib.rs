//! Topple's insides, open to its own tests and benchmarks. Nothing here is API.
#![doc(hidden)]

pub mod cli;
mod domino;
pub mod languages;
pub mod report;
pub mod server;
pub mod text;
