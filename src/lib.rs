//! Topple's insides, open to its own tests and benchmarks. Nothing here is API.
#![doc(hidden)]

#[cfg(test)]
extern crate self as topple;

pub mod cards;
#[cfg(feature = "native")]
pub mod cli;
pub mod domino;
pub mod hanoi;
pub mod languages;
mod lazy;
pub mod monitor;
#[cfg(feature = "native")]
mod part_files;

pub mod report;
#[cfg(feature = "native")]
pub mod server;
#[cfg(test)]
mod testing;
#[cfg(test)]
mod tests;
pub mod text;
