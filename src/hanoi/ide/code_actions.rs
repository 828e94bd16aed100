use super::add_moves::add_moves;
use super::{convert, remove_detour};
use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::render::phrases::native;
use crate::hanoi::syntax::{PieceKind, Setting};
use crate::report::words::count;
use crate::report::{ActionKind, CodeAction, Rewrite};
use crate::text::{Edit, Span};

/// The most moves that an action writes into the editor: 20 disks' worth.
const MOST_WRITTEN: u128 = 1 << 20;

pub fn code_actions(analysis: &Analysis, selection: Span) -> Vec<CodeAction<'_>> {
    let here = analysis.step_at(selection.start);
    let is_at_budget = here.is_some_and(|step| is_over_budget_at(analysis, &step));
    let first_wasted = || {
        analysis.move_number(
            analysis
                .replay
                .judge
                .first_wasted
                .filter(|_| is_at_budget)?,
        )
    };
    let wasted = here.filter(|step| step.is_wasted).or_else(first_wasted);
    [
        wasted.and_then(|step| remove_detour::action(analysis, step)),
        raise_budget(analysis).filter(|_| is_at_budget),
        next_best(analysis, selection.start),
        finish(analysis),
        convert::action(analysis),
    ]
    .into_iter()
    .flatten()
    .collect()
}

/// Whether the script is over its budget, and this is the `budget` line or the first move too many.
fn is_over_budget_at(analysis: &Analysis, step: &Step) -> bool {
    let legal_moves = analysis.replay.judge.legal_moves as u64;
    let is_setting = matches!(&step.piece.shape.kind, PieceKind::Setting(line) if line.setting == Setting::Budget);
    let is_first_too_many = |budget| step.statement.is_move() && step.number as u64 == budget + 1;
    analysis
        .settings
        .budget
        .is_some_and(|budget| legal_moves > budget && (is_setting || is_first_too_many(budget)))
}

fn raise_budget(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let value = analysis.settings.origins.of(Setting::Budget).span()?;
    let needed = analysis.replay.moves as u128 + analysis.remaining().unwrap_or(0);
    Some(CodeAction::quick_fix(
        format!("Raise the budget to {needed}"),
        move || {
            Ok(Rewrite::fix(Edit::replace(
                value.clone(),
                needed.to_string(),
            )))
        },
    ))
}

/// After the cursor's line, unless the next move is already a best one.
fn next_best(analysis: &Analysis, cursor: usize) -> Option<CodeAction<'_>> {
    let below = analysis.text.line_at(cursor).next;
    let (after, position, solver) = match analysis
        .steps(below..analysis.text.end())
        .find(|step| step.statement.is_move())
    {
        Some(next) if next.number == 1 || (next.played().is_some() && !next.is_wasted) => {
            return None;
        }
        Some(next) => (next.number - 1, next.position_before()?, analysis.solver()),
        None => (
            analysis.replay.moves,
            analysis.open_end()?,
            analysis.solver(),
        ),
    };
    let best = solver.best_move(&position)?;
    let title = format!("Add the next best move, `{}`", native(analysis, best));
    Some(CodeAction::quick_fix(title, move || {
        add_moves(analysis, after, &[best])
    }))
}

fn finish(analysis: &Analysis) -> Option<CodeAction<'_>> {
    let position = analysis.open_end()?;
    let solver = analysis.solver();
    let remaining = solver
        .distance(&position)
        .moves()
        .filter(|&remaining| remaining > 0)?;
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
                &solver.best_moves(position).collect::<Vec<_>>(),
            )
        },
    ))
}
