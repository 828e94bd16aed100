//! The cell at fault in a circuit whose table is wrong, as far as a short search on each keystroke finds it.
//! `table-mismatch` and `spec-mismatch` name that cell.

use crate::domino::analysis::Analysis;
use crate::domino::design::repair::{self, Goal};
use crate::domino::model::{Cell, Place};
use crate::monitor::Monitor;

const TRIALS: usize = 256;
/// A circuit with more cells, or more dominoes × passes, is only searched when the user asks.
const MOST_CELLS: usize = 240_000;
const MOST_TABLE_WORK: usize = 8000;

/// Gives what the settings ask of the board.
pub fn repair_goal<'a>(analysis: &'a Analysis, monitor: &'a Monitor) -> Goal<'a> {
    let wiring = &analysis.wiring;
    Goal {
        circuit: wiring.driven(),
        table: analysis.wanted_table(),
        must_all_fall: analysis.source.settings.expects_all,
        is_free: &|_| true,
        monitor,
    }
}

/// The cell that a wrong output for these inputs is traced to: one in which a copy differs from its part, or
/// else the one to change.
pub fn faulty_cell(analysis: &Analysis, inputs: &[bool]) -> Option<Place> {
    match analysis.harmful_copy(inputs) {
        Some(copy) => Some(analysis.copies()[copy].differences[0].0),
        None => Some(one_cell_repair(analysis)?.0),
    }
}

/// The change of one cell that makes the table right.
pub fn one_cell_repair(analysis: &Analysis) -> Option<(Place, Cell)> {
    let is_cheap =
        analysis.board().size() <= MOST_CELLS && analysis.table_work()? <= MOST_TABLE_WORK;
    if !is_cheap || !analysis.is_table_wrong() {
        return None;
    }
    *analysis.one_cell_repair.get_or_init(|| {
        let change = repair::quick_repair(
            analysis.board(),
            &repair_goal(analysis, &Monitor::default()),
            TRIALS,
        )?;
        analysis
            .has_all_copies_in(&analysis.board().changed(&[change]))
            .then_some(change)
    })
}
