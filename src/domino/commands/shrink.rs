//! Looks for a smaller circuit that computes the same.

use super::goal::check_table_size;
use super::obstacles::faulty_setting;
use super::obstacles::{check_declarations, check_parts};
use super::replace::{check_replaceable, replace_grid};
use super::rewritten::Rewritten;
use crate::domino::analysis::Analysis;
use crate::domino::design::synthesis::{self, Effort, RequiredForm};
use crate::domino::diagnostics::unreadable;
use crate::domino::model::Circuit;
use crate::domino::render::circuit::Labels;
use crate::monitor::Monitor;

/// Gives `None` if no smaller circuit was found.
pub fn shrink(
    analysis: &Analysis,
    mut form: RequiredForm,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Option<Rewritten>, String> {
    let circuit = shrinkable_circuit(analysis)?;
    let mut table = circuit
        .table(analysis.board())
        .ok_or("this circuit has no table")?;
    // An `x` in `@table` is free, unless a formula speaks of that bit or an assertion may.
    if analysis.declarations.assertions.is_empty()
        && let Some(expected) = &analysis.wiring.expected
    {
        table = table.as_free_as(analysis.wanted_table().unwrap_or(expected));
    }
    if analysis.source.settings.expects_contest.is_some() {
        form = RequiredForm::Contest;
    }
    let Some(board) = synthesis::smaller(analysis.board(), &table, form, effort, monitor) else {
        return Ok(None);
    };
    let mut rewrite = replace_grid(analysis, &board, &Labels::default());
    // A circuit that was found by search locks on purpose, and shows nothing of what it is for.
    if !analysis.is_checked() {
        let text = &analysis.text;
        rewrite
            .edits
            .push(text.insert_lines(text.start(), &format!("@table {table}\n")));
    }
    Rewritten::check(analysis, rewrite).map(Some)
}

/// Gives the grid's circuit, or the reason why it cannot be shrunk.
pub fn shrinkable_circuit(analysis: &Analysis) -> Result<Circuit, String> {
    let circuit = Circuit::find(
        analysis.board(),
        analysis.bounds.ok_or("there are no dominoes")?,
    );
    if circuit.inputs.is_empty() || circuit.outputs.is_empty() {
        return Err("this is no circuit: its first and last columns need a `|` each".into());
    }
    check_declarations(analysis)?;
    check_parts(analysis)?;
    if unreadable(analysis).next().is_some() {
        return Err(faulty_setting(analysis));
    }
    if !analysis.wiring.specification.netlist().calls.is_empty() {
        return Err("its parts would no longer be as they are drawn; shrink each in its own file, and build again".into());
    }
    check_replaceable(analysis)?;
    check_table_size(circuit.inputs.len(), circuit.outputs.len())?;
    Ok(circuit)
}
