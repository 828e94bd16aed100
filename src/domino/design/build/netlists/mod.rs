//! Builds a netlist of any size on the tracks of an array, with its parts as they are drawn.
//!
//! The netlist becomes `logic` that the array has gates for, which `resubstitution` makes smaller, a
//! `window` at a time. A `sequence` says in which order the gates are laid, and `placement` gives each
//! a track. Any sequence gives a right circuit, so the search only has to count dominoes. A `socket`
//! is the wiring around one part.

mod logic;
mod placement;
mod resubstitution;
mod sequence;
mod socket;
mod walk;
mod window;

pub use placement::PortRanks;

use super::anneal::{Annealer, Schedule, Walker};
use super::array::Drawing;
use super::random::Rng;
use super::search::Search;
use crate::domino::model::Board;
use crate::domino::model::netlist::{Netlist, PortOrder};
use logic::Logic;
use placement::Task;
use resubstitution::LogicWalker;
use sequence::Sequence;
use socket::Socket;
use walk::SequenceWalker;

const MINIMISING: Schedule = Schedule {
    walks: 4,
    rounds: 16,
    temperature: [18.0, 3.0],
    follows_leader: false,
};
/// The temperature is a multiple of what an average gate costs.
const PLACING: Schedule = Schedule {
    walks: 2,
    rounds: 64,
    temperature: [0.12, 0.005],
    follows_leader: true,
};
const SHARE_OF_MINIMISING: f64 = 0.25;
/// So many first sequences are tried, and the best goes on.
const FIRST_SEQUENCES: usize = 48;

/// Gives `None` if the text of the circuit would have more than `most_cells`.
pub fn build(
    netlist: &Netlist,
    ranks: &PortRanks,
    search: &Search,
    work: u64,
    most_cells: usize,
) -> Option<(Board, PortOrder)> {
    let mut rng = Rng::with_seed(search.effort.seed);
    let sockets: Vec<Socket> = Socket::of_calls(&netlist.calls);
    let first_plan = |logic: &Logic, rng: &mut Rng| {
        let task = Task {
            logic,
            sockets: &sockets,
            ranks,
        };
        let sequences = (0..FIRST_SEQUENCES)
            .map(|_| SequenceWalker::new(&Sequence::first(logic, rng), task).entry());
        sequences
            .min_by_key(|entry| entry.size)
            .expect("some sequences are tried")
    };
    let plain = Logic::of(netlist);
    let plain_size = first_plan(&plain, &mut rng).size;
    let minimiser = Annealer {
        schedule: MINIMISING,
        seed: rng.u64(..),
        work: (work as f64 * SHARE_OF_MINIMISING) as u64,
        is_cancelled: search.is_cancelled,
        report: &|done, _| (search.report)(SHARE_OF_MINIMISING * done, plain_size),
    };
    let minimised = minimiser.run(vec![LogicWalker::new(&plain).entry()], LogicWalker::new);
    let logics = minimised
        .into_iter()
        .map(|entry| entry.design)
        .chain([plain]);
    let (first, logic) = logics
        .map(|logic| (first_plan(&logic, &mut rng), logic))
        .min_by_key(|(entry, _)| entry.size)?;

    let task = Task {
        logic: &logic,
        sockets: &sockets,
        ranks,
    };
    let gate_cost = first.size as f64 / first.design.steps.len().max(1) as f64;
    let placer = Annealer {
        schedule: Schedule {
            temperature: PLACING.temperature.map(|part| part * gate_cost),
            ..PLACING
        },
        seed: rng.u64(..),
        work: work - minimiser.work,
        is_cancelled: search.is_cancelled,
        report: &|done, size| {
            (search.report)(
                SHARE_OF_MINIMISING + (1.0 - SHARE_OF_MINIMISING) * done,
                size,
            )
        },
    };
    let best = placer
        .run(vec![first], |sequence| SequenceWalker::new(sequence, task))
        .swap_remove(0);
    draw(task, &best.design, netlist, most_cells)
}

fn draw(
    task: Task,
    sequence: &Sequence,
    netlist: &Netlist,
    most_cells: usize,
) -> Option<(Board, PortOrder)> {
    let mut height = 0;
    let (width, _) = task.place(sequence, |_, track, slot| {
        height = height.max(slot as usize + 2 * track)
    });
    // The lines run diagonally, so the rows are about half as long as the circuit is wide, or longer.
    if height as u64 * width as u64 / 2 > most_cells as u64 {
        return None;
    }
    let mut drawing = Drawing {
        calls: &netlist.calls,
        cells: Vec::new(),
    };
    let (width, order) = task.place(sequence, |piece, track, slot| {
        drawing.add(piece, track, slot)
    });
    Some((drawing.finish(width), order))
}
