//! The one way from a goal to a built circuit.

use super::goal::{Function, Goal};
use super::replace::replace_grid;
use super::rewritten::Rewritten;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::design::synthesis::{self, Effort};
use crate::domino::model::Board;
use crate::domino::model::netlist::PortOrder;
use crate::domino::model::proof::Proof;
use crate::domino::render::ports::declaration;
use crate::monitor::{Activity, Monitor};
use crate::report::Rewrite;
use crate::report::words::number;
use crate::text::MAX_BYTES;

pub struct Built {
    pub rewritten: Rewritten,
    pub warnings: Vec<String>,
}

/// Builds a circuit in place of a file's grid. For a goal that has no file yet, `file` is an empty one.
/// If the `monitor` is cancelled, the search gives the best circuit so far.
pub fn build(
    file: &Analysis,
    goal: &Goal,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Built, String> {
    let (board, order) = search(goal, effort, monitor)?;
    let mut rewrite = replace_grid(file, &board, &goal.labels);
    add_settings(file, goal, order, &mut rewrite);
    let rewritten = Rewritten::check(file, rewrite)?;
    monitor.report(1.0, Activity::Proving);
    let mut warnings = truncation_warnings(goal);
    warnings.extend(prove(&rewritten.grid)?);
    Ok(Built {
        rewritten,
        warnings,
    })
}

/// Gives the circuit, and the order in which its ports lie if they have names.
fn search(
    goal: &Goal,
    effort: Effort,
    monitor: &Monitor,
) -> Result<(Board, Option<PortOrder>), String> {
    let netlist = goal
        .specification
        .as_ref()
        .map(|specification| &specification.netlist);
    match &goal.function {
        Function::Table(table) => {
            let board = synthesis::for_table(table, effort, monitor)
                .ok_or("no circuit within the challenge's limits was found")?;
            Ok((board, netlist.map(|netlist| netlist.own_order())))
        }
        Function::Netlist(ranks) => {
            let netlist = netlist.expect("a netlist comes from a specification");
            let found = synthesis::for_netlist(netlist, ranks, MAX_BYTES, effort, monitor);
            let (board, order) = found.ok_or("the circuit would be larger than a file may be")?;
            Ok((board, Some(order)))
        }
    }
}

/// Adds the settings that the file lacks, above its first formula.
fn add_settings(file: &Analysis, goal: &Goal, order: Option<PortOrder>, rewrite: &mut Rewrite) {
    let mut lines = goal.new_table.clone();
    if let (Some(specification), Some(order)) = (&goal.specification, order) {
        if file.declarations.inputs.is_empty() {
            lines += &declaration(Side::Inputs, &specification.inputs, &order.inputs);
        }
        if file.declarations.outputs.is_empty() {
            lines += &declaration(Side::Outputs, &specification.outputs, &order.outputs);
        }
    }
    lines += &goal.new_formulas;
    if lines.is_empty() {
        return;
    }
    let mut at = file.text.start();
    if let Some(first) = file.declarations.statements.first() {
        let line_start = file.text.line_start(first.formula.span.start);
        if rewrite
            .edits
            .iter()
            .all(|edit| line_start <= edit.span.start)
        {
            at = line_start;
        }
    }
    rewrite.edits.insert(0, file.text.insert_lines(at, &lines));
}

fn truncation_warnings(goal: &Goal) -> Vec<String> {
    let targets = goal
        .specification
        .iter()
        .flat_map(|specification| &specification.truncated);
    targets.map(|target| format!("`{0}` keeps only the lowest bit of its formula. For more, write it as in `{0}[4:0]`.", target.name)).collect()
}

/// Proves the text that is about to be written. Gives a warning if only random inputs could be tried.
fn prove(built: &Analysis) -> Result<Option<String>, String> {
    if built.declarations.specs().next().is_none() {
        return Ok(None);
    }
    built.work_out_what_is_due(&Monitor::default());
    match built.proof() {
        Some(Proof::Holds) => Ok(None),
        Some(Proof::Sampled(count)) => Ok(Some(format!("It is too hard to prove. It is right for {} random inputs.", number(*count)))),
        _ if built.wiring.specification.netlist.calls.is_empty() => Err("the circuit that was made is wrong, which is a bug in Topple".into()),
        _ => Err("a part does not work once it is wired; leave only its ports and its power line in its first and last columns".into()),
    }
}
