//! The search, depth first, for a chain that takes a given number of ticks.

use super::distances::Distances;
use super::site::Site;
use crate::domino::design::Changes;
use crate::domino::design::falls::{Falls, TimedFall, strikers};
use crate::domino::design::links::Link;
use rustc_hash::{FxBuildHasher, FxHashSet};
use std::hash::BuildHasher;

const MOST_STEPS: usize = 3_000_000;
/// A chain can wall itself in, and then it is quicker to start again in another order.
const STEPS_PER_TRY: usize = 100_000;
const TRIES: u32 = 6;
/// A check by simulation counts as a step for each so many cells.
const CELLS_PER_STEP: usize = 16;

pub struct Walk<'a> {
    site: &'a Site<'a>,
    distances: &'a Distances,
    steps: usize,
}

impl<'a> Walk<'a> {
    pub fn new(site: &'a Site, distances: &'a Distances) -> Self {
        Self {
            site,
            distances,
            steps: 0,
        }
    }

    /// Finds a chain that topples the target so many ticks after the source, and that `is_sound`.
    pub fn find(&mut self, ticks: u32, is_sound: &dyn Fn(&Changes) -> bool) -> Option<Changes> {
        (0..TRIES).find_map(|attempt| self.try_once(ticks, attempt, is_sound))
    }

    fn try_once(
        &mut self,
        ticks: u32,
        attempt: u32,
        is_sound: &dyn Fn(&Changes) -> bool,
    ) -> Option<Changes> {
        let request = self.site.request;
        let mut chain: Vec<Link> = Vec::new();
        let mut laid = Falls::default();
        let mut tried = FxHashSet::default();
        // For each link of the chain, and for the one to come, these are the choices that are yet to be tried.
        let mut choices = vec![self.choices(request.source, 1, ticks, attempt)];
        let limit = MOST_STEPS.min(self.steps + STEPS_PER_TRY);
        while self.steps < limit && !request.monitor.is_cancelled() {
            self.steps += 1;
            let tick = choices.len() as u32;
            let Some(link) = choices.last_mut()?.pop() else {
                choices.pop();
                laid.remove(&chain.pop()?.place);
                continue;
            };
            if !keeps_clear(&laid, link, tick) || !tried.insert((link, tick)) {
                continue;
            }
            if tick + 1 < ticks {
                chain.push(link);
                laid.insert(
                    link.place,
                    TimedFall {
                        tick,
                        way: link.way,
                    },
                );
                choices.push(self.choices(link, tick + 1, ticks, attempt));
                continue;
            }
            let changes = chain
                .iter()
                .chain([&link])
                .map(|link| link.change())
                .collect();
            if is_sound(&changes) {
                return Some(changes);
            }
            self.steps += request.board.size() / CELLS_PER_STEP;
        }
        None
    }

    /// Lists the links that could fall at `tick` after `last`, with the best at the end.
    fn choices(&self, last: Link, tick: u32, ticks: u32, attempt: u32) -> Vec<Link> {
        let mut ranked = Vec::new();
        for link in last.successors() {
            let Some(&distance) = self.distances.to_target.get(&link) else {
                continue;
            };
            let is_last = tick + 1 == ticks;
            if tick + distance > ticks
                || self.site.topples_target(link) != is_last
                || !self.site.admits(link, tick..=tick)
            {
                continue;
            }
            // Every other attempt uses up its spare ticks first, by going away from the target.
            let outwards = if attempt.is_multiple_of(2) {
                distance
            } else {
                0
            };
            // The first attempt makes a tidy chain: straight while it has ticks to spare, and then
            // towards the target. Later attempts break ties at random.
            let preference = if attempt > 0 {
                FxBuildHasher.hash_one((attempt, link, tick))
            } else if tick + distance < ticks {
                u64::from(link == Link::new(last.place.towards(last.way), last.way))
            } else {
                u64::MAX - self.squared_distance_ahead(link)
            };
            ranked.push(((outwards, preference), link));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, link)| link).collect()
    }

    /// Measures how far the cell ahead of a link is from the target.
    fn squared_distance_ahead(&self, link: Link) -> u64 {
        let (down, right) = link
            .place
            .towards(link.way)
            .step_to(self.site.request.target);
        u64::from(down.unsigned_abs()).pow(2) + u64::from(right.unsigned_abs()).pow(2)
    }
}

/// Says whether a link's cell is empty, and no link of the chain but the one before it would topple it.
fn keeps_clear(laid: &Falls, link: Link, tick: u32) -> bool {
    !laid.contains_key(&link.place)
        && strikers(laid, link.place, link.domino()).all(|(_, fall)| fall.tick + 1 == tick)
}
