use super::{part_paths, repair, searches, transform};
use crate::domino::analysis::{Analysis, MOST_TABLE_WORK};
use crate::domino::commands::patch::patch;
use crate::domino::diagnostics::damage::Damage;
use crate::domino::diagnostics::no_push;
use crate::domino::model::{Cell, Circuit, Domino, Place};
use crate::domino::render::phrases::direction_name;
use crate::domino::syntax::Form;
use crate::report::words::quote;
use crate::report::{ActionKind, CodeAction, Rewrite};
use crate::text::{Edit, Span};

pub fn code_actions(analysis: &Analysis, selection: Span) -> Vec<CodeAction<'_>> {
    let mut actions = Vec::from_iter(restore_copy(analysis));
    actions.extend(part_paths::actions(analysis, &selection));
    actions.extend(repair::search::action(analysis, &selection));
    actions.extend(searches::route_action(analysis, selection.clone()));
    if let Some(cursor) = analysis.place(selection.start) {
        if no_push::check(analysis).is_some() {
            actions.extend(pushes(analysis, cursor));
            actions.extend(add_table(analysis));
        }
        actions.extend(repair::nearby::actions(analysis, cursor));
    }
    actions.extend(searches::build_action(analysis));
    actions.extend(searches::shrink_action(analysis));
    match analysis.source.form {
        Form::Plain => actions.extend(transform::actions(analysis, selection)),
        _ => actions.push(CodeAction::new(
            "Convert to a plain grid",
            ActionKind::Rewrite,
            analysis.text.end(),
            || to_plain(analysis),
        )),
    }
    actions
}

fn restore_copy(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let damage = Damage::first(analysis)?;
    let title = format!("Restore the copy {}", quote(damage.copy_name));
    let mut action = CodeAction::quick_fix(title, move || patch(analysis, damage.differences));
    action.comes_first = true;
    Some(action)
}

fn pushes(analysis: &Analysis, cursor: Place) -> impl Iterator<Item = CodeAction<'_>> {
    let ways = analysis
        .board()
        .get(cursor)
        .domino()
        .into_iter()
        .flat_map(Domino::ways);
    ways.map(move |way| {
        CodeAction::quick_fix(
            format!("Push this domino {}", direction_name(way)),
            move || patch(analysis, &[(cursor, Cell::Pushed(way))]),
        )
    })
}

fn add_table(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let circuit = Circuit::find(analysis.board(), analysis.bounds?);
    if !circuit.has_table() || circuit.passes() * analysis.board().domino_count() > MOST_TABLE_WORK
    {
        return None;
    }
    let size = analysis.text.end() + ((circuit.outputs.len() + 1) << circuit.inputs.len());
    Some(CodeAction::new(
        "Add `@table` with what this circuit computes",
        ActionKind::QuickFix,
        size,
        move || {
            let table = circuit
                .table(analysis.board())
                .ok_or("this grid has no table")?;
            Ok(Rewrite::fix(analysis.text.insert_lines(
                analysis.text.start(),
                &format!("@table {table}\n"),
            )))
        },
    ))
}

fn to_plain(analysis: &Analysis) -> Result<Rewrite, String> {
    let text = &analysis.text;
    if let Form::List {
        span,
        faults,
        comments,
    } = &analysis.source.form
    {
        if !faults.is_empty() {
            return Err("the list has characters to mend first".into());
        }
        let comments: String = comments
            .iter()
            .map(|comment| format!("{}\n", text.slice(comment.clone())))
            .collect();
        let plain = format!("{comments}{}", analysis.board())
            .trim_end_matches('\n')
            .replace('\n', &text.newline());
        return Ok(Rewrite::restate(vec![Edit::replace(span.clone(), plain)]));
    }
    let results = text.lines(text.all()).filter_map(|line| {
        let end = analysis.source.result_part(&line)?.end;
        let start = line.start + analysis.source.grid_part(&line).trim_end().len();
        (start < end).then(|| Edit::replace(start..end, if end < line.end() { " " } else { "" }))
    });
    Ok(Rewrite::restate(results.collect()))
}
