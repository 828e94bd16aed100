//! Inserting and deleting rows and columns. The text itself shifts, so comments move with the grid.

use crate::domino::analysis::Analysis;
use crate::domino::commands::meaning::content;
use crate::domino::commands::patch::{overwritten, patch, resized};
use crate::domino::design::stretch::{self, Line};
use crate::domino::model::{Board, Cell, Place};
use crate::domino::render::phrases::place_name;
use crate::domino::syntax::Form;
use crate::report::{Intent, Rewrite};
use crate::text::Edit;

pub fn insert(analysis: &Analysis, line: Line) -> Result<Rewrite, String> {
    let changes =
        stretch::insert(analysis.board(), line).map_err(|place| would_break(analysis, place))?;
    shifting_text(analysis, line, &changes, |board| match line {
        Line::Row(row) => Ok(vec![insert_row(analysis, board, row)]),
        Line::Column(column) => Ok(insert_column(analysis, board, column).collect()),
    })
}

pub fn delete(analysis: &Analysis, line: Line) -> Result<Rewrite, String> {
    let changes = stretch::delete(analysis.board(), line).map_err(|place| {
        match analysis.board().get(place) {
            Cell::Pushed(_) => format!(
                "the push at {} would be lost or cut off",
                place_name(analysis, place)
            ),
            _ => would_break(analysis, place),
        }
    })?;
    shifting_text(analysis, line, &changes, |_| match line {
        Line::Row(row) => delete_row(analysis, row),
        Line::Column(column) => delete_column(analysis, column),
    })
}

fn would_break(analysis: &Analysis, place: Place) -> String {
    format!("the chain at {} would break", place_name(analysis, place))
}

/// Makes the changes by the edits that `edits_for` gives for the changed board.
fn shifting_text(
    analysis: &Analysis,
    line: Line,
    changes: &[(Place, Cell)],
    edits_for: impl FnOnce(&Board) -> Result<Vec<Edit>, String>,
) -> Result<Rewrite, String> {
    // An expected result beside the grid must stay in its columns.
    if !matches!(analysis.source.form, Form::Plain) {
        return patch(analysis, changes);
    }
    let board = analysis.board().changed(changes);
    let is_below_text = matches!(line, Line::Row(row) if row >= analysis.board().height());
    let mut edits = if is_below_text {
        Vec::new()
    } else {
        edits_for(&board)?
    };
    edits.extend(resized(analysis, &board));
    Ok(Rewrite {
        edits,
        intent: Intent::Become(content(&board)),
    })
}

fn insert_row(analysis: &Analysis, board: &Board, row: u32) -> Edit {
    let start = analysis.source.map.line(&analysis.text, row).start;
    let bridges = String::from_utf8_lossy(board.row(row));
    analysis.text.insert_lines(start, &format!("{bridges}\n"))
}

/// The row's comment goes to the end of the row that takes its place.
fn delete_row(analysis: &Analysis, row: u32) -> Result<Vec<Edit>, String> {
    let line_of = |row| analysis.source.map.line(&analysis.text, row);
    let line = line_of(row);
    let next = line_of(row + 1);
    let is_flawed = analysis.source.flawed.contains(&(line.start as u32));
    if analysis.free_columns(row) == 0 || is_flawed {
        return Err(overwritten(analysis, Place::new(row, 0)));
    }
    Ok(match line.text.find(';').map(|start| &line.text[start..]) {
        None => vec![Edit::delete(line.start..line.next)],
        Some(comment) if next.start == next.next => vec![Edit::replace(line.span(), comment)],
        Some(comment) => vec![
            Edit::delete(line.start..line.next),
            Edit::insert(next.end(), format!(" {comment}")),
        ],
    })
}

fn insert_column(analysis: &Analysis, board: &Board, column: u32) -> impl Iterator<Item = Edit> {
    rows_that_reach(analysis, column).filter_map(move |place| {
        let span = analysis.span(place);
        let cell = board.get(place);
        (!span.is_empty() || cell != Cell::Empty)
            .then(|| Edit::insert(span.start, char::from(cell.glyph())))
    })
}

fn delete_column(analysis: &Analysis, column: u32) -> Result<Vec<Edit>, String> {
    let cells =
        rows_that_reach(analysis, column).filter(|place| column < analysis.free_columns(place.row));
    let removal = |place: Place| {
        let span = analysis.span(place);
        let is_cell = analysis.board().get(place) != Cell::Empty
            || analysis.text.slice(span.clone()).trim().is_empty();
        is_cell
            .then(|| Edit::delete(span))
            .ok_or_else(|| overwritten(analysis, place))
    };
    cells.map(removal).collect()
}

/// The cell in this column of each row with dominoes, unless a comment has started before it.
fn rows_that_reach(analysis: &Analysis, column: u32) -> impl Iterator<Item = Place> {
    let rows = (0..analysis.board().height()).filter(|&row| !analysis.board().row(row).is_empty());
    rows.filter(move |&row| column <= analysis.free_columns(row))
        .map(move |row| Place::new(row, column))
}
