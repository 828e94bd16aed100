//! A step number that comes again within a list replaces that step.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{ParsedMove, PieceKind, Shape, Word};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A script of only these pieces, as corrected, and the step numbers that came again.
pub fn apply(list: &[Piece]) -> (Script, Vec<u32>) {
    let numbered = list
        .iter()
        .filter_map(|piece| Some((step_of(piece)?, piece)))
        .collect_vec();
    let by_step = numbered.iter().copied().into_group_map();
    // Markdown lets every item be numbered 1, so where half the numbers repeat, none is a correction.
    if by_step.len() == numbered.len() || by_step.len() * 2 <= numbered.len() {
        return (Script::of_pieces(list.iter().copied()), Vec::new());
    }
    let first_of = |step: u32| by_step[&step][0];
    let last_of = |step: u32| by_step[&step][by_step[&step].len() - 1];
    // If the last tries stand in the order of their numbers, the earlier ones simply go. Otherwise
    // each first try takes the words of the last, since a script's pieces are in the text's order.
    let last_tries = numbered
        .iter()
        .filter(|(step, piece)| last_of(*step).start == piece.start);
    let are_in_order = last_tries.map(|(step, _)| step).is_sorted();
    let corrections: BTreeMap<u32, Shape> = by_step
        .iter()
        .filter(|(_, tries)| tries.len() > 1)
        .filter_map(|(&step, _)| Some((step, transplanted(first_of(step), last_of(step))?)))
        .collect();

    let mut kept = Vec::new();
    // The position that was printed after a replaced move goes with it.
    let mut follows_replaced = false;
    for piece in list {
        let Some(step) = step_of(piece).filter(|step| corrections.contains_key(step)) else {
            follows_replaced &= piece.shape.kind == PieceKind::Stacks;
            if !follows_replaced {
                kept.push(*piece);
            }
            continue;
        };
        let stays = are_in_order && last_of(step).start == piece.start;
        follows_replaced = !stays;
        if stays {
            kept.push(*piece);
        } else if !are_in_order && first_of(step).start == piece.start {
            kept.push(Piece {
                shape: &corrections[&step],
                ..*piece
            });
        }
    }
    (
        Script::of_pieces(kept.into_iter()),
        corrections.keys().copied().collect(),
    )
}

/// The number of a move that is called a step.
fn step_of(piece: &Piece) -> Option<u32> {
    piece.parsed_move()?.step.as_ref().and(piece.counter)
}

/// The earlier piece, saying what the later one says.
fn transplanted(earlier: &Piece, later: &Piece) -> Option<Shape> {
    let old = earlier.parsed_move()?;
    let new = later.parsed_move()?;
    let moved = |word: &Word| Word {
        span: old.to.span.clone(),
        text: word.text.clone(),
    };
    let parsed = ParsedMove {
        disk: new.disk.as_ref().map(moved),
        from: new.from.as_ref().map(moved),
        to: moved(&new.to),
        position: None,
        ..old.clone()
    };
    Some(Shape {
        kind: PieceKind::Move(Arc::new(parsed)),
        ..earlier.shape.clone()
    })
}
