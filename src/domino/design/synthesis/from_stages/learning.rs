//! Guesses the table of a repeated stage from some runs of the whole circuit. The first input of that table is the
//! carry, and so is its last output.

use super::shape::{FirstCarry, Shape};
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::netlist::Netlist;
use crate::domino::model::{ROWS_PER_WORD, Rows, Table};
use itertools::iproduct;

const PAGES_OF_RUNS: usize = 16;

/// The bits of a circuit's ports in one run, from the top.
struct Run {
    inputs: Vec<bool>,
    outputs: Vec<bool>,
}

/// Gives a stage with which a netlist of this shape agrees in many runs, if there is one.
pub fn stage_of_gates(netlist: &Netlist, shape: Shape) -> Option<Netlist> {
    let rng = &mut Rng::with_seed(0);
    let runs: Vec<Run> = (0..PAGES_OF_RUNS)
        .flat_map(|_| page_of_runs(netlist, shape, rng))
        .collect();
    let rows = 2 << shape.own_inputs;
    let mut columns = (0..1 << rows).filter(|&carries| depends_on_carry(carries, rows));
    let table = columns.find_map(|carries| table_with(carries, shape, &runs))?;
    Some(Netlist::of_table(&table))
}

/// The rows of a stage's table in which the carry is on are its second half.
fn depends_on_carry(column: Rows, rows: usize) -> bool {
    let half = rows / 2;
    column >> half != column % (1 << half)
}

/// Completes a stage's table from its column of `carries`, unless some run speaks against that column.
fn table_with(carries: Rows, shape: Shape, runs: &[Run]) -> Option<Table> {
    let rows = 2 << shape.own_inputs;
    let carry_of = |row: usize| carries >> row & 1 == 1;
    let mut seen: Vec<Option<&[bool]>> = vec![None; rows];
    for run in runs {
        let (mut carry, inputs) = match shape.first_carry {
            FirstCarry::Off => (false, &run.inputs[..]),
            FirstCarry::On => (true, &run.inputs[..]),
            FirstCarry::Input => (run.inputs[0], &run.inputs[1..]),
        };
        for (stage, own_inputs) in inputs.chunks(shape.own_inputs).enumerate() {
            let row = own_inputs
                .iter()
                .fold(usize::from(carry), |row, &bit| 2 * row + usize::from(bit));
            let own_outputs = &run.outputs[stage * shape.own_outputs..][..shape.own_outputs];
            if *seen[row].get_or_insert(own_outputs) != own_outputs {
                return None;
            }
            carry = carry_of(row);
        }
        if shape.shows_last_carry && run.outputs.last() != Some(&carry) {
            return None;
        }
    }
    let mut table = Table::new(shape.own_outputs + 1);
    for (row, own_outputs) in seen.into_iter().enumerate() {
        table.append_row(own_outputs?.iter().copied().chain([carry_of(row)]));
    }
    Some(table)
}

fn page_of_runs(netlist: &Netlist, shape: Shape, rng: &mut Rng) -> Vec<Run> {
    let inputs: Vec<Vec<bool>> = (0..ROWS_PER_WORD)
        .map(|_| telling_inputs(shape, rng))
        .collect();
    let mut words: Vec<Rows> = vec![0; netlist.input_count];
    for (run, input) in iproduct!(0..ROWS_PER_WORD, 0..netlist.input_count) {
        words[input] |= Rows::from(inputs[run][input]) << run;
    }
    let outputs = netlist.evaluate(&words);
    let run = |(run, inputs): (usize, Vec<bool>)| Run {
        inputs,
        outputs: outputs
            .iter()
            .map(|word| word.unwrap_or(0) >> run & 1 == 1)
            .collect(),
    };
    inputs.into_iter().enumerate().map(run).collect()
}

/// Gives most stages one of just two settings. With plain random bits, two wide words would never be equal,
/// and no carry would go far.
fn telling_inputs(shape: Shape, rng: &mut Rng) -> Vec<bool> {
    let settings = 1 << shape.own_inputs;
    let usual = [rng.usize(..settings), rng.usize(..settings)];
    let mut inputs = Vec::new();
    if shape.first_carry == FirstCarry::Input {
        inputs.push(rng.bool());
    }
    for _ in 0..shape.stages {
        let is_unusual = rng.usize(..shape.stages) == 0;
        let setting = if is_unusual {
            rng.usize(..settings)
        } else {
            usual[rng.usize(..2)]
        };
        inputs.extend((0..shape.own_inputs).map(|bit| setting >> bit & 1 == 1));
    }
    inputs
}
