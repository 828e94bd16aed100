//! Scripts as a whole: from a text to its verdict, its diagnostics and its rewrites.

mod any_notation;
mod declared;
mod editing;
mod extracting;
mod guessing;
mod naming;
mod puzzles;
mod reading;
