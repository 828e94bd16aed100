//! Has the router find one more wire, from the best place on its net.

use super::chain::Chain;
use super::schematic::Pin;
use super::wired::{Tap, Wired};
use crate::domino::design::route::{Site, Style, Survey, Walk};
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::{Cell, Place, Rectangle};
use crate::monitor::Monitor;
use itertools::{Itertools, iproduct};

/// A wire is tried from so many places of its net.
const MOST_BRANCHES: usize = 3;
/// A wire may take so many ticks more than one and a half times the straight way.
const LONGEST_DETOUR: u32 = 64;
/// The survey looks so many ticks further each time, until a tap is in time.
const TICKS_PER_ROUND: u32 = 8;
/// A wire that must wait may stray as far from the shortest way as so many more ticks allow.
const ROOM_TO_WAIT: u32 = 16;
/// The shortest way may touch itself, so a wire that is free in its length may take so many ticks more.
const EXTRA_TICKS: [i32; 3] = [0, 1, 3];
/// One step of a walk takes as long as so many of a survey.
const STEPS_PER_STEP_OF_WALK: usize = 8;

/// Why a wire could not be laid.
pub enum Setback {
    /// It needs so many more ticks.
    TooSoon(i32),
    Blocked,
}

pub struct WireSearch<'a> {
    pub rng: &'a mut Rng,
    pub monitor: &'a Monitor,
    /// How many links the router has looked at.
    pub steps: usize,
}

impl WireSearch<'_> {
    /// Lays a wire that comes at the tick `due`, or by then if the pin allows that. Gives its ticks.
    pub fn lay(&mut self, wired: &mut Wired, pin: Pin, due: i32) -> Result<i32, Setback> {
        let taps = wired
            .taps_of(pin.net)
            .filter(|tap| can_stand(wired, tap))
            .collect_vec();
        let sources =
            Rectangle::enclosing(taps.iter().map(|tap| tap.link.place)).ok_or(Setback::Blocked)?;
        let lanes = wired.lanes_of_others(&pin);
        let site = Site {
            board: &wired.board,
            only_source: None,
            target: pin.link.place,
            arrivals: &[pin.link.way],
            is_free: &|place| wired.is_free(place) && !lanes.contains(&place),
            run: None,
        };
        let mut survey = Survey::new(site, sources);
        let found = self
            .reach_taps(&mut survey, &taps, pin, due)
            .and_then(|()| self.walk(&survey, &taps, pin, due));
        self.steps += survey.steps;
        let (chain, tick) = found?;
        let ticks = chain.ticks();
        wired.add(pin.net, chain, tick);
        Ok(ticks)
    }

    /// Extends the survey until some tap can be in time, and a little further.
    fn reach_taps(
        &self,
        survey: &mut Survey,
        taps: &[Tap],
        pin: Pin,
        due: i32,
    ) -> Result<(), Setback> {
        let distances = taps
            .iter()
            .map(|tap| tap.link.place.distance(pin.link.place));
        let straight = distances.min().unwrap_or(0);
        let mut earliest = None;
        for ticks in
            (straight..straight + straight / 2 + LONGEST_DETOUR).step_by(TICKS_PER_ROUND as usize)
        {
            survey.extend_to(ticks, self.monitor);
            earliest = reached(survey, taps)
                .map(|(tap, fewest)| tap.tick + fewest)
                .min();
            if earliest.is_some_and(|earliest| earliest <= due) {
                let room = if pin.may_be_early {
                    TICKS_PER_ROUND / 2
                } else {
                    ROOM_TO_WAIT
                };
                survey.extend_to(ticks + room, self.monitor);
                return Ok(());
            }
        }
        Err(earliest.map_or(Setback::Blocked, |earliest| {
            Setback::TooSoon(earliest - due)
        }))
    }

    /// Tries the taps whose wires have the fewest dominoes. Gives a chain, and the tick of its source.
    fn walk(
        &mut self,
        survey: &Survey,
        taps: &[Tap],
        pin: Pin,
        due: i32,
    ) -> Result<(Chain, i32), Setback> {
        let extras = if pin.may_be_early {
            &EXTRA_TICKS[..]
        } else {
            &[0]
        };
        let wires = iproduct!(reached(survey, taps), extras).map(|((tap, fewest), extra)| {
            let ticks = if pin.may_be_early {
                fewest + extra
            } else {
                fewest.max(due - tap.tick)
            };
            (tap, ticks)
        });
        let in_time = wires.filter(|(tap, ticks)| tap.tick + ticks <= due);
        let mut best = in_time.k_smallest_by_key(MOST_BRANCHES * extras.len(), |&(tap, ticks)| {
            (ticks, tap.link)
        });
        let mut walk = Walk::new(survey, Style::Crossable, self.rng.u64(..), self.monitor);
        let found = best.find_map(|(tap, ticks)| {
            let links = walk.find_quickly(tap.link, ticks as u32, &|_| true)?;
            let chain = Chain {
                source: tap.link,
                links,
                target: pin.link,
            };
            (!pin.needs_one_way || chain.is_one_way()).then_some((chain, tap.tick))
        });
        self.steps += STEPS_PER_STEP_OF_WALK * walk.steps;
        found.ok_or(Setback::TooSoon(1))
    }
}

/// Lists the taps that a survey has reached, each with the fewest ticks of a wire from it.
fn reached(survey: &Survey, taps: &[Tap]) -> impl Iterator<Item = (Tap, i32)> {
    taps.iter()
        .filter_map(|&tap| Some((tap, survey.ticks_from(tap.link)? as i32)))
}

/// A tap below the power line can only be set up while nothing else is next to it.
fn can_stand(wired: &Wired, tap: &Tap) -> bool {
    let is_empty = |place: Place| wired.board.get(place) == Cell::Empty;
    !is_empty(tap.link.place)
        || tap
            .link
            .place
            .neighbours()
            .into_iter()
            .all(|place| place.row == 0 || is_empty(place))
}
