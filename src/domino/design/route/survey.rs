//! A search back from the target, which gives each link the fewest ticks that a chain from it could take.
//!
//! It is A*. A chain could at best come straight from the nearest source, so each link has a *bound*: the fewest
//! ticks of any chain through it. The links with the lowest bound are looked at first.

use super::site::Site;
use crate::domino::design::links::Link;
use crate::domino::model::{Place, Rectangle};
use crate::monitor::Monitor;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

pub const MOST_SEARCHED_CELLS: usize = 500_000;
const UNREACHED: u32 = u32::MAX;
/// The distance of each link on a cell that is not vacant. A link is only looked at when its distance falls, and this one cannot.
const BLOCKED: u32 = 0;

pub struct Survey<'a> {
    pub site: Site<'a>,
    /// All the sources lie in this rectangle.
    sources: Rectangle,
    /// For each cell and each way of falling there, the fewest ticks until the target falls.
    distances: FxHashMap<Place, [u32; 8]>,
    /// The links that are yet to be looked at, with their distances. The first list has those with this `bound`,
    /// and each later one those with the next.
    waiting: VecDeque<Vec<(Link, u32)>>,
    bound: u32,
    /// How many links have been looked at.
    pub steps: usize,
}

impl<'a> Survey<'a> {
    pub fn new(site: Site<'a>, sources: Rectangle) -> Self {
        let arrivals = site
            .arrivals
            .iter()
            .map(|&way| (Link::new(site.target, way), 0));
        Self {
            site,
            sources,
            distances: FxHashMap::default(),
            waiting: [arrivals.collect()].into(),
            bound: sources.distance(site.target),
            steps: 0,
        }
    }

    /// No chain that is yet to be found takes fewer ticks than this. It is `None` if all have been found.
    pub fn bound(&self) -> Option<u32> {
        (!self.waiting.is_empty()).then_some(self.bound)
    }

    /// Whether it has looked at as many cells as it may.
    pub fn is_full(&self) -> bool {
        self.distances.len() > MOST_SEARCHED_CELLS
    }

    /// Goes on until it knows all the chains of up to so many ticks, unless it is full or cancelled first.
    pub fn extend_to(&mut self, ticks: u32, monitor: &Monitor) {
        while self.bound <= ticks && !self.is_full() && !monitor.is_cancelled() {
            let Some(links) = self.waiting.front_mut() else {
                return;
            };
            if let Some((link, distance)) = links.pop() {
                self.look_at(link, distance);
            } else {
                self.waiting.pop_front();
                self.bound += 1;
            }
        }
    }

    /// The fewest ticks from a link's fall to the target's, if the link itself may stand.
    pub fn distance(&self, link: Link) -> Option<u32> {
        let distance = self.distances.get(&link.place)?[link.way as usize];
        (distance != UNREACHED && distance != BLOCKED).then_some(distance)
    }

    /// The fewest ticks of a chain that has been found from this source, which need not be on the board yet.
    pub fn ticks_from(&self, source: Link) -> Option<u32> {
        let from_first = |link: Link| {
            let distance = self.distance(link)?;
            self.site
                .admits(link, Some(source.place), 1..=1)
                .then_some(distance + 1)
        };
        source.successors().filter_map(from_first).min()
    }

    /// Gives a distance to the links before this one, unless it could only be the first of a chain.
    fn look_at(&mut self, link: Link, distance: u32) {
        self.steps += 1;
        if distance > 0 {
            let earliest = self.sources.distance(link.place).max(1);
            if self.distance(link) != Some(distance)
                || !self.site.admits(link, None, earliest..=u32::MAX)
            {
                return;
            }
        }
        for before in link.predecessors() {
            let distances = self.distances.entry(before.place).or_insert_with(|| {
                [if self.site.is_vacant(before.place) {
                    UNREACHED
                } else {
                    BLOCKED
                }; 8]
            });
            let known = &mut distances[before.way as usize];
            if distance + 1 >= *known {
                continue;
            }
            *known = distance + 1;
            let index = (distance + 1 + self.sources.distance(before.place) - self.bound) as usize;
            if index >= self.waiting.len() {
                self.waiting.resize_with(index + 1, Vec::new);
            }
            self.waiting[index].push((before, distance + 1));
        }
    }
}
