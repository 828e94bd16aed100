//! Shrinks some first stages, and stacks the smallest.

use super::first_stage::first_stage;
use super::ripple::Ripple;
use super::stack::stack;
use crate::domino::design::synthesis::anneal::{Schedule, Walker};
use crate::domino::design::synthesis::budget::Budget;
use crate::domino::design::synthesis::from_netlist::Request;
use crate::domino::design::synthesis::shrink::CellWalker;
use crate::domino::model::Board;
use crate::domino::model::netlist::PortOrder;
use crate::monitor::Monitor;
use itertools::Itertools;

const WALKS: usize = 4;
/// A stage's wires have far to move, so it needs more heat than a whole circuit of its size. It comes out smaller
/// if it is heated twice than if it cools once for twice as long.
const TEMPERATURES: [[f64; 2]; 2] = [[1.5, 0.8], [1.8, 0.6]];
const ROUNDS: usize = 32;
/// The array of each first stage gets this share of the work, up to a limit, since it cannot be cancelled.
const SHARE_OF_FIRST_STAGE: f64 = 0.005;
const MOST_WORK_FOR_FIRST_STAGE: u64 = 4_000_000;

pub fn search(ripple: &Ripple, request: Request, monitor: &Monitor) -> Option<(Board, PortOrder)> {
    let mut budget = Budget::new(request.work, request.effort, monitor);
    budget.size_to_beat = request.size_to_beat;
    let firsts = (0..WALKS).filter_map(|_| {
        let work = budget
            .spend(SHARE_OF_FIRST_STAGE)
            .min(MOST_WORK_FOR_FIRST_STAGE);
        first_stage(&ripple.stage, work, budget.rng.u64(..), monitor)
    });
    let mut candidates = firsts
        .map(|first| CellWalker::new(&first).candidate())
        .collect_vec();
    if candidates.is_empty() {
        return None;
    }

    let share = budget.share_left() / TEMPERATURES.len() as f64;
    let mut best: Option<Board> = None;
    for temperature in TEMPERATURES {
        let schedule = Schedule {
            walks: WALKS,
            rounds: ROUNDS,
            temperature,
            follows_leader: true,
        };
        candidates = budget.anneal(schedule, share, candidates, CellWalker::new);
        let mut stages = candidates.iter().map(|candidate| &candidate.design);
        let stacked =
            stages.find_map(|stage| stack(&stage.board, &stage.requirement.lags, ripple.shape));
        best = best
            .into_iter()
            .chain(stacked)
            .min_by_key(Board::domino_count);
        budget.size_to_beat = best
            .iter()
            .map(Board::domino_count)
            .fold(budget.size_to_beat, usize::min);
    }
    let board = best.filter(|board| board.size() <= request.most_cells)?;
    Some((board, ripple.order.clone()))
}
