//! How the ports of a circuit are shared out among its stages, from the top.

use crate::domino::model::Table;
use crate::domino::model::netlist::{Netlist, Wire};
use itertools::{Itertools, iproduct};
use std::iter;
use std::ops::Range;

/// Fewer stages do not make up for the wiring above the first one.
const FEWEST_STAGES: usize = 4;
/// A stage has up to so many inputs to itself, and as many outputs.
const MOST_OWN_PORTS: usize = 2;

#[derive(Clone, Copy)]
pub struct Shape {
    pub stages: usize,
    pub first_carry: FirstCarry,
    /// How many inputs and outputs each stage has to itself.
    pub own_inputs: usize,
    pub own_outputs: usize,
    /// The carry of the last stage is the bottom output.
    pub shows_last_carry: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum FirstCarry {
    Off,
    On,
    /// It is the top input.
    Input,
}

impl Shape {
    /// Lists the shapes that have as many ports as a netlist.
    pub fn all_for(netlist: &Netlist) -> Vec<Self> {
        let mut shapes = Vec::new();
        let first_carries = [FirstCarry::Off, FirstCarry::On, FirstCarry::Input];
        for (own_inputs, first_carry) in iproduct!(1..=MOST_OWN_PORTS, first_carries) {
            let inputs = netlist
                .input_count
                .saturating_sub(first_carry.input_count());
            let stages = inputs / own_inputs;
            if stages < FEWEST_STAGES || !inputs.is_multiple_of(own_inputs) {
                continue;
            }
            let own_outputs = netlist.outputs.len() / stages;
            let other_outputs = netlist.outputs.len() % stages;
            if own_outputs <= MOST_OWN_PORTS && other_outputs <= 1 {
                shapes.push(Self {
                    stages,
                    first_carry,
                    own_inputs,
                    own_outputs,
                    shows_last_carry: other_outputs == 1,
                });
            }
        }
        shapes
    }

    /// The numbers of the circuit's inputs that a stage has to itself.
    pub fn inputs_of(self, stage: usize) -> Range<usize> {
        let first = self.first_carry.input_count() + stage * self.own_inputs;
        first..first + self.own_inputs
    }

    /// The netlist of all the stages together, if each has this table.
    pub fn unrolled(self, table: &Table) -> Netlist {
        let mut netlist = Netlist::new(self.inputs_of(self.stages).start, 0);
        let mut carry = self.first_carry.wire(&mut netlist);
        for stage in 0..self.stages {
            let own_inputs = self.inputs_of(stage).map(|input| netlist.input(input));
            let inputs = iter::once(carry).chain(own_inputs).collect_vec();
            let outputs = netlist.look_up(table, &inputs);
            netlist
                .outputs
                .extend(outputs[..self.own_outputs].iter().copied().map(Some));
            carry = outputs[self.own_outputs];
        }
        if self.shows_last_carry {
            netlist.outputs.push(Some(carry));
        }
        netlist
    }
}

impl FirstCarry {
    fn input_count(self) -> usize {
        usize::from(self == Self::Input)
    }

    pub fn wire(self, netlist: &mut Netlist) -> Wire {
        match self {
            Self::Off => Wire::FALSE,
            Self::On => Wire::TRUE,
            Self::Input => netlist.input(0),
        }
    }
}
