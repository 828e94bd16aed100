//! The links of chains: which fall can set off which.

use crate::domino::model::{Board, Cell, Direction, Domino, Place, Push};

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
        self.way.pushes().flat_map(move |push| {
            let ways = within_45_degrees(self.way).filter(move |&way| push.allows(way));
            ways.map(move |way| Self::new(self.place.towards(push.towards), way))
        })
    }

    /// Lists the links that this one could follow in a chain, if their dominoes stood there.
    pub fn predecessors(self) -> impl Iterator<Item = Self> {
        let pushes = within_45_degrees(self.way).flat_map(Direction::pushes);
        pushes
            .filter(move |push| push.allows(self.way))
            .map(move |Push { falling, towards }| {
                Self::new(self.place.towards(towards.opposite()), falling)
            })
    }
}

fn within_45_degrees(way: Direction) -> impl Iterator<Item = Direction> {
    [0, -1, 1]
        .into_iter()
        .map(move |eighths| way.turned(eighths))
}
