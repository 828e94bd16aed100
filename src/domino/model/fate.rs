//! What becomes of a domino.

use super::board::Cell;
use super::rules::{Direction, Domino, Push};

/// A fate in one byte: the domino's glyph until something pushes it, and then one of the marks
/// below, with the direction in its lowest bits.
pub type State = u8;

pub const FALLING: State = 0x80;
pub const LOCKED: State = 0x88;
pub const FALLEN: State = 0xC0;
pub const WAY: State = 0x07;
/// Added to `FALLING` or `FALLEN` once a second push has come that the domino could have followed.
pub const SHARED: State = 0x10;

/// A domino that a forecast expects to fall has its fallen state less `FALLEN`, which is below every
/// glyph. With this added, it is to give its pushes when it falls.
pub const ALERTED: State = 0x08;
/// In place of a state, for a push that could topple a domino that is expected.
pub const CLASH: State = 0xFF;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Empty,
    Standing(Domino),
    /// Only seen in a moment of a simulation.
    Falling(Direction),
    Fallen(Direction),
    Locked(Domino),
}

pub const fn way_of(state: State) -> Direction {
    Direction::ALL[(state & WAY) as usize]
}

/// Of a state that holds a way.
pub const fn domino_of(state: State) -> Domino {
    Domino::ALL[state as usize % Domino::ALL.len()]
}

pub const fn is_expected(state: State) -> bool {
    state <= SHARED | ALERTED | WAY
}

/// What a state becomes when a push lands on it.
pub const fn pushed(state: State, push: Push) -> State {
    let could_follow = push.topples(domino_of(state)).is_some();
    match Fate::of(state) {
        Fate::Standing(domino) => match push.topples(domino) {
            Some(way) => FALLING | way as State,
            None => state,
        },
        Fate::Falling(way) if push.allows(way.opposite()) => LOCKED | way as State,
        Fate::Falling(_) | Fate::Fallen(_) if could_follow => state | SHARED,
        _ if is_expected(state) && could_follow => CLASH,
        _ => state,
    }
}

impl Fate {
    pub(super) const fn of(state: State) -> Self {
        let way = way_of(state);
        match (state & !(SHARED | WAY), Cell::from_glyph(state)) {
            (FALLING, _) => Self::Falling(way),
            (FALLEN, _) => Self::Fallen(way),
            (LOCKED, _) => Self::Locked(domino_of(state)),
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

    /// The way in which it fell.
    pub fn fall(self) -> Option<Direction> {
        if let Self::Fallen(way) = self {
            Some(way)
        } else {
            None
        }
    }

    /// `#` if it has fallen, and the push letter while it falls.
    pub fn glyph(self) -> u8 {
        match self {
            Self::Empty => b' ',
            Self::Standing(domino) | Self::Locked(domino) => domino.symbol(),
            Self::Falling(way) => way.letter(),
            Self::Fallen(_) => b'#',
        }
    }
}
