//! Where a simulation keeps each cell.
//!
//! The rows lie end to end. Each is longer than those beside it, and there is an empty one above
//! and below, so that every domino has all eight neighbours.

use super::board::Board;
use super::place::Place;
use super::rules::{Direction, Push};
use crate::block::Block;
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

#[derive(Clone, PartialEq)]
pub struct Layout {
    /// Where each of those rows starts, and then where the last one ends.
    pub starts: Vec<Index>,
}

impl Spot {
    /// What a domino gives as it falls: ahead, and to the side in its row and in its column.
    pub const fn pushes(falling: Direction) -> [Push; 3] {
        const fn turned(falling: Direction, eighths: i8) -> Push {
            let towards = falling.turned(eighths);
            Push { falling, towards }
        }
        let to_own_row = if falling.turned(1).step().0 == 0 {
            1
        } else {
            -1
        };
        [
            turned(falling, 0),
            turned(falling, to_own_row),
            turned(falling, -to_own_row),
        ]
    }

    /// Where those pushes land, for a way of falling with this step.
    #[inline(always)]
    pub fn struck(self, (down, right): (i32, i32), starts: &[Index]) -> [Self; 3] {
        let row = self.row.wrapping_add_signed(down);
        let index = starts[row as usize] + (self.index - starts[self.row as usize]);
        let beside = |spot: Self| Self {
            index: spot.index.wrapping_add_signed(right),
            ..spot
        };
        let in_column = Self { row, index };
        [beside(in_column), beside(self), in_column]
    }
}

impl Layout {
    /// Enough for the cells of most boards of this size.
    pub fn room(board: &Board) -> Block {
        Block::with_capacity(board.size() + board.size() / 8)
    }

    /// Fills `states` with the cells as they are at the start.
    pub fn of(board: &Board, states: &mut Block) -> Self {
        states.resize(0, b' ');
        // The first cell is the left neighbour of the empty row above the board.
        states.append(b" ");
        let mut starts = Vec::with_capacity(board.height() as usize + 3);
        for row in 0..board.height() + 2 {
            starts.push(states.len() as Index);
            lay_row(board, row, states);
        }
        starts.push(states.len() as Index);
        Self { starts }
    }

    /// For a board that has the `new` rows of its layout in place of the `old` ones, which start in the
    /// same row. Also gives the cells of those rows.
    pub fn with_rows(&self, old: Range<u32>, board: &Board, new: Range<u32>) -> (Self, Block) {
        let (above, below) = (
            &self.starts[..old.start as usize],
            &self.starts[old.end as usize..],
        );
        let (first, old_end) = (self.starts[above.len()], below[0]);
        let (mut starts, mut cells) = (above.to_vec(), Block::default());
        for row in new {
            starts.push(first + cells.len() as Index);
            lay_row(board, row, &mut cells);
        }
        let new_end = first + cells.len() as Index;
        starts.extend(below.iter().map(|start| start - old_end + new_end));
        (Self { starts }, cells)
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

    pub fn spot_at(&self, index: Index) -> Spot {
        let row = self.starts.partition_point(|&start| start <= index) as u32 - 1;
        Spot { row, index }
    }

    pub fn place(&self, index: Index) -> Place {
        self.place_of(self.spot_at(index))
    }

    pub fn place_of(&self, Spot { row, index }: Spot) -> Place {
        Place::new(row - 1, index - self.starts[row as usize])
    }
}

/// `row` counts the empty row above the board too.
fn lay_row(board: &Board, row: u32, states: &mut Block) {
    let [above, own, below] = [2, 1, 0].map(|back| board.row(row.wrapping_sub(back)));
    let end = states.len() + above.len().max(own.len()).max(below.len()) + 1;
    states.append(own);
    states.resize(end, b' ');
}
