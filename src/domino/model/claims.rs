//! What is claimed of a circuit: that its outputs are those of a netlist, and that its assertions hold.

use super::many_runs::Runs;
use super::netlist::{Netlist, Node, exclusive_or};

#[derive(Clone, PartialEq)]
pub struct Claims {
    /// What the outputs must be.
    pub wanted: Netlist,
    /// For each formula, the outputs that it gives. Each formula is one claim.
    pub formulas: Vec<Vec<usize>>,
    /// Each output of this netlist is a further claim, and must be on. Its inputs are the circuit's
    /// inputs, and then the circuit's outputs.
    pub assertions: Netlist,
}

impl Claims {
    pub fn none(inputs: usize, outputs: usize) -> Self {
        Self {
            wanted: Netlist::new(inputs, outputs),
            formulas: Vec::new(),
            assertions: Netlist::new(inputs + outputs, 0),
        }
    }

    /// The one claim that all outputs are those of a netlist.
    pub fn of(wanted: Netlist) -> Self {
        let outputs = wanted.outputs.len();
        Self {
            formulas: vec![(0..outputs).collect()],
            assertions: Netlist::new(wanted.input_count + outputs, 0),
            wanted,
        }
    }

    /// The claims are numbered from 0: first the formulas, and then the assertions.
    pub fn count(&self) -> usize {
        self.formulas.len() + self.assertions.outputs.len()
    }

    /// What one evaluation costs, in nodes and in the dominoes of parts.
    pub fn work(&self) -> usize {
        self.wanted.work() + self.assertions.work()
    }

    /// For each claim, the runs in which it is false, given the runs in which each port is on.
    pub fn failures<R: Runs>(&self, inputs: &[R], outputs: &[R]) -> Vec<R> {
        let wanted = self.wanted.evaluate(inputs);
        let mut failures = Vec::with_capacity(self.count());
        for formula in &self.formulas {
            let mut wrong = R::default();
            for &output in formula {
                if let Some(wanted) = &wanted[output] {
                    wrong = wrong | exclusive_or(wanted.clone(), outputs[output].clone());
                }
            }
            failures.push(wrong);
        }
        let held = self.assertions.evaluate(&[inputs, outputs].concat());
        failures.extend(held.into_iter().flatten().map(|runs| !runs));
        failures
    }

    /// The circuit's outputs on which some assertion depends.
    pub fn asserted_outputs(&self) -> impl Iterator<Item = usize> {
        let nodes = self.assertions.nodes().zip(self.assertions.live_nodes());
        nodes.filter_map(|(node, is_live)| match node {
            Node::Input(input) if is_live => input.checked_sub(self.wanted.input_count),
            _ => None,
        })
    }

    /// The inputs in the order in which the formulas meet them, or else the assertions.
    pub fn inputs_by_first_use(&self) -> Vec<usize> {
        if self.wanted.outputs.iter().any(Option::is_some) {
            return self.wanted.inputs_by_first_use();
        }
        let mut order = self.assertions.inputs_by_first_use();
        order.retain(|&input| input < self.wanted.input_count);
        order
    }
}
