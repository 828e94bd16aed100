//! Makes attempt after attempt at wiring the parts directly, and has the proof decide on the best.

use super::draft::draft;
use super::estimate::wire_cost;
use super::placer::place;
use super::schematic::Schematic;
use super::trim::trim;
use super::wire::WireSearch;
use super::wired::Wired;
use super::wiring::Wirer;
use crate::domino::design::synthesis::from_netlist::Request;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, PortOrder};
use crate::domino::model::proof::{Proof, Prover, Subject, random_inputs};
use crate::domino::model::{Board, Circuit, Machine, ROWS_PER_WORD, Rows, Table};
use crate::monitor::{Activity, Monitor};
use itertools::Itertools;
use rayon::prelude::{IndexedParallelIterator, IntoParallelIterator, ParallelIterator};
use std::sync::Arc;

/// Beyond these, the wires would take too long to find.
const MOST_BLOCKS: usize = 128;
const MOST_CELLS: usize = 1 << 20;
/// An attempt is tried on every row of a table that has up to so many pages, and else on as many random ones.
const MOST_PAGES: usize = 16;
/// One step of the router takes as long as so many falls, and one move of the placer as so many steps for each block.
const FALLS_PER_STEP: u64 = 3;
const STEPS_PER_MOVE_AND_BLOCK: usize = 12;
const MOVES_PER_BLOCK: u64 = 1200;
/// With less work than this for each call, not even one attempt would be made.
const LEAST_WORK_PER_CALL: u64 = 200_000;
/// A round has an attempt for each of these, whose blocks are so much further apart than usual.
const SPACING_CHANGES: [i32; 4] = [0, -1, 0, 1];
const ROUNDS_WITHOUT_GAIN: u32 = 8;
/// How long an input may wait before it gets a latch. Each attempt takes one of these.
const PATIENCES: [i32; 4] = [i32::MAX, 90, 50, 25];
const MOST_SPACING: u32 = 8;
/// So many of the best attempts are trimmed. Trimming starts again, at most so often, when the proof finds a run that it has spoiled.
const MOST_TRIMMED: usize = 4;
const MOST_COUNTEREXAMPLES: usize = 4;

struct Job<'a> {
    request: Request<'a>,
    /// For each page of runs, a word for each of the netlist's inputs.
    pages: Vec<Vec<Rows>>,
    schematics: Vec<Schematic>,
    orders: Vec<PortOrder>,
    monitor: &'a Monitor,
}

/// A circuit that is right for the job's pages.
struct Attempt {
    wired: Wired,
    size: usize,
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

/// Gives a proved circuit with fewer dominoes than the request's size to beat, if it finds one.
pub fn search(request: Request, monitor: &Monitor) -> Option<(Board, PortOrder)> {
    let Request {
        netlist,
        size_to_beat,
        ..
    } = request;
    let has_time = request.work >= LEAST_WORK_PER_CALL * netlist.calls.len() as u64;
    if !has_time || netlist.calls.len() + netlist.gate_count() > MOST_BLOCKS {
        return None;
    }
    let pages = pages(netlist.input_count);
    let schematics = PATIENCES
        .iter()
        .map(|&patience| draft(netlist, &pages, patience));
    let schematics = schematics
        .unique_by(|schematic| schematic.blocks.len())
        .filter(|schematic| schematic.blocks.len() <= MOST_BLOCKS)
        .collect_vec();
    if schematics.is_empty() {
        return None;
    }
    let job = Job {
        request,
        pages,
        schematics,
        orders: request.orders.each(),
        monitor,
    };
    let best = job.best_attempts(size_to_beat);
    monitor.report(1.0, Activity::Proving);
    let finished: Vec<_> = best
        .into_par_iter()
        .filter_map(|attempt| job.finish(attempt))
        .collect();
    let has_copies = |board: &Board| {
        let calls = netlist
            .calls
            .iter()
            .into_group_map_by(|call| Arc::as_ptr(&call.part));
        calls
            .values()
            .all(|calls| calls[0].part.copies_in(board).len() >= calls.len())
    };
    finished
        .into_iter()
        .filter(|(board, _)| has_copies(board))
        .min_by_key(|(board, _)| board.domino_count())
        .filter(|(board, _)| board.domino_count() < size_to_beat)
}

fn pages(inputs: usize) -> Vec<Vec<Rows>> {
    match (1usize << inputs.min(20)).div_ceil(ROWS_PER_WORD) {
        all @ ..=MOST_PAGES => (0..all)
            .map(|page| Table::input_words(inputs, page))
            .collect(),
        _ => (0..MOST_PAGES)
            .map(|pass| random_inputs(inputs, pass))
            .collect(),
    }
}

impl Job<'_> {
    /// The smallest come first. Later rounds keep to the schematics that promise the most, and to about the
    /// spacing of the best attempt. Until there is one, the blocks move apart.
    fn best_attempts(&self, size_to_beat: usize) -> Vec<Attempt> {
        let mut best: Vec<Attempt> = Vec::new();
        let mut estimates = vec![usize::MAX; self.schematics.len()];
        let mut promising = Vec::from_iter(0..estimates.len());
        let (mut work, mut last_gain) = (0, 0);
        for round in 0.. {
            let spacing = best
                .first()
                .map_or(MOST_SPACING.min(1 + round / 2), |attempt| attempt.spacing);
            let attempt = |(index, change): (usize, i32)| {
                let number = round as usize * SPACING_CHANGES.len() + index;
                let schematic = promising[(index + round as usize) % promising.len()];
                self.attempt(
                    number as u64,
                    schematic,
                    spacing.saturating_add_signed(change),
                    size_to_beat,
                )
            };
            let outcomes: Vec<Outcome> = SPACING_CHANGES
                .into_par_iter()
                .enumerate()
                .map(attempt)
                .collect();
            for outcome in outcomes {
                work += FALLS_PER_STEP * outcome.steps as u64;
                estimates[outcome.schematic] = estimates[outcome.schematic].min(outcome.estimate);
                if let Some(attempt) = outcome.attempt {
                    let rank = best.partition_point(|other| other.size <= attempt.size);
                    last_gain = if rank == 0 { round } else { last_gain };
                    best.insert(rank, attempt);
                }
            }
            best.truncate(MOST_TRIMMED);
            let lowest = estimates.iter().copied().min().unwrap_or(0);
            promising = estimates
                .iter()
                .positions(|&estimate| estimate <= lowest + lowest / 8)
                .collect();

            let best_size = best
                .first()
                .map_or(size_to_beat, |attempt| attempt.size.min(size_to_beat));
            // The search goes on for half as long again, rather than end with nothing.
            let done =
                work as f64 / self.request.work as f64 / if best.is_empty() { 1.5 } else { 1.0 };
            self.monitor
                .report(done.min(1.0), Activity::Searching { best_size });
            let has_stalled =
                self.request.effort.amount.is_none() && round >= last_gain + ROUNDS_WITHOUT_GAIN;
            let is_hopeless = lowest > size_to_beat;
            if done >= 1.0 || has_stalled || is_hopeless || self.monitor.is_cancelled() {
                break;
            }
        }
        best
    }

    /// A floorplan that cannot beat the size is not wired.
    fn attempt(&self, number: u64, schematic: usize, spacing: u32, size_to_beat: usize) -> Outcome {
        let rng = &mut Rng::with_seed(self.request.effort.seed.rotate_left(32) ^ number);
        let blocks = &self.schematics[schematic].blocks;
        let steps_per_move = STEPS_PER_MOVE_AND_BLOCK * (blocks.len() + 2);
        // With little work, the floorplans of the first round must not use it all up.
        let affordable = self.request.work
            / FALLS_PER_STEP
            / (2 * SPACING_CHANGES.len() * steps_per_move) as u64;
        let moves = affordable.min(MOVES_PER_BLOCK * (blocks.len() as u64 + 2)) as usize;
        let plan = place(
            &self.schematics[schematic],
            &self.orders,
            spacing,
            moves,
            rng,
        );
        let mut outcome = Outcome {
            schematic,
            estimate: wire_cost(&plan) as usize
                + blocks
                    .iter()
                    .map(|block| block.part.board.domino_count())
                    .sum::<usize>(),
            attempt: None,
            steps: moves * steps_per_move,
        };
        let cells = plan.last_row() as usize * plan.last_column() as usize;
        if outcome.estimate < size_to_beat && cells <= MOST_CELLS.min(self.request.most_cells) {
            let mut wirer = Wirer {
                plan: &plan,
                search: WireSearch {
                    rng,
                    monitor: self.monitor,
                    steps: 0,
                },
            };
            let wired = wirer.wire();
            outcome.steps += wirer.search.steps;
            let right = wired.filter(|wired| {
                is_right(&wired.board, self.request.netlist, plan.order, &self.pages)
            });
            outcome.attempt = right.map(|wired| Attempt {
                size: wired.board.domino_count(),
                wired,
                spacing,
                order: plan.order.clone(),
            });
        }
        outcome
    }

    /// Trims an attempt as far as it can be proved.
    fn finish(&self, Attempt { wired, order, .. }: Attempt) -> Option<(Board, PortOrder)> {
        let netlist = self.request.netlist;
        let untrimmed = &wired.board;
        let mut pages = self.pages.clone();
        for _ in 0..MOST_COUNTEREXAMPLES {
            let trimmed = trim(
                &wired,
                &|board| is_right(board, netlist, &order, &pages),
                self.monitor,
            );
            match self.prove(&trimmed, &order)? {
                Proof::Holds => return Some((trimmed.cropped(), order)),
                Proof::Fails(runs) => pages.extend(
                    runs.into_iter()
                        .flatten()
                        .map(|run| page_around(&run.inputs, &order)),
                ),
                Proof::Sampled(_) => return None,
            }
            if !is_right(untrimmed, netlist, &order, &pages) {
                return None;
            }
        }
        (self.prove(untrimmed, &order)? == Proof::Holds).then(|| (untrimmed.cropped(), order))
    }

    /// The proof of a small table is made even after Cancel, so that the best circuit so far can be offered.
    fn prove(&self, board: &Board, order: &PortOrder) -> Option<Proof> {
        let claims = Claims::of(self.request.netlist.reordered(order));
        let is_quick = order.inputs.len() <= 16;
        let prover = Prover {
            subject: Subject::dominoes(board, &Circuit::of(board)?),
            claims: &claims,
            is_cancelled: &|| !is_quick && self.monitor.is_cancelled(),
        };
        prover.prove()
    }
}

fn is_right(board: &Board, netlist: &Netlist, order: &PortOrder, pages: &[Vec<Rows>]) -> bool {
    let has_ports = |circuit: &Circuit| {
        circuit.inputs.len() == order.inputs.len() && circuit.outputs.len() == order.outputs.len()
    };
    let Some(circuit) = Circuit::of(board).filter(has_ports) else {
        return false;
    };
    let machine = Machine::new(board, &circuit);
    pages.iter().all(|page| {
        let wanted = netlist.evaluate(page);
        let got = machine.outputs(&order.inputs.iter().map(|&input| page[input]).collect_vec());
        order
            .outputs
            .iter()
            .zip(got)
            .all(|(&output, got)| wanted[output].is_none_or(|wanted| wanted == got))
    })
}

/// A page with these inputs, which are given from the top, and runs that differ from them in one bit.
fn page_around(bits: &[bool], order: &PortOrder) -> Vec<Rows> {
    let mut page = vec![0; bits.len()];
    for (from_top, (&input, &bit)) in order.inputs.iter().zip(bits).enumerate() {
        page[input] = if bit { Rows::MAX } else { 0 } ^ (2 << (from_top % (ROWS_PER_WORD - 1)));
    }
    page
}
