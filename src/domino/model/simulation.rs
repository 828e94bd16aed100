//! One run of a board: what fell, when, and what pushed it.

use super::fate::{FALLEN, FALLING, Fate, State, WAY, way_of};
use super::layout::{Index, Layout};
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use std::ops::{Range, RangeInclusive};

/// Marks the first fall of a tick in [`Simulation::falls`].
pub(super) const NEW_TICK: Index = 1 << 31;

/// A domino that was pushed from both sides at this tick, and so never falls.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub place: Place,
    pub tick: u32,
}

/// The finished run of a board.
#[derive(Clone)]
pub struct Simulation {
    pub(super) layout: Layout,
    /// The fate of each cell of the layout.
    pub(super) states: Vec<State>,
    /// Each fallen cell, in order of time. Ticks and pushers are read from this.
    pub(super) falls: Vec<Index>,
    pub(super) locks: Vec<Lock>,
    pub(super) last_tick: Option<usize>,
}

impl Simulation {
    pub fn fate(&self, place: Place) -> Fate {
        self.index(place)
            .map_or(Fate::Empty, |index| Fate::of(self.states[index]))
    }

    pub fn has_fallen(&self, place: Place) -> bool {
        self.fate(place).fall().is_some()
    }

    /// For each cell of a row from the left, whether it has fallen. Empty cells at the end may be left out.
    pub fn fallen_in_row(&self, row: u32) -> impl Iterator<Item = bool> {
        let row = self.layout.row(row).unwrap_or_default();
        let states = &self.states[row.start as usize..row.end as usize];
        states.iter().map(|&state| state >= FALLEN)
    }

    pub fn fallen_count(&self) -> usize {
        self.falls.len()
    }

    /// The tick of the last fall.
    pub fn last_tick(&self) -> Option<usize> {
        self.last_tick
    }

    /// The locks, in reading order.
    pub fn locks(&self) -> &[Lock] {
        &self.locks
    }

    pub fn lock_at(&self, place: Place) -> Option<Lock> {
        let found = self.locks.binary_search_by_key(&place, |lock| lock.place);
        found.ok().map(|index| self.locks[index])
    }

    /// The falls of each tick, from tick 0. Within a tick they are in no set order.
    pub fn waves(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl Iterator<Item = (Place, Direction)> + Clone> {
        self.wave_indices().map(move |wave| {
            wave.iter().map(move |&fall| {
                let index = fall & !NEW_TICK;
                (
                    self.layout.place(index),
                    way_of(self.states[index as usize]),
                )
            })
        })
    }

    /// The falls in these rows, each with its tick.
    pub fn ticks_in(&self, rows: RangeInclusive<u32>) -> impl Iterator<Item = (Place, usize)> {
        let start_of = |row: u32| self.layout.row(row).map_or(Index::MAX, |row| row.start);
        let indices = start_of(*rows.start())..start_of(rows.end().saturating_add(1));
        self.wave_indices()
            .enumerate()
            .flat_map(move |(tick, wave)| {
                let Range { start, end } = indices;
                let falls = wave.iter().map(|fall| fall & !NEW_TICK);
                falls
                    .filter(move |index| (start..end).contains(index))
                    .map(move |index| (self.layout.place(index), tick))
            })
    }

    /// When the domino at `place` fell or locked.
    pub fn tick(&self, place: Place) -> Option<usize> {
        if !self.has_fallen(place) {
            return self.lock_at(place).map(|lock| lock.tick as usize);
        }
        let index = self.index(place)? as u32;
        self.wave_indices().position(|wave| has_fall(wave, index))
    }

    /// The fallen neighbours whose push the domino at `place` can follow, whenever they fell.
    pub fn strikers(&self, place: Place) -> impl Iterator<Item = (Place, Push)> {
        Direction::ALL.into_iter().filter_map(move |side| {
            let neighbour = place.towards(side);
            let push = Push {
                falling: self.fate(neighbour).fall()?,
                towards: side.opposite(),
            };
            push.topples(self.fate(place).domino()?)
                .map(|_| (neighbour, push))
        })
    }

    /// The dominoes that toppled or locked the one at `place`.
    pub fn pushers(&self, place: Place) -> Vec<Place> {
        let strikers: Vec<Place> = self.strikers(place).map(|(striker, _)| striker).collect();
        // A lock takes two pushes, so with only two there is no need to look up their ticks.
        if strikers.len() == 2 && matches!(self.fate(place), Fate::Locked(_)) {
            return strikers;
        }
        let wave = self
            .tick(place)
            .and_then(|tick| self.wave_indices().nth(tick.checked_sub(1)?));
        wave.map_or_else(Vec::new, |wave| self.pushers_in(wave, place).collect())
    }

    /// The dominoes that the one at `place` toppled or locked.
    pub fn pushed_neighbours(&self, place: Place) -> Vec<Place> {
        let pushes = self
            .fate(place)
            .fall()
            .into_iter()
            .flat_map(Direction::pushes);
        let struck = pushes.map(|push| place.towards(push.towards));
        struck
            .filter(|&other| self.pushers(other).contains(&place))
            .collect()
    }

    /// `place`, then its pushers, then theirs, back to the start or until there are `most`.
    pub fn chain(&self, place: Place, most: usize) -> Vec<Place> {
        let (Some(tick), Some(last)) = (self.tick(place), self.last_tick) else {
            return Vec::new();
        };
        let mut chain = vec![place];
        let mut done = 0;
        for wave in self.wave_indices().rev().skip(last + 1 - tick) {
            let mut pushers: Vec<_> = chain[done..]
                .iter()
                .flat_map(|&link| self.pushers_in(wave, link))
                .collect();
            pushers.sort_unstable();
            pushers.dedup();
            done = chain.len();
            chain.extend(pushers);
            if chain.len() >= most {
                break;
            }
        }
        chain
    }

    /// The run as it is while the dominoes of `tick` are falling. Only its fates and locks are meaningful.
    pub fn moment(&self, tick: usize) -> Self {
        let mut moment = self.clone();
        let stand_up =
            |state: &mut u8| *state = Fate::of(*state).domino().map_or(b' ', Domino::symbol);
        for (later, wave) in self.wave_indices().skip(tick).enumerate() {
            for &fall in wave {
                let state = &mut moment.states[(fall & !NEW_TICK) as usize];
                if later == 0 {
                    *state = FALLING | (*state & WAY)
                } else {
                    stand_up(state)
                }
            }
        }
        for lock in moment
            .locks
            .extract_if(.., |lock| lock.tick as usize > tick)
        {
            if let Some(index) = self.index(lock.place) {
                stand_up(&mut moment.states[index]);
            }
        }
        moment
    }

    fn index(&self, place: Place) -> Option<usize> {
        self.layout.index(place).map(|index| index as usize)
    }

    /// A wave is all the falls of one tick.
    fn wave_indices(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.falls.chunk_by(|_, next| next & NEW_TICK == 0)
    }

    fn pushers_in(&self, wave: &[u32], place: Place) -> impl Iterator<Item = Place> {
        let strikers = self.strikers(place).map(|(striker, _)| striker);
        strikers.filter(move |&striker| {
            self.index(striker)
                .is_some_and(|index| has_fall(wave, index as u32))
        })
    }
}

fn has_fall(wave: &[u32], index: u32) -> bool {
    wave.iter()
        .fold(false, |any, fall| any | (fall & !NEW_TICK == index))
}
