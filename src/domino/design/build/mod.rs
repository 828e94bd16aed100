//! Builds a circuit for a truth table, and shrinks one.
//!
//! `array` lays out a circuit that is right by construction, and minimises its logic. `cells`
//! then shrinks the best of those, and of any that it grew. `anneal` runs both searches, and `stages`
//! shares out the effort.

mod anneal;
mod array;
mod cells;
mod search;
mod stages;
#[cfg(test)]
mod tests;

pub use search::{Effort, Search};

use crate::domino::model::{Board, Circuit, Table, contest};

pub const MAX_BUILT_INPUTS: usize = 8;
pub const MAX_BUILT_OUTPUTS: usize = 16;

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
    let found = stages::smallest(table, given, search);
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
            bits.eq(table.outputs_of(row))
        })
}
