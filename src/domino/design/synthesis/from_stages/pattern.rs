//! Finds the copy of a part on a canvas. It must have an empty row above it and below it, as any copy must.

use crate::domino::design::synthesis::shrink::{Canvas, CellCode, CellIndex, EMPTY, code_of};
use crate::domino::model::Place;
use crate::domino::model::part::Part;
use itertools::iproduct;
use std::ops::Range;

#[derive(Clone)]
pub struct Pattern {
    /// The part's rows, with the two empty ones.
    rows: Vec<Vec<CellCode>>,
}

impl Pattern {
    pub fn of(part: &Part) -> Self {
        let code = |place: Place| part.board.get(place).domino().map_or(EMPTY, code_of);
        let row = |row: i32| {
            (0..part.bounds.width() as i32)
                .map(|column| code(Place::default().by((row, column))))
                .collect()
        };
        Self {
            rows: (-1..=part.bounds.height() as i32).map(row).collect(),
        }
    }

    /// Gives the cells of a copy's dominoes in order, if there is a copy between the columns of the ports.
    pub fn find(&self, canvas: &Canvas) -> Option<Vec<CellIndex>> {
        let width = self.rows[0].len() as i32;
        let height = self.rows.len() as i32;
        let mut tops = 0..canvas.height() - height + 1;
        let mut lefts = 1..canvas.frame.width - width;
        // One change moves the part by at most one cell, so a copy that is known is only looked for nearby.
        if let Some(&first) = canvas.rigid.first() {
            let indent = self.rows[1].iter().position(|&code| code != EMPTY)? as i32;
            tops = near(canvas.row(first) - 1, tops);
            lefts = near(canvas.column(first) - indent, lefts);
        }
        let (top, left) = iproduct!(tops, lefts).find(|&(top, left)| {
            (top..)
                .zip(&self.rows)
                .all(|(row, codes)| canvas.codes_of_row(row)[left as usize..].starts_with(codes))
        })?;
        let cells = iproduct!(top..top + height, left..left + width)
            .map(|(row, column)| canvas.cell(row, column));
        Some(cells.filter(|&cell| canvas.codes[cell] != EMPTY).collect())
    }
}

/// The numbers of a range that differ from this one by at most 1.
fn near(number: i32, range: Range<i32>) -> Range<i32> {
    range.start.max(number - 1)..range.end.min(number + 2)
}
