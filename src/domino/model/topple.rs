//! Topples a board. The work follows the dominoes that fall.

use super::board::Board;
use super::fate::{FALLEN, FALLING, LOCKED, State, WAY, pushed};
use super::layout::{Index, Layout, Spot};
use super::place::Place;
use super::resume::resume;
use super::rules::{Direction, Push};
use super::simulation::{Lock, NEW_TICK, Simulation};
use crate::block::Block;
use std::mem;

/// The pushes of one way of falling, worked out ahead for every state that they may meet.
struct Reach {
    step: (i32, i32),
    ahead: [State; 256],
    /// The two to the side, which do nothing unless the way is a diagonal.
    in_row: [State; 256],
    in_column: [State; 256],
}

static REACHES: [Reach; 8] = {
    let mut reaches = [const { Reach::of(Direction::Right) }; 8];
    let mut index = 0;
    while index < reaches.len() {
        reaches[index] = Reach::of(Direction::ALL[index]);
        index += 1;
    }
    reaches
};

impl Reach {
    const fn of(falling: Direction) -> Self {
        let [ahead, in_row, in_column] = Spot::pushes(falling);
        Self {
            step: falling.step(),
            ahead: Self::effects(ahead),
            in_row: Self::effects(in_row),
            in_column: Self::effects(in_column),
        }
    }

    const fn effects(push: Push) -> [State; 256] {
        let (mut effects, mut state) = ([0; 256], 0);
        while state < effects.len() {
            effects[state] = pushed(state as State, push);
            state += 1;
        }
        effects
    }
}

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

/// As `simulate_with`. It keeps the ticks of an earlier run until that comes near a change, and
/// in any case its memory.
pub fn simulate_after(
    (old_board, mut run): (&Board, Simulation),
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    let pushes: Vec<_> = pushes.into_iter().collect();
    let Some((tick, struck)) = resume(&mut run, [old_board, board], &pushes) else {
        return start_afresh(run.states, run.falls, board, pushes);
    };
    topple(&mut run, tick, struck);
    run
}

/// `states` and `falls` are only room to work in.
fn start_afresh(
    mut states: Block,
    mut falls: Vec<Index>,
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    let (layout, mut struck) = (Layout::of(board, &mut states), Vec::new());
    for (place, way) in pushes {
        if let Some(spot) = layout.spot(place)
            && states[spot.index as usize] < FALLING
        {
            states[spot.index as usize] = FALLING | way as State;
            struck.push(spot);
        }
    }
    falls.clear();
    falls.reserve(board.domino_count());
    let mut run = Simulation {
        layout,
        states,
        falls,
        locks: Vec::new(),
        last_tick: None,
    };
    topple(&mut run, 0, struck);
    run
}

/// From the tick in which the `struck` dominoes fall.
fn topple(run: &mut Simulation, first_tick: u32, mut struck: Vec<Spot>) {
    let (starts, states) = (&run.layout.starts[..], &mut run.states[..]);
    let (mut falling, mut has_locks) = (Vec::new(), false);
    for tick in first_tick.. {
        if has_locks {
            let is_locked = |cell: &mut Spot| states[cell.index as usize] & !WAY == LOCKED;
            for Spot { row, index } in struck.extract_if(.., is_locked) {
                let place = Place::new(row - 1, index - starts[row as usize]);
                run.locks.push(Lock { place, tick });
            }
        }
        if struck.is_empty() {
            break;
        }
        // All the dominoes of a tick are down before any of their pushes lands.
        let first = run.falls.len();
        run.falls.extend(struck.iter().map(|cell| {
            states[cell.index as usize] |= FALLEN;
            cell.index
        }));
        run.falls[first] |= NEW_TICK;
        run.last_tick = Some(tick as usize);
        mem::swap(&mut falling, &mut struck);
        struck.clear();
        has_locks = strike(states, starts, &falling, &mut struck);
    }
    run.locks.sort_unstable_by_key(|lock| lock.place);
}

/// Lands the pushes of `falling`, lists the dominoes that they set off, and says whether any locks.
///
/// This is the hottest loop. On its own, it stays in registers.
#[inline(never)]
fn strike(
    states: &mut [State],
    starts: &[Index],
    falling: &[Spot],
    struck: &mut Vec<Spot>,
) -> bool {
    let mut has_locks = false;
    for from in falling {
        let reach = &REACHES[usize::from(states[from.index as usize] & WAY)];
        let mut land = |effects: &[State; 256], spot: Spot| {
            let state = &mut states[spot.index as usize];
            let (before, after) = (*state, effects[usize::from(*state)]);
            if before != after {
                *state = after;
                if before < FALLING {
                    struck.push(spot);
                } else {
                    has_locks = true;
                }
            }
        };
        let [ahead, in_row, in_column] = from.struck(reach.step, starts);
        land(&reach.ahead, ahead);
        land(&reach.in_row, in_row);
        land(&reach.in_column, in_column);
    }
    has_locks
}

#[cfg(test)]
mod tests {
    use super::{Board, Place, Simulation, simulate, simulate_after};
    use crate::domino::model::Cell;
    use crate::testing::for_all;
    use crate::testing::reference::topple_plainly;
    use crate::testing::texts::grids;
    use proptest::{collection::vec, sample::select};

    #[test]
    fn a_resumed_run_equals_a_fresh_one() {
        let rows = vec(r"[|/]{4}[|/|/|/|/\\ -]{0,70}", 1..8);
        let changes = vec((0..9u32, 0..70u32, select(&br"|/-\  A"[..])), 0..3);
        for_all(2000, (rows, changes), |(mut rows, changes)| {
            rows[0].insert(0, 'C');
            let board = Board::from_rows(&rows).unwrap();
            assert_eq!(
                board.to_string(),
                rows.iter()
                    .map(|row| format!("{}\n", row.trim_end()))
                    .collect::<String>()
            );
            let cell =
                |&(row, column, glyph)| (Place::new(row, column), Cell::from_glyph(glyph).unwrap());
            let changed = board.changed(&changes.iter().map(cell).collect::<Vec<_>>());
            let resumed = simulate_after((&board, simulate(&board)), &changed, changed.pushes());
            let whole = |run: Simulation| (run.states, run.falls, run.locks, run.last_tick);
            assert_eq!(whole(resumed), whole(simulate(&changed)));
        });
    }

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
