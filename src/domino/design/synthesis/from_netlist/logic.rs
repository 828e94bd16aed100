//! A netlist in the form that an array has gates for: each net is an OR of terms.

use crate::domino::model::netlist::{Netlist, Node, Wire};
use std::slice;

/// The number of a net. The inputs come first, and then the outputs of the calls.
pub type Net = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A gate that branches from the clock, and that any of these nets stops. With no nets, it always falls.
    Nor(Vec<Net>),
    /// A gate that branches from this net, and that nothing stops.
    Copy(Net),
}

#[derive(Clone)]
pub struct CallNets {
    /// For each input of the part, the net that falls when that input is off. An input that is always off has none.
    pub inverses: Vec<Option<Net>>,
    pub outputs: Vec<Net>,
}

#[derive(Clone)]
pub struct Logic {
    /// The terms of each net. One that has none and is not given never falls.
    pub terms: Vec<Vec<Term>>,
    pub input_count: usize,
    /// The nets below this number come from outside: from an input or from a part.
    pub given_count: usize,
    pub calls: Vec<CallNets>,
    pub outputs: Vec<Net>,
}

impl Term {
    pub fn reads(&self) -> &[Net] {
        match self {
            Self::Nor(stoppers) => stoppers,
            Self::Copy(source) => slice::from_ref(source),
        }
    }

    fn renumbered(&self, numbers: &[Net]) -> Self {
        match self {
            Self::Nor(stoppers) => Self::Nor(stoppers.iter().map(|&net| numbers[net]).collect()),
            Self::Copy(source) => Self::Copy(numbers[*source]),
        }
    }
}

impl Logic {
    /// Translates a netlist plainly, with a net for each node and one for its negation.
    pub fn of(netlist: &Netlist) -> Self {
        let mut logic = Self::with_given_nets(netlist);
        let mut nets: Vec<[Net; 2]> = Vec::new();
        for node in netlist.nodes() {
            let plain = logic.add_node(node, &nets);
            let stoppers = if node == Node::False {
                Vec::new()
            } else {
                vec![plain]
            };
            let negated = logic.add(vec![Term::Nor(stoppers)]);
            nets.push([plain, negated]);
        }
        for (call, original) in logic.calls.iter_mut().zip(&netlist.calls) {
            let inverse = |&wire: &Wire| (wire != Wire::FALSE).then(|| net_of(&nets, !wire));
            call.inverses = original.inputs.iter().map(inverse).collect();
        }
        for wire in &netlist.outputs {
            logic
                .outputs
                .push(net_of(&nets, wire.unwrap_or(Wire::FALSE)));
        }
        logic.compacted()
    }

    fn with_given_nets(netlist: &Netlist) -> Self {
        let mut given_count = netlist.input_count;
        let mut calls = Vec::new();
        for call in &netlist.calls {
            let first = given_count;
            given_count += call.part.circuit().outputs.len();
            calls.push(CallNets {
                inverses: Vec::new(),
                outputs: (first..given_count).collect(),
            });
        }
        Self {
            terms: vec![Vec::new(); given_count],
            input_count: netlist.input_count,
            given_count,
            calls,
            outputs: Vec::new(),
        }
    }

    /// Gives the net of a node, where `nets` has the plain and the negated net of each earlier one.
    fn add_node(&mut self, node: Node, nets: &[[Net; 2]]) -> Net {
        match node {
            Node::False => self.add(Vec::new()),
            Node::Input(input) => input,
            Node::PartOutput { call, output } => self.calls[call].outputs[output],
            // `a & b` is `NOR(!a, !b)`.
            Node::And(a, b) => self.add(vec![Term::Nor(vec![net_of(nets, !a), net_of(nets, !b)])]),
            // `a ^ b` is `NOR(a, neither) | NOR(b, neither)`.
            Node::Xor(a, b) => {
                let both = [net_of(nets, a), net_of(nets, b)];
                let neither = self.add(vec![Term::Nor(both.into())]);
                self.add(both.map(|net| Term::Nor(vec![net, neither])).into())
            }
        }
    }

    pub fn add(&mut self, terms: Vec<Term>) -> Net {
        self.terms.push(terms);
        self.terms.len() - 1
    }

    pub fn reads(&self, net: Net) -> impl Iterator<Item = Net> {
        self.terms[net].iter().flat_map(Term::reads).copied()
    }

    /// The nets that the outputs and the calls read.
    pub fn roots(&self) -> impl Iterator<Item = Net> {
        let arguments = self
            .calls
            .iter()
            .flat_map(|call| call.inverses.iter().flatten());
        self.outputs.iter().chain(arguments).copied()
    }

    /// Makes a copy without the nets that nothing needs.
    pub fn compacted(&self) -> Self {
        let mut is_kept: Vec<bool> = (0..self.terms.len())
            .map(|net| net < self.given_count)
            .collect();
        let mut stack: Vec<Net> = self.roots().collect();
        while let Some(net) = stack.pop() {
            if !is_kept[net] {
                is_kept[net] = true;
                stack.extend(self.reads(net));
            }
        }
        let kept: Vec<Net> = (0..self.terms.len()).filter(|&net| is_kept[net]).collect();
        let mut numbers = vec![0; self.terms.len()];
        for (number, &net) in kept.iter().enumerate() {
            numbers[net] = number;
        }
        let terms_of = |&net: &Net| {
            self.terms[net]
                .iter()
                .map(|term| term.renumbered(&numbers))
                .collect()
        };
        let mut calls = self.calls.clone();
        for call in &mut calls {
            for net in call.inverses.iter_mut().flatten() {
                *net = numbers[*net];
            }
        }
        Self {
            terms: kept.iter().map(terms_of).collect(),
            calls,
            outputs: self.outputs.iter().map(|&net| numbers[net]).collect(),
            ..*self
        }
    }
}

fn net_of(nets: &[[Net; 2]], wire: Wire) -> Net {
    nets[wire.node()][usize::from(wire.is_negated())]
}
