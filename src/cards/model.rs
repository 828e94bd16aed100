//! A stack of cards, and what each operation does to it. Knows nothing of text.

use ropey::Rope;
use std::ops::{Range, RangeInclusive};

pub type Card = u8;
pub const CARDS: RangeInclusive<Card> = 1..=10;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum End {
    Top,
    Bottom,
}

/// Positions count from 1, at the bottom.
#[derive(Clone, Debug, PartialEq, Hash)]
pub enum Operation {
    Stack(Vec<Card>),
    Get(i64),
    Set(i64, Card),
    Insert(End, Card),
    RemoveAt(i64),
    Remove(End),
    Size,
}

/// What an operation gives back.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Yield {
    Number(usize),
    Stack,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    OutOfRange(i64),
    Empty,
}

/// Bottom first. A rope holds it, with a character for each card, so that removing from the middle
/// and keeping a copy stay cheap for a million cards.
#[derive(Clone, Debug, Default)]
pub struct Stack(Rope);

impl Stack {
    pub fn size(&self) -> usize {
        self.0.len_chars()
    }

    pub fn cards(&self) -> impl Iterator<Item = Card> {
        self.part(0..self.size())
    }

    /// The cards with these indices, which count from 0.
    pub fn part(&self, indices: Range<usize>) -> impl Iterator<Item = Card> {
        self.0.slice(indices).bytes()
    }

    pub fn apply(&mut self, operation: &Operation) -> Result<Yield, Fault> {
        let size = self.size();
        let index = |position: i64| match usize::try_from(position) {
            Ok(position) if (1..=size).contains(&position) => Ok(position - 1),
            _ => Err(Fault::OutOfRange(position)),
        };
        match *operation {
            Operation::Get(position) => {
                return Ok(Yield::Number(self.0.byte(index(position)?).into()));
            }
            Operation::Size => return Ok(Yield::Number(size)),
            Operation::Stack(ref cards) => {
                self.0 = cards
                    .iter()
                    .copied()
                    .map(char::from)
                    .collect::<String>()
                    .into()
            }
            Operation::Set(position, card) => {
                self.remove(index(position)?);
                self.0.insert_char(index(position)?, card.into());
            }
            Operation::Insert(End::Top, card) => self.0.insert_char(size, card.into()),
            Operation::Insert(End::Bottom, card) => self.0.insert_char(0, card.into()),
            Operation::RemoveAt(position) => self.remove(index(position)?),
            Operation::Remove(_) if size == 0 => return Err(Fault::Empty),
            Operation::Remove(End::Top) => self.remove(size - 1),
            Operation::Remove(End::Bottom) => self.remove(0),
        }
        Ok(Yield::Stack)
    }

    fn remove(&mut self, index: usize) {
        self.0.remove(index..=index);
    }
}
