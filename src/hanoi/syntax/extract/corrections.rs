//! A step number that comes again within a list replaces that step.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Kind, ParsedMove, Shape, Word};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// A script of only these pieces, as corrected, and the step numbers that came again.
pub fn apply(script: &Script, list: &[Piece]) -> (Script, Vec<u32>) {
    let step_of = |piece: &Piece| piece.parsed_move()?.step.as_ref().and(piece.counter);
    let steps = list
        .iter()
        .filter_map(|piece| Some((step_of(piece)?, piece)))
        .collect_vec();
    let by_step: FxHashMap<u32, Vec<&Piece>> =
        steps.iter().copied().into_group_map().into_iter().collect();
    // Markdown lets every item be numbered 1.
    if by_step.len() == steps.len() || by_step.len() * 2 <= steps.len() {
        return (script.excerpt(list.iter().copied()), Vec::new());
    }
    let is_last = |step: u32, piece: &Piece| {
        by_step[&step].last().map(|last| last.start) == Some(piece.start)
    };
    let stays_in_order = steps
        .iter()
        .filter(|(step, piece)| is_last(*step, piece))
        .map(|(step, _)| step)
        .is_sorted();
    let repeated = by_step.iter().filter(|(_, all)| all.len() > 1);
    let patched: FxHashMap<u32, Shape> = repeated
        .filter_map(|(&step, all)| Some((step, transplanted(all[0], all.last()?)?)))
        .collect();
    let mut follows_change = false;
    let corrected = list.iter().filter_map(|piece| {
        let Some((step, shape)) = step_of(piece).and_then(|step| Some((step, patched.get(&step)?)))
        else {
            // The position that was printed after a replaced move goes with it.
            follows_change &= piece.shape.kind == Kind::Stacks;
            return (!follows_change).then_some(*piece);
        };
        follows_change = !(stays_in_order && is_last(step, piece));
        if stays_in_order {
            (!follows_change).then_some(*piece)
        } else {
            (by_step[&step][0].start == piece.start).then_some(Piece { shape, ..*piece })
        }
    });
    let steps = patched.keys().copied().sorted().collect();
    (script.excerpt(corrected), steps)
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
        kind: Kind::Move(Arc::new(parsed)),
        ..earlier.shape.clone()
    })
}
