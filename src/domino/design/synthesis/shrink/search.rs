//! Three passes over the cells of some circuits, each with a schedule that suits their size.
//!
//! A tiny circuit soon settles, so it gains most from a high temperature. A large one has too few steps for
//! each domino to recover from that. A wide schedule has many short walks, which find out which of the
//! circuits shrinks best. A narrow one spends its work on the best few.

use super::canvas::Canvas;
use super::requirement::Requirement;
use super::walker::{CellWalker, Specimen};
use crate::domino::design::synthesis::anneal::{Schedule, Walker};
use crate::domino::design::synthesis::budget::Budget;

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

/// Gives the smallest circuit that it reaches from these specimens, of which there must be one.
pub fn search<R: Requirement>(mut specimens: Vec<Specimen<R>>, budget: &mut Budget) -> Specimen<R> {
    specimens.sort_by_key(|specimen| specimen.board.domino_count());
    let fitting = specimens
        .iter()
        .take_while(|specimen| Canvas::new(&specimen.board).is_some());
    let mut candidates: Vec<_> = fitting
        .map(|specimen| CellWalker::new(specimen).candidate())
        .collect();
    if candidates.is_empty() {
        return specimens.swap_remove(0);
    }
    for (pass, share) in SHARES.into_iter().enumerate() {
        let schedule = schedule_for(pass, candidates[0].size);
        candidates = budget.anneal(
            schedule,
            share * budget.share_left(),
            candidates,
            CellWalker::new,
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
