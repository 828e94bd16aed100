//! Where a route's dominoes may stand, given what is already on the board.

use super::request::Request;
use crate::domino::design::falls::{Falls, falls_of, strikers};
use crate::domino::design::links::Link;
use crate::domino::model::{Board, Direction, Place, Simulation, simulate_with};
use std::ops::RangeInclusive;

/// The only run of a board, as it is without the route.
pub struct OnlyRun<'a> {
    pub pushes: &'a [(Place, Direction)],
    pub simulation: Simulation,
    pub falls: Falls,
}

pub struct Site<'a> {
    pub request: &'a Request<'a>,
    /// Without a run, the chain may neither push another domino nor be in reach of one. With one,
    /// it may where that changes nothing in this run.
    pub run: Option<&'a OnlyRun<'a>>,
    /// The tick at which the source falls in that run.
    pub start_tick: u32,
}

impl<'a> OnlyRun<'a> {
    pub fn of(board: &Board, pushes: &'a [(Place, Direction)]) -> Self {
        let simulation = simulate_with(board, pushes.iter().copied());
        Self {
            pushes,
            falls: falls_of(&simulation),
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

impl<'a> Site<'a> {
    pub fn new(request: &'a Request, run: Option<&'a OnlyRun>) -> Self {
        let start = run.and_then(|run| run.falls.get(&request.source.place));
        Self {
            request,
            run,
            start_tick: start.map_or(0, |fall| fall.tick),
        }
    }

    /// Says whether a link may fall at one of these ticks after the source.
    pub fn admits(&self, link: Link, ticks: RangeInclusive<u32>) -> bool {
        let may_follow_source = *ticks.start() == 1;
        let mut disturbed = link
            .topples(self.request.board)
            .filter(|&next| !self.is_arrival(next));
        let Some(run) = self.run else {
            return disturbed.next().is_none() && self.is_out_of_reach(link, may_follow_source);
        };
        let first = self.start_tick + ticks.start();
        let last = self.start_tick.saturating_add(*ticks.end());
        for (striker, fall) in strikers(&run.falls, link.place, link.domino()) {
            let is_meant = may_follow_source && striker == self.request.source.place;
            if fall.tick < first && !is_meant {
                return false;
            }
        }
        disturbed.all(|next| run.is_settled(next, last))
    }

    pub fn topples_target(&self, link: Link) -> bool {
        link.topples(self.request.board)
            .any(|next| self.is_arrival(next))
    }

    fn is_arrival(&self, link: Link) -> bool {
        link.place == self.request.target && self.request.arrivals.contains(&link.way)
    }

    /// Says whether no other domino could topple this link, and whether the link topples none if the chain is
    /// knocked over backwards.
    fn is_out_of_reach(&self, link: Link, may_follow_source: bool) -> bool {
        let &Request {
            board,
            source,
            target,
            ..
        } = self.request;
        let is_meant = |pusher: Link| {
            (may_follow_source && pusher == source) || self.is_arrival(pusher.reversed())
        };
        let is_an_end = |other: Link| other.place == source.place || other.place == target;
        link.pushers(board).all(is_meant)
            && link.reversed().pushers(board).all(is_meant)
            && link.reversed().topples(board).all(is_an_end)
    }
}
