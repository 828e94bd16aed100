//! Whether a circuit computes its netlist for every input, and for which inputs a domino falls.

use super::board::Board;
use super::circuit::{Circuit, MAX_INPUTS, Machine};
use super::diagrams::{Cube, Diagram, Diagrams};
use super::many_runs::Runs;
use super::netlist::{Netlist, exclusive_or, positions};
use super::place::Place;
use super::table::{ROWS_PER_WORD, Rows, Table};
use fastrand::Rng;
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

/// Up to this many dominoes × passes, every row of the table is tried.
const MOST_WORK: usize = 1 << 28;
/// Random inputs prove nothing, so they are not worth so long a wait.
const MOST_RANDOM_WORK: usize = MOST_WORK / 4;
/// The nodes of decision diagrams that one order of the variables may take. Each has 12 bytes.
const MOST_NODES: usize = 12_000_000;
const MOST_RANDOM_PASSES: usize = 1024;
/// A hover waits for a domino's condition, so that gets little work.
const MOST_NODES_FOR_CONDITION: usize = 100_000;
const MOST_PATHS_OF_CONDITION: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    Holds,
    /// The circuit is wrong for these inputs.
    Fails(Vec<bool>),
    /// The proof was too hard. The circuit is right for so many random inputs.
    Sampled(usize),
}

struct Claim<'a> {
    machine: Machine,
    netlist: &'a Netlist,
    is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

/// What it takes to try every row, in dominoes × passes. It is `None` if there are too many inputs.
pub fn work_by_table(board: &Board, netlist: &Netlist) -> Option<usize> {
    if netlist.input_count > MAX_INPUTS {
        return None;
    }
    let passes = (1usize << netlist.input_count).div_ceil(ROWS_PER_WORD);
    Some(passes.saturating_mul(board.domino_count() + netlist.work()))
}

/// The netlist must have the circuit's ports. Gives `None` if it is cancelled.
pub fn prove(
    board: &Board,
    circuit: &Circuit,
    netlist: &Netlist,
    is_cancelled: &(dyn Fn() -> bool + Sync),
) -> Option<Proof> {
    let claim = Claim {
        machine: Machine::new(board, circuit),
        netlist,
        is_cancelled,
    };
    let inputs = netlist.input_count;
    let proof = if work_by_table(board, netlist).is_some_and(|work| work <= MOST_WORK) {
        let wrong = claim.first_failure(circuit.passes(), |page| Table::input_words(inputs, page));
        wrong.map_or(Proof::Holds, Proof::Fails)
    } else {
        claim.by_diagrams(MOST_NODES).unwrap_or_else(|| {
            let passes = (MOST_RANDOM_WORK / (board.domino_count() + netlist.work()))
                .clamp(1, MOST_RANDOM_PASSES);
            let wrong = claim.first_failure(passes, |pass| random_inputs(inputs, pass));
            wrong.map_or(Proof::Sampled(passes * ROWS_PER_WORD), Proof::Fails)
        })
    };
    (!is_cancelled()).then_some(proof)
}

/// The proof by decision diagrams, however small the circuit is. Gives `None` if they outgrow `most_nodes`.
#[cfg(test)]
pub fn by_diagrams(
    board: &Board,
    circuit: &Circuit,
    netlist: &Netlist,
    most_nodes: usize,
) -> Option<Proof> {
    Claim {
        machine: Machine::new(board, circuit),
        netlist,
        is_cancelled: &|| false,
    }
    .by_diagrams(most_nodes)
}

/// Words for so many inputs. Some passes have mostly ones or mostly zeros, which long carries need.
pub fn random_inputs(inputs: usize, pass: usize) -> Vec<Rows> {
    let mut rng = Rng::with_seed(pass as u64);
    let mut word = || match pass % 4 {
        1 => rng.u64(..) | rng.u64(..) | rng.u64(..),
        3 => rng.u64(..) & rng.u64(..) & rng.u64(..),
        _ => rng.u64(..),
    };
    (0..inputs).map(|_| word()).collect()
}

/// The inputs for which the domino at `place` falls, as a sum of products, if that is short and soon found.
pub fn condition(machine: &Machine, place: Place) -> Option<Vec<Cube>> {
    // With hundreds of inputs, making the variables would take the whole budget.
    let count = machine.circuit.inputs.len();
    let diagrams = Diagrams::new(
        u8::try_from(count).ok()?.into(),
        MOST_NODES_FOR_CONDITION,
        &|| false,
    );
    let inputs: Vec<Diagram> = (0..count).map(|input| diagrams.variable(input)).collect();
    let own = machine.board.number_at(place);
    let mut falls = Diagram::default();
    machine
        .board
        .topple(machine.starts(&inputs), &[], |number, _, &runs| {
            if number == own {
                falls = falls | runs;
            }
        });
    diagrams
        .cubes(falls, MOST_PATHS_OF_CONDITION)
        .filter(|_| !diagrams.is_abandoned())
}

impl Claim<'_> {
    /// The runs in which some output is wrong.
    fn failures<R: Runs>(&self, inputs: &[R]) -> R {
        let pairs = self
            .netlist
            .evaluate(inputs)
            .into_iter()
            .zip(self.machine.outputs(inputs));
        let wrong = pairs.filter_map(|(wanted, actual)| Some(exclusive_or(wanted?, actual)));
        wrong.fold(R::default(), |any, runs| any | runs)
    }

    fn first_failure(
        &self,
        passes: usize,
        inputs_of: impl Fn(usize) -> Vec<Rows> + Sync,
    ) -> Option<Vec<bool>> {
        let failure = |pass| {
            if (self.is_cancelled)() {
                return None;
            }
            let inputs = inputs_of(pass);
            let row = Some(self.failures(&inputs))
                .filter(|&rows| rows != 0)?
                .trailing_zeros();
            Some(inputs.iter().map(|word| word >> row & 1 == 1).collect())
        };
        // Most mistakes show at once, and most circuits have one pass, for which no thread is woken.
        failure(0).or_else(|| {
            (passes > 1).then(|| (1..passes).into_par_iter().find_map_first(failure))?
        })
    }

    /// The size of a diagram depends on the order of its variables. The formulas' order suits
    /// arithmetic, however the ports lie, and the rows' order is tried after it.
    fn by_diagrams(&self, most_nodes: usize) -> Option<Proof> {
        let mut orders = vec![
            self.netlist.inputs_by_first_use(),
            self.netlist.own_order().inputs,
        ];
        orders.dedup();
        orders
            .iter()
            .find_map(|order| self.in_order(order, most_nodes))
    }

    fn in_order(&self, order: &[usize], most_nodes: usize) -> Option<Proof> {
        let diagrams = Diagrams::new(order.len().try_into().ok()?, most_nodes, self.is_cancelled);
        let variables = positions(order);
        let inputs: Vec<Diagram> = variables
            .iter()
            .map(|&variable| diagrams.variable(variable))
            .collect();
        let example = diagrams.example(self.failures(&inputs));
        let by_input = |values: Vec<bool>| {
            Proof::Fails(variables.iter().map(|&variable| values[variable]).collect())
        };
        (!diagrams.is_abandoned()).then(|| example.map_or(Proof::Holds, by_input))
    }
}
