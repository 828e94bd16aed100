//! Lays the few fixed wires around a stage.

use crate::domino::design::route::{Link, Request, route};
use crate::domino::model::{Board, Place};
use crate::monitor::Monitor;

/// A board whose loose ends are being joined.
#[derive(Clone)]
pub struct Joiner<'a> {
    pub board: Board,
    pub monitor: &'a Monitor,
}

impl Joiner<'_> {
    /// Joins two dominoes, in so many `ticks` or else in as few as it can. Gives the ticks that it took.
    pub fn join(
        &mut self,
        [source, target]: [Link; 2],
        ticks: Option<u32>,
        is_free: &dyn Fn(Place) -> bool,
    ) -> Option<u32> {
        let request = Request {
            board: &self.board,
            source,
            target: target.place,
            arrivals: &[target.way],
            ticks,
            only_run: None,
            is_free,
            monitor: self.monitor,
        };
        let chain = route(&request).ok()?;
        self.board = self.board.changed(&chain);
        Some(chain.len() as u32 + 1)
    }
}
