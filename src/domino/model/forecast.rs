//! An earlier run as a forecast of the next one, so that only what an edit affects is worked out.
//!
//! Each domino that fell is *expected* to fall again. When its tick comes it falls unasked and pushes
//! nothing, since what it topples is expected too. Whatever is in doubt is *forgotten*: it stands until
//! a real push topples it, and the expected dominoes around it are *alerted* to give theirs.

use super::fate::{ALERTED, FALLEN, State, domino_of, is_expected, way_of};
use super::forget::forget;
use super::layout::{Index, Layout, Spot};
use super::place::Place;
use super::redraw::Change;
use super::rules::Direction;
use super::simulation::{NEW_TICK, Simulation};
use super::strike::{Struck, strike};
use rustc_hash::FxHashSet;
use std::mem;

/// A forecast pays if no more than one in so many cells is changed or pushed.
const CELLS_PER_CHANGE: usize = 16;
/// So few cost nothing either way.
const FEW_CELLS: usize = 1024;

/// The default one expects nothing.
#[derive(Default)]
pub struct Forecast {
    /// As [`Simulation::falls`] was. The cells' states tell which of them are still expected.
    falls: Vec<Index>,
    /// How many of them belong to ticks that have come.
    played: usize,
    /// The falls of this tick that are to give their pushes.
    alerted: Vec<Spot>,
}

impl Forecast {
    pub fn would_pay(change: &Change, pushes: &[(Place, Direction)]) -> bool {
        change.size() + pushes.len() <= FEW_CELLS.max(change.board.size() / CELLS_PER_CHANGE)
    }

    /// Takes the falls out of an earlier run, and leaves it ready for the changed board and these pushes.
    pub fn take_from(run: &mut Simulation, change: &Change, pushes: &[(Place, Direction)]) -> Self {
        // Whatever fell is expected.
        for state in run.states.iter_mut() {
            *state &= if *state >= FALLEN { !FALLEN } else { !0 };
        }
        forget_locks(run);
        forget(run, spots(run, change.lost(run)));
        change.redraw(run);
        forget(run, spots(run, change.gained()));
        forget(run, changed_pushes(run, pushes));

        run.last_tick = None;
        let room = Vec::with_capacity(change.board.domino_count());
        Self {
            falls: mem::replace(&mut run.falls, room),
            ..Self::default()
        }
    }

    /// Lets fall what is expected in the next tick.
    #[inline]
    pub fn let_fall(&mut self, run: &mut Simulation) {
        if self.played < self.falls.len() {
            let coming = &self.falls[self.played..];
            let (states, falls) = (&mut run.states, &mut run.falls);
            self.played += play_wave(states, &run.layout, coming, falls, &mut self.alerted);
        }
    }

    /// Follows the pushes of the falls that were not expected. What those have met is forgotten.
    #[inline]
    pub fn give_pushes(&mut self, run: &mut Simulation, struck: &mut Struck) {
        if !struck.clashes.is_empty() {
            // The pushes that met them, and any others of this tick, are given again.
            self.alerted.extend(forget(run, struck.clashes.drain(..)));
        }
        if !self.alerted.is_empty() {
            strike(&mut run.states, &run.layout.starts, &self.alerted, struck);
            self.alerted.clear();
            // These are the same pushes as in the earlier run.
            struck.clashes.clear();
        }
    }
}

/// A lock is no fall, so it is always worked out again.
fn forget_locks(run: &mut Simulation) {
    let locks = mem::take(&mut run.locks);
    let locked = spots(run, locks.iter().map(|lock| lock.place));
    for spot in &locked {
        let state = &mut run.states[spot.index as usize];
        *state = domino_of(*state).symbol();
    }
    forget(run, locked);
}

fn spots(run: &Simulation, places: impl IntoIterator<Item = Place>) -> Vec<Spot> {
    let places = places.into_iter();
    places.filter_map(|place| run.layout.spot(place)).collect()
}

/// Adds to `falls` what is still expected of the first wave that is `coming`. Gives that wave's length.
#[inline(never)]
fn play_wave(
    states: &mut [State],
    layout: &Layout,
    coming: &[Index],
    falls: &mut Vec<Index>,
    alerted: &mut Vec<Spot>,
) -> usize {
    let (mut index, mut length) = (coming[0] & !NEW_TICK, 1);
    loop {
        let state = &mut states[index as usize];
        if is_expected(*state) {
            if *state & ALERTED != 0 {
                *state &= !ALERTED;
                alerted.push(layout.spot_at(index));
            }
            *state |= FALLEN;
            falls.push(index);
        }
        match coming.get(length) {
            Some(&next) if next & NEW_TICK == 0 => (index, length) = (next, length + 1),
            _ => return length,
        }
    }
}

/// The dominoes that are pushed at tick 0 in only one of the runs, or in another way.
fn changed_pushes(run: &Simulation, pushes: &[(Place, Direction)]) -> Vec<Spot> {
    let state = |index: Index| run.states[index as usize];
    // What has been forgotten already needs no comparing.
    let is_still_expected = |&(index, _): &(Index, Direction)| is_expected(state(index));
    let first_wave = run.wave_indices().next().unwrap_or_default();
    let old = first_wave.iter().map(|fall| fall & !NEW_TICK);
    let old = old.map(|index| (index, way_of(state(index))));
    let new = pushes.iter();
    let new = new.filter_map(|&(place, way)| Some((run.layout.index(place)?, way)));

    let old: FxHashSet<_> = old.filter(is_still_expected).collect();
    let new: FxHashSet<_> = new.filter(is_still_expected).collect();
    let changed = old.symmetric_difference(&new);
    changed
        .map(|&(index, _)| run.layout.spot_at(index))
        .collect()
}
