use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::syntax::lacks_line_ends;
use crate::report::words::{list, quote};
use crate::report::{Diagnostic, Rule};
use crate::text::Edit;

pub static RULE: Rule = Rule::unreadable(
    "unknown-peg",
    "The label is not of the family that most moves use, or it lies beyond the number of pegs in `pegs`.",
)
.example("A -> B\nA -> Q\nB -> C\n", "A -> B\nA -> C\nB -> C\n");

pub fn check(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    let parsed = step
        .piece
        .parsed_move()
        .filter(|_| step.statement == Statement::UnknownPeg)?;
    let labels = &analysis.setup.labels;
    let words = || analysis.setup.roles.pegs(parsed);
    let unknown = words().find(|word| labels.peg(&word.text).is_none())?;
    let span = step.piece.absolute(&unknown.span);
    let names = labels.names();
    let message = format!(
        "{} is not a peg here; the pegs are {}",
        quote(&unknown.text),
        list(&names, "and")
    );
    if lacks_line_ends(&analysis.text.slice(step.piece.content())) {
        return Some(Diagnostic::new(
            &RULE,
            span,
            format!("{message}; if several moves run together here, print a line end after each"),
        ));
    }
    let mut diagnostic = Diagnostic::new(&RULE, span.clone(), message);
    for name in names.iter().filter(|name| {
        !span.is_empty() && words().all(|word| !word.text.eq_ignore_ascii_case(name))
    }) {
        diagnostic = diagnostic.fix(
            format!("Change to `{name}`"),
            Edit::replace(span.clone(), *name),
        );
    }
    Some(diagnostic)
}
