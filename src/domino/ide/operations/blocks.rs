//! Moving and copying rectangles, and inserting and deleting rows and columns.

use super::terms::Outcome;
use crate::domino::analysis::Analysis;
use crate::domino::design::Changes;
use crate::domino::design::stretch::{Line, delete, insert};
use crate::domino::ide::patch::patch;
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
    // The result is selected afterwards, so any other domino in its rectangle would be moved next.
    let board = analysis.board();
    if let Some((place, _)) = board
        .dominoes_in(target)
        .find(|(place, _)| is_copy || !area.contains(*place))
    {
        return Err(in_the_way(analysis, place));
    }
    let lifted = board
        .dominoes_in(area)
        .filter(|_| !is_copy)
        .map(|(place, _)| (place, Cell::Empty));
    let changes: Changes = lifted
        .chain(
            board
                .dominoes_in(area)
                .map(|(place, cell)| (place.by(step), cell)),
        )
        .collect();
    Ok(Outcome::selecting(patch(analysis, &changes)?, target))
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

pub fn in_the_way(analysis: &Analysis, place: Place) -> String {
    format!(
        "the domino at {} is in the way",
        place_name(analysis, place)
    )
}
