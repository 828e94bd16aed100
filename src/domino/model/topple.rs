//! Topples a board. The work follows the dominoes that fall.

use super::board::Board;
use super::fate::{FALLEN, FALLING, LOCKED, State, WAY, is_expected};
use super::forecast::Forecast;
use super::layout::{Index, Layout, Spot};
use super::place::Place;
use super::redraw::Change;
use super::rules::Direction;
use super::simulation::{Lock, NEW_TICK, Simulation};
use super::strike::{Struck, strike};
use crate::block::Block;
use std::mem;

/// Topples a board from its push letters.
pub fn simulate(board: &Board) -> Simulation {
    simulate_with(board, board.pushes())
}

/// Topples a board from these pushes, each of which must be on a domino that can follow it.
pub fn simulate_with(
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    start_afresh(Layout::room(board), Vec::new(), board, pushes)
}

/// As `simulate_with`. It works out only what differs from the run of an earlier board, and in any
/// case keeps its memory.
pub fn simulate_after(
    (old_board, mut run): (&Board, Simulation),
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    let change = Change::between(old_board, board);
    let pushes: Vec<_> = pushes.into_iter().collect();
    if !Forecast::would_pay(&change, &pushes) {
        return start_afresh(run.states, run.falls, board, pushes);
    }
    let forecast = Forecast::take_from(&mut run, &change, &pushes);
    topple(&mut run, pushes, forecast);
    run
}

/// `states` and `falls` are only room to work in.
fn start_afresh(
    mut states: Block,
    mut falls: Vec<Index>,
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    falls.clear();
    falls.reserve(board.domino_count());
    let mut run = Simulation {
        layout: Layout::of(board, &mut states),
        states,
        falls,
        locks: Vec::new(),
        last_tick: None,
    };
    topple(&mut run, pushes, Forecast::default());
    run
}

fn topple(
    run: &mut Simulation,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
    mut forecast: Forecast,
) {
    let (mut falling, mut struck) = (set_off(run, pushes), Struck::default());
    for tick in 0.. {
        // All the dominoes of a tick are down before any of their pushes lands.
        let first = run.falls.len();
        forecast.let_fall(run);
        let states = &mut run.states[..];
        run.falls.extend(falling.iter().map(|spot| {
            states[spot.index as usize] |= FALLEN;
            spot.index
        }));
        let Some(first) = run.falls.get_mut(first) else {
            break;
        };
        *first |= NEW_TICK;
        run.last_tick = Some(tick as usize);

        strike(states, &run.layout.starts, &falling, &mut struck);
        forecast.give_pushes(run, &mut struck);
        if mem::take(&mut struck.has_locks) {
            take_locks(run, &mut struck.spots, tick + 1);
        }
        mem::swap(&mut falling, &mut struck.spots);
        struck.spots.clear();
    }
    run.locks.sort_unstable_by_key(|lock| lock.place);
}

/// Gives what falls at tick 0, unless a forecast expects it. Of two pushes on a domino, the first counts.
fn set_off(
    run: &mut Simulation,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Vec<Spot> {
    let (states, mut falling) = (&mut run.states[..], Vec::new());
    for (place, way) in pushes {
        let Some(spot) = run.layout.spot(place) else {
            continue;
        };
        let state = &mut states[spot.index as usize];
        if *state < FALLING && !is_expected(*state) {
            *state = FALLING | way as State;
            falling.push(spot);
        }
    }
    falling
}

fn take_locks(run: &mut Simulation, struck: &mut Vec<Spot>, tick: u32) {
    let is_locked = |spot: &mut Spot| run.states[spot.index as usize] & !WAY == LOCKED;
    for spot in struck.extract_if(.., is_locked) {
        let place = run.layout.place_of(spot);
        run.locks.push(Lock { place, tick });
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, Place, simulate};
    use crate::testing::for_all;
    use crate::testing::reference::topple_plainly;
    use crate::testing::texts::grids;

    #[test]
    fn it_equals_a_model_that_looks_at_every_cell_in_every_tick() {
        for_all(
            2000,
            grids(r"||||----////\\\\    ||--//\\  QWEADZXC"),
            |rows| {
                let simulation = simulate(&Board::from_rows(&rows).unwrap());
                let plain = topple_plainly(&rows);
                for (row, cells) in plain.result.iter().enumerate() {
                    for (column, glyph) in cells.bytes().enumerate() {
                        let place = Place::new(row as u32, column as u32);
                        assert_eq!(simulation.fate(place).glyph(), glyph);
                        assert_eq!(
                            simulation.tick(place),
                            plain.ticks.get(&(row, column)).copied()
                        );
                    }
                }
                assert_eq!(
                    (simulation.locks().len(), simulation.last_tick()),
                    (plain.locks, plain.last_tick)
                );
            },
        );
    }
}
