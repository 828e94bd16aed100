//! Scripts as a whole: from a text to its verdict, its diagnostics and its rewrites.

mod any_notation;
mod editing;
mod extracting;
mod puzzles;
mod reading;
