//! Whether the claims about a circuit hold for every input, and for which inputs a domino falls.

use super::board::Board;
use super::circuit::{Circuit, MAX_INPUTS, Machine};
use super::claims::Claims;
use super::diagrams::{Cube, Diagram, Diagrams};
use super::many_runs::Runs;
use super::netlist::{Netlist, positions};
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
/// After so many passes, the prover looks whether it can stop.
const MOST_PASSES_AT_ONCE: usize = 32;
/// A hover waits for a domino's condition, so that gets little work.
const MOST_NODES_FOR_CONDITION: usize = 100_000;
const MOST_PATHS_OF_CONDITION: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum Proof {
    Holds,
    /// For each claim, a run in which it is false, if one was found. At least one was.
    Fails(Vec<Option<Counterexample>>),
    /// The proof was not made. The claims hold for so many random inputs.
    Sampled(usize),
}

/// The bits of the ports in one run.
#[derive(Clone, Debug, PartialEq)]
pub struct Counterexample {
    pub inputs: Vec<bool>,
    pub outputs: Vec<bool>,
}

/// What gives the outputs about which the claims are made.
pub enum Subject<'a> {
    Dominoes(Box<Machine>),
    /// The formulas of a circuit that is yet to be built. An output that has none is off.
    Formulas(&'a Netlist),
}

pub struct Prover<'a> {
    pub subject: Subject<'a>,
    pub claims: &'a Claims,
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
}

/// For each claim, the first run that was found to break it.
type Findings = Vec<Option<Counterexample>>;

/// What it takes to try every row on so many dominoes, in dominoes × passes. It is `None` if there
/// are too many inputs.
pub fn work_by_table(dominoes: usize, claims: &Claims) -> Option<usize> {
    Some(passes_of_table(claims)?.saturating_mul(dominoes + claims.work()))
}

fn passes_of_table(claims: &Claims) -> Option<usize> {
    let inputs = claims.wanted.input_count;
    (inputs <= MAX_INPUTS).then(|| (1usize << inputs).div_ceil(ROWS_PER_WORD))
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

impl Subject<'_> {
    pub fn dominoes(board: &Board, circuit: &Circuit) -> Self {
        Self::Dominoes(Box::new(Machine::new(board, circuit)))
    }

    fn outputs<R: Runs>(&self, inputs: &[R]) -> Vec<R> {
        match self {
            Self::Dominoes(machine) => machine.outputs(inputs),
            Self::Formulas(netlist) => netlist
                .evaluate(inputs)
                .into_iter()
                .map(Option::unwrap_or_default)
                .collect(),
        }
    }

    fn work(&self) -> usize {
        match self {
            Self::Dominoes(machine) => machine.domino_count,
            Self::Formulas(netlist) => netlist.work(),
        }
    }
}

impl Prover<'_> {
    /// Tries every row if there are few enough, or else decision diagrams, or else random inputs.
    /// Gives `None` if it is cancelled.
    pub fn prove(&self) -> Option<Proof> {
        let work = self.subject.work();
        let proof = if work_by_table(work, self.claims).is_some_and(|work| work <= MOST_WORK) {
            let inputs = self.claims.wanted.input_count;
            let findings = self.try_passes(passes_of_table(self.claims)?, |page| {
                Table::input_words(inputs, page)
            });
            failure(findings).unwrap_or(Proof::Holds)
        } else {
            let passes =
                (MOST_RANDOM_WORK / (work + self.claims.work())).clamp(1, MOST_RANDOM_PASSES);
            self.by_diagrams(MOST_NODES)
                .unwrap_or_else(|| self.sample(passes))
        };
        if (self.is_cancelled)() {
            None
        } else {
            Some(proof)
        }
    }

    /// Tries 64 random inputs in each of so many passes.
    pub fn sample(&self, passes: usize) -> Proof {
        let inputs = self.claims.wanted.input_count;
        let findings = self.try_passes(passes, |pass| random_inputs(inputs, pass));
        failure(findings).unwrap_or(Proof::Sampled(passes * ROWS_PER_WORD))
    }

    /// Gives `None` if the diagrams outgrow `most_nodes`. Their size depends on the order of their
    /// variables. The formulas' order suits arithmetic, however the ports lie, and the rows' order is
    /// tried after it.
    pub fn by_diagrams(&self, most_nodes: usize) -> Option<Proof> {
        let mut orders = vec![
            self.claims.inputs_by_first_use(),
            self.claims.wanted.own_order().inputs,
        ];
        orders.dedup();
        orders
            .iter()
            .find_map(|order| self.by_diagrams_in_order(order, most_nodes))
    }

    fn by_diagrams_in_order(&self, order: &[usize], most_nodes: usize) -> Option<Proof> {
        let diagrams = Diagrams::new(order.len().try_into().ok()?, most_nodes, self.is_cancelled);
        let variables = positions(order);
        let inputs: Vec<Diagram> = variables
            .iter()
            .map(|&variable| diagrams.variable(variable))
            .collect();
        let failures = self
            .claims
            .failures(&inputs, &self.subject.outputs(&inputs));
        if diagrams.is_abandoned() {
            return None;
        }
        // The examples are run as rows of ordinary passes, which finds their outputs too.
        let examples: Vec<Vec<bool>> = failures
            .into_iter()
            .filter_map(|runs| diagrams.example(runs))
            .collect();
        let batches: Vec<&[Vec<bool>]> = examples.chunks(ROWS_PER_WORD).collect();
        let inputs_of = |pass: usize| {
            let word = |&variable: &usize| {
                (0..)
                    .zip(batches[pass])
                    .map(|(row, values)| Rows::from(values[variable]) << row)
                    .sum()
            };
            variables.iter().map(word).collect()
        };
        Some(failure(self.try_passes(batches.len(), inputs_of)).unwrap_or(Proof::Holds))
    }

    /// Goes on until each claim has failed, or all the passes are done.
    fn try_passes(&self, passes: usize, inputs_of: impl Fn(usize) -> Vec<Rows> + Sync) -> Findings {
        let mut findings = vec![None; self.claims.count()];
        let mut done = 0;
        while done < passes && findings.contains(&None) && !(self.is_cancelled)() {
            // Most mistakes show at once, and most circuits have one pass, for which no thread is woken.
            let end = (done + done.clamp(1, MOST_PASSES_AT_ONCE)).min(passes);
            let try_pass = |pass| self.try_pass(&inputs_of(pass), &findings);
            let found: Vec<Findings> = match done {
                0 => vec![try_pass(0)],
                _ => (done..end).into_par_iter().map(try_pass).collect(),
            };
            for of_pass in found {
                for (finding, new) in findings.iter_mut().zip(of_pass) {
                    *finding = finding.take().or(new);
                }
            }
            done = end;
        }
        findings
    }

    /// Finds runs that break the claims which are not yet `known` to be false.
    fn try_pass(&self, inputs: &[Rows], known: &Findings) -> Findings {
        let outputs = self.subject.outputs(inputs);
        let counterexample = |rows: Rows| {
            let bits = |words: &[Rows]| {
                words
                    .iter()
                    .map(|word| word >> rows.trailing_zeros() & 1 == 1)
                    .collect()
            };
            Counterexample {
                inputs: bits(inputs),
                outputs: bits(&outputs),
            }
        };
        let failures = self
            .claims
            .failures(inputs, &outputs)
            .into_iter()
            .zip(known);
        failures
            .map(|(rows, known)| (rows != 0 && known.is_none()).then(|| counterexample(rows)))
            .collect()
    }
}

fn failure(findings: Findings) -> Option<Proof> {
    findings
        .iter()
        .any(Option::is_some)
        .then_some(Proof::Fails(findings))
}
