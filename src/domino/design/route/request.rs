//! What a route is asked to do.

use crate::domino::model::{Board, Direction, Place};

pub struct Request<'a> {
    pub board: &'a Board,
    /// What is pushed at tick 0.
    pub pushes: &'a [(Place, Direction)],
    pub source: Place,
    pub target: Place,
    /// How many ticks after the source the target must fall.
    pub ticks: Option<u32>,
    /// The board is also run with other pushes, so a chain should keep clear of all others if it can.
    pub has_other_runs: bool,
    pub is_free: &'a dyn Fn(Place) -> bool,
    pub is_cancelled: &'a dyn Fn() -> bool,
}
