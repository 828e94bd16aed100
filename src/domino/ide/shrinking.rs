//! The code action "Shrink".

use super::building::{search, size_refusal};
use super::replace::{obstacle, replace_with_shrunk};
use crate::domino::analysis::Analysis;
use crate::domino::design::build::{self, Effort};
use crate::domino::model::{Board, Circuit};
use crate::report::{ActionKind, CodeAction, Monitor};

/// `None` if no smaller circuit was found.
pub fn shrink(
    analysis: &Analysis,
    keeps_to_contest: bool,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Option<Board>, String> {
    let table = shrinkable(analysis)?
        .table(analysis.board(), &|| false)
        .ok_or("this circuit has no table")?;
    let keeps_to_contest = keeps_to_contest || analysis.source.settings.expects_contest.is_some();
    Ok(search(effort, monitor, |search| {
        build::shrink(analysis.board(), &table, keeps_to_contest, search)
    }))
}

pub fn action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let circuit = analysis.wiring.circuit.as_ref();
    let is_bare_circuit =
        || analysis.simulation.fallen_count() == 0 && shrinkable(analysis).is_ok();
    if !(circuit.is_some() || is_bare_circuit()) {
        return None;
    }
    let title = "Shrink the circuit";
    let kind = ActionKind::Rewrite;
    Some(
        match circuit.and_then(|circuit| refusal(analysis, circuit)) {
            Some(reason) => CodeAction::disabled(title, kind, reason),
            None => CodeAction::search(title, kind, |monitor| {
                let smaller = shrink(analysis, false, Effort::default(), monitor)?;
                Ok(replace_with_shrunk(
                    analysis,
                    &smaller.ok_or("no smaller circuit was found")?,
                ))
            }),
        },
    )
}

fn shrinkable(analysis: &Analysis) -> Result<Circuit, String> {
    let circuit = Circuit::find(
        analysis.board(),
        analysis.bounds.ok_or("there are no dominoes")?,
    );
    if circuit.inputs.is_empty() || circuit.outputs.is_empty() {
        return Err("this is no circuit: its first and last columns need a `|` each".into());
    }
    refusal(analysis, &circuit).map_or(Ok(circuit), Err)
}

fn refusal(analysis: &Analysis, circuit: &Circuit) -> Option<String> {
    if !analysis.wiring.specification.netlist.calls.is_empty() {
        return Some("its parts would no longer be as they are drawn; shrink each in its own file, and build again".into());
    }
    obstacle(analysis).or_else(|| size_refusal(circuit.inputs.len(), circuit.outputs.len()))
}
