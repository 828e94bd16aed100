//! The stages from a table to plans, from plans to boards, and from those to the smallest.

use super::first_plan::first_plan;
use super::grow::{can_grow, grow};
use super::plan::{Plan, Truth};
use super::walker::PlanWalker;
use crate::domino::design::synthesis::anneal::{Candidate, Schedule, Walker};
use crate::domino::design::synthesis::budget::Budget;
use crate::domino::design::synthesis::effort::Effort;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::design::synthesis::shrink::{self, Canvas, CellWalker, HasTable, Specimen};
use crate::domino::model::{Board, Table};
use crate::monitor::Monitor;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

/// These walks stay apart, since it only shows later which plan shrinks best.
const SHORT_PLAN_SEARCH: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [40.0, 3.0],
    follows_leader: false,
};
const SHARE_OF_SHORT_PLAN_SEARCH: f64 = 0.1;

/// The larger the plan, the more is gained from its logic, and the less from its cells. So the long search
/// gets no work at the first of these sizes, and its whole share from the second on.
const LONG_PLAN_SEARCH: Schedule = Schedule {
    walks: 4,
    rounds: 64,
    temperature: [45.0, 3.0],
    follows_leader: true,
};
const SIZES_FOR_LONG_PLAN_SEARCH: [f64; 2] = [300.0, 1000.0];
const SHARE_OF_LONG_PLAN_SEARCH: f64 = 0.8;

const SHARE_OF_GROWING: f64 = 0.4;
/// Growing is done in this many batches, each with a seed of its own, whatever the number of cores.
const BATCHES: u64 = 16;
/// A short walk from each grown circuit shows which of them are worth a longer one.
const RANKING_GROWN: Schedule = Schedule {
    walks: 32,
    rounds: 4,
    temperature: [1.2, 0.4],
    follows_leader: false,
};
const SHARE_OF_RANKING_GROWN: f64 = 0.08;
/// This many of the grown circuits go on, beside the arrays.
const GROWN_KEPT: usize = 6;

/// Gives the smallest circuit that it finds. The search goes on from the `given` board too, which must have this table.
pub fn search(table: &Table, given: Option<&Board>, effort: Effort, monitor: &Monitor) -> Board {
    let work = effort.work(table);
    let usual = Effort::default().work(table);
    if work / 2 <= usual {
        return one_search(table, given, Budget::new(work, effort, monitor));
    }
    // A long search is often stopped early, so it starts with a usual one, to have a good circuit to show.
    let share = usual as f64 / work as f64;
    let first = one_search(
        table,
        given,
        Budget::new(usual, effort, &monitor.stage(0.0..share)),
    );
    let second = one_search(
        table,
        Some(&first),
        Budget::new(work - usual, effort, &monitor.stage(share..1.0)),
    );
    std::cmp::min_by_key(first, second, Board::domino_count)
}

fn one_search(table: &Table, given: Option<&Board>, mut budget: Budget) -> Board {
    if let Some(given) = given {
        budget.size_to_beat = given.domino_count();
    }
    let mut boards = match table.page_count() {
        1 => arrays::<1>(table, &mut budget),
        2 => arrays::<2>(table, &mut budget),
        _ => arrays::<4>(table, &mut budget),
    };
    if can_grow(table) {
        boards.extend(grown(table, &mut budget));
    }
    if let Some(given) = given
        && Canvas::new(given).is_some()
    {
        boards.push(given.clone());
    }
    let specimens = boards.into_iter().map(|board| specimen(board, table));
    shrink::search(specimens.collect(), &mut budget).board
}

fn specimen(board: Board, table: &Table) -> Specimen<HasTable> {
    Specimen {
        board,
        requirement: HasTable::new(table),
    }
}

fn arrays<const N: usize>(table: &Table, budget: &mut Budget) -> Vec<Board> {
    let truth = Truth::<N>::of(table);
    let walker_for = |plan: &Plan| PlanWalker::new(plan, &truth);
    let firsts = (0..SHORT_PLAN_SEARCH.walks).map(|_| first_plan(&truth, &mut budget.rng));
    let firsts = firsts.map(|plan| walker_for(&plan).candidate()).collect();
    let mut plans = budget.anneal(
        SHORT_PLAN_SEARCH,
        SHARE_OF_SHORT_PLAN_SEARCH,
        firsts,
        walker_for,
    );

    let [small, large] = SIZES_FOR_LONG_PLAN_SEARCH;
    let largeness = ((plans[0].size as f64 - small) / (large - small)).min(1.0);
    if largeness > 0.0 {
        let share = SHARE_OF_LONG_PLAN_SEARCH * largeness;
        let better = budget.anneal(LONG_PLAN_SEARCH, share, plans.clone(), walker_for);
        plans.splice(..0, better.into_iter().take(2));
    }
    plans.iter().map(|plan| plan.design.draw()).collect()
}

fn grown(table: &Table, budget: &mut Budget) -> Vec<Board> {
    let work_of_batch = budget.spend(SHARE_OF_GROWING) / BATCHES;
    let seeds: Vec<Rng> = (0..BATCHES).map(|_| budget.rng.fork()).collect();
    let batches = seeds
        .into_par_iter()
        .flat_map_iter(|rng| grow_batch(table, work_of_batch, rng, budget.monitor));
    let mut candidates: Vec<_> = batches.collect();
    if candidates.is_empty() {
        return Vec::new();
    }
    candidates.sort_by_key(|candidate| candidate.size);
    let ranked = budget.anneal(
        RANKING_GROWN,
        SHARE_OF_RANKING_GROWN,
        candidates,
        CellWalker::new,
    );
    ranked
        .into_iter()
        .take(GROWN_KEPT)
        .map(|candidate| candidate.design.board)
        .collect()
}

fn grow_batch(
    table: &Table,
    work: u64,
    mut rng: Rng,
    monitor: &Monitor,
) -> Vec<Candidate<Specimen<HasTable>>> {
    let mut smallest = Vec::new();
    let mut done = 0;
    while done < work && !monitor.is_cancelled() {
        let attempt = grow(table, &mut rng);
        done += attempt.work;
        if let Some(board) = attempt.board {
            smallest.push(CellWalker::new(&specimen(board, table)).candidate());
            smallest.sort_by_key(|candidate| candidate.size);
            smallest.truncate(RANKING_GROWN.walks);
        }
    }
    smallest
}
