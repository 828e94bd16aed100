//! The code action that repairs a whole grid.

use crate::domino::analysis::Analysis;
use crate::domino::commands::obstacles::check_parts;
use crate::domino::commands::patch::patch;
use crate::domino::commands::repair::repair;
use crate::domino::diagnostics::faulty_cell::one_cell_repair;
use crate::domino::model::{Cell, Place};
use crate::domino::render::phrases::change;
use crate::domino::render::ports::goal_name;
use crate::report::{ActionKind, CodeAction};
use crate::text::Span;

/// The repair is offered on a `@table` or `@spec` that fails, on an output that is wrong, on a domino that
/// should have fallen, and on the cell at fault.
pub fn action<'a>(analysis: &'a Analysis, selection: &Span) -> Option<CodeAction<'a>> {
    let cursor = analysis.place(selection.start);
    let is_on_standing = cursor.is_some_and(|place| should_have_fallen(analysis, place));
    let is_on_fault = is_on_standing
        || cursor.is_some_and(|place| analysis.is_wrong_output(place))
        || is_on_failing_goal(analysis, selection.start);
    if check_parts(analysis).is_err() {
        return None;
    }
    let mut action = match one_cell_repair(analysis) {
        Some((place, cell)) if is_on_fault || cursor == Some(place) => {
            let title = format!(
                "{}: {} holds",
                change(analysis, (place, cell), None),
                goal_name(analysis)
            );
            CodeAction::quick_fix(title, move || patch(analysis, &[(place, cell)]))
        }
        _ if is_on_fault => {
            CodeAction::search("Repair the grid", ActionKind::QuickFix, |monitor| {
                Ok(repair(analysis, monitor)?.rewritten.rewrite.into())
            })
        }
        _ => return None,
    };
    action.comes_first = !is_on_standing;
    Some(action)
}

fn should_have_fallen(analysis: &Analysis, place: Place) -> bool {
    analysis.source.settings.expects_all
        && analysis.board().get(place) != Cell::Empty
        && !analysis.simulation.has_fallen(place)
}

fn is_on_failing_goal(analysis: &Analysis, at: usize) -> bool {
    let line = analysis.text.line_start(at);
    let specs = analysis
        .declarations
        .specs()
        .map(|spec| spec.formula.span.start);
    let table = analysis
        .source
        .settings
        .table
        .iter()
        .map(|table| table.name.start);
    let is_on_goal = specs
        .chain(table)
        .any(|start| analysis.text.line_start(start) == line);
    let has_table = analysis.table_work().is_some();
    is_on_goal && (analysis.is_table_wrong() || (has_table && analysis.counterexample().is_some()))
}

#[cfg(test)]
mod tests {
    use crate::testing::{Doc, read};

    #[test]
    fn the_table_and_a_wrong_output_lead_to_the_broken_cell() {
        let whole = read("tests/data/gates/half-adder.dom");
        let doc = Doc::grid(&format!(
            "@inputs 11\n{}",
            whole.replacen("|||||||||||||", "||||||-||||||", 1)
        ));
        let error = doc
            .analysis
            .diagnostics()
            .find(|found| found.rule.code == "table-mismatch")
            .unwrap();
        assert!(
            error.message.contains("line 6, column 11"),
            "{}",
            error.message
        );
        assert_eq!(doc.places(doc.analysis.definition(doc.at(14, 23))), "6:11");
        assert!(doc.hover(14, 23).contains("line 6, column 11"));
        let repaired = doc
            .act(error.span, "Turn line 6, column 11 to `|`: the table holds")
            .unwrap();
        assert!(repaired.source().ends_with(&whole));
    }
}
