use crate::hanoi::analysis::Analysis;
use crate::report::words::{count, number};
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "over-budget",
    Severity::Error,
    "There are more moves than `budget` allows. The diagnostic points at the move after which the \
     budget could no longer be met.",
)
.example("budget 1\nA -> B\nB -> C\n", "budget 1\nA -> C\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let judge = &analysis.replay.judge;
    let budget = analysis
        .settings
        .budget
        .filter(|&budget| judge.legal_moves as u64 > budget)?;
    let first = analysis.move_number(budget as usize + 1)?;
    let message = format!(
        "move {} is past the budget of {}",
        number(first.number),
        count(budget, "move")
    );
    if let Some(optimum) = analysis
        .solver()
        .optimum()
        .filter(|&optimum| optimum > budget.into())
    {
        let message = format!(
            "{message}, which no solution meets: the shortest takes {}",
            number(optimum)
        );
        return Some(Diagnostic::new(&RULE, first.piece.content(), message));
    }
    let diagnostic = Diagnostic::new(&RULE, first.piece.content(), message);
    Some(
        match judge.doomed.and_then(|doomed| analysis.move_number(doomed)) {
            Some(doomed) => diagnostic.related(
                doomed.piece.content(),
                "after this move the budget could no longer be met",
            ),
            None => diagnostic,
        },
    )
}
