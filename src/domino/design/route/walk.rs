//! The search, depth first, for a chain that takes a given number of ticks.

use super::request::Link;
use super::site::{Distances, Site, successors};
use crate::domino::design::Changes;
use crate::domino::design::falls::{Fall, Falls, strikers};
use crate::domino::model::{Cell, Domino};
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

    pub fn find(&mut self, ticks: u32, is_sound: &dyn Fn(&Changes) -> bool) -> Option<Changes> {
        (0..TRIES).find_map(|seed| self.try_once(ticks, seed, is_sound))
    }

    fn try_once(
        &mut self,
        ticks: u32,
        seed: u32,
        is_sound: &dyn Fn(&Changes) -> bool,
    ) -> Option<Changes> {
        let request = self.site.request;
        let (mut chain, mut laid): (Vec<Link>, _) = (Vec::new(), Falls::default());
        let mut tried = FxHashSet::default();
        let mut choices = vec![self.choices(request.source, 1, ticks, seed)];
        let limit = MOST_STEPS.min(self.steps + STEPS_PER_TRY);
        while self.steps < limit && !(request.is_cancelled)() {
            self.steps += 1;
            let tick = choices.len() as u32;
            let Some(link) = choices.last_mut()?.pop() else {
                choices.pop();
                laid.remove(&chain.pop()?.0);
                continue;
            };
            if !keeps_clear(&laid, link, tick) || !tried.insert((link, tick)) {
                continue;
            }
            if tick + 1 < ticks {
                chain.push(link);
                laid.insert(link.0, Fall { tick, way: link.1 });
                choices.push(self.choices(link, tick + 1, ticks, seed));
                continue;
            }
            let changes = chain
                .iter()
                .chain([&link])
                .map(|&(place, way)| (place, Cell::that_falls(way)))
                .collect();
            if is_sound(&changes) {
                return Some(changes);
            }
            self.steps += request.board.size() / CELLS_PER_STEP;
        }
        None
    }

    /// The links that could fall at `tick` after `last`, with the best at the end.
    fn choices(&self, last: Link, tick: u32, ticks: u32, seed: u32) -> Vec<Link> {
        let is_in_time = |link: &Link| {
            self.distances
                .get(link)
                .is_some_and(|distance| tick + distance <= ticks)
        };
        let fits = |&link: &Link| {
            self.site.topples_target(link) == (tick + 1 == ticks)
                && self.site.admits(link, tick..=tick)
        };
        let mut links: Vec<Link> = successors(last).filter(is_in_time).filter(fits).collect();
        // Spare ticks are used up first, away from the target. The first try keeps straight
        // while it has some, and otherwise heads for the target.
        links.sort_by_key(|link| {
            let is_straight = link.1 == last.1 && link.0 == last.0.towards(last.1);
            let (down, right) = link.0.towards(link.1).step_to(self.site.request.target);
            let order = match seed {
                0 if tick + self.distances[link] < ticks => u64::from(is_straight),
                0 => {
                    u64::MAX
                        - u64::from(down.unsigned_abs()).pow(2)
                        - u64::from(right.unsigned_abs()).pow(2)
                }
                _ => FxBuildHasher.hash_one((seed, link, tick)),
            };
            (
                if seed.is_multiple_of(2) {
                    self.distances[link]
                } else {
                    0
                },
                order,
            )
        });
        links
    }
}

/// Whether its cell is empty, and no link of the chain but the one before it would topple it.
fn keeps_clear(laid: &Falls, (place, way): Link, tick: u32) -> bool {
    !laid.contains_key(&place)
        && strikers(laid, place, Domino::that_falls(way)).all(|(_, fall)| fall.tick + 1 == tick)
}
