use crate::hanoi::analysis::Analysis;
use crate::report::words::{count, number};
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::{Edit, Span};

pub static RULE: Rule = Rule::new(
    "count-mismatch",
    Severity::Warning,
    "A total differs from the number of moves, or the step numbers skip. A move may have been lost in copying.",
)
.example("A -> C\nTotal moves: 2\n", "A -> C\nTotal moves: 1\n");

/// The moves cannot be counted until all of them can be read.
pub fn check_total(analysis: &Analysis, stated: u64, span: Span) -> Option<Diagnostic> {
    let moves = analysis.replay.moves;
    if stated == moves as u64 || analysis.replay.is_unreadable {
        return None;
    }
    let message = format!(
        "this says {}, but the script has {}",
        number(stated),
        count(moves, "move")
    );
    Some(Diagnostic::new(&RULE, span.clone(), message).fix(
        format!("Change to `{moves}`"),
        Edit::replace(span, moves.to_string()),
    ))
}

pub fn check_steps(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let pieces = analysis
        .setup
        .roles
        .is_numbered
        .then(|| analysis.script.pieces())
        .into_iter()
        .flatten();
    // After a slip the count may go on from either number.
    let mut expected: Option<[u32; 2]> = None;
    pieces.filter_map(move |piece| {
        let step = piece.counter?;
        let missed = expected
            .filter(|expected| !expected.contains(&step))
            .map(|expected| expected[0]);
        expected = Some([step, missed.unwrap_or(step)].map(|step| step.saturating_add(1)));
        let message = format!(
            "this is numbered {step}, but step {} was next; was a move lost?",
            missed?
        );
        Some(Diagnostic::new(
            &RULE,
            piece.absolute(piece.parsed_move()?.counter()?),
            message,
        ))
    })
}
