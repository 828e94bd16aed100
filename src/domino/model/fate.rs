//! What becomes of a domino in one run, and how a simulation stores that in a byte.

use super::board::Cell;
use super::rules::{Direction, Domino, Push};

/// What has happened to a cell.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Empty,
    Standing(Domino),
    /// It has been pushed, and is about to push its neighbours. None is left at the end of a run.
    Falling(Direction),
    Fallen(Direction),
    /// It was pushed from both sides in one tick, and so stands for good.
    Locked(Domino),
}

/// A [`Fate`] in one byte. It is the cell's character until something pushes it, so a run starts
/// from a plain copy of the board. Then it is one of the marks below, plus a direction.
pub type State = u8;

pub const FALLING: State = 0x80;
pub const LOCKED: State = 0x88;
pub const FALLEN: State = 0xC0;
/// The bits of a marked state that hold the direction.
pub const WAY: State = 0x07;

/// The direction that a marked state holds.
pub const fn way_of(state: State) -> Direction {
    Direction::ALL[(state & WAY) as usize]
}

/// What a state becomes when a push lands on it.
pub const fn pushed(state: State, push: Push) -> State {
    match Fate::of(state) {
        Fate::Standing(domino) => match push.topples(domino) {
            Some(way) => FALLING | way as State,
            None => state,
        },
        Fate::Falling(way) if push.allows(way.opposite()) => LOCKED | way as State,
        _ => state,
    }
}

impl Fate {
    pub(super) const fn of(state: State) -> Self {
        let way = way_of(state);
        match (state & !WAY, Cell::from_glyph(state)) {
            (FALLING, _) => Self::Falling(way),
            (FALLEN, _) => Self::Fallen(way),
            (LOCKED, _) => Self::Locked(Domino::that_falls(way)),
            (_, Some(Cell::Standing(domino))) => Self::Standing(domino),
            (_, Some(Cell::Pushed(way))) => Self::Standing(Domino::that_falls(way)),
            _ => Self::Empty,
        }
    }

    pub fn domino(self) -> Option<Domino> {
        match self {
            Self::Empty => None,
            Self::Standing(domino) | Self::Locked(domino) => Some(domino),
            Self::Falling(way) | Self::Fallen(way) => Some(Domino::that_falls(way)),
        }
    }

    /// The way in which the domino fell, if it did.
    pub fn fall(self) -> Option<Direction> {
        if let Self::Fallen(way) = self {
            Some(way)
        } else {
            None
        }
    }

    /// How the cell is printed: `#` if it has fallen, and the push letter while it falls.
    pub fn glyph(self) -> u8 {
        match self {
            Self::Empty => b' ',
            Self::Standing(domino) | Self::Locked(domino) => domino.symbol(),
            Self::Falling(way) => way.letter(),
            Self::Fallen(_) => b'#',
        }
    }
}
