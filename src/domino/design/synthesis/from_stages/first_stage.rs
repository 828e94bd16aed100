//! A first stage to shrink: an array, with wires from the top terminals and to the bottom ones.
//!
//! On the array, a signal only ever stops a gate that comes from the clock. So the stage's own inputs may come
//! as early as they like.
//!
//! ```text
//!   -  -
//!   -  /|[//////]
//!   /||||[      ]          the carry is the top input
//! |||||||[ array]|||||||   an input and an output of the stage's own
//!        [      ]||||/     the clock
//!        [      ]|/  -     the carry
//!   \|||||||||||||\  -
//!   -  \|||||||||||||\
//!   -  -
//! ```

use super::fits::Fits;
use super::join::Joiner;
use crate::domino::design::Changes;
use crate::domino::design::links::Link;
use crate::domino::design::synthesis::Effort;
use crate::domino::design::synthesis::from_netlist::{self, PortOrders, Request};
use crate::domino::design::synthesis::shrink::{Canvas, Requirement, Specimen, Trial};
use crate::domino::model::netlist::{Netlist, Wire};
use crate::domino::model::{Board, Cell, Circuit, Direction, Place, Rectangle};
use crate::monitor::Monitor;
use itertools::iproduct;
use std::ops::Range;

/// The array's top left corner lies here, and the terminals are in these columns.
const CORNER: Place = Place::new(3, 8);
const CARRY_COLUMN: u32 = 2;
const CLOCK_COLUMN: u32 = 5;
/// So many cells to the right of the array and below it are left for each of the two wires that lead out.
const LANE: i32 = 5;
/// The clock must not come before the carry, so its wire is tried with each of these numbers of spare ticks.
const CLOCK_DELAYS: [u32; 7] = [0, 6, 12, 24, 48, 96, 192];

/// A stage that has all but the wires between its terminals and its array.
struct Unwired {
    board: Board,
    /// The cells in which those wires may stand.
    inside: Rectangle,
    /// The two ends of each wire.
    clock_in: [Link; 2],
    carry_in: [Link; 2],
    carry_out: [Link; 2],
    clock_out: [Link; 2],
}

/// The search for the array does so much `work`. It has a monitor of its own, since its sizes are not those of the circuit.
pub fn first_stage(
    stage: &Netlist,
    work: u64,
    seed: u64,
    monitor: &Monitor,
) -> Option<Specimen<Fits>> {
    let unwired = Unwired::around(&array(stage, work, seed)?)?;
    let is_inside = |place: Place| unwired.inside.contains(place);
    // The clock's wire goes round the carry's, which must leave the outer lane to it.
    let inner_lane = unwired.inside.last.by((-LANE, -LANE));
    let spares_outer_lane = |place: Place| {
        is_inside(place)
            && place.column <= inner_lane.column
            && (place.row <= inner_lane.row || place.column <= CARRY_COLUMN)
    };
    let mut joiner = Joiner {
        board: unwired.board.clone(),
        monitor,
    };
    let clock_ticks = joiner.join(unwired.clock_in, None, &spares_outer_lane)?;
    let carry_ticks = joiner.join(unwired.carry_in, None, &spares_outer_lane)?;
    joiner.join(unwired.carry_out, None, &spares_outer_lane)?;
    let fewest_ticks = joiner.clone().join(unwired.clock_out, None, &is_inside)?;

    CLOCK_DELAYS.into_iter().find_map(|delay| {
        let mut joiner = joiner.clone();
        joiner.join(unwired.clock_out, Some(fewest_ticks + delay), &is_inside)?;
        let board = joiner.board;
        let mut canvas = Canvas::new(&board)?;
        // With this lag, the carry and the clock reach the array together, as its ports expect.
        let mut requirement = Fits::new(stage, clock_ticks as i32 - carry_ticks as i32);
        if !requirement.is_met(&canvas, &mut Trial::new(&canvas)) {
            return None;
        }
        requirement.keep(&mut canvas);
        Some(Specimen { board, requirement })
    })
}

impl Unwired {
    fn around(array: &Board) -> Option<Self> {
        let placed = |place: Place| place.placed_at(CORNER);
        let inside = Rectangle {
            first: Place::new(1, 1),
            last: placed(array.bounds()?.last).by((2 * LANE, 2 * LANE)),
        };
        let last = inside.last.by((1, 1));
        let ports = Circuit::of(array)?;
        let ([carry_input, own_inputs @ ..], [own_outputs @ .., clock_output, carry_output]) =
            (&ports.inputs[..], &ports.outputs[..])
        else {
            return None;
        };
        let mut cells: Changes = array
            .dominoes()
            .map(|(place, cell)| (placed(place), cell))
            .collect();
        for &input in own_inputs {
            cells.extend(straight(placed(input).row, 0..CORNER.column));
        }
        for &output in own_outputs {
            cells.extend(straight(
                placed(output).row,
                placed(output).column..last.column + 1,
            ));
        }
        let terminal = |row, column| Link::new(Place::new(row, column), Direction::Down);
        for (row, column) in iproduct!([0, last.row], [CARRY_COLUMN, CLOCK_COLUMN]) {
            cells.push(terminal(row, column).change());
        }
        let port = |place: &Place| Link::new(placed(*place), Direction::Right);
        Some(Self {
            board: Board::default().changed(&cells),
            inside,
            clock_in: [
                terminal(0, CLOCK_COLUMN),
                Link::new(CORNER, Direction::DownRight),
            ],
            carry_in: [terminal(0, CARRY_COLUMN), port(carry_input)],
            carry_out: [port(carry_output), terminal(last.row, CARRY_COLUMN)],
            clock_out: [port(clock_output), terminal(last.row, CLOCK_COLUMN)],
        })
    }
}

/// Lays the stage on the array, with the clock as an output above the carry. A stage that has no output of its
/// own gets one that never falls, since a canvas ends in a column of outputs.
fn array(stage: &Netlist, work: u64, seed: u64) -> Option<Board> {
    let mut netlist = stage.clone();
    let carry = netlist.outputs.pop()?;
    if netlist.outputs.is_empty() {
        netlist.outputs.push(Some(Wire::FALSE));
    }
    netlist.outputs.extend([Some(Wire::TRUE), carry]);
    let order = netlist.own_order();
    let request = Request {
        netlist: &netlist,
        orders: &PortOrders {
            inputs: vec![order.inputs],
            outputs: vec![order.outputs],
        },
        most_cells: usize::MAX,
        work,
        effort: Effort { amount: None, seed },
        size_to_beat: usize::MAX,
    };
    let (board, _) = from_netlist::search(request, &Monitor::default())?;
    Some(board)
}

fn straight(row: u32, columns: Range<u32>) -> impl Iterator<Item = (Place, Cell)> {
    columns.map(move |column| (Place::new(row, column), Cell::that_falls(Direction::Right)))
}
