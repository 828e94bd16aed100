//! Selecting, moving and copying rectangles.

use super::terms::{At, Outcome};
use crate::domino::analysis::Analysis;
use crate::domino::commands::patch::{Originals, carry};
use crate::domino::model::{Cell, Place, Rectangle};
use crate::domino::render::phrases::place_name;
use crate::report::Rewrite;
use rustc_hash::FxHashSet;

pub fn shift(
    analysis: &Analysis,
    area: Rectangle,
    step: (i32, i32),
    originals: Originals,
) -> Result<Outcome, String> {
    let shifted = |corner: Place| {
        let At { line, column } = corner.into();
        At {
            line: line + i64::from(step.0),
            column: column + i64::from(step.1),
        }
        .place()
    };
    let target = Rectangle {
        first: shifted(area.first)?,
        last: shifted(area.last)?,
    };
    let moved = |(place, cell): (Place, Cell)| (place.by(step), cell);
    let rewrite = carry(analysis, area, target, originals, moved)?;
    Ok(Outcome::selecting(rewrite, target))
}

/// Selects the rectangle around all that touches the domino at `start`.
pub fn select_gate(analysis: &Analysis, start: Place) -> Result<Outcome, String> {
    let has_domino = |place: &Place| analysis.board().get(*place) != Cell::Empty;
    let mut gate = FxHashSet::default();
    let mut pending = vec![start];
    while let Some(place) = pending.pop() {
        if has_domino(&place) && gate.insert(place) {
            pending.extend(place.neighbours());
        }
    }
    let area = Rectangle::enclosing(gate)
        .ok_or_else(|| format!("there is no domino at {}", place_name(analysis, start)))?;
    Ok(Outcome::selecting(Rewrite::restate(Vec::new()), area))
}
