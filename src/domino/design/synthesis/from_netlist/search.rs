//! The two searches for a netlist: one for its logic, and one for the order of its gates.

use super::logic::Logic;
use super::placement::{Blueprint, PortRanks, Ranks};
use super::resubstitution::LogicWalker;
use super::sequence::Sequence;
use super::walker::SequenceWalker;
use crate::domino::design::synthesis::anneal::{Candidate, Schedule, Walker};
use crate::domino::design::synthesis::budget::Budget;
use crate::domino::design::synthesis::effort::Effort;
use crate::domino::design::synthesis::layout::{Drawing, Socket};
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Board;
use crate::domino::model::netlist::{Netlist, PortOrder};
use crate::monitor::Monitor;
use itertools::{Itertools, iproduct};

const MINIMISING: Schedule = Schedule {
    walks: 4,
    rounds: 16,
    temperature: [18.0, 3.0],
    follows_leader: false,
};
/// These temperatures are multiples of what an average gate costs.
const ORDERING: Schedule = Schedule {
    walks: 2,
    rounds: 64,
    temperature: [0.12, 0.005],
    follows_leader: true,
};
const SHARE_OF_MINIMISING: f64 = 0.25;
/// So many first sequences are tried for a logic, and the best goes on.
const FIRST_SEQUENCES: usize = 48;

/// The orders in which the ports of each side may lie. There is at least one for each.
pub struct PortOrders {
    pub inputs: Vec<Ranks>,
    pub outputs: Vec<Ranks>,
}

impl PortOrders {
    /// Lists the orders of both sides together. Ports of one rank lie in the order of their numbers.
    pub fn each(&self) -> Vec<PortOrder> {
        let from_top = |ranks: &Ranks| {
            (0..ranks.len())
                .sorted_by_key(|&port| ranks[port])
                .collect()
        };
        let pairs = iproduct!(&self.inputs, &self.outputs);
        pairs
            .map(|(inputs, outputs)| PortOrder {
                inputs: from_top(inputs),
                outputs: from_top(outputs),
            })
            .collect()
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub netlist: &'a Netlist,
    pub orders: &'a PortOrders,
    /// A circuit whose text would have more cells than this is not drawn.
    pub most_cells: usize,
    pub work: u64,
    pub effort: Effort,
    /// The dominoes of the best circuit from elsewhere.
    pub size_to_beat: usize,
}

/// Gives the circuit and the order of its ports, unless it is too large.
pub fn search(request: Request, monitor: &Monitor) -> Option<(Board, PortOrder)> {
    let sockets = &Socket::for_each(&request.netlist.calls);
    let mut budget = Budget::new(request.work, request.effort, monitor);
    let plain = Logic::of(request.netlist);
    let free_inputs = loosest(&request.orders.inputs);
    let free_outputs = loosest(&request.orders.outputs);
    let loose = |logic| Blueprint {
        logic,
        sockets,
        ranks: PortRanks {
            inputs: &free_inputs,
            outputs: &free_outputs,
        },
    };
    budget.size_to_beat = first_sequence(loose(&plain), &mut budget.rng)
        .size
        .min(request.size_to_beat);
    let start = vec![LogicWalker::new(&plain).candidate()];
    let minimised = budget.anneal(MINIMISING, SHARE_OF_MINIMISING, start, LogicWalker::new);

    // The cost of a logic is only an estimate, and so is that of an order. Each is laid out to see which is best.
    let rng = &mut budget.rng;
    let logics = minimised
        .iter()
        .map(|candidate| &candidate.design)
        .chain([&plain]);
    let (best, _) = smallest(logics.map(loose), rng)?;
    let with_inputs = |inputs| Blueprint {
        ranks: PortRanks {
            inputs,
            ..best.ranks
        },
        ..best
    };
    let (best, _) = smallest(request.orders.inputs.iter().map(with_inputs), rng)?;
    let with_outputs = |outputs| Blueprint {
        ranks: PortRanks {
            outputs,
            ..best.ranks
        },
        ..best
    };
    let (blueprint, first) = smallest(request.orders.outputs.iter().map(with_outputs), rng)?;

    let gate_cost = first.size as f64 / first.design.entries.len().max(1) as f64;
    let schedule = Schedule {
        temperature: ORDERING.temperature.map(|part| part * gate_cost),
        ..ORDERING
    };
    let walker_for = |sequence: &Sequence| SequenceWalker::new(sequence, blueprint);
    let best = budget.anneal(schedule, budget.share_left(), vec![first], walker_for);
    draw(blueprint, &best[0].design, request)
}

/// The ranks that stand for all these orders until one of them is chosen.
fn loosest(orders: &[Ranks]) -> Ranks {
    match orders {
        [only] => only.clone(),
        _ => vec![0; orders[0].len()],
    }
}

/// The blueprint whose first layout is the smallest, with the sequence of that layout.
fn smallest<'a>(
    blueprints: impl Iterator<Item = Blueprint<'a>>,
    rng: &mut Rng,
) -> Option<(Blueprint<'a>, Candidate<Sequence>)> {
    let laid_out = blueprints.map(|blueprint| (blueprint, first_sequence(blueprint, rng)));
    laid_out.min_by_key(|(_, first)| first.size)
}

fn first_sequence(blueprint: Blueprint, rng: &mut Rng) -> Candidate<Sequence> {
    let sequences = (0..FIRST_SEQUENCES).map(|_| Sequence::first(blueprint.logic, rng));
    let candidates =
        sequences.map(|sequence| SequenceWalker::new(&sequence, blueprint).candidate());
    candidates
        .min_by_key(|candidate| candidate.size)
        .expect("some sequences are tried")
}

fn draw(blueprint: Blueprint, sequence: &Sequence, request: Request) -> Option<(Board, PortOrder)> {
    let mut height = 0;
    let (width, _) = blueprint.place(sequence, |_, track, slot| {
        height = height.max(slot as usize + 2 * track)
    });
    // The lines run diagonally, so the mean row is about half as long as the circuit is wide.
    if height as u64 * width as u64 / 2 > request.most_cells as u64 {
        return None;
    }
    let mut drawing = Drawing::new(&request.netlist.calls);
    let (width, order) = blueprint.place(sequence, |piece, track, slot| {
        drawing.add(piece, track, slot)
    });
    Some((drawing.finish(width), order))
}
