//! Arithmetic on whole numbers of any size, as gates of a netlist.

use super::netlist::{Netlist, Wire};
use num_bigint::BigUint;
use std::sync::Arc;

/// The most bits that a value may have, besides its sign.
pub const MAX_WIDTH: usize = 1024;
/// The most bits of one factor times those of the other, since each pair takes some gates.
pub const MAX_PRODUCT: usize = 128 * 128;

/// A number in two's complement, from its least significant bit. The last is the sign, which goes on for ever.
#[derive(Clone, Debug)]
pub struct Word {
    bits: Vec<Wire>,
    /// A bound that is tighter than its bits show. With it, a sum of many small values stays narrow.
    most: Option<BigUint>,
    /// The two numbers that it is the sum of, whose adder can still take a third of one bit as its carry.
    terms: Option<Arc<[Word; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    /// Gives 1 for zero, and 0 for any other value.
    Not,
    /// Inverts every bit.
    Invert,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Multiply,
    Divide,
    Remainder,
    Add,
    Subtract,
    ShiftLeft,
    ShiftRight,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    And,
    Xor,
    Or,
}

/// Why an operation is not turned into gates.
#[derive(Debug)]
pub enum Refusal {
    TooWide,
    FactorsTooWide,
    /// Nothing in the count's bits rules out that it is negative.
    NegativeShift,
    NegativeDividend,
    /// The divisor is not a constant above zero.
    BadDivisor,
}

struct Division {
    quotient: Word,
    remainder: Word,
}

impl Binary {
    pub fn is_comparison(self) -> bool {
        matches!(
            self,
            Self::Less | Self::AtMost | Self::Greater | Self::AtLeast | Self::Equal | Self::Unequal
        )
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, Self::And | Self::Xor | Self::Or)
    }
}

impl Word {
    pub fn unsigned(bits: impl IntoIterator<Item = Wire>) -> Self {
        Self::signed(bits.into_iter().chain([Wire::FALSE]).collect())
    }

    pub fn constant(value: &BigUint) -> Self {
        Self::unsigned((0..value.bits()).map(|bit| Wire::constant(value.bit(bit))))
    }

    fn signed(mut bits: Vec<Wire>) -> Self {
        while matches!(bits[..], [.., below, sign] if below == sign) {
            bits.pop();
        }
        Self {
            bits,
            most: None,
            terms: None,
        }
    }

    /// How many bits it has below its sign.
    pub fn width(&self) -> usize {
        self.bits.len() - 1
    }

    pub fn bit(&self, index: usize) -> Wire {
        self.bits[index.min(self.width())]
    }

    /// Whether its bits leave it open that it is negative.
    pub fn may_be_negative(&self) -> bool {
        self.sign() != Wire::FALSE
    }

    /// Its value, if that is the same for every input and not negative.
    pub fn as_constant(&self) -> Option<BigUint> {
        let is_constant = self
            .bits
            .iter()
            .all(|&bit| bit == Wire::FALSE || bit == Wire::TRUE);
        if is_constant {
            self.largest_by_bits()
        } else {
            None
        }
    }

    /// Its lowest bits, as a number that is not negative.
    pub fn low_bits(&self, count: usize) -> Self {
        Self::unsigned((0..count).map(|bit| self.bit(bit)))
    }

    pub fn sign(&self) -> Wire {
        self.bits[self.width()]
    }

    /// The largest value that it can have, unless it can be negative.
    fn largest(&self) -> Option<BigUint> {
        self.most.clone().or_else(|| self.largest_by_bits())
    }

    fn largest_by_bits(&self) -> Option<BigUint> {
        if self.may_be_negative() {
            return None;
        }
        let may_be_on = (0..self.width()).filter(|&bit| self.bits[bit] != Wire::FALSE);
        Some(may_be_on.map(|bit| BigUint::from(1u8) << bit).sum())
    }

    /// Drops the bits that a value from 0 to `most` never has.
    fn bounded(self, most: Option<BigUint>) -> Self {
        match most {
            Some(most) => Self {
                bits: self.low_bits(most.bits() as usize).bits,
                most: Some(most),
                terms: None,
            },
            None => self,
        }
    }

    fn inverted(&self) -> Self {
        Self::signed(self.bits.iter().map(|&bit| !bit).collect())
    }

    fn shifted_left(&self, count: usize) -> Self {
        Self::signed([&vec![Wire::FALSE; count][..], &self.bits].concat())
    }
}

impl Netlist {
    pub fn unary(&mut self, operator: Unary, word: &Word) -> Word {
        match operator {
            Unary::Not => Word::unsigned([!self.is_nonzero(word)]),
            Unary::Invert => word.inverted(),
            Unary::Negate => self.subtract(&Word::unsigned([]), word),
        }
    }

    pub fn binary(&mut self, operator: Binary, left: &Word, right: &Word) -> Result<Word, Refusal> {
        let truth = |wire| Word::unsigned([wire]);
        let bounds = || left.largest().zip(right.largest());
        let word = match operator {
            Binary::Multiply => self
                .multiply(left, right)?
                .bounded(bounds().map(|(left, right)| left * right)),
            Binary::Divide => self.divide(left, right)?.quotient,
            Binary::Remainder => self.divide(left, right)?.remainder,
            Binary::Add => self.sum(left, right),
            Binary::Subtract => self.subtract(left, right),
            Binary::ShiftLeft | Binary::ShiftRight => self.shift(operator, left, right)?,
            Binary::Less => truth(self.subtract(left, right).sign()),
            Binary::AtMost => truth(!self.subtract(right, left).sign()),
            Binary::Greater => truth(self.subtract(right, left).sign()),
            Binary::AtLeast => truth(!self.subtract(left, right).sign()),
            Binary::Equal => truth(!self.differ(left, right)),
            Binary::Unequal => truth(self.differ(left, right)),
            Binary::And => self.bitwise(left, right, Self::and),
            Binary::Xor => self.bitwise(left, right, Self::xor),
            Binary::Or => self.bitwise(left, right, Self::or),
        };
        if word.width() > MAX_WIDTH {
            Err(Refusal::TooWide)
        } else {
            Ok(word)
        }
    }

    /// `condition ? then : otherwise`.
    pub fn select(&mut self, condition: &Word, then: &Word, otherwise: &Word) -> Word {
        let condition = self.is_nonzero(condition);
        self.bitwise(then, otherwise, |netlist, one, other| {
            netlist.choose(condition, one, other)
        })
    }

    pub fn is_nonzero(&mut self, word: &Word) -> Wire {
        word.bits
            .iter()
            .fold(Wire::FALSE, |any, &bit| self.or(any, bit))
    }

    fn differ(&mut self, left: &Word, right: &Word) -> Wire {
        let difference = self.bitwise(left, right, Self::xor);
        self.is_nonzero(&difference)
    }

    fn bitwise(
        &mut self,
        left: &Word,
        right: &Word,
        gate: impl Fn(&mut Self, Wire, Wire) -> Wire,
    ) -> Word {
        let bits = 0..=left.width().max(right.width());
        Word::signed(
            bits.map(|bit| gate(self, left.bit(bit), right.bit(bit)))
                .collect(),
        )
    }

    fn add(&mut self, left: &Word, right: &Word, mut carry: Wire) -> Word {
        let full_adder = |bit| {
            let one = left.bit(bit);
            let other = right.bit(bit);
            let differ = self.xor(one, other);
            let sum = self.xor(differ, carry);
            let generated = self.and(one, other);
            let passed_on = self.and(differ, carry);
            carry = self.or(generated, passed_on);
            sum
        };
        Word::signed(
            (0..=left.width().max(right.width()) + 1)
                .map(full_adder)
                .collect(),
        )
    }

    /// `a + b + c` takes one adder, and not two, if one of the three is a single bit.
    fn sum(&mut self, left: &Word, right: &Word) -> Word {
        let bound = left
            .largest()
            .zip(right.largest())
            .map(|(left, right)| left + right);
        let sums = [(left, right), (right, left)]
            .into_iter()
            .filter_map(|(sum, third)| Some((sum.terms.as_deref()?, third)));
        let mut orders = sums.flat_map(|([one, other], third)| {
            [
                [one, other, third],
                [one, third, other],
                [other, third, one],
            ]
        });
        if let Some([one, other, carry]) =
            orders.find(|[.., carry]| carry.width() == 1 && !carry.may_be_negative())
        {
            return self.add(one, other, carry.bit(0)).bounded(bound);
        }
        let terms = [left, right].map(|term| Word {
            terms: None,
            ..term.clone()
        });
        Word {
            terms: Some(terms.into()),
            ..self.add(left, right, Wire::FALSE).bounded(bound)
        }
    }

    fn subtract(&mut self, left: &Word, right: &Word) -> Word {
        self.add(left, &right.inverted(), Wire::TRUE)
    }

    fn multiply(&mut self, left: &Word, right: &Word) -> Result<Word, Refusal> {
        if left.width() * right.width() > MAX_PRODUCT {
            return Err(Refusal::FactorsTooWide);
        }
        let mut product = Word::unsigned([]);
        for (place, &bit) in right
            .bits
            .iter()
            .enumerate()
            .filter(|(_, bit)| **bit != Wire::FALSE)
        {
            let row = self
                .bitwise(left, &Word::signed(vec![bit]), Self::and)
                .shifted_left(place);
            // The sign has a negative weight.
            product = if place == right.width() {
                self.subtract(&product, &row)
            } else {
                self.add(&product, &row, Wire::FALSE)
            };
        }
        Ok(product)
    }

    /// Long division, from the dividend's highest bit down.
    fn divide(&mut self, dividend: &Word, divisor: &Word) -> Result<Division, Refusal> {
        let constant = divisor
            .as_constant()
            .filter(|constant| *constant > BigUint::ZERO)
            .ok_or(Refusal::BadDivisor)?;
        let largest = dividend.largest().ok_or(Refusal::NegativeDividend)?;
        if dividend.width() * divisor.width() > MAX_PRODUCT {
            return Err(Refusal::FactorsTooWide);
        }
        let mut quotient = vec![Wire::FALSE; dividend.width()];
        let mut remainder = Word::unsigned([]);
        for place in (0..dividend.width()).rev() {
            remainder = Word::signed([&[dividend.bit(place)], &remainder.bits[..]].concat());
            if &largest >> place >= constant {
                let rest = self.subtract(&remainder, divisor);
                quotient[place] = !rest.sign();
                let smaller = self.select(&Word::unsigned([quotient[place]]), &rest, &remainder);
                remainder = smaller.bounded(Some(&constant - 1u8));
            }
        }
        Ok(Division {
            quotient: Word::unsigned(quotient).bounded(Some(largest / constant)),
            remainder,
        })
    }

    /// Each bit of the count shifts by its own weight, or not at all.
    fn shift(&mut self, operator: Binary, word: &Word, count: &Word) -> Result<Word, Refusal> {
        if count.sign() != Wire::FALSE {
            return Err(Refusal::NegativeShift);
        }
        let mut word = word.clone();
        for (place, &bit) in count
            .bits
            .iter()
            .enumerate()
            .filter(|(_, bit)| **bit != Wire::FALSE)
        {
            // Any shift that is longer than the widest word has the same effect.
            let weight = 1usize << place.min(MAX_WIDTH.ilog2() as usize + 1);
            let shifted = match operator {
                Binary::ShiftLeft if word.width() + weight > MAX_WIDTH => {
                    return Err(Refusal::TooWide);
                }
                Binary::ShiftLeft => word.shifted_left(weight),
                _ => Word::signed(word.bits[weight.min(word.width())..].into()),
            };
            word = self.select(&Word::unsigned([bit]), &shifted, &word);
        }
        Ok(word)
    }
}
