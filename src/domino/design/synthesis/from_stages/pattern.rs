//! Finds the copy of a part on a canvas. It must have an empty row above it and below it, as any copy must.

use crate::domino::design::synthesis::shrink::{
    Canvas, CellCode, CellIndex, EMPTY, code_that_falls,
};
use crate::domino::model::Place;
use crate::domino::model::part::Part;
use itertools::iproduct;

#[derive(Clone)]
pub struct Pattern {
    /// The part's rows, with the two empty ones.
    rows: Vec<Vec<CellCode>>,
}

impl Pattern {
    pub fn of(part: &Part) -> Self {
        let code = |place: Place| {
            part.board
                .get(place)
                .domino()
                .map_or(EMPTY, |domino| code_that_falls(domino.ways()[0]))
        };
        let row = |row: i32| {
            (0..part.bounds.width() as i32)
                .map(|column| code(Place::default().by((row, column))))
                .collect()
        };
        Self {
            rows: (-1..=part.bounds.height() as i32).map(row).collect(),
        }
    }

    /// Gives the cells of a copy's dominoes, if there is a copy between the columns of the ports.
    pub fn find(&self, canvas: &Canvas) -> Option<Vec<CellIndex>> {
        let width = self.rows[0].len() as i32;
        let height = self.rows.len() as i32;
        let mut corners = iproduct!(0..=canvas.height() - height, 1..canvas.frame.width - width);
        let (top, left) = corners.find(|&(top, left)| {
            // The empty top row would match nearly anywhere, so the comparison starts further down.
            let mut rows = (1..height).chain([0]);
            rows.all(|row| {
                canvas.codes_of_row(top + row)[left as usize..]
                    .starts_with(&self.rows[row as usize])
            })
        })?;
        let cells = iproduct!(top..top + height, left..left + width)
            .map(|(row, column)| canvas.cell(row, column));
        Some(cells.filter(|&cell| canvas.codes[cell] != EMPTY).collect())
    }
}
