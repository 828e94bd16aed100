//! Where a route's dominoes may stand, given what is already on the board.

use super::request::Request;
use crate::domino::design::falls::{Fall, Falls, strikers};
use crate::domino::model::{Cell, Direction, Domino, Place, Push, Rectangle, Simulation};
use rustc_hash::FxHashMap;
use std::ops::RangeInclusive;

/// How far outside the board's bounds a chain may go, and how much more to use up ticks.
const MARGIN: u32 = 12;
const MOST_EXTRA_MARGIN: u32 = 60;
const MOST_LINKS: usize = 1 << 22;

/// A domino of the route, and the way in which it falls.
pub type Link = (Place, Direction);
/// For each link, the fewest ticks from its fall to the target's.
pub type Distances = FxHashMap<Link, u32>;

#[derive(Clone, Copy, PartialEq)]
pub enum Contact {
    /// The chain neither pushes another domino, nor could be pushed by one.
    None,
    /// It may, where one of the two has already fallen.
    Harmless,
}

pub struct Site<'a> {
    pub request: &'a Request<'a>,
    pub before: &'a Simulation,
    pub falls: &'a Falls,
    /// The source's.
    pub start: Fall,
    pub contact: Contact,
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

impl Site<'_> {
    /// Whether a link may fall at one of these ticks after the source.
    pub fn admits(&self, (place, way): Link, ticks: RangeInclusive<u32>) -> bool {
        let (first, last) = (
            self.start.tick + ticks.start(),
            self.start.tick.saturating_add(*ticks.end()),
        );
        let domino = Domino::that_falls(way);
        let is_own_push = |striker: Place| striker == self.request.source && *ticks.start() == 1;
        let is_toppled_first = strikers(self.falls, place, domino)
            .any(|(striker, fall)| fall.tick < first && !is_own_push(striker));
        let is_in_reach = self.contact == Contact::None && self.could_be_pushed(place, domino);
        !is_toppled_first
            && !is_in_reach
            && way.pushes().all(|push| self.is_harmless(place, push, last))
    }

    pub fn topples_target(&self, (place, way): Link) -> bool {
        let (target, domino) = (
            self.request.target,
            self.request.board.get(self.request.target).domino(),
        );
        way.pushes().any(|push| {
            place.towards(push.towards) == target
                && domino.and_then(|domino| push.topples(domino)).is_some()
        })
    }

    /// Also gives the fewest ticks from the source, and looks as far as `detour` ticks beyond that.
    pub fn distances(&self, detour: u32) -> Option<(Distances, u32)> {
        let &Request {
            board,
            source,
            target,
            ticks,
            is_free,
            is_cancelled,
            ..
        } = self.request;
        let area = self.area()?;
        let is_open = |&link: &Link| {
            let place = link.0;
            area.contains(place)
                && board.get(place) == Cell::Empty
                && is_free(place)
                && self.admits(link, source.distance(place)..=u32::MAX)
        };
        let mut level: Vec<Link> = board
            .get(target)
            .domino()?
            .ways()
            .map(|way| (target, way))
            .into();
        let (mut distances, mut fewest) = (Distances::default(), None);
        for distance in 1.. {
            let is_far_enough =
                fewest.is_some_and(|fewest: u32| distance > ticks.unwrap_or(fewest + detour));
            if level.is_empty() || is_far_enough || distances.len() > MOST_LINKS || is_cancelled() {
                break;
            }
            for link in std::mem::take(&mut level)
                .into_iter()
                .flat_map(predecessors)
            {
                if link == (source, self.start.way) {
                    fewest.get_or_insert(distance);
                } else if !distances.contains_key(&link) && is_open(&link) {
                    distances.insert(link, distance);
                    level.push(link);
                }
            }
        }
        Some((distances, fewest?))
    }

    fn area(&self) -> Option<Rectangle> {
        let Rectangle { first, last } = self.request.board.bounds()?;
        let margin = MARGIN
            + self
                .request
                .ticks
                .map_or(0, |ticks| (ticks / 2).min(MOST_EXTRA_MARGIN));
        Some(Rectangle {
            first: Place::new(
                first.row.saturating_sub(margin),
                first.column.saturating_sub(margin),
            ),
            last: Place::new(last.row + margin, last.column + margin),
        })
    }

    /// Whether a push that is given at `tick` changes nothing.
    fn is_harmless(&self, from: Place, push: Push, tick: u32) -> bool {
        let place = from.towards(push.towards);
        let Some(way) = self
            .request
            .board
            .get(place)
            .domino()
            .and_then(|domino| push.topples(domino))
        else {
            return true;
        };
        let is_settled =
            |fall: &Fall| fall.tick <= tick || (fall.tick - 1 == tick && fall.way == way);
        let is_locked = self
            .before
            .lock_at(place)
            .is_some_and(|lock| lock.tick - 1 <= tick);
        place == self.request.target
            || (self.contact == Contact::Harmless
                && (is_locked || self.falls.get(&place).is_some_and(is_settled)))
    }

    /// By a domino other than the route's ends, whichever way that falls.
    fn could_be_pushed(&self, place: Place, domino: Domino) -> bool {
        Direction::ALL.into_iter().any(|towards| {
            let other = place.towards(towards.opposite());
            let mut ways = self
                .request
                .board
                .get(other)
                .domino()
                .into_iter()
                .flat_map(Domino::ways);
            let is_end = other == self.request.source || other == self.request.target;
            !is_end && ways.any(|falling| Push { falling, towards }.topples(domino).is_some())
        })
    }
}
