//! Builds a netlist that calls parts, in two ways, and keeps the smaller circuit.
//!
//! `on_array` passes every input of every part through a gate on a clock. `direct` wires the parts as a
//! person would, in many attempts, each of four steps:
//!
//! 1. `draft` makes a `schematic`. It has the parts, `gates` for the logic between them, and a latch before each
//!    input that needs one, which the `signals` of some runs show. Crowded ports get `leads`.
//! 2. The `placer` looks for a `floorplan`, by an `estimate` of what its wires will take.
//! 3. `wiring` joins the blocks. Each wire is added to what is `wired` so far by a `router`, on a `sheet`.
//! 4. `trim` shortens and straightens the wires, as far as the circuit stays right.

mod direct;
mod draft;
mod estimate;
mod floorplan;
mod gates;
mod leads;
mod on_array;
mod placer;
mod router;
mod schematic;
mod sheet;
mod signals;
mod trim;
mod wired;
mod wiring;

use super::from_netlist::Request;
use crate::domino::model::Board;
use crate::domino::model::netlist::PortOrder;
use crate::monitor::Monitor;

/// The direct wiring takes about this share of the time.
const SHARE_OF_DIRECT: f64 = 0.6;

/// With `must_be_array`, the circuit has the challenge's form, as the array has.
pub fn search(
    request: Request,
    must_be_array: bool,
    monitor: &Monitor,
) -> Option<(Board, PortOrder)> {
    if must_be_array {
        return on_array::search(request, monitor);
    }
    // The direct wiring comes first, since it gains the most for whoever cancels early.
    let size = |found: &Option<(Board, PortOrder)>| {
        found
            .as_ref()
            .map_or(usize::MAX, |(board, _)| board.domino_count())
    };
    let unsearched = on_array::search(Request { work: 0, ..request }, &Monitor::default());
    let direct = direct::search(
        Request {
            size_to_beat: size(&unsearched),
            ..request
        },
        &monitor.stage(0.0..SHARE_OF_DIRECT),
    );
    let array = on_array::search(
        Request {
            size_to_beat: size(&direct),
            ..request
        },
        &monitor.stage(SHARE_OF_DIRECT..1.0),
    );
    if size(&direct) < size(&array) {
        direct
    } else {
        array
    }
}
