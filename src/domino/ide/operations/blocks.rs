//! Moving and copying rectangles, and inserting and deleting rows and columns.

use super::terms::Outcome;
use crate::domino::analysis::Analysis;
use crate::domino::design::stretch::{Line, delete, insert};
use crate::domino::ide::patch::{carry, patch};
use crate::domino::model::{Cell, Place, Rectangle};
use crate::domino::render::phrases::place_name;
use crate::report::Rewrite;

pub fn shift(
    analysis: &Analysis,
    area: Rectangle,
    step: (i32, i32),
    is_copy: bool,
) -> Result<Outcome, String> {
    let target = Rectangle {
        first: area.first.by(step),
        last: area.last.by(step),
    };
    if target.first.is_off_board() {
        return Err("there is no room above the first line or left of the first column".into());
    }
    let moved = |(place, cell): (Place, Cell)| (place.by(step), cell);
    let rewrite = carry(analysis, [area, target], is_copy, moved)?;
    Ok(Outcome::selecting(rewrite, target))
}

pub fn stretch(analysis: &Analysis, line: Line, is_insertion: bool) -> Result<Rewrite, String> {
    let changes = if is_insertion {
        insert(analysis.board(), line)
    } else {
        delete(analysis.board(), line)
    };
    let changes = changes
        .map_err(|place| format!("the chain at {} would break", place_name(analysis, place)))?;
    patch(analysis, &changes)
}
