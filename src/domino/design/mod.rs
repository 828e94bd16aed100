//! Searches on boards. This layer knows nothing of text, spans, messages or JSON.
//!
//! `draw`, `route`, `delay` and `stretch` lay chains, and `follow` goes along one. `repair` mends a grid, and
//! `synthesis` makes a whole circuit. They share `links`, which says what can topple what, and `falls`.

pub mod delay;
pub mod draw;
mod falls;
pub mod follow;
mod links;
pub mod repair;
pub mod route;
pub mod stretch;
pub mod synthesis;
#[cfg(test)]
mod tests;

use crate::domino::model::{Cell, Place};

/// A list of cells to set. Of two changes to one place, the later counts.
pub type Changes = Vec<(Place, Cell)>;
