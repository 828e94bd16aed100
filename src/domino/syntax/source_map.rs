//! Between the places of a board and the spans of its text.

use crate::domino::model::Place;
use crate::text::{Line, Span, Text};

pub enum SourceMap {
    /// Each line is a row, and each character a cell.
    Lines {
        /// Where each line starts.
        starts: Vec<u32>,
        /// The rows that have a character of more than one byte, in order.
        wide_rows: Vec<u32>,
    },
    /// Each row is a string, or a list of strings.
    List {
        /// Where each cell is written, the rows end to end.
        cells: Vec<(u32, u32)>,
        /// Where each row starts in `cells`.
        rows: Vec<u32>,
    },
}

impl SourceMap {
    /// Where a cell is written. For a place beyond its row, it is empty and at the row's end.
    pub fn span(&self, text: &Text, place: Place) -> Span {
        let row = place.row as usize;
        let column = place.column as usize;
        match self {
            Self::Lines { starts, wide_rows } => {
                let Some(&start) = starts.get(row) else {
                    return text.end()..text.end();
                };
                let next = starts
                    .get(row + 1)
                    .map_or(text.end(), |&next| next as usize);
                let offset = |column: usize| match wide_rows.binary_search(&place.row) {
                    Ok(_) => text.after_chars(start as usize, column),
                    Err(_) => start as usize + column,
                };
                let span = offset(column)..offset(column + 1);
                // A line end takes at most two bytes, so the line is only looked at near its end.
                if span.end + 2 <= next {
                    return span;
                }
                let ending =
                    text.slice(text.floor(next.saturating_sub(2)).max(start as usize)..next);
                let end = next - (ending.len() - ending.trim_end_matches(['\r', '\n']).len());
                span.start.min(end)..span.end.min(end)
            }
            Self::List { cells, rows } => {
                let bound = |row: usize| rows.get(row).map_or(cells.len(), |&first| first as usize);
                match cells[bound(row)..bound(row + 1)].get(column) {
                    Some(&(start, end)) => start as usize..end as usize,
                    None => {
                        let end = cells[..bound(row + 1)]
                            .last()
                            .map_or(text.start(), |last| last.1 as usize);
                        end..end
                    }
                }
            }
        }
    }

    /// The place that an offset is at. In a list, brackets and quotes are at none.
    pub fn place(&self, text: &Text, at: usize) -> Option<Place> {
        match self {
            Self::Lines { starts, wide_rows } => {
                let above = starts.partition_point(|&start| start as usize <= at);
                // An offset in the byte order mark, or after the last line end, is in no line that is kept.
                let (row, start) = if (1..starts.len()).contains(&above) {
                    (above as u32 - 1, starts[above - 1] as usize)
                } else {
                    let start = text.line_start(at);
                    let row = starts.partition_point(|&other| (other as usize) < start);
                    (row as u32, start)
                };
                let before = start..at.max(start);
                let column = match wide_rows.binary_search(&row) {
                    Ok(_) => text.slice(before).chars().count(),
                    Err(_) => before.len(),
                };
                Some(Place::new(row, column as u32))
            }
            Self::List { cells, rows } => {
                let index = cells.partition_point(|&(_, end)| end as usize <= at);
                cells
                    .get(index)
                    .filter(|&&(start, _)| start as usize <= at)?;
                let row = rows.partition_point(|&first| first as usize <= index) - 1;
                Some(Place::new(row as u32, index as u32 - rows[row]))
            }
        }
    }

    /// The line on which a row is written, or starts.
    pub fn line<'a>(&self, text: &'a Text, row: u32) -> Line<'a> {
        text.line_at(self.span(text, Place::new(row, 0)).start)
    }
}
