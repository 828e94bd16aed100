//! Turns a netlist into a schematic: gates for its logic, and a latch before each input that needs one.

use super::gates::Gate;
use super::schematic::{Block, Net, Pin, Schematic};
use super::signals::{self, Signal};
use crate::domino::design::links::Link;
use crate::domino::model::netlist::{Netlist, Node, Wire};
use crate::domino::model::part::Part;
use crate::domino::model::{Direction, Rows};
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Before the blocks are placed, a wire is taken to last so many ticks.
const USUAL_WIRE: i32 = 10;

struct Drafter<'a> {
    netlist: &'a Netlist,
    nodes: Vec<Node>,
    pages: usize,
    /// An input that would wait more ticks than this gets a latch, since a wire costs a domino for each.
    patience: i32,
    blocks: Vec<Block>,
    /// A guess at the tick of each block.
    ticks: Vec<i32>,
    signals: FxHashMap<Net, Signal>,
    nets: FxHashMap<Wire, Net>,
    block_of_call: Vec<usize>,
}

/// The timing is right for the runs of these `pages`, each of which has a word for each input.
pub fn draft(netlist: &Netlist, pages: &[Vec<Rows>], patience: i32) -> Schematic {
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
        patience,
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
        let inputs = call.inputs.iter().map(|&wire| self.net_of(wire)).collect();
        let block = self.add_part(call.part.clone(), inputs, None);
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
        let block = self.add_part(gate.part(), inputs.into(), gate.remembers().then_some(1));
        Net::Output { block, port: 0 }
    }

    /// A guess at the tick by which a net has fallen.
    fn ready(&self, net: Net) -> i32 {
        net.block().map_or(0, |block| self.ticks[block]) + self.signals[&net].latest()
    }

    /// Adds a block, and first a latch for each input that would wait long or whose jitter it cannot bear.
    /// The input with the index `early` may come at any time before the others.
    fn add_part(
        &mut self,
        part: Arc<Part>,
        mut inputs: Vec<Option<Net>>,
        early: Option<usize>,
    ) -> usize {
        let first_latch = self.blocks.len();
        let timed = (0..inputs.len())
            .filter(|&index| {
                Some(index) != early && inputs[index].is_some_and(|net| net != Net::Power)
            })
            .collect_vec();
        let last_ready = inputs
            .iter()
            .flatten()
            .map(|&net| self.ready(net))
            .max()
            .unwrap_or(0);
        for &index in &timed {
            inputs[index] = inputs[index].map(|net| {
                if last_ready - self.ready(net) > self.patience {
                    self.add_latch(net)
                } else {
                    net
                }
            });
        }
        // With no jitter left, all its signals come in one tick, and that is how its table is defined.
        let block = loop {
            if let Some(block) = self.try_part(&part, &inputs, early) {
                break block;
            }
            let jitter = |index: usize| inputs[index].map(|net| self.signals[&net].jitter());
            let worst = timed
                .iter()
                .copied()
                .max_by_key(|&index| jitter(index))
                .expect("only jitter spoils a part");
            inputs[worst] = inputs[worst].map(|net| self.add_latch(net));
        };
        for latch in &mut self.blocks[first_latch..block] {
            latch.serves = Some(block);
        }
        block
    }

    fn add_latch(&mut self, net: Net) -> Net {
        let block = self.try_part(&Gate::If.part(), &[Some(Net::Power), Some(net)], Some(1));
        Net::Output {
            block: block.expect("a latch bears any jitter"),
            port: 0,
        }
    }

    /// Adds a block, if it works with its signals lined up by their middles, their starts or their ends.
    fn try_part(
        &mut self,
        part: &Arc<Part>,
        inputs: &[Option<Net>],
        early: Option<usize>,
    ) -> Option<usize> {
        let signals = inputs
            .iter()
            .map(|&net| Some(&self.signals[&net?]))
            .collect_vec();
        // All is lined up at this tick, so that nothing comes before tick 0.
        let start = signals
            .iter()
            .flatten()
            .map(|signal| signal.jitter())
            .max()
            .unwrap_or(0);
        let halves: &[i32] = if early.is_some() { &[0] } else { &[1, 0, 2] };
        let (head_starts, outputs) = halves.iter().find_map(|halves| {
            let head_start = |(index, signal): (usize, &Option<&Signal>)| {
                let halves = if Some(index) == early { 2 } else { *halves };
                signal.map_or(0, |signal| {
                    signal.earliest() + signal.jitter() * halves / 2 - start
                })
            };
            let head_starts = signals.iter().enumerate().map(head_start).collect_vec();
            let delayed = signals
                .iter()
                .zip(&head_starts)
                .map(|(&signal, head_start)| Some((signal?, -head_start)))
                .collect_vec();
            Some((
                head_starts,
                signals::through(part, &delayed, start, self.pages)?,
            ))
        })?;

        let circuit = part.circuit();
        let flows_back = signals::backflow(part, &signals, self.pages);
        let pin = |index: usize| {
            Some(Pin {
                net: inputs[index]?,
                link: Link::new(circuit.inputs[index], Direction::Right),
                head_start: head_starts[index],
                may_be_early: Some(index) == early,
                needs_one_way: flows_back[index] && inputs[index]?.block().is_some(),
            })
        };
        let power = circuit.power_line.map(|place| Pin {
            net: Net::Power,
            link: Link::new(place, Direction::DownRight),
            head_start: -start,
            may_be_early: false,
            needs_one_way: false,
        });
        let pins = power
            .into_iter()
            .chain((0..inputs.len()).filter_map(pin))
            .collect_vec();
        let tick = |pin: &Pin| {
            pin.net.block().map_or(0, |block| self.ticks[block]) + USUAL_WIRE + pin.head_start
        };
        self.ticks.push(pins.iter().map(tick).max().unwrap_or(0));
        let block = self.blocks.len();
        self.blocks.push(Block {
            part: part.clone(),
            pins,
            serves: None,
            exits: circuit.outputs.clone(),
            leads: Vec::new(),
            overhang: [0; 3],
        });
        self.signals.extend(
            outputs
                .into_iter()
                .enumerate()
                .map(|(port, signal)| (Net::Output { block, port }, signal)),
        );
        Some(block)
    }
}
