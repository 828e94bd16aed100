//! A netlist in the form that an array has gates for: each net is an OR of terms.

use crate::domino::model::netlist::{Netlist, Node, Wire};
use std::slice;

/// The number of a net. The inputs come first, and then the outputs of the calls.
pub type Net = usize;

#[derive(Clone, Debug, PartialEq)]
pub enum Term {
    /// A gate from the clock that these nets stop. With none, it always falls.
    Nor(Vec<Net>),
    /// A gate from this net that nothing stops.
    Copy(Net),
}

#[derive(Clone)]
pub struct Call {
    /// For each input of the part, the net that is on where that input is not. It is `None` if the input never is.
    pub inverses: Vec<Option<Net>>,
    pub outputs: Vec<Net>,
}

#[derive(Clone)]
pub struct Logic {
    /// The terms of each net. One that has none and is not given never falls.
    pub terms: Vec<Vec<Term>>,
    pub input_count: usize,
    /// The nets below this number come from outside: from an input or from a part.
    pub given: usize,
    pub calls: Vec<Call>,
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
    /// The plain translation, with a net for each node and one for its negation.
    pub fn of(netlist: &Netlist) -> Self {
        let mut given = netlist.input_count;
        let mut calls = Vec::new();
        for call in &netlist.calls {
            let first = given;
            given += call.part.circuit().outputs.len();
            calls.push(Call {
                inverses: Vec::new(),
                outputs: (first..given).collect(),
            });
        }
        let mut logic = Self {
            terms: vec![Vec::new(); given],
            input_count: netlist.input_count,
            given,
            calls,
            outputs: Vec::new(),
        };
        let mut nets: Vec<[Net; 2]> = Vec::new();
        let net = |nets: &[[Net; 2]], wire: Wire| nets[wire.node()][usize::from(wire.is_negated())];
        for node in netlist.nodes() {
            let plain = match node {
                Node::False => logic.add(Vec::new()),
                Node::Input(input) => input,
                Node::PartOutput { call, output } => logic.calls[call].outputs[output],
                Node::And(one, other) => {
                    logic.add(vec![Term::Nor(vec![net(&nets, !one), net(&nets, !other)])])
                }
                Node::Xor(one, other) => {
                    let both = [net(&nets, one), net(&nets, other)];
                    let neither = logic.add(vec![Term::Nor(both.into())]);
                    logic.add(both.map(|net| Term::Nor(vec![net, neither])).into())
                }
            };
            let stoppers = if node == Node::False {
                Vec::new()
            } else {
                vec![plain]
            };
            nets.push([plain, logic.add(vec![Term::Nor(stoppers)])]);
        }
        for (call, original) in logic.calls.iter_mut().zip(&netlist.calls) {
            call.inverses = original
                .inputs
                .iter()
                .map(|&wire| (wire != Wire::FALSE).then(|| net(&nets, !wire)))
                .collect();
        }
        logic.outputs = netlist
            .outputs
            .iter()
            .map(|wire| net(&nets, wire.unwrap_or(Wire::FALSE)))
            .collect();
        logic.compacted()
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

    /// A copy without the nets that nothing needs.
    pub fn compacted(&self) -> Self {
        let mut is_kept: Vec<bool> = (0..self.terms.len()).map(|net| net < self.given).collect();
        let mut open: Vec<Net> = self.roots().collect();
        while let Some(net) = open.pop() {
            if !std::mem::replace(&mut is_kept[net], true) {
                open.extend(self.reads(net));
            }
        }
        let numbers: Vec<Net> = is_kept
            .iter()
            .scan(0, |next, &is_kept| {
                Some(std::mem::replace(next, *next + usize::from(is_kept)))
            })
            .collect();
        let kept = self
            .terms
            .iter()
            .zip(&is_kept)
            .filter(|(_, is_kept)| **is_kept);
        let call = |call: &Call| Call {
            inverses: call
                .inverses
                .iter()
                .map(|net| net.map(|net| numbers[net]))
                .collect(),
            outputs: call.outputs.clone(),
        };
        Self {
            terms: kept
                .map(|(terms, _)| terms.iter().map(|term| term.renumbered(&numbers)).collect())
                .collect(),
            calls: self.calls.iter().map(call).collect(),
            outputs: self.outputs.iter().map(|&net| numbers[net]).collect(),
            ..*self
        }
    }
}
