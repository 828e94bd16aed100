//! The search, depth first, for a chain that takes a given number of ticks.

use super::survey::Survey;
use crate::domino::design::falls::{Falls, TimedFall, strikers};
use crate::domino::design::links::Link;
use crate::monitor::Monitor;
use fastrand::Rng;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::cmp::Reverse;

/// A chain can wall itself in, and then it is quicker to start again in another order. So a first
/// few tries are given up after some steps for each tick.
const SHORT_TRIES: u32 = 16;
const SHORT_STEPS_PER_TICK: usize = 6;
const LONG_TRIES: u32 = 8;
const STEPS_PER_LONG_TRY: usize = 25_000;
/// A walk ends after so many steps in all its tries.
const MOST_STEPS: usize = 750_000;
/// A check by simulation counts as a step for each so many cells.
const CELLS_PER_STEP: usize = 16;
/// A crossable chain may turn after each so many dominoes.
const TICKS_PER_ZIGZAG: u32 = 4;
/// In a tidy try, a link's score is the sum of its neatness and of how it keeps to its course, with these
/// weights, and of some chance.
const WEIGHT_OF_NEATNESS: i32 = 2;
const WEIGHT_OF_COURSE: i32 = 3;
const MOST_CHANCE: u32 = 6;
/// An untidy try breaks its ties by a random number below this.
const CHANCES: i32 = 256;

/// Which of the chains of one length is laid.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// It heads for the target at each step, once it has no ticks to spare.
    Direct,
    /// It keeps to rows and columns where it can, which makes it easy to follow in a crowd.
    Straight,
    /// It zigzags, since only a diagonal stretch can be crossed or branched from.
    Crossable,
}

pub struct Walk<'a> {
    survey: &'a Survey<'a>,
    style: Style,
    rng: Rng,
    monitor: &'a Monitor,
    pub steps: usize,
}

/// How one try goes.
struct Course {
    source: Link,
    ticks: u32,
    manner: Manner,
}

/// How a try uses up the ticks that the chain has to spare.
enum Manner {
    /// It uses so many up evenly between two ticks, and keeps to its style, with some chance.
    Tidy {
        spare: u32,
        between: [u32; 2],
        chance: u32,
    },
    /// It uses them up first, by going away from the target. That leads out of a crowded place.
    Outwards,
    Aimless,
}

/// The last word on a chain, which is given without its two ends.
type Check<'a> = &'a dyn Fn(&[Link]) -> bool;

impl<'a> Walk<'a> {
    pub fn new(survey: &'a Survey, style: Style, seed: u64, monitor: &'a Monitor) -> Self {
        Self {
            survey,
            style,
            rng: Rng::with_seed(seed),
            monitor,
            steps: 0,
        }
    }

    /// Looks briefly for a chain that topples the target so many ticks after the source, and that `is_sound`.
    pub fn find_quickly(&mut self, source: Link, ticks: u32, is_sound: Check) -> Option<Vec<Link>> {
        (0..SHORT_TRIES).find_map(|number| {
            let manner = self.tidy_manner(source, ticks, number)?;
            let course = Course {
                source,
                ticks,
                manner,
            };
            self.try_once(&course, SHORT_STEPS_PER_TICK * ticks as usize, is_sound)
        })
    }

    /// Does the same, and then goes on long enough to find the only chain in a tight place.
    pub fn find(&mut self, source: Link, ticks: u32, is_sound: Check) -> Option<Vec<Link>> {
        self.find_quickly(source, ticks, is_sound).or_else(|| {
            (0..LONG_TRIES).find_map(|number| {
                let manner = if number % 2 == 0 {
                    Manner::Outwards
                } else {
                    Manner::Aimless
                };
                let course = Course {
                    source,
                    ticks,
                    manner,
                };
                self.try_once(&course, STEPS_PER_LONG_TRY, is_sound)
            })
        })
    }

    /// The first try leaves nothing to chance.
    fn tidy_manner(&mut self, source: Link, ticks: u32, number_of_try: u32) -> Option<Manner> {
        let last = ticks.saturating_sub(2).max(1);
        let mut between = match number_of_try {
            0 => [0, 2 * last / 3],
            _ => [self.rng.u32(..last), self.rng.u32(..last)],
        };
        between.sort_unstable();
        Some(Manner::Tidy {
            spare: ticks.checked_sub(self.survey.ticks_from(source)?)?,
            between,
            chance: number_of_try.min(MOST_CHANCE),
        })
    }

    fn try_once(
        &mut self,
        course: &Course,
        most_steps: usize,
        is_sound: Check,
    ) -> Option<Vec<Link>> {
        let mut chain: Vec<Link> = Vec::new();
        let mut laid = Falls::default();
        laid.insert(
            course.source.place,
            TimedFall {
                tick: 0,
                way: course.source.way,
            },
        );
        let mut tried = FxHashSet::default();
        // For each link of the chain, and for the one to come, these are the choices that are yet to be tried.
        let mut choices = vec![self.choices(course.source, 1, course)];
        let limit = MOST_STEPS.min(self.steps + most_steps);
        while self.steps < limit && !self.monitor.is_cancelled() {
            let tick = choices.len() as u32;
            let Some(link) = choices.last_mut()?.pop() else {
                choices.pop();
                laid.remove(&chain.pop()?.place);
                continue;
            };
            if !keeps_clear(&laid, link, tick) || !tried.insert((link, tick)) {
                continue;
            }
            self.steps += 1;
            chain.push(link);
            if tick + 1 < course.ticks {
                laid.insert(
                    link.place,
                    TimedFall {
                        tick,
                        way: link.way,
                    },
                );
                choices.push(self.choices(link, tick + 1, course));
                continue;
            }
            if is_sound(&chain) {
                return Some(chain);
            }
            chain.pop();
            self.steps += self.survey.site.board.size() / CELLS_PER_STEP;
        }
        None
    }

    /// Lists the links that could fall at `tick` after `last`, with the best at the end.
    fn choices(&mut self, last: Link, tick: u32, course: &Course) -> Vec<Link> {
        let site = &self.survey.site;
        let source = (tick == 1).then_some(last.place);
        let mut ranked = Vec::new();
        for link in last.successors() {
            let Some(distance) = self.survey.distance(link) else {
                continue;
            };
            let Some(spare) = course.ticks.checked_sub(tick + distance) else {
                continue;
            };
            // A link that topples the target must be the last.
            if (distance == 1 && spare > 0) || !site.admits(link, source, tick..=tick) {
                continue;
            }
            let score = match course.manner {
                Manner::Tidy {
                    spare: at_first,
                    between,
                    chance,
                } => {
                    let off_course = spare.abs_diff(spare_at(tick, at_first, between));
                    WEIGHT_OF_NEATNESS * neatness(last, link, tick, spare, self.style)
                        - WEIGHT_OF_COURSE * off_course as i32
                        + self.rng.u32(..=chance) as i32
                }
                Manner::Outwards => self.rng.i32(0..CHANCES) - CHANCES * spare as i32,
                Manner::Aimless => self.rng.i32(0..CHANCES),
            };
            let (down, right) = link.place.towards(link.way).step_to(site.target);
            ranked.push((
                score,
                Reverse(i64::from(down).pow(2) + i64::from(right).pow(2)),
                link,
            ));
        }
        ranked.into_iter().sorted().map(|(.., link)| link).collect()
    }
}

/// How many ticks a chain should still have to spare at this one.
fn spare_at(tick: u32, at_first: u32, [first, end]: [u32; 2]) -> u32 {
    at_first * end.saturating_sub(tick).min(end - first) / (end - first).max(1)
}

/// How well a link that follows `last` suits a style, from 0 to 2.
fn neatness(last: Link, link: Link, tick: u32, spare: u32, style: Style) -> i32 {
    let is_ahead = link.place == last.place.towards(last.way);
    // Diagonal dominoes side by side look like a saw, and nothing can cross them.
    let is_in_line = is_ahead || link.way != last.way;
    let is_wanted = match style {
        Style::Direct if spare == 0 => return 0,
        Style::Crossable => link.way.is_diagonal() && !tick.is_multiple_of(TICKS_PER_ZIGZAG),
        Style::Direct | Style::Straight => link.way == last.way && !link.way.is_diagonal(),
    };
    i32::from(is_in_line) + i32::from(is_ahead && is_wanted)
}

/// Says whether a link's cell is empty, and no link of the chain but the one before it would topple it.
fn keeps_clear(laid: &Falls, link: Link, tick: u32) -> bool {
    !laid.contains_key(&link.place)
        && strikers(laid, link.place, link.domino()).all(|(_, fall)| fall.tick + 1 == tick)
}
