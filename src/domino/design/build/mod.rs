//! Builds a circuit for a truth table or a netlist, and shrinks one.
//!
//! `array` lays out a circuit that is right by construction, and minimises its logic. `cells`
//! then shrinks the best of those, and of any that it grew. `anneal` runs both searches, and `stages`
//! shares out the effort. `netlists` lays out what is too large for a table, on the same array.

mod anneal;
mod array;
mod cells;
mod netlists;
mod random;
mod search;
mod stages;
#[cfg(test)]
mod tests;

pub use netlists::PortRanks;
pub use search::{Effort, Search};

use crate::domino::model::netlist::{Netlist, PortOrder};

use crate::domino::model::{Board, Circuit, Table, contest};

const SHARE_OF_SMALL_NETLIST: f64 = 0.3;
/// Wiring a part takes about as much search as this many gates.
const GATES_PER_CALL: usize = 8;

pub const MAX_BUILT_INPUTS: usize = 8;
pub const MAX_BUILT_OUTPUTS: usize = 16;
/// The limits for a netlist: of its inputs and of its outputs, and of its gates and calls.
pub const MAX_NETLIST_PORTS: usize = 256;
pub const MAX_NETLIST_GATES: usize = 2000;

/// Builds a circuit for a netlist within the limits above, unless its text would have more than `most_cells`.
/// A small one without parts is also searched as a table.
pub fn build_netlist(
    netlist: &Netlist,
    ranks: &PortRanks,
    search: &Search,
    most_cells: usize,
) -> Option<(Board, PortOrder)> {
    let is_small = netlist.calls.is_empty()
        && netlist.input_count <= MAX_BUILT_INPUTS
        && netlist.outputs.len() <= MAX_BUILT_OUTPUTS;
    let share = if is_small {
        SHARE_OF_SMALL_NETLIST
    } else {
        1.0
    };
    let work = search
        .effort
        .work_for_gates(netlist.gate_count() + GATES_PER_CALL * netlist.calls.len());
    let first = Search {
        report: &|done, size| (search.report)(share * done, size),
        ..*search
    };
    let (board, order) = netlists::build(
        netlist,
        ranks,
        &first,
        (work as f64 * share) as u64,
        most_cells,
    )?;
    if !is_small {
        return Some((board, order));
    }
    let second = Search {
        report: &|done, size| (search.report)(share + (1.0 - share) * done, size),
        ..*search
    };
    let smaller = shrink(&board, &netlist.reordered(&order).table(), true, &second);
    Some((smaller.unwrap_or(board), order))
}

/// Builds a circuit in the challenge's form. The table must be within the limits above.
pub fn build(table: &Table, search: &Search) -> Option<Board> {
    let board = stages::smallest(table, None, search);
    (is_in_form(&board) && has_table(&board, table)).then_some(board)
}

/// A board with the same table and fewer dominoes, if one is found. If it `keeps_to_contest`, it
/// is in the challenge's form, and may have as many dominoes if `board` is not.
pub fn shrink(
    board: &Board,
    table: &Table,
    keeps_to_contest: bool,
    search: &Search,
) -> Option<Board> {
    let is_allowed = |board: &Board| !keeps_to_contest || is_in_form(board);
    let given = Some(board).filter(|board| is_allowed(board));
    // The search keeps every bit, so those that do not matter stay as the board has them.
    let own = board
        .bounds()
        .and_then(|bounds| Circuit::find(board, bounds).table(board, &|| false))?;
    let found = stages::smallest(&own, given, search);
    let is_better = found.domino_count() < board.domino_count() + usize::from(given.is_none());
    (is_better && is_allowed(&found) && has_table(&found, table)).then_some(found)
}

fn is_in_form(board: &Board) -> bool {
    contest::breaches(board).next().is_none()
}

/// Checks by the ordinary simulation, a row at a time, which shares no code with the search's.
fn has_table(board: &Board, table: &Table) -> bool {
    let Some(circuit) = board.bounds().map(|bounds| Circuit::find(board, bounds)) else {
        return false;
    };
    table.fits(circuit.inputs.len(), circuit.outputs.len())
        && (0..table.row_count()).all(|row| {
            let simulation = circuit.simulate(board, table.inputs_of(row));
            let outputs = circuit.outputs.iter();
            let bits = outputs.map(|&output| simulation.has_fallen(output));
            table.allows(row, bits)
        })
}
