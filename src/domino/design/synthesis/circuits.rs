//! Picks the searches for a job, and checks what they find.

use super::effort::Effort;
use super::from_netlist::{self, PortOrders, Request};
use super::from_stages::{self, Ripple};
use super::{from_parts, from_table};
use crate::domino::model::netlist::{Netlist, PortOrder};
use crate::domino::model::{Board, Circuit, Table, contest};
use crate::monitor::Monitor;
use std::cmp::min_by_key;

pub const MAX_TABLE_INPUTS: usize = 8;
pub const MAX_TABLE_OUTPUTS: usize = 16;
/// A netlist may have this many inputs, and as many outputs.
pub const MAX_NETLIST_PORTS: usize = 256;
/// A call of a part counts as a gate here.
pub const MAX_NETLIST_GATES: usize = 2000;

/// A netlist that fits a table gets this share of its usual work, since the table is searched afterwards.
const SHARE_OF_SMALL_NETLIST: f64 = 0.3;
/// Wiring a part takes about as much search as this many gates.
const GATES_PER_CALL: usize = 8;

/// A circuit, and the order in which its ports lie.
type Found = (Board, PortOrder);
/// One way to build a netlist.
type Method = Box<dyn Fn(Request, &Monitor) -> Option<Found>>;

/// The form that a circuit must have.
#[derive(Clone, Copy, PartialEq)]
pub enum RequiredForm {
    Any,
    /// The form of the Domino Circuits challenge.
    Contest,
}

/// Makes a circuit in the challenge's form. The table must be within the limits above.
pub fn for_table(table: &Table, effort: Effort, monitor: &Monitor) -> Option<Board> {
    let board = from_table::search(table, None, effort, monitor);
    (RequiredForm::Contest.allows(&board) && has_table(&board, table)).then_some(board)
}

/// Makes a circuit for a netlist within the limits above, unless its text would have more than `most_cells`.
pub fn for_netlist(
    netlist: &Netlist,
    orders: &PortOrders,
    form: RequiredForm,
    most_cells: usize,
    effort: Effort,
    monitor: &Monitor,
) -> Option<Found> {
    let gates = netlist.gate_count() + GATES_PER_CALL * netlist.calls.len();
    let request = Request {
        netlist,
        orders,
        most_cells,
        work: effort.work_for_gates(gates),
        size_to_beat: usize::MAX,
        effort,
    };
    let fits_table =
        netlist.input_count <= MAX_TABLE_INPUTS && netlist.outputs.len() <= MAX_TABLE_OUTPUTS;
    if !fits_table || !netlist.calls.is_empty() {
        return by_each_method(request, form, monitor);
    }
    let share = SHARE_OF_SMALL_NETLIST;
    let short = Request {
        work: (request.work as f64 * share) as u64,
        ..request
    };
    let (board, order) = by_each_method(short, form, &monitor.stage(0.0..share))?;
    let table = netlist.reordered(&order).table();
    // Whatever is built has the challenge's form, with its power line on top, so the smaller one must too.
    let shrunk = smaller(
        &board,
        &table,
        RequiredForm::Contest,
        effort,
        &monitor.stage(share..1.0),
    );
    Some((shrunk.unwrap_or(board), order))
}

/// Gives the smallest circuit that any method finds. The array comes last, since the others gain more for
/// whoever cancels early.
fn by_each_method(request: Request, form: RequiredForm, monitor: &Monitor) -> Option<Found> {
    let mut methods: Vec<Method> = Vec::new();
    // The direct wiring gives up on a floorplan by its size before trimming, so it must not be held to the stack's size.
    if !request.netlist.calls.is_empty() && form == RequiredForm::Any {
        methods.push(Box::new(from_parts::search));
    }
    if let Some(ripple) = Ripple::find(request.netlist, request.orders, monitor) {
        methods.push(Box::new(move |request, monitor| {
            from_stages::search(&ripple, request, monitor)
        }));
    }
    if methods.is_empty() {
        return from_netlist::search(request, monitor);
    }
    methods.push(Box::new(from_netlist::search));

    let size = |found: &Option<Found>| {
        found
            .as_ref()
            .map_or(usize::MAX, |(board, _)| board.domino_count())
    };
    let mut best = from_netlist::search(Request { work: 0, ..request }, &Monitor::default());
    let share = 1.0 / methods.len() as f64;
    for (index, method) in methods
        .iter()
        .enumerate()
        .take_while(|_| !monitor.is_cancelled())
    {
        let start = index as f64 * share;
        let found = method(
            Request {
                size_to_beat: size(&best),
                ..request
            },
            &monitor.stage(start..start + share),
        );
        best = min_by_key(best, found, size);
    }
    best
}

/// Looks for a circuit with this table and fewer dominoes than `board`, which must have the table. If `board`
/// lacks the form that is asked for, one with as many dominoes will do.
pub fn smaller(
    board: &Board,
    table: &Table,
    form: RequiredForm,
    effort: Effort,
    monitor: &Monitor,
) -> Option<Board> {
    let given = Some(board).filter(|board| form.allows(board));

    let found = from_table::search(table, given, effort, monitor);
    let is_better = found.domino_count() < board.domino_count() + usize::from(given.is_none());
    (is_better && form.allows(&found) && has_table(&found, table)).then_some(found)
}

impl RequiredForm {
    pub fn allows(self, board: &Board) -> bool {
        self == Self::Any || contest::breaches(board).next().is_none()
    }
}

/// Checks a table by the ordinary simulation, a row at a time, which shares no code with the searches.
pub(super) fn has_table(board: &Board, table: &Table) -> bool {
    let Some(circuit) = Circuit::of(board) else {
        return false;
    };
    let is_right = |row| {
        let simulation = circuit.simulate(board, table.inputs_of(row));
        let bits = circuit
            .outputs
            .iter()
            .map(|&output| simulation.has_fallen(output));
        table.allows(row, bits)
    };
    table.fits(circuit.inputs.len(), circuit.outputs.len()) && (0..table.row_count()).all(is_right)
}
