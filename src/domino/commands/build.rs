//! The one way from a goal to a built circuit.

use super::goal::{Function, Goal};
use super::obstacles::prove_parts;
use super::rehearsal::{bit_given_for_word, changed_meaning, check_assertions, only_ports};
use super::replace::replace_grid;
use super::rewritten::Rewritten;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::design::synthesis::{self, Effort, RequiredForm};
use crate::domino::diagnostics::unreadable;
use crate::domino::diagnostics::verdict::{Verdict, verdict};
use crate::domino::model::Board;
use crate::domino::model::netlist::PortOrder;
use crate::domino::model::proof::Proof;
use crate::domino::render::ports::declaration;
use crate::monitor::{Activity, Monitor};
use crate::report::Rewrite;
use crate::report::words::{count, number};
use crate::text::MAX_BYTES;
use itertools::Itertools;

pub struct Built {
    pub rewritten: Rewritten,
    pub warnings: Vec<String>,
}

/// A build that is cut short tries so many passes of random inputs in place of a costly proof.
const PASSES_AFTER_CANCEL: usize = 2;

/// Builds a circuit in place of a file's grid. For a goal that has no file yet, `file` is an empty one.
///
/// If the `monitor` is cancelled, this gives the best circuit so far. It gives `None` instead if the file
/// has a right circuit that is no larger.
pub fn build(
    file: &Analysis,
    mut goal: Goal,
    mut form: RequiredForm,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Option<Built>, String> {
    if form == RequiredForm::Contest {
        goal.keep_ports_as_named();
    }
    if file.source.settings.expects_contest.is_some() {
        form = RequiredForm::Contest;
    }
    prove_parts(file, monitor)?;
    rehearse(file, &mut goal, monitor)?;
    let mut warnings = goal.warnings.clone();
    warnings.extend(changed_meaning(file, monitor));
    warnings.extend(bit_given_for_word(file));

    let (board, order) = search(&goal, form, effort, monitor)?;
    let old_size = file.board().domino_count();
    if monitor.is_cancelled() && old_size <= board.domino_count() && seems_right(file) {
        return Ok(None);
    }
    if old_size < board.domino_count() && seems_right(file) {
        warnings.push(format!(
            "The old circuit was smaller, with {}.",
            count(old_size, "domino")
        ));
    }
    let rewritten = Rewritten::check(file, rewrite(file, &goal, &board, order))?;
    monitor.report(1.0, Activity::Proving);
    warnings.extend(check(&rewritten.grid, monitor)?);
    Ok(Some(Built {
        rewritten,
        warnings,
    }))
}

/// Whether a circuit has no known fault, and passes as much of its proof as takes no time.
pub fn seems_right(file: &Analysis) -> bool {
    verdict(file).is_some_and(|verdict| verdict.fault().is_none()) && !fails_random_inputs(file)
}

fn fails_random_inputs(file: &Analysis) -> bool {
    file.prover(&|| false)
        .is_some_and(|prover| matches!(prover.sample(PASSES_AFTER_CANCEL), Proof::Fails(_)))
}

/// Reads the settings against a grid that has only the ports, and checks the assertions against the formulas.
fn rehearse(file: &Analysis, goal: &mut Goal, monitor: &Monitor) -> Result<(), String> {
    let (inputs, outputs) = goal.port_counts();
    let order = PortOrder::as_given(inputs, outputs);
    let stand_in = Rewritten::check(
        file,
        rewrite(file, goal, &only_ports(inputs, outputs), order),
    )?
    .grid;
    if let Some(fault) = unreadable(&stand_in).next() {
        return Err(format!(
            "a setting would not fit the circuit: {}",
            fault.message
        ));
    }
    let assertions = stand_in
        .declarations
        .assertions
        .iter()
        .map(|formula| formula.text.as_str());
    check_assertions(goal, &assertions.collect_vec(), monitor)
}

fn rewrite(file: &Analysis, goal: &Goal, board: &Board, order: PortOrder) -> Rewrite {
    let mut rewrite = replace_grid(file, board, &goal.labels);
    add_settings(file, goal, order, &mut rewrite);
    rewrite
}

/// Gives the circuit, and the order in which its ports lie.
fn search(
    goal: &Goal,
    form: RequiredForm,
    effort: Effort,
    monitor: &Monitor,
) -> Result<(Board, PortOrder), String> {
    const PAST_CONTEST: &str = "no circuit within the challenge's limits was found";
    match &goal.function {
        Function::Table(table) => {
            let board = synthesis::for_table(table, effort, monitor).ok_or(PAST_CONTEST)?;
            Ok((
                board,
                PortOrder::as_given(table.input_count(), table.output_count()),
            ))
        }
        Function::Netlist(netlist, orders) => {
            let found = synthesis::for_netlist(netlist, orders, form, MAX_BYTES, effort, monitor);
            let (board, order) = found.ok_or("the circuit would be larger than a file may be")?;
            if !form.allows(&board) {
                return Err(format!(
                    "{PAST_CONTEST}: the best has {}",
                    count(board.domino_count(), "domino")
                ));
            }
            Ok((board, order))
        }
    }
}

/// Adds the settings that the file lacks, above its first formula.
fn add_settings(file: &Analysis, goal: &Goal, order: PortOrder, rewrite: &mut Rewrite) {
    let mut lines = goal.new_table.clone();
    // Only formulas imply names. The assertions beside a table need an `@in` and an `@out` of the file's own.
    if let Some(specification) = goal
        .specification
        .as_ref()
        .filter(|specification| !specification.claims.formulas.is_empty())
    {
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

/// The last step, which does what `topple check` will do to the text. Gives a warning if that is not proved.
fn check(built: &Analysis, monitor: &Monitor) -> Result<Option<String>, String> {
    const WRONG: &str = "the circuit that was made is wrong, which is a bug in Topple";
    built.work_out_what_is_due(monitor);
    let has_parts = !built.wiring.specification.netlist().calls.is_empty();
    match verdict(built) {
        Some(Verdict::Faulty(error)) if has_parts && error.rule.code == "spec-mismatch" => {
            Err("a part does not work once it is wired; leave only its ports and its power line in its first and last columns".into())
        }
        Some(Verdict::Faulty(error)) => Err(format!("the file would have an error: {}", error.message)),
        Some(Verdict::Stale(stale)) => Ok(Some(format!("It is not proved, since {}.", stale.message))),
        Some(Verdict::Pending) if fails_random_inputs(built) => Err(WRONG.into()),
        Some(Verdict::Pending) => Ok(Some("It was stopped before its proof. `topple check` makes that.".into())),
        Some(Verdict::Sampled { inputs, part: None }) => Ok(Some(format!("It is too hard to prove. It is right for {} random inputs.", number(inputs)))),
        Some(Verdict::Sampled { part: Some(part), .. }) => Ok(Some(format!("It is not proved, since {part} is too hard to prove."))),
        Some(Verdict::Proved { .. } | Verdict::TableHolds) | None => Ok(None),
    }
}
