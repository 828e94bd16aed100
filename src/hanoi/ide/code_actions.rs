use super::add_moves::add_moves;
use super::{convert, remove_detour};
use crate::hanoi::analysis::Analysis;
use crate::hanoi::render::phrases::native;
use crate::report::words::count;
use crate::report::{ActionKind, CodeAction};
use crate::text::Span;

/// The most moves that an action writes into the editor: 20 disks' worth.
const MOST_WRITTEN: u128 = 1 << 20;

pub fn code_actions(analysis: &Analysis, selection: Span) -> Vec<CodeAction<'_>> {
    let wasted = analysis
        .step_at(selection.start)
        .filter(|step| step.is_wasted);
    let removal = wasted.and_then(|step| remove_detour::action(analysis, step));
    [
        removal,
        next_best(analysis, selection.start),
        finish(analysis),
        convert::action(analysis),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// After the cursor's line, unless the next move is already a best one.
fn next_best(analysis: &Analysis, cursor: usize) -> Option<CodeAction<'_>> {
    let below = analysis.text.line_at(cursor).next;
    let (after, position) = match analysis
        .steps(below..analysis.text.end())
        .find(|step| step.statement.is_move())
    {
        Some(next) if next.number == 1 || (next.played().is_some() && !next.is_wasted) => {
            return None;
        }
        Some(next) => (next.number - 1, next.position_before()?),
        None => (analysis.replay.moves, analysis.open_end()?),
    };
    let best = analysis.solver().best_move(&position)?;
    let title = format!("Add the next best move, `{}`", native(analysis, best));
    Some(CodeAction::quick_fix(title, move || {
        add_moves(analysis, after, &[best])
    }))
}

fn finish(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let (position, remaining) = (
        analysis.open_end()?,
        analysis.remaining().filter(|&remaining| remaining > 0)?,
    );
    let title = format!("Finish the solution ({})", count(remaining, "move"));
    if remaining > MOST_WRITTEN {
        return Some(CodeAction::disabled(
            title,
            ActionKind::QuickFix,
            "too many moves for an editor; `topple solve` streams them",
        ));
    }
    let size = remaining as usize
        * analysis
            .first_move
            .as_ref()
            .map_or(8, |first| first.len() + 1);
    Some(CodeAction::new(
        title,
        ActionKind::QuickFix,
        size,
        move || {
            add_moves(
                analysis,
                analysis.replay.moves,
                &analysis.solver().best_moves(position).collect::<Vec<_>>(),
            )
        },
    ))
}
