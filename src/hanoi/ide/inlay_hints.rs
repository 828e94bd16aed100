use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::render::{phrases, verdict_name};
use crate::report::words::{count, number};
use crate::report::{InlayHint, MOST_PLACES};
use crate::text::Span;

/// The pegs after each move, and the verdict after the last.
pub fn inlay_hints(analysis: &Analysis, within: Span) -> Vec<InlayHint> {
    let mut hints = Vec::new();
    for step in analysis
        .steps(within)
        .filter(|step| step.statement.is_move())
        .take(MOST_PLACES)
    {
        let at = step.piece.content().end;
        hints.extend(after_move(analysis, &step).map(|label| InlayHint { at, label }));
        if step.number == analysis.replay.moves {
            hints.push(InlayHint {
                at,
                label: verdict(analysis),
            });
        }
    }
    hints
}

fn after_move(analysis: &Analysis, step: &Step) -> Option<String> {
    let disk = phrases::disk(analysis, step.played()?.disk);
    let left = step
        .distance
        .moves()
        .map(|left| format!(" · {} left", count(left, "move")))
        .unwrap_or_default();
    Some(format!(
        "  disk {disk} · {}{left}",
        phrases::position(analysis, &step.position?, "  ")
    ))
}

fn verdict(analysis: &Analysis) -> String {
    let culprit = analysis
        .replay
        .judge
        .first_illegal
        .filter(|_| !analysis.replay.is_unreadable);
    format!(
        "  ⇒ {}{}",
        verdict_name(analysis.verdict()),
        culprit
            .map(|first| format!(" at move {}", number(first)))
            .unwrap_or_default()
    )
}
