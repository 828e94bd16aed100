//! Why a domino is left standing.

use super::board::Board;
use super::fate::Fate;
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use super::simulation::Simulation;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// How many dominoes a search looks at, which keeps a hover quick in any grid.
pub const MOST_SEARCHED: usize = 16_384;

/// The domino at which a chain stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stop {
    pub cause: Cause,
    pub place: Place,
}

/// Why a chain stopped at a domino. The causes that explain the most come first. The place in a
/// cause is that of the last domino of the chain that did fall.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Locked,
    /// The domino had already fallen the other way.
    FellOtherWay(Place),
    /// The domino is an input that is off.
    Off,
    /// The domino was struck in a direction that it cannot follow.
    HitAtWrongAngle(Place),
    /// One empty cell lies between the domino and the last that fell.
    Gap(Place),
    /// A neighbour fell without touching it.
    Missed(Place),
}

/// The answer to why one domino did not fall.
pub enum Blame {
    Found(Stop),
    /// Nothing that falls leads to the domino.
    Nothing,
    /// There is nothing among the nearest [`MOST_SEARCHED`] dominoes.
    GaveUp,
}

/// Dominoes that touch and do not fall.
pub struct Group {
    pub size: usize,
    /// Where the chain stopped, or else the first domino.
    pub place: Place,
    pub cause: Option<Cause>,
}

impl Cause {
    pub fn last_fallen(self) -> Option<Place> {
        match self {
            Self::FellOtherWay(last)
            | Self::HitAtWrongAngle(last)
            | Self::Gap(last)
            | Self::Missed(last) => Some(last),
            Self::Locked | Self::Off => None,
        }
    }

    /// Whether a domino is misplaced, and not merely late or behind an input that is off.
    pub fn is_break(self) -> bool {
        matches!(
            self,
            Self::HitAtWrongAngle(_) | Self::Gap(_) | Self::Missed(_)
        )
    }
}

/// Finds what kept the domino at `place` from falling. Connected chains are searched first, and gaps only afterwards.
pub fn blame(simulation: &Simulation, place: Place, inputs: &[Place]) -> Blame {
    if let Some(stop) = along_whole_chain(simulation, place, inputs) {
        return Blame::Found(stop);
    }
    let could_topple = |pusher: Domino, towards, domino| {
        pusher
            .ways()
            .iter()
            .any(|&falling| Push { falling, towards }.topples(domino).is_some())
    };
    match nearest_break(simulation, place, could_topple) {
        // A second search ignores which way dominoes stand, to find one that is turned the wrong way.
        Blame::Nothing => nearest_break(simulation, place, |_, _, _| true),
        found => found,
    }
}

/// What is wrong at this very domino, if it is locked or something near it fell.
pub fn stop_at(simulation: &Simulation, place: Place) -> Option<Stop> {
    match simulation.fate(place) {
        Fate::Locked(_) => {
            return Some(Stop {
                cause: Cause::Locked,
                place,
            });
        }
        Fate::Standing(_) => {}
        _ => return None,
    }
    let causes = Direction::ALL.into_iter().filter_map(|towards| {
        let near = place.towards(towards.opposite());
        match simulation.fate(near) {
            Fate::Fallen(way) if way.strikes(towards) => Some(Cause::HitAtWrongAngle(near)),
            Fate::Fallen(_) => Some(Cause::Missed(near)),
            Fate::Empty => {
                let ways = [0, -1, 1].map(|eighths| towards.turned(eighths));
                let way = ways.into_iter().find(|&way| {
                    simulation.fate(near.towards(way.opposite())) == Fate::Fallen(way)
                })?;
                Some(Cause::Gap(near.towards(way.opposite())))
            }
            _ => None,
        }
    });
    causes.min().map(|cause| Stop { cause, place })
}

/// Searches upstream of this domino for one that locked, one that fell the wrong way, or an input that is off.
fn along_whole_chain(simulation: &Simulation, place: Place, inputs: &[Place]) -> Option<Stop> {
    let ways = simulation.fate(place).domino()?.ways();
    let mut queue = VecDeque::from(ways.map(|way| (place, way)));
    let mut seen: FxHashSet<_> = queue.iter().copied().collect();
    let mut off = None;
    while let Some((here, way)) = queue.pop_front().filter(|_| seen.len() < MOST_SEARCHED) {
        if way == Direction::Right && inputs.binary_search(&here).is_ok() {
            off = off.or(Some(Stop {
                cause: Cause::Off,
                place: here,
            }));
        }
        for towards in [0, -1, 1].map(|eighths| way.turned(eighths)) {
            let pusher = here.towards(towards.opposite());
            let fate = simulation.fate(pusher);
            let mut ways = fate.domino().into_iter().flat_map(Domino::ways);
            let Some(falling) = ways.find(|&falling| Push { falling, towards }.allows(way)) else {
                continue;
            };
            if fate == Fate::Fallen(falling) {
                let cause = if simulation.has_fallen(here) {
                    Cause::FellOtherWay(pusher)
                } else {
                    Cause::Locked
                };
                return Some(Stop { cause, place: here });
            }
            if seen.insert((pusher, falling)) {
                queue.push_back((pusher, falling));
            }
        }
    }
    off
}

/// Searches back through standing dominoes, each of which `leads_to` the next, for one where a chain stopped.
fn nearest_break(
    simulation: &Simulation,
    place: Place,
    leads_to: fn(Domino, Direction, Domino) -> bool,
) -> Blame {
    let mut queue = VecDeque::from([place]);
    let mut seen = FxHashSet::from_iter([place]);
    let mut near_miss = None;
    while let Some(place) = queue.pop_front() {
        match stop_at(simulation, place) {
            Some(
                stop @ Stop {
                    cause: Cause::Missed(_),
                    ..
                },
            ) => near_miss = near_miss.or(Some(stop)),
            Some(stop) => return Blame::Found(stop),
            None => {}
        }
        if seen.len() > MOST_SEARCHED {
            return near_miss.map_or(Blame::GaveUp, Blame::Found);
        }
        for towards in Direction::ALL {
            let other = place.towards(towards.opposite());
            if let (Some(pusher), Some(domino)) = (
                simulation.fate(other).domino(),
                simulation.fate(place).domino(),
            ) && !simulation.has_fallen(other)
                && leads_to(pusher, towards, domino)
                && seen.insert(other)
            {
                queue.push_back(other);
            }
        }
    }
    near_miss.map_or(Blame::Nothing, Blame::Found)
}

/// The groups of dominoes that did not fall, in reading order of their places.
pub fn standing_groups(board: &Board, simulation: &Simulation) -> Vec<Group> {
    let mut seen: Vec<Vec<bool>> = (0..board.height())
        .map(|row| vec![false; board.row(row).len()])
        .collect();
    let mut is_new = |place: Place| {
        let stands = matches!(simulation.fate(place), Fate::Standing(_) | Fate::Locked(_));
        stands && !std::mem::replace(&mut seen[place.row as usize][place.column as usize], true)
    };
    let mut groups = Vec::new();
    let mut queue = VecDeque::new();
    for (first, _) in board.dominoes() {
        if is_new(first) {
            queue.push_back(first);
        }
        let mut size = 0;
        let mut best = None;
        while let Some(place) = queue.pop_front() {
            size += 1;
            best = best.into_iter().chain(stop_at(simulation, place)).min();
            queue.extend(
                place
                    .neighbours()
                    .into_iter()
                    .filter(|&other| is_new(other)),
            );
        }
        if size > 0 {
            let place = best.map_or(first, |stop| stop.place);
            groups.push(Group {
                size,
                place,
                cause: best.map(|stop| stop.cause),
            });
        }
    }
    groups.sort_by_key(|group| group.place);
    groups
}
