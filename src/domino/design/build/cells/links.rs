//! The rules of toppling as small tables.

use crate::domino::model::{Direction, Domino, Push};

/// What stands in a cell: [`EMPTY`], or one more than its index in [`Domino::ALL`].
pub type Kind = u8;
/// A bit for each direction.
pub type Ways = u8;

pub const EMPTY: Kind = 0;
pub const KINDS: usize = 1 + Domino::ALL.len();

/// For a way of falling, a side and what stands there: the way in which that falls, if any.
/// It has a power of two of kinds, so that a mask does for a bounds check.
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

pub const fn kind_that_falls(way: Direction) -> Kind {
    way as u8 % 4 + 1
}

pub fn either_way(kind: Kind) -> Ways {
    match kind {
        EMPTY => 0,
        _ => 0b1_0001 << (kind - 1),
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
pub fn topples(falling: Direction, towards: Direction, kind: Kind) -> Ways {
    TOPPLES[falling as usize][towards as usize][usize::from(kind) % 8]
}

/// The ways in which a domino makes its neighbour fall, if it falls in any of these ways itself.
#[inline]
pub fn link(falling: Ways, towards: Direction, kind: Kind) -> Ways {
    each_way(falling).fold(0, |ways, way| ways | topples(way, towards, kind))
}
