use super::phases::describe_phase;
use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::diagnostics::illegal_move;
use crate::hanoi::model::Move;
use crate::hanoi::render::phrases::{self, native};
use crate::hanoi::render::{headline, notes, sketch};
use crate::report::Hover;
use crate::report::words::{count, number};

pub fn hover(analysis: &Analysis, at: usize) -> Option<Hover> {
    let step = analysis.step_at(at).filter(|step| {
        step.piece
            .comment()
            .is_none_or(|comment| at < comment.start)
    })?;
    let paragraphs = match (step.statement, step.outcome) {
        (Statement::Setting { .. }, _) => [vec![headline(analysis)], notes(analysis)].concat(),
        (_, Some(Err(_))) => vec![
            format!(
                "Illegal: {}.",
                illegal_move::check(analysis, &step)?.message
            ),
            "The pegs before it:".into(),
        ],
        (_, Some(Ok(played))) => describe_move(analysis, &step, played)?,
        (Statement::Move(_), None) => vec![format!(
            "Move {} is not judged, because of an error above.",
            number(step.number)
        )],
        _ => return None,
    };
    let mut picture = step
        .position
        .filter(|_| analysis.setup.has_disks)
        .map(|position| sketch(analysis, &position))
        .unwrap_or_default();
    if !picture.is_empty() && analysis.puzzle().classic_ends().is_none() {
        picture += &format!(
            "\n\nThe goal:\n{}",
            sketch(analysis, &analysis.puzzle().goal)
        );
    }
    Some(Hover {
        span: step.piece.content(),
        paragraphs,
        picture,
    })
}

fn describe_move(analysis: &Analysis, step: &Step, played: Move) -> Option<Vec<String>> {
    let before = step.position_before()?;
    let left = step
        .distance
        .moves()
        .map(|left| format!(" {} left.", count(left, "move")))
        .unwrap_or_default();
    let opening = format!(
        "Move {}: disk {}, `{}`.{left}",
        number(step.number),
        phrases::disk(analysis, played.disk),
        native(analysis, played)
    );
    let better = step
        .is_wasted
        .then(|| analysis.solver().best_move(&before))
        .flatten();
    let advice = better.map(|better| {
        format!(
            "It is wasted; the best move was `{}`.",
            native(analysis, better)
        )
    });
    Some(
        [opening]
            .into_iter()
            .chain(advice)
            .chain(describe_phase(analysis, &before, played))
            .collect(),
    )
}
