//! Makes attempt after attempt at wiring the parts directly, and has the proof decide on the best.

use super::checker::{Checker, has_all_copies};
use super::draft::{Policy, draft};
use super::estimate::wire_cost;
use super::floorplan::Floorplan;
use super::placer::place;
use super::schematic::Schematic;
use super::wire::WireSearch;
use super::wired::Wired;
use super::wiring::Wirer;
use crate::domino::design::synthesis::from_netlist::Request;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Board;
use crate::domino::model::netlist::PortOrder;
use crate::monitor::{Activity, Monitor};
use itertools::{Itertools, iproduct};
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};

/// Beyond these, the wires would take too long to find.
const MOST_BLOCKS: usize = 128;
const MOST_CELLS: usize = 1 << 20;
/// One step of the router takes as long as so many falls, and one move of the placer as so many steps for each block.
const FALLS_PER_STEP: u64 = 3;
const STEPS_PER_MOVE_AND_BLOCK: usize = 12;
const MOVES_PER_BLOCK: u64 = 1200;
/// With less work than this for each call, not even one attempt would be made.
const LEAST_WORK_PER_CALL: u64 = 200_000;
/// A search that has found nothing goes on for so many times its work, rather than end with nothing.
const OVERTIME: f64 = 1.5;
/// A round has an attempt for each of these, whose blocks are so much further apart than usual.
const SPACING_CHANGES: [i32; 4] = [0, -1, 0, 1];
const MOST_SPACING: u32 = 8;
const ROUNDS_WITHOUT_GAIN: usize = 8;
/// How long an input may wait on its wire. Each schematic takes one of these.
const PATIENCES: [i32; 4] = [i32::MAX, 90, 50, 25];
/// So many of the best attempts are trimmed.
const MOST_TRIMMED: usize = 4;

struct Search<'a> {
    request: Request<'a>,
    checker: Checker<'a>,
    schematics: Vec<Schematic>,
    orders: Vec<PortOrder>,
    monitor: &'a Monitor,
}

/// A circuit that seems right.
struct Attempt {
    wired: Wired,
    spacing: u32,
    order: PortOrder,
}

/// What has come of one floorplan.
struct Outcome {
    schematic: usize,
    /// The dominoes that it would take if no wire were in the way of another.
    estimate: usize,
    attempt: Option<Attempt>,
    steps: usize,
}

/// What the rounds so far have shown.
struct Standings {
    /// The smallest attempt comes first.
    best: Vec<Attempt>,
    /// The lowest estimate for each schematic that has been tried.
    estimates: Vec<Option<usize>>,
    round_of_last_gain: usize,
    work: u64,
}

/// Gives a proved circuit, if it finds one that promises to beat the request's size.
pub fn search(request: Request, monitor: &Monitor) -> Option<(Board, PortOrder)> {
    let netlist = request.netlist;
    let has_time = request.work >= LEAST_WORK_PER_CALL * netlist.calls.len() as u64;
    if !has_time || netlist.calls.len() + netlist.gate_count() > MOST_BLOCKS {
        return None;
    }
    let checker = Checker::new(netlist, monitor);
    let schematics = iproduct!([false, true], PATIENCES)
        .map(|(may_come_early, patience)| {
            draft(
                netlist,
                &checker.pages,
                Policy {
                    patience,
                    may_come_early,
                },
            )
        })
        .unique_by(|schematic| schematic.pins().map(|pin| pin.head_start).collect_vec())
        .filter(|schematic| schematic.blocks.len() <= MOST_BLOCKS)
        .collect_vec();
    if schematics.is_empty() {
        return None;
    }
    let search = Search {
        request,
        checker,
        schematics,
        orders: request.orders.each(),
        monitor,
    };
    let best = search.best_attempts();

    monitor.report(1.0, Activity::Proving);
    let finish = |Attempt { wired, order, .. }| {
        let board = search
            .checker
            .clone()
            .trimmed_and_proved(&wired, &order)?
            .cropped();
        has_all_copies(netlist, &board).then_some((board, order))
    };
    let finished: Vec<_> = best.into_par_iter().filter_map(finish).collect();
    finished
        .into_iter()
        .min_by_key(|(board, _)| board.domino_count())
}

impl Search<'_> {
    fn best_attempts(&self) -> Vec<Attempt> {
        let Request {
            size_to_beat,
            effort,
            work,
            ..
        } = self.request;
        let mut standings = Standings {
            best: Vec::new(),
            estimates: vec![None; self.schematics.len()],
            round_of_last_gain: 0,
            work: 0,
        };
        for round in 0.. {
            for outcome in self.round(round, &standings) {
                standings.add(outcome, round);
            }
            let best_size = standings
                .best
                .iter()
                .map(Attempt::size)
                .fold(size_to_beat, usize::min);
            let overtime = if standings.best.is_empty() {
                OVERTIME
            } else {
                1.0
            };
            let done = standings.work as f64 / work as f64 / overtime;
            self.monitor
                .report(done.min(1.0), Activity::Searching { best_size });

            let has_stalled = effort.amount.is_none()
                && round >= standings.round_of_last_gain + ROUNDS_WITHOUT_GAIN;
            let is_hopeless = standings.lowest_estimate() > size_to_beat;
            if done >= 1.0 || has_stalled || is_hopeless || self.monitor.is_cancelled() {
                break;
            }
        }
        standings.best
    }

    /// A round keeps to the schematics that promise the most, and to about the spacing of the best attempt.
    /// Until there is one, the blocks move further apart every other round.
    fn round(&self, round: usize, standings: &Standings) -> Vec<Outcome> {
        let promising = standings.promising_schematics();
        let usual_spacing = match standings.best.first() {
            Some(best) => best.spacing,
            None => MOST_SPACING.min(1 + round as u32 / 2),
        };
        let attempt = |(index, change): (usize, i32)| {
            let number = round * SPACING_CHANGES.len() + index;
            let schematic = promising[(index + round) % promising.len()];
            self.attempt(
                number as u64,
                schematic,
                usual_spacing.saturating_add_signed(change),
            )
        };
        SPACING_CHANGES
            .into_par_iter()
            .enumerate()
            .map(attempt)
            .collect()
    }

    fn attempt(&self, number: u64, schematic: usize, spacing: u32) -> Outcome {
        let rng = &mut Rng::with_seed(self.request.effort.seed.rotate_left(32) ^ number);
        let blocks = &self.schematics[schematic].blocks;
        // The two columns of ports count as blocks here.
        let movable = blocks.len() + 2;
        let steps_per_move = STEPS_PER_MOVE_AND_BLOCK * movable;
        // With little work, the floorplans of the first round must not use more than half of it.
        let affordable = self.request.work
            / FALLS_PER_STEP
            / (2 * SPACING_CHANGES.len() * steps_per_move) as u64;
        let moves = affordable.min(MOVES_PER_BLOCK * movable as u64) as usize;
        let plan = place(
            &self.schematics[schematic],
            &self.orders,
            spacing,
            moves,
            rng,
        );

        let in_blocks: usize = blocks
            .iter()
            .map(|block| block.part.board.domino_count())
            .sum();
        let mut outcome = Outcome {
            schematic,
            estimate: in_blocks + wire_cost(&plan) as usize,
            attempt: None,
            steps: moves * steps_per_move,
        };
        if self.is_worth_wiring(&plan, outcome.estimate) {
            let search = WireSearch {
                rng,
                monitor: self.monitor,
                steps: 0,
            };
            let mut wirer = Wirer {
                plan: &plan,
                search,
            };
            let wired = wirer
                .wire()
                .filter(|wired| self.checker.seems_right(&wired.board, plan.order));
            outcome.attempt = wired.map(|wired| Attempt {
                wired,
                spacing,
                order: plan.order.clone(),
            });
            outcome.steps += wirer.search.steps;
        }
        outcome
    }

    fn is_worth_wiring(&self, plan: &Floorplan, estimate: usize) -> bool {
        let cells = plan.last_row() as usize * plan.last_column() as usize;
        estimate < self.request.size_to_beat && cells <= MOST_CELLS.min(self.request.most_cells)
    }
}

impl Attempt {
    fn size(&self) -> usize {
        self.wired.board.domino_count()
    }
}

impl Standings {
    fn add(&mut self, outcome: Outcome, round: usize) {
        self.work += FALLS_PER_STEP * outcome.steps as u64;
        let estimate = &mut self.estimates[outcome.schematic];
        *estimate = Some(outcome.estimate.min(estimate.unwrap_or(usize::MAX)));
        let Some(attempt) = outcome.attempt else {
            return;
        };
        let rank = self
            .best
            .partition_point(|other| other.size() <= attempt.size());
        if rank == 0 {
            self.round_of_last_gain = round;
        }
        self.best.insert(rank, attempt);
        self.best.truncate(MOST_TRIMMED);
    }

    /// It is 0 until every schematic has been tried.
    fn lowest_estimate(&self) -> usize {
        self.hopes().min().unwrap_or(0)
    }

    /// The schematics that are yet to be tried, or else those whose estimates are within an eighth of the lowest.
    fn promising_schematics(&self) -> Vec<usize> {
        let lowest = self.lowest_estimate();
        self.hopes()
            .positions(|estimate| estimate <= lowest + lowest / 8)
            .collect()
    }

    fn hopes(&self) -> impl Iterator<Item = usize> {
        self.estimates.iter().map(|estimate| estimate.unwrap_or(0))
    }
}
