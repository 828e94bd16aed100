//! Topples a board once, tick by tick. Each tick visits only the dominoes that fall in it.

use super::board::Board;
use super::fate::{FALLEN, FALLING, LOCKED, State, WAY, pushed, way_of};
use super::layout::{Address, Layout};
use super::place::Place;
use super::rules::{Direction, Push};
use super::simulation::{Lock, NEW_TICK, Simulation};

/// [`pushed`] as a table: by the way of falling, the side that is pushed, and the state there.
static EFFECTS: [[[State; 256]; 8]; 8] = {
    let mut effects = [[[0; 256]; 8]; 8];
    let mut index = 0;
    while index < 8 * 8 * 256 {
        let falling = index / 256 / 8;
        let towards = index / 256 % 8;
        let state = index % 256;
        let push = Push {
            falling: Direction::ALL[falling],
            towards: Direction::ALL[towards],
        };
        effects[falling][towards][state] = pushed(state as State, push);
        index += 1;
    }
    effects
};

/// Topples a board from its push letters.
pub fn simulate(board: &Board) -> Simulation {
    simulate_with(board, board.pushes())
}

/// Topples a board from these pushes, each of which must be on a domino that can follow it.
pub fn simulate_with(
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    let (layout, states) = Layout::of(board);
    let mut run = Simulation {
        layout,
        states,
        falls: Vec::with_capacity(board.domino_count()),
        locks: Vec::new(),
        last_tick: None,
    };
    let mut falling = start(&mut run, pushes);
    let mut next = Vec::new();
    let mut tick = 0;
    while !falling.is_empty() {
        // All the dominoes of a tick are down before any of their pushes lands.
        record_falls(&mut run, &falling, tick);
        tick += 1;
        if push_neighbours(&mut run, &falling, &mut next) {
            record_locks(&mut run, &mut next, tick);
        }
        falling.clear();
        std::mem::swap(&mut falling, &mut next);
    }
    run.locks.sort_unstable_by_key(|lock| lock.place);
    run
}

/// Gives the dominoes that fall at tick 0. Of two pushes on a domino, the first counts.
fn start(
    run: &mut Simulation,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Vec<Address> {
    let mut falling = Vec::new();
    for (place, way) in pushes {
        if let Some(address) = run.layout.address(place)
            && run.states[address.index as usize] < FALLING
        {
            run.states[address.index as usize] = FALLING | way as State;
            falling.push(address);
        }
    }
    falling
}

fn record_falls(run: &mut Simulation, falling: &[Address], tick: u32) {
    let first = run.falls.len();
    run.falls.extend(falling.iter().map(|address| {
        run.states[address.index as usize] |= FALLEN;
        address.index
    }));
    run.falls[first] |= NEW_TICK;
    run.last_tick = Some(tick as usize);
}

/// Adds the dominoes that are pushed for the first time to `next`. Says whether some of them lock.
fn push_neighbours(run: &mut Simulation, falling: &[Address], next: &mut Vec<Address>) -> bool {
    let states = &mut run.states[..];
    let mut has_locks = false;
    for &from in falling {
        let way = way_of(states[from.index as usize]);
        for Push { towards, .. } in way.pushes() {
            let address = run.layout.neighbour(from, towards);
            let state = &mut states[address.index as usize];
            let before = *state;
            let after = EFFECTS[way as usize][towards as usize][usize::from(*state)];
            if after != before {
                *state = after;
                if before < FALLING {
                    next.push(address);
                } else {
                    has_locks = true;
                }
            }
        }
    }
    has_locks
}

/// Takes the locked dominoes out of those that were about to fall.
fn record_locks(run: &mut Simulation, next: &mut Vec<Address>, tick: u32) {
    let is_locked = |address: &mut Address| run.states[address.index as usize] & !WAY == LOCKED;
    for address in next.extract_if(.., is_locked) {
        let place = run.layout.place(address.index);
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
