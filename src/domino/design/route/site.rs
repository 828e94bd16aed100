//! Where a route's dominoes may stand, given what is already on the board.

use super::ends::{pushers_of, toppled_by};
use super::request::{Link, Refusal, Request};
use crate::domino::design::falls::{Fall, Falls, falls_of, strikers};
use crate::domino::model::{Board, Cell, Domino, Place, Rectangle, Simulation, simulate_with};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// How far outside the board's bounds a chain may go, and how much more to use up ticks.
const MARGIN: u32 = 12;
const MOST_EXTRA_MARGIN: u32 = 60;
pub const MOST_SEARCHED_CELLS: usize = 500_000;

/// For each link, the fewest ticks from its fall to the target's.
pub type Distances = FxHashMap<Link, u32>;

/// The only run of a board, as it is without the route.
pub struct Run<'a> {
    pub pushes: &'a [Link],
    pub simulation: Simulation,
    pub falls: Falls,
}

pub struct Site<'a> {
    pub request: &'a Request<'a>,
    /// Without a run, the chain may neither push another domino nor be in reach of one. With one,
    /// it may where that changes nothing in this run.
    pub run: Option<&'a Run<'a>>,
    /// When the source falls in that run.
    pub start_tick: u32,
}

impl<'a> Run<'a> {
    pub fn of(board: &Board, pushes: &'a [Link]) -> Self {
        let simulation = simulate_with(board, pushes.iter().copied());
        Self {
            pushes,
            falls: falls_of(&simulation),
            simulation,
        }
    }

    /// Whether it changes nothing if a push that is given at `tick` would cause this fall.
    fn is_settled(&self, (place, way): Link, tick: u32) -> bool {
        let is_down = |fall: &Fall| fall.tick <= tick || (fall.tick - 1 == tick && fall.way == way);
        let lock = self.simulation.lock_at(place);
        lock.is_some_and(|lock| lock.tick - 1 <= tick)
            || self.falls.get(&place).is_some_and(is_down)
    }
}

/// The links that can follow this one.
pub fn successors((place, way): Link) -> impl Iterator<Item = Link> {
    way.pushes().flat_map(move |push| {
        let ways = [0, -1, 1].map(|eighths| way.turned(eighths)).into_iter();
        ways.filter(move |&next| push.allows(next))
            .map(move |next| (place.towards(push.towards), next))
    })
}

/// The links that this one can follow.
fn predecessors((place, way): Link) -> impl Iterator<Item = Link> {
    let pushes = [0, -1, 1]
        .into_iter()
        .flat_map(move |eighths| way.turned(eighths).pushes());
    pushes
        .filter(move |push| push.allows(way))
        .map(move |push| (place.towards(push.towards.opposite()), push.falling))
}

impl<'a> Site<'a> {
    pub fn new(request: &'a Request, run: Option<&'a Run>) -> Self {
        let start = run.and_then(|run| run.falls.get(&request.source.0));
        Self {
            request,
            run,
            start_tick: start.map_or(0, |fall| fall.tick),
        }
    }

    /// Whether a link may fall at one of these ticks after the source.
    pub fn admits(&self, link: Link, ticks: RangeInclusive<u32>) -> bool {
        let board = self.request.board;
        let may_be_first = *ticks.start() == 1;
        let mut pushed = toppled_by(board, link).filter(|&next| !self.is_arrival(next));
        let Some(run) = self.run else {
            return pushed.next().is_none() && self.is_out_of_reach(link, may_be_first);
        };
        let first = self.start_tick + ticks.start();
        let last = self.start_tick.saturating_add(*ticks.end());
        let comes_too_soon = |(striker, fall): (Place, Fall)| {
            fall.tick < first && !(may_be_first && striker == self.request.source.0)
        };
        !strikers(&run.falls, link.0, Domino::that_falls(link.1)).any(comes_too_soon)
            && pushed.all(|next| run.is_settled(next, last))
    }

    pub fn topples_target(&self, link: Link) -> bool {
        toppled_by(self.request.board, link).any(|next| self.is_arrival(next))
    }

    /// Also gives the fewest ticks from the source, and looks as far as `detour` ticks beyond that.
    pub fn distances(&self, detour: u32) -> Result<(Distances, u32), Refusal> {
        let &Request {
            board,
            source,
            target,
            ticks,
            ..
        } = self.request;
        let area = self.area();
        let is_open = |&link: &Link| {
            let place = link.0;
            area.contains(place)
                && board.get(place) == Cell::Empty
                && (self.request.is_free)(place)
                && self.admits(link, source.0.distance(place)..=u32::MAX)
        };
        let level: Vec<Link> = self
            .request
            .arrivals
            .iter()
            .map(|&way| (target, way))
            .collect();
        if !successors(source).any(|link| is_open(&link)) {
            return Err(Refusal::SourceBlocked);
        }
        if !level
            .iter()
            .copied()
            .flat_map(predecessors)
            .any(|link| is_open(&link))
        {
            return Err(Refusal::TargetBlocked);
        }
        // This is A*. A link waits under the fewest ticks that a chain through it could take.
        let nearest = source.0.distance(target);
        let mut waiting = vec![level.into_iter().map(|link| (link, 0)).collect::<Vec<_>>()];
        let mut distances = Distances::default();
        let mut fewest = None;
        let mut excess = 0;
        while excess < waiting.len() && !(self.request.is_cancelled)() {
            let is_far_enough = fewest.is_some_and(|fewest: u32| {
                nearest + excess as u32 > ticks.unwrap_or(fewest + detour)
            });
            let is_too_far = distances.len() > 8 * MOST_SEARCHED_CELLS;
            if is_too_far && fewest.is_none() {
                return Err(Refusal::TooFar);
            }
            if is_too_far || is_far_enough {
                break;
            }
            let Some((link, distance)) = waiting[excess].pop() else {
                excess += 1;
                continue;
            };
            if link == source {
                fewest.get_or_insert(distance);
                continue;
            }
            if distance > 0 && (distances.contains_key(&link) || !is_open(&link)) {
                continue;
            }
            if distance > 0 {
                distances.insert(link, distance);
            }
            for before in predecessors(link).filter(|before| !distances.contains_key(before)) {
                let excess = (distance + 1 + source.0.distance(before.0) - nearest) as usize;
                waiting.resize_with(waiting.len().max(excess + 1), Vec::new);
                waiting[excess].push((before, distance + 1));
            }
        }
        Ok((distances, fewest.ok_or(Refusal::NoWay)?))
    }

    fn area(&self) -> Rectangle {
        let bounds = self.request.board.bounds().expect("the ends are dominoes");
        let extra = self.request.ticks.map_or(0, |ticks| ticks / 2);
        bounds.widened(MARGIN + extra.min(MOST_EXTRA_MARGIN))
    }

    fn is_arrival(&self, (place, way): Link) -> bool {
        place == self.request.target && self.request.arrivals.contains(&way)
    }

    /// Whether no other domino could topple this link, and it none if the chain is knocked over backwards.
    fn is_out_of_reach(&self, (place, way): Link, may_be_first: bool) -> bool {
        let &Request {
            board,
            source,
            target,
            ..
        } = self.request;
        let is_meant = |(pusher, falling): Link| {
            (may_be_first && (pusher, falling) == source)
                || self.is_arrival((pusher, falling.opposite()))
        };
        let mut backwards = toppled_by(board, (place, way.opposite()));
        pushers_of(board, place, Domino::that_falls(way)).all(|(pusher, _)| is_meant(pusher))
            && backwards.all(|(other, _)| other == source.0 || other == target)
    }
}
