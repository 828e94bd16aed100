//! Three passes over the cells of some circuits, each with a schedule that suits their size.
//!
//! A tiny circuit soon settles, so it gains most from a high temperature. A large one has too few steps for
//! each domino to recover from that. A wide schedule has many short walks, which find out which of the
//! circuits shrinks best. A narrow one spends its work on the best few.

use super::canvas::Canvas;
use super::walker::CellWalker;
use crate::domino::design::synthesis::anneal::{Schedule, Walker};
use crate::domino::design::synthesis::budget::Budget;
use crate::domino::model::{Board, Table};

const HOT_AND_WIDE: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [3.0, 0.8],
    follows_leader: false,
};
const WARM_AND_NARROW: Schedule = Schedule {
    walks: 4,
    rounds: 16,
    temperature: [1.8, 0.5],
    follows_leader: false,
};
const COOL_AND_WIDE: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [0.8, 0.6],
    follows_leader: false,
};
const COLD_AND_WIDE: Schedule = Schedule {
    walks: 6,
    rounds: 16,
    temperature: [0.5, 0.2],
    follows_leader: false,
};
const COLD_AND_NARROW: Schedule = Schedule {
    walks: 2,
    rounds: 16,
    temperature: [0.5, 0.2],
    follows_leader: true,
};

/// Each pass takes this share of the work that is left.
const SHARES: [f64; 3] = [0.45, 0.55, 1.0];

/// Gives the smallest circuit that it reaches from these boards. There must be one, and all must have the table.
pub fn search(mut boards: Vec<Board>, table: &Table, budget: &mut Budget) -> Board {
    boards.sort_by_key(Board::domino_count);
    let walker_for = |board: &Board| CellWalker::new(board, table);
    let fitting = boards
        .iter()
        .take_while(|board| Canvas::new(board).is_some());
    let mut candidates: Vec<_> = fitting.map(|board| walker_for(board).candidate()).collect();
    if candidates.is_empty() {
        return boards.swap_remove(0);
    }
    for (pass, share) in SHARES.into_iter().enumerate() {
        let schedule = schedule_for(pass, candidates[0].size);
        candidates = budget.anneal(
            schedule,
            share * budget.share_left(),
            candidates,
            walker_for,
        );
    }
    candidates.swap_remove(0).design
}

fn schedule_for(pass: usize, size: usize) -> Schedule {
    match (pass, size) {
        (0, ..=130) | (1.., ..=30) => HOT_AND_WIDE,
        (0, ..=250) => COOL_AND_WIDE,
        (0, ..=500) => COLD_AND_WIDE,
        (1.., ..=150) => WARM_AND_NARROW,
        _ => COLD_AND_NARROW,
    }
}
