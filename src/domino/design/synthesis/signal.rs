//! The rows of a table in which something falls.

use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Rows;
use std::array;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A signal has a word for each of the table's `N` pages. `N` is a constant because most tables have one
/// page, and code for that alone is much faster.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Signal<const N: usize>([Rows; N]);

impl<const N: usize> Signal<N> {
    pub const NEVER: Self = Self([0; N]);

    pub fn from_pages(word: impl Fn(usize) -> Rows) -> Self {
        Self(array::from_fn(word))
    }

    pub fn is_never(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn row_count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    pub fn is_within(self, other: Self) -> bool {
        (self & !other).is_never()
    }

    pub fn meets(self, other: Self) -> bool {
        !(self & other).is_never()
    }

    /// Picks one of the rows at random, and gives the signal that falls only there. There must be a row.
    pub fn any_row(self, rng: &mut Rng) -> Self {
        let mut skipped = rng.u32(..self.row_count());
        let mut row = Self::NEVER;
        for (page, mut word) in self.0.into_iter().enumerate() {
            if skipped < word.count_ones() {
                // Each turn clears the lowest bit that is set.
                for _ in 0..skipped {
                    word &= word - 1;
                }
                row.0[page] = 1 << word.trailing_zeros();
                break;
            }
            skipped -= word.count_ones();
        }
        row
    }
}

impl<const N: usize> BitAnd for Signal<N> {
    type Output = Self;
    fn bitand(self, other: Self) -> Self {
        Self::from_pages(|page| self.0[page] & other.0[page])
    }
}

impl<const N: usize> BitOr for Signal<N> {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self::from_pages(|page| self.0[page] | other.0[page])
    }
}

impl<const N: usize> BitXor for Signal<N> {
    type Output = Self;
    fn bitxor(self, other: Self) -> Self {
        Self::from_pages(|page| self.0[page] ^ other.0[page])
    }
}

impl<const N: usize> Not for Signal<N> {
    type Output = Self;
    fn not(self) -> Self {
        Self::from_pages(|page| !self.0[page])
    }
}
