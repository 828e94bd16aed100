//! Topple's insides, open to its own tests and benchmarks. Nothing here is API.
#![doc(hidden)]

mod cards;
pub mod cli;
mod domino;
mod hanoi;
pub mod languages;
pub mod report;
pub mod server;
pub mod text;
