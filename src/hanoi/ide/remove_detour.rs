//! Rewrites the moves from the start of a detour to where the script is back on a best path.

use super::add_moves::{core, own_line, renumbered};
use super::meaning::replacing;
use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::model::{Move, Position};
use crate::hanoi::render::rewording::{reprinted, reworded};
use crate::report::words::count;
use crate::report::{CodeAction, Rewrite};
use crate::text::Edit;

/// How far ahead the end of a detour is looked for.
const LONGEST_DETOUR: usize = 4096;

pub fn action<'a>(analysis: &'a Analysis, within: Step<'a>) -> Option<CodeAction<'a>> {
    let last_good = analysis.last_step(within.piece.start, |step| {
        step.statement.is_move() && !step.is_wasted
    });
    let first = analysis.move_number(last_good.map_or(1, |step| step.number + 1))?;
    let solver = analysis.solver();
    let start = first.position_before()?;
    let mut steps = Vec::new();
    let mut better = Vec::new();
    let mut ideal = start;
    let ahead = analysis
        .steps(first.piece.start..analysis.text.end())
        .filter(|step| step.played().is_some());
    for step in ahead.take(LONGEST_DETOUR) {
        steps.push(step);
        if step.distance < solver.distance(&ideal) {
            let best = solver.best_move(&ideal)?;
            ideal.play(best);
            better.push(best);
        }
        if step.number >= within.number
            && (step.position == Some(ideal) || step.number == analysis.replay.moves)
        {
            let title = format!(
                "Remove the detour ({} fewer)",
                count(steps.len() - better.len(), "move")
            );
            return Some(CodeAction::quick_fix(title, move || {
                Ok(rewrite(analysis, start, &steps, &better))
            }));
        }
    }
    None
}

/// The first of `steps` become the `better` moves, and the rest go.
fn rewrite(
    analysis: &Analysis,
    mut position: Position,
    steps: &[Step],
    better: &[Move],
) -> Rewrite {
    let mut edits = Vec::new();
    for (index, step) in steps.iter().enumerate() {
        let printed = analysis
            .steps(step.piece.end()..analysis.text.end())
            .take_while(|next| next.statement == Statement::Stacks);
        if let Some(&played) = better.get(index) {
            edits.extend(reworded(analysis, &step.piece, &position, played));
            position.play(played);
            edits.extend(printed.flat_map(|next| reprinted(analysis, &next.piece, &position)));
        } else {
            edits.push(removal(analysis, step, steps[better.len()].number == 1));
            edits.extend(printed.map(|next| Edit::delete(next.piece.span())));
        }
    }
    let first = steps[0].number;
    let last = steps[steps.len() - 1];
    edits.extend(renumbered(
        analysis,
        last.piece.end(),
        better.len() as i64 - steps.len() as i64,
    ));
    Rewrite {
        edits,
        intent: replacing(analysis, first - 1..last.number, better),
    }
}

/// What was said about the move stays, as a comment. In a list, the comma on one side goes too.
fn removal(analysis: &Analysis, step: &Step, is_at_start: bool) -> Edit {
    let text = &analysis.text;
    let piece = step.piece;
    let own = core(&step.piece);
    if own_line(analysis, step).is_some() {
        let remarks = piece
            .parsed_move()
            .into_iter()
            .flat_map(|parsed| &parsed.remarks);
        let remarks: String = remarks
            .map(|remark| format!("# {} ", text.slice(piece.absolute(remark)).trim()))
            .collect();
        return match piece.comment() {
            Some(comment) => Edit::replace(piece.start..comment.start, remarks),
            None if remarks.is_empty() => Edit::delete(piece.span()),
            None => Edit::replace(piece.start..piece.content().end, remarks.trim_end()),
        };
    }
    let neighbour = analysis
        .move_number(if is_at_start {
            step.number + 1
        } else {
            step.number - 1
        })
        .map(|other| core(&other.piece));
    Edit::delete(match neighbour {
        Some(next) if is_at_start => own.start..next.start,
        Some(previous) => previous.end..own.end,
        None => own,
    })
}
