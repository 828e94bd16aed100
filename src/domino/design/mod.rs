//! Searches on boards. Knows nothing of text, spans, messages or JSON.

pub mod build;
pub mod delay;
pub mod draw;
pub mod falls;
pub mod follow;
pub mod repair;
pub mod route;
pub mod stretch;
#[cfg(test)]
mod tests;

use crate::domino::model::{Cell, Place};

/// Cells to set. Of two changes to one place, the later counts.
pub type Changes = Vec<(Place, Cell)>;
