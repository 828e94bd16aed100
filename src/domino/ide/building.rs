//! "Build" and "Shrink".

use super::meaning::content;
use super::patch::{patch, resized};
use crate::domino::analysis::Analysis;
use crate::domino::design::Changes;
use crate::domino::design::build::{self, Effort, MAX_BUILT_INPUTS, MAX_BUILT_OUTPUTS, Search};
use crate::domino::model::{Board, Circuit, Place, Table};
use crate::domino::render::circuit::{Labels, labelled};
use crate::domino::syntax::{Form, table};
use crate::report::words::count;
use crate::report::{ActionKind, CodeAction, Intent, Monitor, Rewrite};
use crate::text::{Edit, Span};

/// Why a table of this shape is not built, if it is too large.
pub fn size_refusal(inputs: usize, outputs: usize) -> Option<String> {
    (inputs > MAX_BUILT_INPUTS || outputs > MAX_BUILT_OUTPUTS).then(|| {
        format!(
            "up to {MAX_BUILT_INPUTS} inputs and {MAX_BUILT_OUTPUTS} outputs are built, and this has {} and {}",
            count(inputs, "input"),
            count(outputs, "output")
        )
    })
}

/// When `monitor` is cancelled, it gives the best circuit so far.
pub fn build(table: &Table, effort: Effort, monitor: &Monitor) -> Result<Board, String> {
    let built = search(effort, monitor, |search| build::build(table, search));
    built.ok_or_else(|| "no circuit within the challenge's limits was found".into())
}

/// `None` if no smaller circuit was found.
pub fn shrink(
    analysis: &Analysis,
    keeps_to_contest: bool,
    effort: Effort,
    monitor: &Monitor,
) -> Result<Option<Board>, String> {
    let circuit = shrinkable(analysis)?;
    let table = circuit.table(analysis.board(), &|| false);
    let table = table.ok_or("this circuit has no table")?;
    let keeps_to_contest = keeps_to_contest || analysis.source.settings.expects_contest.is_some();
    Ok(search(effort, monitor, |search| {
        build::shrink(analysis.board(), &table, keeps_to_contest, search)
    }))
}

pub fn action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let setting = analysis.source.settings.table.as_ref();
    if analysis.bounds.is_none() {
        let table = table::parse_whole(&analysis.text.slice(setting?.value.clone())).ok()?;
        let (title, kind) = ("Build a circuit for this table", ActionKind::QuickFix);
        return Some(
            match size_refusal(table.input_count(), table.output_count()) {
                Some(reason) => CodeAction::disabled(title, kind, reason),
                None => CodeAction::search(title, kind, move |monitor| {
                    append(analysis, &build(&table, Effort::default(), monitor)?)
                }),
            },
        );
    }
    let circuit = analysis.wiring.circuit.as_ref();
    let is_bare_circuit =
        || analysis.simulation.fallen_count() == 0 && shrinkable(analysis).is_ok();
    (circuit.is_some() || is_bare_circuit()).then_some(())?;
    let (title, kind) = ("Shrink the circuit", ActionKind::Rewrite);
    Some(
        match circuit.and_then(|circuit| refusal(analysis, circuit)) {
            Some(reason) => CodeAction::disabled(title, kind, reason),
            None => CodeAction::search(title, kind, |monitor| {
                let smaller = shrink(analysis, false, Effort::default(), monitor)?;
                replace_circuit(analysis, &smaller.ok_or("no smaller circuit was found")?)
            }),
        },
    )
}

/// Comments beside the ports stay beside them. Other comments and settings go above the grid.
pub fn replace_circuit(analysis: &Analysis, board: &Board) -> Result<Rewrite, String> {
    let (text, circuit) = (&analysis.text, shrinkable(analysis)?);
    let (span, mut lines, labels) = match &analysis.source.form {
        Form::List { span, comments, .. } => {
            let comments = comments.iter().map(|comment| text.slice(comment.clone()));
            let lines = comments.map(|comment| format!("{comment}\n")).collect();
            (span.clone(), lines, Labels::default())
        }
        _ => lift_remarks(analysis, &circuit)?,
    };
    lines += labelled(board, &labels).trim_end_matches('\n');
    let mut edits = vec![Edit::replace(span, lines.replace('\n', &text.newline()))];
    edits.extend(resized(analysis, board));
    // A circuit that was found by search locks on purpose, and shows nothing of what it is for.
    if analysis.source.settings.table.is_none()
        && let Some(table) = circuit.table(analysis.board(), &|| false)
    {
        edits.push(text.insert_lines(text.start(), &format!("@table {table}\n")));
    }
    Ok(Rewrite {
        edits,
        intent: Intent::Become(content(board)),
    })
}

fn search<T>(effort: Effort, monitor: &Monitor, run: impl FnOnce(&Search) -> T) -> T {
    run(&Search {
        effort,
        is_cancelled: &|| monitor.is_cancelled(),
        report: &|done, size| monitor.report(done, &format!("{} so far", count(size, "domino"))),
    })
}

fn shrinkable(analysis: &Analysis) -> Result<Circuit, String> {
    let bounds = analysis.bounds.ok_or("there are no dominoes")?;
    let circuit = Circuit::find(analysis.board(), bounds);
    if circuit.inputs.is_empty() || circuit.outputs.is_empty() {
        return Err("this is no circuit: its first and last columns need a `|` each".into());
    }
    refusal(analysis, &circuit).map_or(Ok(circuit), Err)
}

fn refusal(analysis: &Analysis, circuit: &Circuit) -> Option<String> {
    match analysis.source.form {
        Form::BesideResult { .. } => Some("the result beside the grid would no longer hold".into()),
        _ if analysis.source.settings.expects_all => {
            Some("`@expect all` would no longer hold".into())
        }
        _ => size_refusal(circuit.inputs.len(), circuit.outputs.len()),
    }
}

fn append(analysis: &Analysis, board: &Board) -> Result<Rewrite, String> {
    let below_text = (analysis.board().height() as i32, 0);
    let moved = |(place, cell): (Place, _)| (place.by(below_text), cell);
    patch(analysis, &board.dominoes().map(moved).collect::<Changes>())
}

/// Where the rows are, the lines that must be kept from among them, and the ports' comments.
fn lift_remarks(analysis: &Analysis, circuit: &Circuit) -> Result<(Span, String, Labels), String> {
    let (text, bounds) = (
        &analysis.text,
        analysis.bounds.ok_or("there are no dominoes")?,
    );
    let line_of = |row| analysis.source.map.line(text, row);
    let span = line_of(bounds.first.row).start..line_of(bounds.last.row).end();
    let (mut kept, mut labels) = (String::new(), Labels::default());
    for (row, line) in (bounds.first.row..).zip(text.lines(span.clone())) {
        let is_here = |ports: &[Place]| ports.iter().any(|port| port.row == row);
        let comment = line.text.split_once(';').map(|(_, comment)| comment.trim());
        match (is_here(&circuit.inputs), is_here(&circuit.outputs)) {
            _ if line.text.trim_start().starts_with('@') => kept += &format!("{}\n", line.text),
            (true, true) => {
                let parts = comment.into_iter().flat_map(|both| both.splitn(2, ';'));
                let mut parts =
                    parts.map(|part| Some(part.trim().to_string()).filter(|part| !part.is_empty()));
                labels.inputs.push(parts.next().flatten());
                labels.outputs.push(parts.next().flatten());
            }
            (true, false) => labels.inputs.push(comment.map(String::from)),
            (false, true) => labels.outputs.push(comment.map(String::from)),
            (false, false) => kept.extend(comment.map(|comment| format!("; {comment}\n"))),
        }
    }
    Ok((span, kept, labels))
}
