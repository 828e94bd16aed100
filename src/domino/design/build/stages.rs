//! From a table to plans, from plans to boards, and from those to the smallest.

use super::anneal::{Annealer, Entry, Schedule, Walker};
use super::array::{self, PlanWalker, Truth};
use super::cells::{Canvas, CellWalker, can_grow, grow};
use super::random::Rng;
use super::search::{Effort, Search};
use crate::domino::model::{Board, Table};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

/// The walks stay apart, since which plan shrinks best only shows later.
const SKETCHING: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [40.0, 3.0],
    follows_leader: false,
};
const PLANNING: Schedule = Schedule {
    walks: 4,
    rounds: 64,
    temperature: [45.0, 3.0],
    follows_leader: true,
};
/// Many circuits are grown, and a short walk shows which of them are worth a longer one.
const WEEDING: Schedule = Schedule {
    walks: 32,
    rounds: 4,
    temperature: [1.2, 0.4],
    follows_leader: false,
};
/// A tiny circuit soon settles, so it gains most from being thrown about.
const BOILING: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [3.0, 0.8],
    follows_leader: false,
};
/// Finds out which of the arrays gives way.
const THAWING: Schedule = Schedule {
    walks: 12,
    rounds: 16,
    temperature: [0.8, 0.6],
    follows_leader: false,
};
const MELTING: Schedule = Schedule {
    walks: 4,
    rounds: 16,
    temperature: [1.8, 0.5],
    follows_leader: false,
};
/// A large circuit has too few steps for each domino to recover from a high temperature.
const POLISHING: Schedule = Schedule {
    walks: 2,
    rounds: 16,
    temperature: [0.5, 0.2],
    follows_leader: true,
};
const SIFTING: Schedule = Schedule {
    walks: 6,
    follows_leader: false,
    ..POLISHING
};
/// For each pass over the cells: its share of the effort that is left, and its schedules, each
/// with the largest size that it suits. A larger circuit is polished.
const PASSES: [(f64, &[(usize, Schedule)]); 3] = [
    (0.45, &[(130, BOILING), (250, THAWING), (500, SIFTING)]),
    (0.55, &[(30, BOILING), (150, MELTING)]),
    (1.0, &[(30, BOILING), (150, MELTING)]),
];

const SHARE_OF_SKETCHING: f64 = 0.1;
const SHARE_OF_GROWING: f64 = 0.4;
const SHARE_OF_WEEDING: f64 = 0.08;
/// Growing is done in so many lots, each with a seed of its own.
const LOTS: u64 = 16;
/// So many of the grown circuits go on, beside the arrays.
const GROWN_KEPT: usize = 6;
/// The larger the sketch, the more goes to its logic: nothing at the first size, and most at the second.
const SIZES_WORTH_PLANNING: [f64; 2] = [300.0, 1000.0];
const MOST_SHARE_OF_PLANNING: f64 = 0.8;

/// Shares out one search's work.
struct Stages<'a> {
    search: &'a Search<'a>,
    work: u64,
    /// How much of it is spent, from 0 to 1.
    spent: f64,
    /// The size to beat.
    given_size: usize,
    rng: Rng,
}

/// The search goes on from the `given` board too, which must have this table.
pub fn smallest(table: &Table, given: Option<&Board>, search: &Search) -> Board {
    let work = search.effort.work(table);
    let usual = Effort::default().work(table);
    if work / 2 <= usual {
        return one_search(table, given, search, work);
    }
    // A long search is often stopped early, and should have a good circuit to show by then.
    let part = usual as f64 / work as f64;
    let short = Search {
        report: &|done, size| (search.report)(part * done, size),
        ..*search
    };
    let first = one_search(table, given, &short, usual);
    let long = Search {
        report: &|done, size| (search.report)(part + (1.0 - part) * done, size),
        ..*search
    };
    let second = one_search(table, Some(&first), &long, work - usual);
    std::cmp::min_by_key(first, second, Board::domino_count)
}

fn one_search(table: &Table, given: Option<&Board>, search: &Search, work: u64) -> Board {
    let mut stages = Stages {
        search,
        work,
        spent: 0.0,
        given_size: given.map_or(usize::MAX, Board::domino_count),
        rng: Rng::with_seed(search.effort.seed),
    };
    let mut boards = match table.page_count() {
        1 => stages.arrays::<1>(table),
        2 => stages.arrays::<2>(table),
        _ => stages.arrays::<4>(table),
    };
    if can_grow(table) {
        boards.extend(stages.grown(table));
    }
    boards.extend(given.filter(|board| Canvas::new(board).is_some()).cloned());
    boards.sort_by_key(Board::domino_count);
    stages.shrink_cells(boards, table)
}

fn cell_walker(board: &Board, table: &Table) -> CellWalker {
    let canvas = Canvas::of_any_size(board).expect("what a canvas drew fits on one");
    CellWalker::new(canvas, table)
}

impl Stages<'_> {
    fn arrays<const N: usize>(&mut self, table: &Table) -> Vec<Board> {
        let truth = Truth::<N>::of(table);
        let start = |plan: &_| PlanWalker::new(plan, &truth);
        let outlines = (0..SKETCHING.walks)
            .map(|_| start(&array::first_plan(&truth, &mut self.rng)).entry())
            .collect();
        let mut plans = self.anneal(SKETCHING, SHARE_OF_SKETCHING, outlines, start);

        let [small, large] = SIZES_WORTH_PLANNING;
        let largeness = ((plans[0].size as f64 - small) / (large - small)).min(1.0);
        if largeness > 0.0 {
            let share = MOST_SHARE_OF_PLANNING * largeness;
            let better = self.anneal(PLANNING, share, plans.clone(), start);
            plans.splice(..0, better.into_iter().take(2));
        }
        plans.iter().map(|plan| array::draw(&plan.design)).collect()
    }

    fn grown(&mut self, table: &Table) -> Vec<Board> {
        let work_of_lot = (self.work as f64 * SHARE_OF_GROWING) as u64 / LOTS;
        let is_cancelled = self.search.is_cancelled;
        let grow_lot = |mut rng: Rng| {
            let mut entries = Vec::new();
            let mut done = 0;
            while done < work_of_lot && !is_cancelled() {
                let (board, work) = grow(table, &mut rng);
                done += work;
                entries.extend(board.map(|board| cell_walker(&board, table).entry()));
                entries.sort_by_key(|entry| entry.size);
                entries.truncate(WEEDING.walks);
            }
            entries
        };
        let seeds: Vec<_> = (0..LOTS).map(|_| self.rng.fork()).collect();
        let mut entries: Vec<_> = seeds.into_par_iter().flat_map_iter(grow_lot).collect();
        self.spent += SHARE_OF_GROWING;
        if entries.is_empty() {
            return Vec::new();
        }
        entries.sort_by_key(|entry| entry.size);
        let start = |board: &Board| cell_walker(board, table);
        let weeded = self.anneal(WEEDING, SHARE_OF_WEEDING, entries, start);
        let kept = weeded.into_iter().take(GROWN_KEPT);
        kept.map(|entry| entry.design).collect()
    }

    fn shrink_cells(&mut self, mut boards: Vec<Board>, table: &Table) -> Board {
        let start = |board: &Board| cell_walker(board, table);
        let fitting = boards
            .iter()
            .take_while(|board| Canvas::new(board).is_some());
        let mut entries: Vec<_> = fitting.map(|board| start(board).entry()).collect();
        if entries.is_empty() {
            return boards.swap_remove(0);
        }
        for (share, schedules) in PASSES {
            let suited = schedules
                .iter()
                .find(|(largest, _)| entries[0].size <= *largest);
            let schedule = suited.map_or(POLISHING, |(_, schedule)| *schedule);
            entries = self.anneal(schedule, share * (1.0 - self.spent), entries, start);
        }
        entries.swap_remove(0).design
    }

    fn anneal<W: Walker>(
        &mut self,
        schedule: Schedule,
        share: f64,
        entries: Vec<Entry<W::Design>>,
        start: impl Fn(&W::Design) -> W + Sync,
    ) -> Vec<Entry<W::Design>> {
        let search = self.search;
        let spent = self.spent;
        let given_size = self.given_size;
        self.spent += share;
        let annealer = Annealer {
            schedule,
            seed: self.rng.u64(..),
            work: (self.work as f64 * share) as u64,
            is_cancelled: search.is_cancelled,
            report: &|done, size| (search.report)(spent + share * done, size.min(given_size)),
        };
        annealer.run(entries, start)
    }
}
