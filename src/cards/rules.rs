//! What each operation does to a stack. Knows nothing of text.

use std::ops::RangeInclusive;

pub type Card = u8;
pub const CARDS: RangeInclusive<Card> = 1..=10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum End {
    Top,
    Bottom,
}

/// Positions count from 1, at the bottom.
#[derive(Clone, Debug, PartialEq)]
pub enum Operation {
    Stack(Vec<Card>),
    Get(i64),
    Set(i64, Card),
    Insert(End, Card),
    RemoveAt(i64),
    Remove(End),
    Size,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    OutOfRange(i64),
    Empty,
}

/// Bottom first.
pub type Stack = std::collections::VecDeque<Card>;

impl Operation {
    /// Gives the number that it yields, if it does not yield the stack.
    pub fn apply(&self, stack: &mut Stack) -> Result<Option<usize>, Fault> {
        let size = stack.len();
        let index = |position: i64| {
            let index = usize::try_from(position).ok().and_then(|position| position.checked_sub(1));
            index.filter(|&index| index < size).ok_or(Fault::OutOfRange(position))
        };
        match *self {
            Self::Get(position) => return Ok(Some(stack[index(position)?].into())),
            Self::Size => return Ok(Some(size)),
            Self::Stack(ref cards) => *stack = cards.clone().into(),
            Self::Set(position, card) => stack[index(position)?] = card,
            Self::Insert(End::Top, card) => stack.push_back(card),
            Self::Insert(End::Bottom, card) => stack.push_front(card),
            Self::RemoveAt(position) => _ = stack.remove(index(position)?),
            Self::Remove(End::Top) => _ = stack.pop_back().ok_or(Fault::Empty)?,
            Self::Remove(End::Bottom) => _ = stack.pop_front().ok_or(Fault::Empty)?,
        }
        Ok(None)
    }

    pub fn yields_number(&self) -> bool {
        matches!(self, Self::Get(_) | Self::Size)
    }
}
