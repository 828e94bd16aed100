//! The repair of a whole grid, after which `@table`, `@spec` and `@expect all` hold.

use crate::domino::analysis::Analysis;
use crate::domino::design::Changes;
use crate::domino::design::repair::{Goal, repair};
use crate::domino::ide::patch::{free_cells, patch};
use crate::domino::model::MAX_INPUTS;
use crate::domino::render::phrases::change;
use crate::domino::render::ports::goal_name;
use crate::domino::repair::{goal, known_repair};
use crate::domino::syntax::Setting;
use crate::report::{ActionKind, CodeAction, Monitor};
use crate::text::Span;

/// No changes if all is well. Gives the reason if there is no repair.
pub fn find_repair(analysis: &Analysis, monitor: &Monitor) -> Result<Changes, String> {
    let goal = Goal {
        is_free: &free_cells(analysis),
        is_cancelled: &|| monitor.is_cancelled(),
        ..goal(analysis)
    };
    if goal.table.is_none() && analysis.wiring.netlist().is_some() {
        return Err(format!(
            "a repair is tried on every row of the table, so the circuit can have at most {MAX_INPUTS} inputs"
        ));
    }
    if goal.table.is_none() && !goal.must_all_fall {
        return Err("there is no `@table`, `@spec` or `@expect all` to repair it to".into());
    }
    let found = repair(analysis.board(), &goal, &|done| {
        monitor.report(done, "trying two cells")
    });
    found.ok_or_else(|| "no repair of one or two cells was found".into())
}

/// On a `@table` or `@spec` that fails, on an output that is wrong, and on the cell at fault.
pub fn action<'a>(analysis: &'a Analysis, selection: &Span) -> Option<CodeAction<'a>> {
    let cursor = analysis.place(selection.start);
    let settings = &analysis.source.settings;
    let specs = settings
        .declarations
        .specs()
        .map(|spec| spec.formula.span.clone());
    let line = analysis.text.line_start(selection.start);
    let is_on_goal = specs
        .chain(settings.table.iter().map(Setting::span))
        .any(|span| analysis.text.line_start(span.start) == line);
    let is_left_standing = settings.expects_all
        && cursor.is_some_and(|place| {
            analysis.board().get(place).domino().is_some() && !analysis.simulation.has_fallen(place)
        });
    let is_wrong = is_left_standing
        || cursor.is_some_and(|place| analysis.is_wrong_output(place))
        || (is_on_goal
            && (analysis.is_table_wrong()
                || (analysis.table_work().is_some() && analysis.counterexample().is_some())));
    let action = match known_repair(analysis) {
        Some(repair) if is_wrong || cursor == Some(repair.0) => CodeAction::quick_fix(
            format!(
                "{}: {} holds",
                change(analysis, repair, None),
                goal_name(analysis)
            ),
            move || patch(analysis, &[repair]),
        ),
        _ if is_wrong => CodeAction::search("Repair the grid", ActionKind::QuickFix, |monitor| {
            patch(analysis, &find_repair(analysis, monitor)?)
        }),
        _ => return None,
    };
    Some(CodeAction {
        comes_first: !is_left_standing,
        ..action
    })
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
