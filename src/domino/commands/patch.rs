//! Turns changes of cells into edits of the text, which overwrite in place and shift nothing.

use super::meaning::content;
use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::size_mismatch;
use crate::domino::model::{Board, Cell, Place, Rectangle};
use crate::domino::render::phrases::place_name;
use crate::domino::syntax::Form;
use crate::report::{Intent, Rewrite};
use crate::text::{Edit, MAX_BYTES};
use std::collections::BTreeMap;

pub const NO_ROOM: &str = "there is no room above the first line or left of the first column";

/// Gives the reason if it cannot be done. Of two changes to one place, the later counts.
pub fn patch(analysis: &Analysis, changes: &[(Place, Cell)]) -> Result<Rewrite, String> {
    if changes.iter().any(|(place, _)| place.is_off_board()) {
        return Err(NO_ROOM.into());
    }
    let last_of_each: BTreeMap<Place, Cell> = changes.iter().copied().collect();
    let changes: Vec<_> = last_of_each
        .into_iter()
        .filter(|&(place, cell)| analysis.board().get(place) != cell)
        .collect();
    let rows = || changes.chunk_by(|a, b| a.0.row == b.0.row);
    let padding: usize = rows().map(|row| row[row.len() - 1].0.column as usize).sum();
    if padding + changes.last().map_or(0, |(place, _)| place.row as usize) > MAX_BYTES {
        return Err("the result could be too large".into());
    }

    let board = analysis.board().changed(&changes);
    let mut edits = Vec::new();
    if let Form::List { .. } = analysis.source.form {
        edits = changes
            .iter()
            .map(|&change| in_list(analysis, change))
            .collect::<Result<_, _>>()?;
    } else {
        for row in rows().filter(|row| row[0].0.row < analysis.board().height()) {
            edits.push(in_line(analysis, row)?);
        }
        edits.extend(new_lines(analysis, &board));
        edits.extend(resized(analysis, &board));
    }
    Ok(Rewrite {
        edits,
        intent: Intent::Become(content(&board)),
    })
}

/// What becomes of the dominoes in the area that they are carried from.
#[derive(Clone, Copy, PartialEq)]
pub enum Originals {
    Removed,
    Kept,
}

/// Lands the dominoes of `area` in `target`. `land` says where each goes, and how it stands there.
pub fn carry(
    analysis: &Analysis,
    area: Rectangle,
    target: Rectangle,
    originals: Originals,
    land: impl Fn((Place, Cell)) -> (Place, Cell),
) -> Result<Rewrite, String> {
    let board = analysis.board();
    let is_removed = |place: Place| originals == Originals::Removed && area.contains(place);
    // The result is selected afterwards, so any other domino in its rectangle would be carried next.
    if let Some((place, _)) = board
        .dominoes_in(target)
        .find(|&(place, _)| !is_removed(place))
    {
        return Err(in_the_way(analysis, place));
    }
    let mut changes = Vec::new();
    if originals == Originals::Removed {
        changes.extend(
            board
                .dominoes_in(area)
                .map(|(place, _)| (place, Cell::Empty)),
        );
    }
    changes.extend(board.dominoes_in(area).map(land));
    patch(analysis, &changes)
}

pub fn overwritten(analysis: &Analysis, place: Place) -> String {
    format!(
        "it would overwrite the text at {}",
        place_name(analysis, place)
    )
}

pub fn in_the_way(analysis: &Analysis, place: Place) -> String {
    format!(
        "the domino at {} is in the way",
        place_name(analysis, place)
    )
}

/// Gives the test of whether a search may put a domino in a cell. In a circuit it must stay between the ports,
/// and below the power line.
pub fn free_cells(analysis: &Analysis) -> impl Fn(Place) -> bool + Sync + use<> {
    let is_clear = cells_without_text(analysis);
    let circuit = analysis.wiring.circuit.as_ref();
    let frame = circuit.and(analysis.bounds);
    let has_power = circuit.is_some_and(|circuit| circuit.power_line.is_some());
    move |place| {
        if let Some(Rectangle { first, last }) = frame {
            let is_between_ports = first.column < place.column && place.column < last.column;
            if (!is_between_ports && place.row != first.row) || (has_power && place.row < first.row)
            {
                return false;
            }
        }
        is_clear(place)
    }
}

fn cells_without_text(analysis: &Analysis) -> impl Fn(Place) -> bool + Sync + use<> {
    let rows = 0..=analysis.board().height();
    let rows: Vec<u32> = rows.map(|row| analysis.free_columns(row)).collect();
    move |place| place.column < rows[(place.row as usize).min(rows.len() - 1)]
}

/// One edit, from the first changed cell of a row to the last.
fn in_line(analysis: &Analysis, changes: &[(Place, Cell)]) -> Result<Edit, String> {
    let first = changes[0].0;
    let last = changes[changes.len() - 1].0;
    let line = analysis.source.map.line(&analysis.text, first.row);
    let free = analysis.free_columns(first.row);
    let mut cells: Vec<char> = line.text.chars().collect();
    let start = cells.len().min(first.column as usize);
    cells.resize(cells.len().max(last.column as usize + 1), ' ');
    for &(place, cell) in changes {
        let written = std::mem::replace(&mut cells[place.column as usize], cell.glyph().into());
        let is_cell =
            written == ' ' || written == '\u{a0}' || analysis.board().get(place) != Cell::Empty;
        if place.column >= free || !is_cell {
            return Err(overwritten(analysis, place));
        }
    }
    let span = line.offset_of(start)..line.offset_of(last.column as usize + 1);
    let mut written: String = cells[start..=last.column as usize].iter().collect();
    if span.end < line.end() {
        return Ok(Edit::replace(span, written));
    }
    // A row whose last domino has gone does not keep the spaces that led up to it.
    written.truncate(written.trim_end().len());
    let start = if written.is_empty() {
        line.start + line.before(span.start).trim_end_matches(' ').len()
    } else {
        span.start
    };
    Ok(Edit::replace(start..span.end, written))
}

fn in_list(analysis: &Analysis, (place, cell): (Place, Cell)) -> Result<Edit, String> {
    let span = analysis.span(place);
    if span.is_empty() {
        return Err("a list has no cell there; convert it to a plain grid first".into());
    }
    Ok(Edit::replace(
        span,
        char::from(cell.glyph()).to_string().replace('\\', r"\\"),
    ))
}

/// The rows of `board` that lie below the end of the text.
fn new_lines(analysis: &Analysis, board: &Board) -> Option<Edit> {
    let rows = analysis.board().height()..board.height();
    let lines: String = rows
        .map(|row| format!("{}\n", String::from_utf8_lossy(board.row(row))))
        .collect();
    (!lines.is_empty()).then(|| analysis.text.insert_lines(analysis.text.end(), &lines))
}

/// A size line follows the grid: exactly if it was exact, and otherwise only where it is too small.
pub fn resized(analysis: &Analysis, board: &Board) -> Option<Edit> {
    let stated = size_mismatch::stated(analysis)?;
    let needed = size_mismatch::needed(board.bounds()?);
    let was_exact = analysis.bounds.map(size_mismatch::needed) == Some(stated);
    let (width, height) = if was_exact {
        needed
    } else {
        (stated.0.max(needed.0), stated.1.max(needed.1))
    };
    let span = analysis
        .source
        .size
        .clone()
        .filter(|_| (width, height) != stated)?;
    Some(Edit::replace(span, format!("{width} {height}")))
}
