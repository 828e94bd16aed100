//! Cells and directions as small numbers, and the rules of toppling as a table over those.

use crate::domino::model::{Direction, Domino, Push};

/// What stands in a cell: [`EMPTY`], or one more than its index in [`Domino::ALL`].
pub type CellCode = u8;
/// A set of directions, with a bit for each.
pub type Ways = u8;

pub const EMPTY: CellCode = 0;
pub const CODES: usize = 1 + Domino::ALL.len();

/// This table is indexed by a way of falling, the side that is pushed, and the code there. It gives the way in
/// which that domino falls, if any. It has room for eight codes, so that a mask does for a bounds check.
static TOPPLES: [[[Ways; 8]; 8]; 8] = {
    let mut table = [[[0; 8]; 8]; 8];
    let mut index = 0;
    while index < 8 * 8 * 4 {
        let falling = index / 32;
        let towards = index / 4 % 8;
        let domino = index % 4;
        let push = Push {
            falling: Direction::ALL[falling],
            towards: Direction::ALL[towards],
        };
        if let Some(way) = push.topples(Domino::ALL[domino]) {
            table[falling][towards][domino + 1] = 1 << way as u8;
        }
        index += 1;
    }
    table
};

pub const fn code_that_falls(way: Direction) -> CellCode {
    way as u8 % 4 + 1
}

pub const fn code_of(domino: Domino) -> CellCode {
    code_that_falls(domino.ways()[0])
}

/// Gives both ways in which the domino with this code can fall.
pub fn either_way(code: CellCode) -> Ways {
    match code {
        EMPTY => 0,
        _ => 0b1_0001 << (code - 1),
    }
}

pub fn each_way(mut ways: Ways) -> impl Iterator<Item = Direction> {
    std::iter::from_fn(move || {
        let way = Direction::ALL.get(ways.trailing_zeros() as usize)?;
        ways &= ways - 1;
        Some(*way)
    })
}

#[inline]
pub fn topples(falling: Direction, towards: Direction, code: CellCode) -> Ways {
    TOPPLES[falling as usize][towards as usize][usize::from(code) % 8]
}

/// Gives the ways in which a domino makes its neighbour fall, if it falls in any of the ways `falling` itself.
#[inline]
pub fn link(falling: Ways, towards: Direction, code: CellCode) -> Ways {
    each_way(falling).fold(0, |ways, way| ways | topples(way, towards, code))
}
