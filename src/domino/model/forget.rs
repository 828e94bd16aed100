//! Takes out of a forecast the falls that an edit puts in doubt, with all that they bring down.

use super::fate::{ALERTED, FALLEN, SHARED, State, domino_of, is_expected, way_of};
use super::layout::{Index, Spot};
use super::rules::Direction;
use super::simulation::{NEW_TICK, Simulation};
use super::strike::visit_expected_followers;
use std::mem;

/// Where chains meet in more than one of so many cells, it is quicker to forget everything.
const CELLS_PER_MEETING: usize = 32;

/// Stands up the dominoes at `spots` that are expected, and those that they topple, and so on.
/// Whatever may push one of them is alerted. Gives the neighbours for which that is too late, since
/// they are down.
pub fn forget(run: &mut Simulation, spots: impl IntoIterator<Item = Spot>) -> Vec<Spot> {
    let (states, starts) = (&mut run.states[..], &run.layout.starts[..]);
    let (mut forgotten, mut down) = (Vec::new(), Vec::new());
    for spot in spots {
        alert_neighbours(states, starts, spot, &mut down);
        if is_expected(states[spot.index as usize]) {
            forgotten.push((spot, stand_up(&mut states[spot.index as usize])));
        }
    }
    let (mut pushers, mut meetings) = (Vec::new(), 0);
    while !forgotten.is_empty() {
        if meetings > states.len() / CELLS_PER_MEETING {
            return forget_all(run);
        }
        mem::swap(&mut pushers, &mut forgotten);
        for fall in pushers.drain(..) {
            visit_expected_followers(states, starts, fall, |states, spot| {
                // Nearly every domino has one pusher, and that has just been forgotten.
                if states[spot.index as usize] & SHARED != 0 {
                    alert_neighbours(states, starts, spot, &mut down);
                    meetings += 1;
                }
                forgotten.push((spot, stand_up(&mut states[spot.index as usize])));
            });
        }
    }
    down
}

/// Gives the latest falls, whose pushes may not have been given.
fn forget_all(run: &mut Simulation) -> Vec<Spot> {
    for state in run.states.iter_mut().filter(|state| is_expected(**state)) {
        stand_up(state);
    }
    let latest = run.wave_indices().next_back().unwrap_or_default().iter();
    latest
        .map(|fall| run.layout.spot_at(fall & !NEW_TICK))
        .collect()
}

/// Gives the way in which it was expected to fall.
fn stand_up(state: &mut State) -> Direction {
    way_of(mem::replace(state, domino_of(*state).symbol()))
}

#[cold]
#[inline(never)]
fn alert_neighbours(states: &mut [State], starts: &[Index], spot: Spot, down: &mut Vec<Spot>) {
    for side in Direction::ALL {
        let [neighbour, ..] = spot.struck(side.step(), starts);
        let state = &mut states[neighbour.index as usize];
        if is_expected(*state) {
            *state |= ALERTED;
        } else if *state >= FALLEN {
            down.push(neighbour);
        }
    }
}
