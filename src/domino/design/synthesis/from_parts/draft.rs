//! Turns a netlist into a schematic: gates for its logic, and a latch before each input that needs one.

use super::gates::Gate;
use super::schematic::{Block, Net, Pin, Schematic};
use super::signals::{self, Signal};
use super::timing::{Earliness, Feed, Timing, line_up};
use crate::domino::design::links::Link;
use crate::domino::model::netlist::{Netlist, Node, Wire};
use crate::domino::model::part::Part;
use crate::domino::model::{Direction, Rows};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Before the blocks are placed, a wire is taken to last so many ticks.
const USUAL_WIRE: i32 = 10;

/// The guess at a wait is raised by one part in so many. If it is too high, the late signal must wait, and if it is
/// too low, every early one must.
const MARGIN_OF_WAIT: i32 = 8;

/// What becomes of an input that would have to wait long for the others.
#[derive(Clone, Copy)]
pub struct Policy {
    /// No input waits more ticks than this on its wire, which costs a domino for each.
    pub patience: i32,
    /// It comes early if its part bears that. That saves a latch, but may add jitter to the part's outputs.
    pub may_come_early: bool,
}

/// What comes to one input of a block. It has no net if it never falls.
#[derive(Clone, Copy)]
struct Argument {
    net: Option<Net>,
    earliness: Earliness,
}

impl Argument {
    fn on_time(net: Option<Net>) -> Self {
        Self {
            net,
            earliness: Earliness::By(0),
        }
    }

    /// Its net, unless that is the power or its time does not matter.
    fn timed_net(self) -> Option<Net> {
        self.net
            .filter(|&net| net != Net::Power && self.earliness != Earliness::Any)
    }
}

struct Drafter<'a> {
    netlist: &'a Netlist,
    nodes: Vec<Node>,
    pages: usize,
    policy: Policy,
    blocks: Vec<Block>,
    /// A guess at the tick of each block.
    ticks: Vec<i32>,
    signals: FxHashMap<Net, Signal>,
    nets: FxHashMap<Wire, Net>,
    block_of_call: Vec<usize>,
}

/// The timing is right for the runs of these `pages`, each of which has a word for each input.
pub fn draft(netlist: &Netlist, pages: &[Vec<Rows>], policy: Policy) -> Schematic {
    let of_input = |input| {
        (
            Net::Input(input),
            Signal::at_once(pages.iter().map(|page| page[input])),
        )
    };
    let power = (Net::Power, Signal::at_once(pages.iter().map(|_| Rows::MAX)));
    let mut drafter = Drafter {
        netlist,
        nodes: netlist.nodes().collect(),
        pages: pages.len(),
        policy,
        blocks: Vec::new(),
        ticks: Vec::new(),
        signals: (0..netlist.input_count)
            .map(of_input)
            .chain([power])
            .collect(),
        nets: FxHashMap::default(),
        block_of_call: Vec::new(),
    };
    for call in 0..netlist.calls.len() {
        drafter.add_call(call);
    }
    let outputs = netlist
        .outputs
        .iter()
        .map(|&wire| drafter.net_of(wire?))
        .collect();
    Schematic::new(drafter.blocks, outputs, netlist.input_count)
}

impl Drafter<'_> {
    fn add_call(&mut self, call: usize) {
        let call = &self.netlist.calls[call];
        let arguments = call
            .inputs
            .iter()
            .map(|&wire| Argument::on_time(self.net_of(wire)))
            .collect();
        let block = self.add_part(&call.part, arguments);
        self.block_of_call.push(block);
    }

    /// Adds the gates that a wire needs. It gives `None` for one that is always off.
    fn net_of(&mut self, wire: Wire) -> Option<Net> {
        if wire == Wire::FALSE {
            return None;
        }
        if let Some(&net) = self.nets.get(&wire) {
            return Some(net);
        }
        let net = match (self.nodes[wire.node()], wire.is_negated()) {
            (Node::False, _) => Net::Power,
            (Node::And(one, other), true) if one.is_negated() && other.is_negated() => {
                self.add_gate(Gate::Or, [!one, !other])
            }
            (Node::And(one, other), false) => match (one.is_negated(), other.is_negated()) {
                (false, false) => self.add_gate(Gate::If, [one, other]),
                (false, true) => self.add_gate(Gate::Unless, [one, !other]),
                (true, false) => self.add_gate(Gate::Unless, [other, !one]),
                (true, true) => self.add_gate(Gate::Unless, [Wire::TRUE, !wire]),
            },
            (_, true) => self.add_gate(Gate::Unless, [Wire::TRUE, !wire]),
            (Node::Xor(one, other), false) => self.add_gate(Gate::Xor, [one, other]),
            (Node::Input(input), false) => Net::Input(input),
            (Node::PartOutput { call, output }, false) => Net::Output {
                block: self.block_of_call[call],
                port: output,
            },
        };
        self.nets.insert(wire, net);
        Some(net)
    }

    fn add_gate(&mut self, gate: Gate, wires: [Wire; 2]) -> Net {
        let mut inputs = wires.map(|wire| self.net_of(wire));
        // The earlier of an AND's two signals takes the input that can wait.
        if gate == Gate::If
            && inputs[0].map(|net| self.ready(net)) < inputs[1].map(|net| self.ready(net))
        {
            inputs.reverse();
        }
        let block = self.add_part(&gate.part(), arguments_of_gate(gate, inputs));
        Net::Output { block, port: 0 }
    }

    /// A guess at the tick by which a net has fallen.
    fn ready(&self, net: Net) -> i32 {
        net.block().map_or(0, |block| self.ticks[block]) + self.signals[&net].latest()
    }

    /// Adds a block, and first a latch for each input that it cannot take as it comes.
    fn add_part(&mut self, part: &Arc<Part>, mut arguments: Vec<Argument>) -> usize {
        let first_latch = self.blocks.len();
        self.shorten_waits(part, &mut arguments);
        // This ends, since the part is known to work once no signal has jitter.
        let timing = loop {
            if let Some(timing) = self.timing(part, &arguments) {
                break timing;
            }
            let jitter = |argument: &&mut Argument| {
                argument.timed_net().map(|net| self.signals[&net].jitter())
            };
            let worst = arguments
                .iter_mut()
                .max_by_key(jitter)
                .expect("a part has an input");
            worst.net = worst.net.map(|net| self.add_latch(net));
        };
        let block = self.add_block(part, &arguments, timing);
        for latch in &mut self.blocks[first_latch..block] {
            latch.serves = Some(block);
        }
        block
    }

    /// Lets the inputs that would wait long come early if the part bears that, and else gives them latches.
    fn shorten_waits(&mut self, part: &Part, arguments: &mut [Argument]) {
        let nets = arguments.iter().filter_map(|argument| argument.net);
        let last_ready = nets.map(|net| self.ready(net)).fold(0, i32::max);
        let waits = arguments
            .iter()
            .map(|argument| Some(last_ready - self.ready(argument.timed_net()?)))
            .collect_vec();
        let long_waits = waits
            .iter()
            .flatten()
            .filter(|&&wait| wait > self.policy.patience)
            .copied()
            .unique()
            .collect_vec();
        let mut latched = Vec::new();
        for wait in long_waits {
            let group = waits
                .iter()
                .positions(|&own| own == Some(wait))
                .collect_vec();
            let earliness = Earliness::By(wait + wait / MARGIN_OF_WAIT);
            if self.policy.may_come_early {
                latched.extend(self.let_come_early(part, arguments, &group, earliness));
            } else {
                latched.extend(group);
            }
        }
        for index in latched.into_iter().sorted() {
            arguments[index].net = arguments[index].net.map(|net| self.add_latch(net));
        }
    }

    /// Makes as many of these inputs early as the part bears, and gives the others. A group is only halved if it
    /// must be, since neighbours may race each other in the part.
    fn let_come_early(
        &self,
        part: &Part,
        arguments: &mut [Argument],
        group: &[usize],
        earliness: Earliness,
    ) -> Vec<usize> {
        let mut tried = arguments.to_vec();
        for &index in group {
            tried[index].earliness = earliness;
        }
        if self.bears(part, &tried) {
            arguments.copy_from_slice(&tried);
            return Vec::new();
        }
        if group.len() == 1 {
            return group.into();
        }
        let halves = group.chunks(group.len().next_power_of_two() / 2);
        halves
            .flat_map(|half| self.let_come_early(part, arguments, half, earliness))
            .collect()
    }

    /// Says whether a part works with these arguments, once latches have taken all jitter away.
    fn bears(&self, part: &Part, arguments: &[Argument]) -> bool {
        let steady = arguments
            .iter()
            .map(|argument| Some(self.signals[&argument.net?].without_jitter()))
            .collect_vec();
        let feeds = steady.iter().zip(arguments).map(|(signal, argument)| {
            Some(Feed {
                signal: signal.as_ref()?,
                earliness: argument.earliness,
            })
        });
        line_up(part, &feeds.collect_vec(), self.pages).is_some()
    }

    fn add_latch(&mut self, net: Net) -> Net {
        let part = Gate::If.part();
        let arguments = arguments_of_gate(Gate::If, [Some(Net::Power), Some(net)]);
        let timing = self
            .timing(&part, &arguments)
            .expect("a latch bears any jitter");
        Net::Output {
            block: self.add_block(&part, &arguments, timing),
            port: 0,
        }
    }

    fn timing(&self, part: &Part, arguments: &[Argument]) -> Option<Timing> {
        let feed = |argument: &Argument| {
            Some(Feed {
                signal: &self.signals[&argument.net?],
                earliness: argument.earliness,
            })
        };
        line_up(part, &arguments.iter().map(feed).collect_vec(), self.pages)
    }

    fn add_block(&mut self, part: &Arc<Part>, arguments: &[Argument], timing: Timing) -> usize {
        let pins = self.pins(part, arguments, &timing);
        let tick = |pin: &Pin| {
            pin.net.block().map_or(0, |block| self.ticks[block]) + USUAL_WIRE + pin.head_start
        };
        self.ticks.push(pins.iter().map(tick).max().unwrap_or(0));
        let block = self.blocks.len();
        self.blocks.push(Block {
            part: part.clone(),
            pins,
            serves: None,
            exits: part.circuit().outputs.clone(),
            leads: Vec::new(),
            overhang: [0; 3],
        });
        for (port, signal) in timing.outputs.into_iter().enumerate() {
            self.signals.insert(Net::Output { block, port }, signal);
        }
        block
    }

    /// The start of the power line comes first, if the part has one.
    fn pins(&self, part: &Part, arguments: &[Argument], timing: &Timing) -> Vec<Pin> {
        let circuit = part.circuit();
        let mut pins = Vec::from_iter(circuit.power_line.map(|place| Pin {
            net: Net::Power,
            link: Link::new(place, Direction::DownRight),
            head_start: -timing.start,
            may_be_early: false,
            needs_one_way: false,
        }));
        let signals = arguments
            .iter()
            .map(|argument| Some(&self.signals[&argument.net?]))
            .collect_vec();
        let flows_back = signals::backflow(part, &signals, self.pages);
        for (index, argument) in arguments.iter().enumerate() {
            pins.extend(argument.net.map(|net| Pin {
                net,
                link: Link::new(circuit.inputs[index], Direction::Right),
                head_start: timing.head_starts[index],
                may_be_early: argument.earliness == Earliness::Any,
                needs_one_way: flows_back[index] && net.block().is_some(),
            }));
        }
        pins
    }
}

fn arguments_of_gate(gate: Gate, [top, bottom]: [Option<Net>; 2]) -> Vec<Argument> {
    let earliness = if gate.remembers() {
        Earliness::Any
    } else {
        Earliness::By(0)
    };
    vec![
        Argument::on_time(top),
        Argument {
            net: bottom,
            earliness,
        },
    ]
}

#[cfg(test)]
mod tests {
    use super::{Arc, Gate, Netlist, Part, Policy, draft};
    use crate::domino::model::{Board, Table};

    /// Counts the latches for a gate whose top input comes through a long chain.
    fn latches_before(gate: Gate) -> usize {
        let slow = Part::new(&Board::from_rows(["|".repeat(80)]).unwrap()).unwrap();
        let mut netlist = Netlist::new(2, 1);
        let inputs = [netlist.input(0), netlist.input(1)];
        let late = netlist.call(Arc::new(slow), vec![inputs[0]])[0];
        netlist.outputs[0] = Some(netlist.call(gate.part(), vec![late, inputs[1]])[0]);
        let schematic = draft(
            &netlist,
            &[Table::input_words(2, 0)],
            Policy {
                patience: 25,
                may_come_early: true,
            },
        );
        schematic
            .blocks
            .iter()
            .filter(|block| block.serves.is_some())
            .count()
    }

    #[test]
    fn an_early_input_gets_a_latch_only_if_its_part_needs_one() {
        assert_eq!(
            [Gate::Or, Gate::Unless, Gate::Xor].map(latches_before),
            [0, 0, 1]
        );
    }
}
