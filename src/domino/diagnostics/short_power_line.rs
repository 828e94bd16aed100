use crate::domino::analysis::Analysis;
use crate::domino::model::{Cell, Circuit, Direction, Place};
use crate::domino::syntax::Form;
use crate::report::words::count;
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::Edit;

pub static RULE: Rule = Rule::new(
    "short-power-line",
    Severity::Warning,
    "The first row is all `/`, but it does not span the circuit's whole width, so it is no power \
     line and nothing pushes it. Across the whole width, it would make more of the table hold.",
)
.example(
    "@table 1,1\n////\n  /\n|  |||\n",
    "@table 1,1\n//////\n  /\n|  |||\n",
);

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let board = analysis.board();
    let bounds = analysis.bounds?;
    let circuit = analysis.wiring.circuit.as_ref()?;
    let top = board.row(bounds.first.row);
    let slashes = top.iter().filter(|&&glyph| glyph == b'/').count();
    if circuit.power_line.is_some() || slashes < 2 || slashes != top.trim_ascii().len() {
        return None;
    }
    let (actual, expected) = analysis.compared_tables()?;
    let wrong_rows = actual.differing_rows(expected).count();
    if wrong_rows == 0 {
        return None;
    }
    let whole = (bounds.first.column..=bounds.last.column).map(|column| Place {
        column,
        ..bounds.first
    });
    let powered = board.changed(
        &whole
            .map(|place| (place, Cell::that_falls(Direction::DownRight)))
            .collect::<Vec<_>>(),
    );
    if Circuit::find(&powered, bounds)
        .table(&powered)?
        .differing_rows(expected)
        .count()
        >= wrong_rows
    {
        return None;
    }

    let at = |column: usize| analysis.span(Place::new(bounds.first.row, column as u32));
    let last = at(top.len() - 1);
    let missing = count(bounds.width() as usize - slashes, "cell");
    let message =
        format!("this row is {missing} short of the circuit's width, so it is no power line");
    let diagnostic = Diagnostic::new(&RULE, at(top.len() - slashes).start..last.end, message);
    if !matches!(analysis.source.form, Form::Plain) {
        return Some(diagnostic);
    }
    let edit = Edit::replace(
        at(bounds.first.column as usize).start..last.end,
        "/".repeat(bounds.width() as usize),
    );
    Some(diagnostic.fix("Extend the power line", edit))
}
