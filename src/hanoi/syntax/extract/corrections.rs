//! A step number that comes again within a list replaces that step.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Kind, ParsedMove, Shape, Word};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// For each piece that changes: its new shape, or `None` if it is dropped.
pub type Corrections = FxHashMap<usize, Option<Shape>>;

/// Adds the step numbers that came again to `corrected`.
pub fn find(script: &Script, list: &[usize], corrected: &mut Vec<u32>) -> Corrections {
    let mut changes = FxHashMap::default();
    let listed = script
        .pieces_of(0)
        .enumerate()
        .filter(|(number, _)| list.binary_search(number).is_ok())
        .collect_vec();
    let steps = listed
        .iter()
        .filter_map(|(number, piece)| {
            piece
                .parsed_move()?
                .step
                .as_ref()
                .and(piece.counter)
                .map(|step| (step, *number, *piece))
        })
        .collect_vec();
    // Markdown lets every item be numbered 1.
    if steps.iter().map(|step| step.0).unique().count() * 2 <= steps.len() {
        return changes;
    }
    let last: FxHashMap<u32, (usize, Piece)> = steps
        .iter()
        .map(|&(step, number, piece)| (step, (number, piece)))
        .collect();
    let stays_in_order = steps
        .iter()
        .filter(|(step, number, _)| last[step].0 == *number)
        .map(|step| step.0)
        .is_sorted();
    for (step, occurrences) in steps
        .iter()
        .into_group_map_by(|step| step.0)
        .into_iter()
        .filter(|(_, all)| all.len() > 1)
        .sorted_by_key(|(step, _)| *step)
    {
        corrected.push(step);
        changes.extend(occurrences.iter().map(|occurrence| (occurrence.1, None)));
        if stays_in_order {
            changes.remove(&last[&step].0);
        } else {
            changes.insert(
                occurrences[0].1,
                transplanted(&occurrences[0].2, &last[&step].1),
            );
        }
    }
    // The position that was printed after a dropped move goes with it.
    for ((previous, _), (number, piece)) in listed.iter().tuple_windows() {
        if piece.shape.kind == Kind::Stacks && changes.contains_key(previous) {
            changes.insert(*number, None);
        }
    }
    changes
}

/// The earlier piece, saying what the later one says.
fn transplanted(earlier: &Piece, later: &Piece) -> Option<Shape> {
    let (old, new) = (earlier.parsed_move()?, later.parsed_move()?);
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
