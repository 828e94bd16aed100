//! Where the dominoes of a chain to some target may stand, given what is already on the board.

use crate::domino::design::falls::{Falls, falls_of, strikers};
use crate::domino::design::links::Link;
use crate::domino::model::{Board, Cell, Direction, Place, Simulation, simulate_with};
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub board: &'a Board,
    /// The source, if there is only one to choose from.
    pub only_source: Option<Place>,
    pub target: Place,
    /// The ways in which the target may be toppled.
    pub arrivals: &'a [Direction],
    pub is_free: &'a dyn Fn(Place) -> bool,
    /// Without a run, the chain may neither push another domino nor be in reach of one. With one,
    /// it may where that changes nothing in this run.
    pub run: Option<&'a OnlyRun<'a>>,
}

/// The only run of a board, as it is without the route.
pub struct OnlyRun<'a> {
    pub pushes: &'a [(Place, Direction)],
    pub simulation: Simulation,
    pub falls: Falls,
    /// The tick at which the route's source falls.
    pub start_tick: u32,
}

impl<'a> OnlyRun<'a> {
    pub fn of(board: &Board, pushes: &'a [(Place, Direction)], source: Place) -> Self {
        let simulation = simulate_with(board, pushes.iter().copied());
        let falls = falls_of(&simulation);
        Self {
            pushes,
            start_tick: falls.get(&source).map_or(0, |fall| fall.tick),
            falls,
            simulation,
        }
    }

    /// Says whether a push that is given at `tick`, and would cause this fall, comes too late to change anything.
    fn is_settled(&self, link: Link, tick: u32) -> bool {
        if let Some(lock) = self.simulation.lock_at(link.place) {
            return lock.tick - 1 <= tick;
        }
        let Some(fall) = self.falls.get(&link.place) else {
            return false;
        };
        fall.tick <= tick || (fall.tick - 1 == tick && fall.way == link.way)
    }
}

impl Site<'_> {
    pub fn is_vacant(&self, place: Place) -> bool {
        !place.is_off_board() && self.board.get(place) == Cell::Empty && (self.is_free)(place)
    }

    /// Says whether a link on a vacant cell may fall at one of these ticks after the chain's source.
    /// The `source` is given for the first link of a chain, which alone may be toppled by it.
    pub fn admits(&self, link: Link, source: Option<Place>, ticks: RangeInclusive<u32>) -> bool {
        let Some(run) = self.run else {
            return self.is_out_of_reach(link, source);
        };
        let first = run.start_tick + ticks.start();
        let last = run.start_tick.saturating_add(*ticks.end());
        for (striker, fall) in strikers(&run.falls, link.place, link.domino()) {
            if fall.tick < first && Some(striker) != source {
                return false;
            }
        }
        link.topples(self.board)
            .all(|next| self.is_arrival(next) || run.is_settled(next, last))
    }

    pub fn topples_target(&self, link: Link) -> bool {
        link.place.distance(self.target) == 1
            && link.topples(self.board).any(|next| self.is_arrival(next))
    }

    fn is_arrival(&self, link: Link) -> bool {
        link.place == self.target && self.arrivals.contains(&link.way)
    }

    /// Says whether a link topples nothing but the target, and nothing but the chain could topple it. If the chain
    /// is knocked over backwards, the link may topple either end.
    fn is_out_of_reach(&self, link: Link, source: Option<Place>) -> bool {
        let board = self.board;
        if link
            .place
            .neighbours()
            .into_iter()
            .all(|place| board.get(place) == Cell::Empty)
        {
            return true;
        }
        let is_meant =
            |pusher: Link| Some(pusher.place) == source || self.is_arrival(pusher.reversed());
        let is_an_end = |other: Link| {
            other.place == self.target || Some(other.place) == source.or(self.only_source)
        };
        link.topples(board).all(|next| self.is_arrival(next))
            && link.pushers(board).all(is_meant)
            && link.reversed().pushers(board).all(is_meant)
            && link.reversed().topples(board).all(is_an_end)
    }
}
