//! Lands the pushes of falling dominoes on their neighbours.

use super::fate::{CLASH, FALLING, LOCKED, State, WAY, pushed};
use super::layout::{Index, Spot};
use super::rules::{Direction, Push};

/// What the pushes of one tick have done.
#[derive(Default)]
pub struct Struck {
    /// The dominoes that they set off.
    pub spots: Vec<Spot>,
    /// Whether some of those have locked.
    pub has_locks: bool,
    /// The dominoes that they would have set off, but which a forecast has taken charge of.
    pub clashes: Vec<Spot>,
}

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

/// This is the hottest loop. On its own, it stays in registers. Without branches it is slower.
#[inline(never)]
pub fn strike(states: &mut [State], starts: &[Index], falling: &[Spot], struck: &mut Struck) {
    let mut has_locks = false;
    for from in falling {
        let reach = &REACHES[usize::from(states[from.index as usize] & WAY)];
        let mut land = |effects: &[State; 256], spot: Spot| {
            let state = &mut states[spot.index as usize];
            let (before, after) = (*state, effects[usize::from(*state)]);
            if before == after {
                return;
            }
            if after == CLASH {
                return struck.clashes.push(spot);
            }
            *state = after;
            if before < FALLING {
                struck.spots.push(spot);
            } else {
                has_locks |= after & !WAY == LOCKED;
            }
        };
        let [ahead, in_row, in_column] = from.struck(reach.step, starts);
        land(&reach.ahead, ahead);
        land(&reach.in_row, in_row);
        land(&reach.in_column, in_column);
    }
    struck.has_locks |= has_locks;
}

/// Visits the expected dominoes that one at `from` can topple by falling this way.
#[inline(always)]
pub fn visit_expected_followers(
    states: &mut [State],
    starts: &[Index],
    (from, way): (Spot, Direction),
    mut visit: impl FnMut(&mut [State], Spot),
) {
    let reach = &REACHES[way as usize];
    let mut look = |effects: &[State; 256], spot: Spot| {
        if effects[usize::from(states[spot.index as usize])] == CLASH {
            visit(states, spot);
        }
    };
    let [ahead, in_row, in_column] = from.struck(reach.step, starts);
    look(&reach.ahead, ahead);
    look(&reach.in_row, in_row);
    look(&reach.in_column, in_column);
}
