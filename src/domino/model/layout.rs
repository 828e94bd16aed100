//! Where a simulation keeps each cell.
//!
//! The rows lie end to end. Each is longer than those beside it, and there is an empty one above
//! and below, so that every domino has all eight neighbours.

use super::board::Board;
use super::fate::State;
use super::place::Place;
use std::ops::Range;

/// Of a cell.
pub type Index = u32;

/// A cell with its row, from which its neighbours are found without a search.
#[derive(Clone, Copy)]
pub struct Spot {
    /// In the layout, so one more than on the board.
    pub row: u32,
    pub index: Index,
}

#[derive(Clone)]
pub struct Layout {
    /// Where each of those rows starts, and then where the last one ends.
    pub starts: Vec<Index>,
}

impl Layout {
    /// Also gives the cells as they are at the start.
    pub fn of(board: &Board) -> (Self, Vec<State>) {
        let mut states = Vec::with_capacity(board.size() + board.size() / 8);
        let mut starts = Vec::with_capacity(board.height() as usize + 3);
        // The first cell is the left neighbour of the empty row above the board.
        states.push(b' ');
        for row in (0..board.height() + 2).map(|row| row.wrapping_sub(1)) {
            let nearby = [row.wrapping_sub(1), row, row.wrapping_add(1)];
            let longest = nearby
                .iter()
                .fold(0, |most, &row| board.row(row).len().max(most));
            let start = states.len();
            starts.push(start as Index);
            states.extend_from_slice(board.row(row));
            states.resize(start + longest + 1, b' ');
        }
        starts.push(states.len() as Index);
        (Self { starts }, states)
    }

    /// The indices of a row of the board, if it has that row.
    pub fn row(&self, row: u32) -> Option<Range<Index>> {
        let &[start, end] = self.starts.get(row as usize + 1..)?.first_chunk()?;
        Some(start..end)
    }

    pub fn index(&self, place: Place) -> Option<Index> {
        let row = self.row(place.row)?;
        (place.column < row.end - row.start).then(|| row.start + place.column)
    }

    pub fn spot(&self, place: Place) -> Option<Spot> {
        let index = self.index(place)?;
        Some(Spot {
            row: place.row + 1,
            index,
        })
    }

    pub fn place(&self, index: Index) -> Place {
        let row = self.starts.partition_point(|&start| start <= index) - 1;
        Place::new(row as u32 - 1, index - self.starts[row])
    }
}
