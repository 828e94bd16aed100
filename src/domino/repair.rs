//! The cell at fault in a circuit whose table is wrong, as far as a search on each keystroke finds it.

use super::analysis::Analysis;
use super::design::repair::{self, Goal};
use super::model::{Cell, Place};

const TRIALS: usize = 256;
/// A circuit with more cells, or more dominoes × passes, is only searched when the user asks.
const MOST_CELLS: usize = 240_000;
const MOST_TABLE_WORK: usize = 8000;

/// What the settings ask of the board.
pub fn goal(analysis: &Analysis) -> Goal<'_> {
    let wiring = &analysis.wiring;
    Goal {
        circuit: wiring.driven(),
        table: analysis.wanted_table(),
        must_all_fall: analysis.source.settings.expects_all,
        is_free: &|_| true,
        is_cancelled: &|| false,
    }
}

/// The change of one cell that makes the table right.
pub fn known_repair(analysis: &Analysis) -> Option<(Place, Cell)> {
    let is_cheap =
        analysis.board().size() <= MOST_CELLS && analysis.table_work()? <= MOST_TABLE_WORK;
    if !is_cheap || !analysis.is_table_wrong() {
        return None;
    }
    *analysis
        .known_repair
        .get_or_init(|| repair::quick_repair(analysis.board(), &goal(analysis), TRIALS))
}
