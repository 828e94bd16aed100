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

pub static BUDGET_LOST: Rule = Rule::new(
    "budget-lost",
    Severity::Warning,
    "The moves are still within the `budget`, but too few are left to reach the goal. The diagnostic points at \
     the move that made it so.",
)
.example("disks 2\nbudget 3\nA -> C\n", "disks 2\nbudget 3\nA -> B\nA -> C\nB -> C\n");

/// Warns before the budget is used up.
pub fn check_ahead(analysis: &Analysis) -> Option<Diagnostic> {
    let judge = &analysis.replay.judge;
    let optimum = analysis.solver().optimum()?;
    let budget = analysis
        .settings
        .budget
        .filter(|&budget| judge.legal_moves as u64 <= budget && optimum <= budget.into())?;
    let doomed = analysis.move_number(judge.doomed?)?;
    let mut message = format!(
        "after move {} the budget of {} can no longer be met",
        number(doomed.number),
        count(budget, "move")
    );
    if let Some(needed) = doomed.distance.moves() {
        message += &format!(
            ": it takes {} more, and the budget leaves {}",
            number(needed),
            number(budget - doomed.number as u64)
        );
    }
    Some(Diagnostic::new(
        &BUDGET_LOST,
        doomed.piece.content(),
        message,
    ))
}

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
