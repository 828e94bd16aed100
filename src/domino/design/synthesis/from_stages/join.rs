//! Lays one of the few fixed wires around a stage.

use crate::domino::design::route::{Link, Request, route};
use crate::domino::model::{Board, Place};
use crate::monitor::Monitor;

/// Joins two dominoes of a board, in so many `ticks` or else in as few as it can. Gives the ticks that it took.
pub fn join(
    board: &mut Board,
    [source, target]: [Link; 2],
    ticks: Option<u32>,
    is_free: &dyn Fn(Place) -> bool,
) -> Option<u32> {
    let request = Request {
        board,
        source,
        target: target.place,
        arrivals: &[target.way],
        ticks,
        only_run: None,
        is_free,
        // A search that has been cancelled still needs these wires, to offer its best circuit.
        monitor: &Monitor::default(),
    };
    let chain = route(&request).ok()?;
    *board = board.changed(&chain);
    Some(chain.len() as u32 + 1)
}
