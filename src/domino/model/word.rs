//! Arithmetic on whole numbers of any size, as gates of a netlist.

use super::netlist::{Netlist, Wire};
use num_bigint::BigUint;

/// The most bits that a value may have, besides its sign.
pub const MAX_WIDTH: usize = 1024;
/// The most bits of one factor times those of the other, since each pair takes some gates.
pub const MAX_PRODUCT: usize = 128 * 128;

/// A number in two's complement, from its least significant bit. The last is the sign, which goes on for ever.
#[derive(Clone, Debug)]
pub struct Word(Vec<Wire>);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Unary {
    Not,
    Invert,
    Negate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Binary {
    Multiply,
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
    NegativeShift,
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
        Self(bits)
    }

    /// How many bits it has below its sign.
    pub fn width(&self) -> usize {
        self.0.len() - 1
    }

    pub fn bit(&self, index: usize) -> Wire {
        self.0[index.min(self.width())]
    }

    fn sign(&self) -> Wire {
        self.0[self.width()]
    }

    fn inverted(&self) -> Self {
        Self(self.0.iter().map(|&bit| !bit).collect())
    }

    fn shifted_left(&self, count: usize) -> Self {
        Self::signed([&vec![Wire::FALSE; count][..], &self.0].concat())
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
        let word = match operator {
            Binary::Multiply => self.multiply(left, right)?,
            Binary::Add => self.add(left, right, Wire::FALSE),
            Binary::Subtract => self.subtract(left, right),
            Binary::ShiftLeft | Binary::ShiftRight => {
                self.shift(left, right, operator == Binary::ShiftLeft)?
            }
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

    fn is_nonzero(&mut self, word: &Word) -> Wire {
        word.0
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
            let (one, other) = (left.bit(bit), right.bit(bit));
            let differ = self.xor(one, other);
            let sum = self.xor(differ, carry);
            let (generated, passed_on) = (self.and(one, other), self.and(differ, carry));
            carry = self.or(generated, passed_on);
            sum
        };
        Word::signed(
            (0..=left.width().max(right.width()) + 1)
                .map(full_adder)
                .collect(),
        )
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
            .0
            .iter()
            .enumerate()
            .filter(|(_, bit)| **bit != Wire::FALSE)
        {
            let row = self
                .bitwise(left, &Word(vec![bit]), Self::and)
                .shifted_left(place);
            // The sign has a negative weight.
            product = match place == right.width() {
                true => self.subtract(&product, &row),
                false => self.add(&product, &row, Wire::FALSE),
            };
        }
        Ok(product)
    }

    /// Each bit of the count shifts by its own weight, or not at all.
    fn shift(&mut self, word: &Word, count: &Word, is_left: bool) -> Result<Word, Refusal> {
        if count.sign() != Wire::FALSE {
            return Err(Refusal::NegativeShift);
        }
        let mut word = word.clone();
        for (place, &bit) in count
            .0
            .iter()
            .enumerate()
            .filter(|(_, bit)| **bit != Wire::FALSE)
        {
            let weight = 1usize << place.min(MAX_WIDTH.ilog2() as usize + 1);
            let shifted = match is_left {
                true if word.width() + weight > MAX_WIDTH => return Err(Refusal::TooWide),
                true => word.shifted_left(weight),
                false => Word(word.0[weight.min(word.width())..].into()),
            };
            word = self.select(&Word::unsigned([bit]), &shifted, &word);
        }
        Ok(word)
    }
}
