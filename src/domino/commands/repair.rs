//! Changes the fewest cells so that `@table`, `@spec` and `@expect all` hold.

use super::obstacles::{check_declarations, prove_parts};
use super::patch::{free_cells, patch};
use super::rewritten::Rewritten;
use crate::domino::analysis::Analysis;
use crate::domino::design::repair::Goal;
use crate::domino::design::{self, Changes};
use crate::domino::diagnostics::faulty_cell::repair_goal;
use crate::domino::diagnostics::verdict::{Verdict, verdict};
use crate::domino::model::MAX_INPUTS;
use crate::monitor::Monitor;

const STALE: &str = "the copies of a part are out of date, and a repair would not bring them up to date; build again";

pub struct Repaired {
    /// There are no changes if all was well.
    pub changes: Changes,
    pub rewritten: Rewritten,
}

pub fn repair(analysis: &Analysis, monitor: &Monitor) -> Result<Repaired, String> {
    check_declarations(analysis)?;
    prove_parts(analysis, monitor)?;
    let goal = Goal {
        is_free: &free_cells(analysis),
        ..repair_goal(analysis, monitor)
    };
    if goal.table.is_none() && analysis.wiring.netlist().is_some() {
        return Err(format!(
            "a repair is tried on every row of the table, so the circuit can have at most {MAX_INPUTS} inputs"
        ));
    }
    if goal.table.is_none() && !goal.must_all_fall {
        return Err("there is no `@table`, `@spec` or `@expect all` to repair it to".into());
    }
    let changes = design::repair::repair(analysis.board(), &goal).ok_or(
        match analysis.first_stale_use() {
            Some(_) => STALE,
            None => "no repair of one or two cells was found",
        },
    )?;
    let rewritten = Rewritten::check(analysis, patch(analysis, &changes)?)?;
    if !changes.is_empty() && rewritten.grid.first_stale_use().is_some() {
        return Err(STALE.into());
    }
    // The search knows one table, and nothing of assertions. No repair is offered that leaves a claim false.
    rewritten.grid.work_out_what_is_due(monitor);
    if let Some(Verdict::Faulty(error)) = verdict(&rewritten.grid)
        && ["assert-failed", "spec-mismatch", "table-mismatch"].contains(&error.rule.code)
    {
        return Err(format!(
            "no repair was found for which `@table`, `@spec` and `@assert` all hold; this still fails: {}",
            error.message
        ));
    }
    Ok(Repaired { changes, rewritten })
}
