//! Which copy stands for which call. The file does not say, so a copy is known by what goes in and comes out.

use super::grid::{Analysis, PartCopy};
use crate::domino::model::{Circuit, Machine};
use itertools::Itertools;

/// The runs in which each port of a copy or of a call is on.
struct AtPorts {
    inputs: Vec<u64>,
    outputs: Vec<u64>,
}

impl AtPorts {
    /// An input of a copy may also fall where its argument is off, since the part may push it from within.
    fn is_like(&self, call: &Self) -> bool {
        let mut inputs = self.inputs.iter().zip(&call.inputs);
        self.outputs == call.outputs && inputs.all(|(fell, argument)| argument & !fell == 0)
    }

    /// The first copy in a stack of adders may get its arguments in another order.
    fn is_like_in_any_order(&self, call: &Self) -> bool {
        let is_taken = |argument: &u64| self.inputs.iter().any(|fell| argument & !fell == 0);
        self.outputs == call.outputs && call.inputs.iter().all(is_taken)
    }
}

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

    /// For each copy, the one call that it behaves like in 64 random runs. A guess would put a wrong name on it.
    fn calls_of_copies(&self) -> Vec<Option<usize>> {
        let copies = self.copies();
        let (Some(netlist), Some(circuit), [_, ..]) =
            (self.wiring.netlist(), &self.wiring.circuit, copies)
        else {
            return vec![None; copies.len()];
        };
        let mut random = fastrand::Rng::with_seed(0);
        let inputs = circuit.inputs.iter().map(|_| random.u64(..)).collect_vec();
        let wires = netlist
            .calls
            .iter()
            .flat_map(|call| call.inputs.clone())
            .collect_vec();
        let mut values = netlist.evaluate_wires(&wires, &inputs).into_iter();
        let at_calls = netlist.calls.iter().map(|call| {
            let inputs = values.by_ref().take(call.inputs.len()).collect_vec();
            AtPorts {
                outputs: call.part.machine.outputs(&inputs),
                inputs,
            }
        });
        let at_calls = at_calls.collect_vec();

        let call_of = |(copy, found): (&PartCopy, AtPorts)| {
            let part = self.part(copy.part)?;
            let of_part = (0..at_calls.len()).filter(|&call| netlist.calls[call].part == *part);
            let mut alike = of_part
                .clone()
                .filter(|&call| found.is_like(&at_calls[call]))
                .collect_vec();
            if alike.is_empty() {
                alike.extend(of_part.filter(|&call| found.is_like_in_any_order(&at_calls[call])));
            }
            alike.into_iter().exactly_one().ok()
        };
        let calls = copies
            .iter()
            .zip(self.run_copies(circuit, &inputs))
            .map(call_of)
            .collect_vec();
        let uses = calls.iter().copied().counts();
        calls
            .into_iter()
            .map(|call| call.filter(|_| uses[&call] == 1))
            .collect()
    }

    /// Topples the circuit with its damaged copies restored, and watches the ports of each copy.
    fn run_copies(&self, circuit: &Circuit, inputs: &[u64]) -> Vec<AtPorts> {
        let copies = self.copies();
        let restored = copies
            .iter()
            .flat_map(|copy| copy.differences.clone())
            .collect_vec();
        let machine = Machine::new(&self.board().changed(&restored), circuit);
        let with_circuits = copies
            .iter()
            .filter_map(|copy| Some((copy, self.part(copy.part)?.circuit())));
        let watched = with_circuits.clone().flat_map(|(copy, own)| {
            let ports = own.inputs.iter().chain(&own.outputs);
            ports.map(|&port| port.placed_at(copy.area.first))
        });
        let mut falls = machine
            .board
            .topple(machine.starts(inputs), &watched.collect_vec(), |_, _, _| {})
            .into_iter();
        let at_ports = with_circuits.map(|(_, own)| AtPorts {
            inputs: falls.by_ref().take(own.inputs.len()).collect(),
            outputs: falls.by_ref().take(own.outputs.len()).collect(),
        });
        at_ports.collect()
    }
}
