//! The links of chains: which fall can set off which.

use super::Changes;
use crate::domino::model::{Board, Cell, Direction, Domino, Place};
use crate::lazy::Lazy;
use itertools::{Itertools, iproduct};

/// A domino, and a way in which it falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Link {
    pub place: Place,
    pub way: Direction,
}

impl Link {
    pub fn new(place: Place, way: Direction) -> Self {
        Self { place, way }
    }

    /// Gives both ways in which a cell's domino can fall, or nothing for an empty cell.
    pub fn both_at(place: Place, cell: Cell) -> impl Iterator<Item = Self> {
        cell.domino()
            .into_iter()
            .flat_map(Domino::ways)
            .map(move |way| Self::new(place, way))
    }

    pub fn reversed(self) -> Self {
        Self::new(self.place, self.way.opposite())
    }

    pub fn domino(self) -> Domino {
        Domino::that_falls(self.way)
    }

    /// Gives the change that sets this domino up.
    pub fn change(self) -> (Place, Cell) {
        (self.place, Cell::Standing(self.domino()))
    }

    /// Lists the falls that this one sets off on a board.
    pub fn topples(self, board: &Board) -> impl Iterator<Item = Self> {
        self.topples_among(|place| board.get(place).domino())
    }

    /// Does the same among dominoes that are not on one board.
    pub fn topples_among(
        self,
        domino_at: impl Fn(Place) -> Option<Domino>,
    ) -> impl Iterator<Item = Self> {
        self.way.pushes().filter_map(move |push| {
            let next = self.place.towards(push.towards);
            Some(Self::new(next, push.topples(domino_at(next)?)?))
        })
    }

    /// Lists the falls on a board that could cause this one.
    pub fn pushers(self, board: &Board) -> impl Iterator<Item = Self> {
        self.predecessors()
            .filter(|link| board.get(link.place).domino() == Some(link.domino()))
    }

    /// Lists the links that could follow this one in a chain, if their dominoes stood there.
    pub fn successors(self) -> impl Iterator<Item = Self> {
        let pairs = SUCCESSORS[self.way as usize].iter();
        pairs.map(move |&(side, way)| Self::new(self.place.towards(side), way))
    }

    /// Lists the links that this one could follow in a chain, if their dominoes stood there.
    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        let pairs = PREDECESSORS[self.way as usize].iter();
        pairs.map(move |&(side, way)| Self::new(self.place.towards(side), way))
    }
}

/// Gives the changes that set these dominoes up.
pub fn changes(links: &[Link]) -> Changes {
    links.iter().map(|link| link.change()).collect()
}

/// For each way of falling, some links next to that one, each by its side and its own way of falling.
type Neighbours = [Vec<(Direction, Direction)>; 8];

static SUCCESSORS: Lazy<Neighbours> = Lazy::new(|| {
    Direction::ALL.map(|way| {
        let pairs = iproduct!(way.pushes().collect_vec(), within_45_degrees(way));
        pairs
            .filter(|&(push, next)| push.allows(next))
            .map(|(push, next)| (push.towards, next))
            .collect()
    })
});

static PREDECESSORS: Lazy<Neighbours> = Lazy::new(|| {
    Direction::ALL.map(|way| {
        let pushes = within_45_degrees(way)
            .into_iter()
            .flat_map(Direction::pushes);
        pushes
            .filter(|push| push.allows(way))
            .map(|push| (push.towards.opposite(), push.falling))
            .collect()
    })
});

fn within_45_degrees(way: Direction) -> [Direction; 3] {
    [0, -1, 1].map(|eighths| way.turned(eighths))
}
