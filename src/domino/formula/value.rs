//! The value of a formula or of a part of one: a number, and what the text says of its width.
//!
//! Numbers have no limit, so `~a` is `-a - 1`, with ones above the bits of `a` for ever. That is what
//! makes `a + ~b + 1` a difference. But whoever writes `~s ? a : b` means only the bits of `s`. So a
//! value remembers that its leading ones come from `~`, and where they would show, they are cut off.

use crate::domino::model::netlist::Wire;
use crate::domino::model::word::{Binary, Unary, Word};

#[derive(Clone)]
pub struct Value {
    pub word: Word,
    /// How many bits it has in a join, if that is plain from the text.
    pub width: Option<usize>,
    inversion: Inversion,
    /// It is what a part gives, so its bits are that part's outputs and no more.
    pub is_result_of_part: bool,
}

/// Whether a value is made by `~`, with no arithmetic since.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Inversion {
    None,
    /// The ones above its known width are not meant.
    WithinWidth,
    /// Nothing says how many of its ones are meant, as in `~(a + b)` or `~0`.
    OfUnknownWidth,
}

impl Value {
    pub fn of_bits(bits: Vec<Wire>) -> Self {
        Self {
            width: Some(bits.len()),
            word: Word::unsigned(bits),
            inversion: Inversion::None,
            is_result_of_part: false,
        }
    }

    pub fn number(word: Word, width: Option<usize>) -> Self {
        Self {
            word,
            width,
            inversion: Inversion::None,
            is_result_of_part: false,
        }
    }

    /// Takes the place of a value whose fault has been reported.
    pub fn stand_in() -> Self {
        Self::of_bits(vec![Wire::FALSE])
    }

    /// The result `word` of an operator on this value.
    pub fn after_unary(&self, operator: Unary, word: Word) -> Self {
        match operator {
            Unary::Not => Self::number(word, Some(1)),
            Unary::Negate => Self::number(word, None),
            Unary::Invert => {
                // A join takes `0` for one bit, but `~0` is how C writes a word of all ones.
                let is_digit = self.width == Some(1) && self.word.as_constant().is_some();
                let inversion = if self.width.is_none() || is_digit {
                    Inversion::OfUnknownWidth
                } else {
                    Inversion::WithinWidth
                };
                Self {
                    word,
                    width: self.width,
                    inversion: inversion.max(self.inversion),
                    is_result_of_part: false,
                }
            }
        }
    }

    /// The result `word` of an operator on this value and another.
    pub fn after_binary(&self, operator: Binary, right: &Self, word: Word) -> Self {
        if operator.is_bitwise() {
            self.blended(right, word)
        } else if operator.is_comparison() {
            Self::number(word, Some(1))
        } else if operator == Binary::ShiftLeft && self.is_inverted() {
            Self {
                word,
                width: None,
                inversion: Inversion::OfUnknownWidth,
                is_result_of_part: false,
            }
        } else {
            Self::number(word, None)
        }
    }

    /// A `word` each of whose bits comes from the same bit of this value or of another.
    pub fn blended(&self, other: &Self, word: Word) -> Self {
        let width = self
            .width
            .zip(other.width)
            .map(|(one, other)| one.max(other));
        let inversion = match self.inversion.max(other.inversion) {
            Inversion::WithinWidth if width.is_none() => Inversion::OfUnknownWidth,
            inversion => inversion,
        };
        Self {
            word,
            width,
            inversion,
            is_result_of_part: false,
        }
    }

    /// Whether it may have leading ones that come from `~`.
    pub fn is_inverted(&self) -> bool {
        self.inversion != Inversion::None && self.word.may_be_negative()
    }

    /// The number as it is meant where all its bits count. `None` if that cannot be known.
    pub fn as_meant(&self) -> Option<Word> {
        match (self.inversion, self.width) {
            _ if !self.is_inverted() => Some(self.word.clone()),
            (Inversion::WithinWidth, Some(width)) => Some(self.word.low_bits(width)),
            _ => None,
        }
    }
}
