//! Decides whether a wired board is right: quickly by some runs, and in the end by a proof.

use super::trim::trim;
use super::wired::Wired;
use crate::domino::model::claims::Claims;
use crate::domino::model::netlist::{Netlist, PortOrder};
use crate::domino::model::proof::{Proof, Prover, Subject, random_inputs};
use crate::domino::model::{Board, Circuit, Machine, ROWS_PER_WORD, Rows, Table};
use crate::monitor::Monitor;
use itertools::Itertools;
use std::sync::Arc;

/// A board is tried on every row of a table that has up to so many pages, and else on as many random ones.
const MOST_PAGES: usize = 16;
/// Trimming starts again, at most so often, when the proof finds a run that it has spoiled.
const MOST_COUNTEREXAMPLES: usize = 4;
/// With up to so many inputs, the proof is made even after Cancel, so that the best circuit so far can be offered.
const MOST_INPUTS_OF_QUICK_PROOF: usize = 16;

#[derive(Clone)]
pub struct Checker<'a> {
    netlist: &'a Netlist,
    /// For each page of runs, a word for each of the netlist's inputs.
    pub pages: Vec<Vec<Rows>>,
    monitor: &'a Monitor,
}

impl<'a> Checker<'a> {
    pub fn new(netlist: &'a Netlist, monitor: &'a Monitor) -> Self {
        let inputs = netlist.input_count;
        let pages = if inputs <= (MOST_PAGES * ROWS_PER_WORD).ilog2() as usize {
            let of_table = 0..(1usize << inputs).div_ceil(ROWS_PER_WORD);
            of_table
                .map(|page| Table::input_words(inputs, page))
                .collect()
        } else {
            (0..MOST_PAGES)
                .map(|pass| random_inputs(inputs, pass))
                .collect()
        };
        Self {
            netlist,
            pages,
            monitor,
        }
    }

    /// Says whether a board is right in the runs of the `pages`.
    pub fn seems_right(&self, board: &Board, order: &PortOrder) -> bool {
        let has_ports = |circuit: &Circuit| {
            circuit.inputs.len() == order.inputs.len()
                && circuit.outputs.len() == order.outputs.len()
        };
        let Some(circuit) = Circuit::of(board).filter(has_ports) else {
            return false;
        };
        let machine = Machine::new(board, &circuit);
        self.pages.iter().all(|page| {
            let wanted = self.netlist.evaluate(page);
            let got = machine.outputs(&order.inputs.iter().map(|&input| page[input]).collect_vec());
            let mut pairs = order.outputs.iter().zip(got);
            pairs.all(|(&output, got)| wanted[output].is_none_or(|wanted| wanted == got))
        })
    }

    /// Trims a circuit as far as it can be proved. Gives `None` if it cannot be proved at all.
    pub fn trimmed_and_proved(mut self, wired: &Wired, order: &PortOrder) -> Option<Board> {
        for _ in 0..MOST_COUNTEREXAMPLES {
            let trimmed = trim(wired, &|board| self.seems_right(board, order), self.monitor);
            let counterexamples = match self.prove(&trimmed, order)? {
                Proof::Holds => return Some(trimmed),
                Proof::Fails(runs) => runs.into_iter().flatten(),
                Proof::Sampled(_) => return None,
            };
            self.pages
                .extend(counterexamples.map(|run| page_around(&run.inputs, order)));
            if !self.seems_right(&wired.board, order) {
                return None;
            }
        }
        (self.prove(&wired.board, order)? == Proof::Holds).then(|| wired.board.clone())
    }

    fn prove(&self, board: &Board, order: &PortOrder) -> Option<Proof> {
        let is_quick = order.inputs.len() <= MOST_INPUTS_OF_QUICK_PROOF;
        let prover = Prover {
            subject: Subject::dominoes(board, &Circuit::of(board)?),
            claims: &Claims::of(self.netlist.reordered(order)),
            is_cancelled: &|| !is_quick && self.monitor.is_cancelled(),
        };
        prover.prove()
    }
}

/// Says whether a board has a copy of a part for each call.
pub fn has_all_copies(netlist: &Netlist, board: &Board) -> bool {
    let by_part = netlist
        .calls
        .iter()
        .into_group_map_by(|call| Arc::as_ptr(&call.part));
    by_part
        .values()
        .all(|calls| calls[0].part.copies_in(board).len() >= calls.len())
}

/// A page with these inputs, which are given from the top, and runs that differ from them in one bit.
fn page_around(bits: &[bool], order: &PortOrder) -> Vec<Rows> {
    let mut page = vec![0; bits.len()];
    for (from_top, (&input, &bit)) in order.inputs.iter().zip(bits).enumerate() {
        // The first run is left as it is given.
        let run_that_differs = 1 + from_top % (ROWS_PER_WORD - 1);
        let as_given = if bit { Rows::MAX } else { 0 };
        page[input] = as_given ^ (1 << run_that_differs);
    }
    page
}
