//! How a ragged board is laid out in one flat array of cells, for toppling.
//!
//! The rows lie end to end. Each is padded to be longer than the board's rows above and below it, and
//! there is an empty row at the top and at the bottom. So every domino has all eight neighbours.

use super::board::Board;
use super::place::Place;
use super::rules::Direction;
use std::ops::Range;

/// The position of a cell in the flat array.
pub type Index = u32;

/// A cell's index together with its row, from which its neighbours are found without a search.
#[derive(Clone, Copy)]
pub struct Address {
    /// Counts the empty row at the top, so it is one more than the row on the board.
    row: u32,
    pub index: Index,
}

/// Converts between places on the board and indices of the array.
#[derive(Clone)]
pub struct Layout {
    /// Where each row of the array starts, and then where the last one ends.
    starts: Vec<Index>,
}

impl Layout {
    /// Also gives the array, in which each cell is its character on the board.
    pub fn of(board: &Board) -> (Self, Vec<u8>) {
        // Layout row `row` holds the board's row `row - 1`.
        let around = |row: u32| [2, 1, 0].map(|back| board.row(row.wrapping_sub(back)));
        let rows = 0..board.height() + 2;
        // The array's first cell is the left neighbour of the empty row at the top.
        let mut starts = Vec::with_capacity(rows.len() + 1);
        let mut end = 1;
        for row in rows.clone() {
            starts.push(end as Index);
            end += around(row)
                .iter()
                .fold(0, |longest, row| row.len().max(longest))
                + 1;
        }
        starts.push(end as Index);

        let mut glyphs = vec![b' '; end];
        for (row, &start) in (0..board.height()).zip(&starts[1..]) {
            let own = board.row(row);
            glyphs[start as usize..][..own.len()].copy_from_slice(own);
        }
        (Self { starts }, glyphs)
    }

    /// `address` must be that of a domino.
    #[inline]
    pub fn neighbour(&self, address: Address, towards: Direction) -> Address {
        let (down, right) = towards.step();
        let column = address.index - self.starts[address.row as usize];
        let row = address.row.wrapping_add_signed(down);
        let index = (self.starts[row as usize] + column).wrapping_add_signed(right);
        Address { row, index }
    }

    /// The indices of a row of the board, if it has that row.
    pub fn row(&self, row: u32) -> Option<Range<Index>> {
        let &[start, end] = self.starts.get(row as usize + 1..)?.first_chunk()?;
        Some(start..end)
    }

    /// Gives `None` for a place that lies outside the array, and so is empty.
    pub fn index(&self, place: Place) -> Option<Index> {
        let row = self.row(place.row)?;
        (place.column < row.end - row.start).then(|| row.start + place.column)
    }

    pub fn address(&self, place: Place) -> Option<Address> {
        let index = self.index(place)?;
        Some(Address {
            row: place.row + 1,
            index,
        })
    }

    pub fn place(&self, index: Index) -> Place {
        let row = self.starts.partition_point(|&start| start <= index) - 1;
        Place::new(row as u32 - 1, index - self.starts[row])
    }
}
