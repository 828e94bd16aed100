//! What a circuit should compute, as gates of two inputs and calls of parts.

use super::many_runs::Runs;
use super::part::Part;
use super::table::{ROWS_PER_WORD, Table};
use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use std::ops::Not;
use std::sync::Arc;

/// The value of a node, or its negation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Wire(u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Node {
    False,
    Input(usize),
    And(Wire, Wire),
    Xor(Wire, Wire),
    PartOutput { call: usize, output: usize },
}

/// One use of a part, with a wire for each of its inputs from the top.
#[derive(Clone, PartialEq)]
pub struct Call {
    pub part: Arc<Part>,
    pub inputs: Vec<Wire>,
}

#[derive(Clone)]
pub struct Netlist {
    /// Each node comes after those that it reads, and no two are alike.
    nodes: IndexSet<Node, FxBuildHasher>,
    pub calls: Vec<Call>,
    pub input_count: usize,
    /// The outputs from the top, with `None` for one that may be anything.
    pub outputs: Vec<Option<Wire>>,
}

impl Wire {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub fn constant(bit: bool) -> Self {
        Self(bit.into())
    }

    /// The number of its node.
    pub fn node(self) -> usize {
        self.0 as usize / 2
    }

    fn without_negation(self) -> Self {
        self.negated_if(self.is_negated())
    }

    pub fn is_negated(self) -> bool {
        self.0 % 2 == 1
    }

    fn negated_if(self, is_negated: bool) -> Self {
        Self(self.0 ^ u32::from(is_negated))
    }
}

impl Not for Wire {
    type Output = Self;

    fn not(self) -> Self {
        self.negated_if(true)
    }
}

impl Netlist {
    pub fn new(input_count: usize, output_count: usize) -> Self {
        Self {
            nodes: [Node::False]
                .into_iter()
                .chain((0..input_count).map(Node::Input))
                .collect(),
            calls: Vec::new(),
            input_count,
            outputs: vec![None; output_count],
        }
    }

    /// Gives gates that compute a table. A free bit is 0.
    pub fn of_table(table: &Table) -> Self {
        let mut netlist = Self::new(table.input_count(), 0);
        netlist.outputs = (0..table.output_count())
            .map(|output| Some(netlist.column_of(table, output)))
            .collect();
        netlist
    }

    pub fn nodes(&self) -> impl ExactSizeIterator<Item = Node> {
        self.nodes.iter().copied()
    }

    pub fn input(&mut self, input: usize) -> Wire {
        self.wire(Node::Input(input))
    }

    pub fn and(&mut self, one: Wire, other: Wire) -> Wire {
        match (one.min(other), one.max(other)) {
            (low, high) if low == Wire::FALSE || low == !high => Wire::FALSE,
            (low, high) if low == Wire::TRUE || low == high => high,
            (low, high) => self.wire(Node::And(low, high)),
        }
    }

    pub fn or(&mut self, one: Wire, other: Wire) -> Wire {
        !self.and(!one, !other)
    }

    pub fn xor(&mut self, one: Wire, other: Wire) -> Wire {
        let [low, high] = [one.min(other), one.max(other)].map(Wire::without_negation);
        let plain = match low {
            Wire::FALSE => high,
            _ if low == high => Wire::FALSE,
            _ => self.wire(Node::Xor(low, high)),
        };
        plain.negated_if(one.is_negated() != other.is_negated())
    }

    pub fn choose(&mut self, condition: Wire, then: Wire, otherwise: Wire) -> Wire {
        if then == otherwise {
            return then;
        }
        let one = self.and(condition, then);
        let other = self.and(!condition, otherwise);
        self.or(one, other)
    }

    /// Gives the part's outputs from the top.
    pub fn call(&mut self, part: Arc<Part>, inputs: Vec<Wire>) -> Vec<Wire> {
        let call = self.calls.len();
        let outputs = 0..part.circuit().outputs.len();
        self.calls.push(Call { part, inputs });
        outputs
            .map(|output| self.part_output(call, output))
            .collect()
    }

    pub fn part_output(&mut self, call: usize, output: usize) -> Wire {
        self.wire(Node::PartOutput { call, output })
    }

    /// For each node, whether an output or a call depends on it.
    pub fn live_nodes(&self) -> Vec<bool> {
        let mut is_live = vec![false; self.nodes.len()];
        let arguments = self.calls.iter().flat_map(|call| &call.inputs);
        for wire in self.outputs.iter().flatten().chain(arguments) {
            is_live[wire.node()] = true;
        }
        for (index, &node) in self.nodes.iter().enumerate().rev() {
            if is_live[index]
                && let Node::And(one, other) | Node::Xor(one, other) = node
            {
                is_live[one.node()] = true;
                is_live[other.node()] = true;
            }
        }
        is_live
    }

    pub fn gate_count(&self) -> usize {
        let nodes = self.nodes().zip(self.live_nodes());
        nodes
            .filter(|(node, is_live)| *is_live && matches!(node, Node::And(..) | Node::Xor(..)))
            .count()
    }

    /// What one evaluation costs, in nodes and in the dominoes of parts.
    pub fn work(&self) -> usize {
        self.nodes.len()
            + self
                .calls
                .iter()
                .map(|call| call.part.board.domino_count())
                .sum::<usize>()
    }

    /// The inputs in the order in which a depth-first walk from the outputs meets them. The output whose
    /// node was made first comes first. For arithmetic, this interleaves the operands bit by bit.
    pub fn inputs_by_first_use(&self) -> Vec<usize> {
        let mut open: Vec<usize> = self
            .outputs
            .iter()
            .flatten()
            .map(|wire| wire.node())
            .collect();
        open.sort_unstable_by(|one, other| other.cmp(one));
        let mut is_seen = vec![false; self.nodes.len()];
        let mut inputs = IndexSet::new();
        while let Some(node) = open.pop() {
            if is_seen[node] {
                continue;
            }
            is_seen[node] = true;
            match self.nodes[node] {
                Node::And(one, other) | Node::Xor(one, other) => {
                    open.extend([other.node(), one.node()])
                }
                Node::PartOutput { call, .. } => {
                    open.extend(self.calls[call].inputs.iter().rev().map(|wire| wire.node()))
                }
                Node::Input(input) => _ = inputs.insert(input),
                Node::False => {}
            }
        }
        inputs.extend(0..self.input_count);
        inputs.into_iter().collect()
    }

    /// The runs in which each output is on, given those in which each input is.
    pub fn evaluate<R: Runs>(&self, inputs: &[R]) -> Vec<Option<R>> {
        let read = |values: &[R], wire: Wire| {
            if wire.is_negated() {
                !values[wire.node()].clone()
            } else {
                values[wire.node()].clone()
            }
        };
        let mut values = Vec::with_capacity(self.nodes.len());
        let mut part_outputs = Vec::new();
        for (node, is_live) in self.nodes().zip(self.live_nodes()) {
            values.push(match node {
                Node::PartOutput { call, output } => {
                    // The outputs of a call are consecutive nodes.
                    if output == 0 {
                        let Call { part, inputs } = &self.calls[call];
                        let arguments: Vec<R> =
                            inputs.iter().map(|&wire| read(&values, wire)).collect();
                        part_outputs = part.machine.outputs(&arguments);
                    }
                    part_outputs[output].clone()
                }
                Node::Input(input) => inputs[input].clone(),
                Node::And(one, other) if is_live => read(&values, one) & read(&values, other),
                Node::Xor(one, other) if is_live => {
                    exclusive_or(read(&values, one), read(&values, other))
                }
                _ => R::default(),
            });
        }
        self.outputs
            .iter()
            .map(|wire| Some(read(&values, (*wire)?)))
            .collect()
    }

    /// As `evaluate`, for any wires in place of the outputs.
    pub fn evaluate_wires<R: Runs>(&self, wires: &[Wire], inputs: &[R]) -> Vec<R> {
        let probe = Self {
            outputs: wires.iter().copied().map(Some).collect(),
            ..self.clone()
        };
        probe.evaluate(inputs).into_iter().flatten().collect()
    }

    /// The truth table. There must be no more inputs than a table can have.
    pub fn table(&self) -> Table {
        let rows = 1usize << self.input_count;
        let all = Table::full_word(self.input_count);
        let pages = (0..rows.div_ceil(ROWS_PER_WORD))
            .flat_map(|page| self.evaluate(&Table::input_words(self.input_count, page)));
        // An output without a formula is free in every row.
        let value_and_free = |word: Option<u64>| word.map_or((0, all), |value| (value & all, 0));
        Table::with_free_bits(rows, self.outputs.len(), pages.map(value_and_free))
    }

    /// Gives the gates for one output of a table, whose inputs are this netlist's. A free bit is 0.
    pub fn column_of(&mut self, table: &Table, output: usize) -> Wire {
        let inputs: Vec<Wire> = (0..self.input_count)
            .map(|input| self.input(input))
            .collect();
        self.look_up_column(table, output, &inputs)
    }

    /// Gives the gates for each output of a table, whose inputs are these wires.
    pub fn look_up(&mut self, table: &Table, inputs: &[Wire]) -> Vec<Wire> {
        (0..table.output_count())
            .map(|output| self.look_up_column(table, output, inputs))
            .collect()
    }

    fn look_up_column(&mut self, table: &Table, output: usize, inputs: &[Wire]) -> Wire {
        let bit =
            |row: usize| table.page(row / ROWS_PER_WORD)[output] >> (row % ROWS_PER_WORD) & 1 == 1;
        let mut wires: Vec<Wire> = (0..table.row_count())
            .map(|row| Wire::constant(bit(row)))
            .collect();
        // Two neighbouring rows differ in the last input, two neighbouring pairs in the one before, and so on.
        for &input in inputs.iter().rev() {
            wires = wires
                .chunks(2)
                .map(|pair| self.choose(input, pair[1], pair[0]))
                .collect();
        }
        wires[0]
    }

    /// For each of some wires, whether it is on for any input. Where it would take too long to try every
    /// input, only a constant is known to stay off.
    pub fn can_be_on(&self, wires: &[Wire]) -> Vec<bool> {
        const MOST_WORK: usize = 4_000_000;
        let passes = 1usize
            .checked_shl(self.input_count as u32)
            .map(|rows| rows.div_ceil(ROWS_PER_WORD));
        let Some(passes) = passes.filter(|&passes| passes <= MOST_WORK / self.work()) else {
            return wires.iter().map(|&wire| wire != Wire::FALSE).collect();
        };
        let probe = Self {
            outputs: wires.iter().copied().map(Some).collect(),
            ..self.clone()
        };
        let mut can_be_on = vec![false; wires.len()];
        for page in 0..passes {
            let values = probe.evaluate(&Table::input_words(self.input_count, page));
            for (can_be_on, rows) in can_be_on.iter_mut().zip(values) {
                *can_be_on |= rows != Some(0);
            }
        }
        can_be_on
    }

    /// The same function, for a circuit whose ports lie in another order.
    pub fn reordered(&self, order: &PortOrder) -> Self {
        let rows = positions(&order.inputs);
        let moved = |node| {
            if let Node::Input(input) = node {
                Node::Input(rows[input])
            } else {
                node
            }
        };
        Self {
            nodes: self.nodes().map(moved).collect(),
            outputs: order
                .outputs
                .iter()
                .map(|&output| self.outputs[output])
                .collect(),
            ..self.clone()
        }
    }

    pub fn own_order(&self) -> PortOrder {
        PortOrder::as_given(self.input_count, self.outputs.len())
    }

    fn wire(&mut self, node: Node) -> Wire {
        Wire(2 * self.nodes.insert_full(node).0 as u32)
    }
}

/// How a netlist's ports lie in a circuit: `inputs[0]` is the number of the netlist's input that is on top.
#[derive(Clone, Debug, PartialEq)]
pub struct PortOrder {
    pub inputs: Vec<usize>,
    pub outputs: Vec<usize>,
}

impl PortOrder {
    pub fn as_given(inputs: usize, outputs: usize) -> Self {
        Self {
            inputs: (0..inputs).collect(),
            outputs: (0..outputs).collect(),
        }
    }
}

impl PartialEq for Netlist {
    fn eq(&self, other: &Self) -> bool {
        self.nodes().eq(other.nodes()) && self.calls == other.calls && self.outputs == other.outputs
    }
}

/// The runs that are in one of the two sets and not in the other.
pub fn exclusive_or<R: Runs>(one: R, other: R) -> R {
    (one.clone() & !other.clone()) | (!one & other)
}

/// For each number, where it stands in an order of all of them.
pub fn positions(order: &[usize]) -> Vec<usize> {
    let mut positions = vec![0; order.len()];
    for (position, &number) in order.iter().enumerate() {
        positions[number] = position;
    }
    positions
}
