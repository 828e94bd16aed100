//! Which copy stands for which call. The file does not say, so a copy is known by what arrives at its inputs.

use super::grid::{Analysis, PartCopy};
use crate::domino::model::netlist::Wire;
use crate::domino::model::{Machine, Place};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::sync::Arc;

impl Analysis {
    /// Each copy with its name. That is the name of its `@let`, or else its part's with a number, as in `fa 2`.
    pub fn named_copies(&self) -> impl Iterator<Item = (&PartCopy, &String)> {
        self.copies()
            .iter()
            .zip(self.copy_names.get_or_init(|| self.name_copies()))
    }

    fn name_copies(&self) -> Vec<String> {
        let copies = self.copies();
        let name = |(index, call): (usize, Option<usize>)| {
            let copy = &copies[index];
            let is_no_lower =
                |other: &&PartCopy| other.part == copy.part && other.area.first <= copy.area.first;
            let numbered = || {
                format!(
                    "{} {}",
                    self.declarations.uses[copy.part].name.name,
                    copies.iter().filter(is_no_lower).count()
                )
            };
            call.and_then(|call| self.local_name_of(call))
                .unwrap_or_else(numbered)
        };
        self.calls_of_copies()
            .into_iter()
            .enumerate()
            .map(name)
            .collect()
    }

    /// The name of the `@let` that has this call and no other.
    fn local_name_of(&self, call: usize) -> Option<String> {
        let [probes, _] = &self.wiring.specification.probes;
        let start = probes
            .iter()
            .filter(|probe| probe.arguments.is_some())
            .nth(call)?
            .span
            .start;
        let mut statements = self.declarations.statements.iter();
        let statement = statements.find(|statement| statement.formula.span.contains(&start))?;
        (statement.is_local && statement.formula.calls().count() == 1)
            .then(|| statement.target.name.clone())
    }

    /// Pairs each copy with the call whose arguments agree best with its inputs, in 64 random runs.
    fn calls_of_copies(&self) -> Vec<Option<usize>> {
        let copies = self.copies();
        let mut calls_of = vec![None; copies.len()];
        let Some((netlist, circuit)) = self
            .wiring
            .netlist()
            .zip(self.wiring.circuit.as_ref())
            .filter(|_| !copies.is_empty())
        else {
            return calls_of;
        };
        let mut random = fastrand::Rng::with_seed(0);
        let inputs = circuit.inputs.iter().map(|_| random.u64(..)).collect_vec();
        let ports_of = |copy: &PartCopy| {
            let ports = self
                .part(copy.part)
                .into_iter()
                .flat_map(|part| &part.circuit().inputs);
            ports
                .map(|&port| copy.area.first.by(Place::default().step_to(port)))
                .collect_vec()
        };
        let ports = copies.iter().map(ports_of).collect_vec();
        let machine = Machine::new(self.board(), circuit);
        let is_there = |port: &&Place| self.board().get(**port).domino().is_some();
        let watched = ports
            .iter()
            .flatten()
            .filter(is_there)
            .copied()
            .collect_vec();
        let falls = machine
            .board
            .topple(machine.starts(&inputs), &watched, |_, _, _| {});
        let arrived: FxHashMap<Place, u64> = watched.into_iter().zip(falls).collect();

        let wires: Vec<Wire> = netlist
            .calls
            .iter()
            .flat_map(|call| call.inputs.iter().copied())
            .collect();
        let mut values = netlist.evaluate_wires(&wires, &inputs).into_iter();
        let arguments = netlist
            .calls
            .iter()
            .map(|call| values.by_ref().take(call.inputs.len()).collect_vec())
            .collect_vec();
        let agreement = |&(copy, call): &(usize, usize)| -> u32 {
            let alike = |(port, wanted): (&Place, &u64)| {
                (arrived.get(port).unwrap_or(&0) ^ wanted).count_zeros()
            };
            ports[copy].iter().zip(&arguments[call]).map(alike).sum()
        };
        let is_of_part = |&(copy, call): &(usize, usize)| {
            self.part(copies[copy].part)
                .is_some_and(|part| Arc::ptr_eq(part, &netlist.calls[call].part))
        };
        let pairs = iproduct!(0..copies.len(), 0..netlist.calls.len()).filter(is_of_part);
        let mut is_taken = vec![false; netlist.calls.len()];
        for (copy, call) in pairs.sorted_by_cached_key(|pair| Reverse(agreement(pair))) {
            if calls_of[copy].is_none() && !is_taken[call] {
                calls_of[copy] = Some(call);
                is_taken[call] = true;
            }
        }
        calls_of
    }
}
