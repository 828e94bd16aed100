//! How early or late the inputs of a circuit may come, and how late its outputs do.

use super::circuit::Machine;
use super::proof::random_inputs;
use super::table::{ROWS_PER_WORD, Rows, Table};
use rustc_hash::FxHashMap;

/// Slack is looked for up to so many ticks.
pub const MOST_SLACK: usize = 32;
/// With more inputs than this, the ticks of the outputs are taken from random runs.
const MOST_INPUTS_TIMED: usize = 12;

/// By how many ticks one input may be off, with no change to any output in any row of the table.
#[derive(Debug, PartialEq)]
pub struct Slack {
    pub early: usize,
    pub late: usize,
}

/// This tries every row of the table many times, so the circuit must be small.
pub fn slack(machine: &Machine, input: usize) -> Slack {
    let pages = (0..machine.circuit.passes())
        .map(|page| Table::input_words(machine.circuit.inputs.len(), page));
    let rows: Vec<(Vec<Rows>, Vec<Rows>)> = pages
        .map(|inputs| (machine.outputs(&inputs), inputs))
        .collect();
    let holds = |own_tick: usize, other_tick: usize| {
        rows.iter().all(|(outputs, inputs)| {
            let mut starts = machine.starts(inputs);
            for (index, start) in starts.iter_mut().enumerate() {
                start.tick = if index == input { own_tick } else { other_tick };
            }
            machine
                .board
                .topple(starts, &machine.circuit.outputs, |_, _, _| {})
                == *outputs
        })
    };
    Slack {
        early: (1..=MOST_SLACK)
            .take_while(|&ticks| holds(0, ticks))
            .count(),
        late: (1..=MOST_SLACK)
            .take_while(|&ticks| holds(ticks, 0))
            .count(),
    }
}

/// For each output, the last tick at which it falls, or 0 if it never does. With many inputs this is
/// only the latest that random runs show, so whoever relies on it must check the result.
pub fn latest_outputs(machine: &Machine) -> Vec<usize> {
    let inputs = machine.circuit.inputs.len();
    let outputs = &machine.circuit.outputs;
    let by_number: FxHashMap<usize, usize> = outputs
        .iter()
        .map(|&place| machine.board.number_at(place))
        .zip(0..)
        .collect();
    let mut latest = vec![0; outputs.len()];
    for pass in 0..(1usize << inputs.min(MOST_INPUTS_TIMED)).div_ceil(ROWS_PER_WORD) {
        let words = if inputs <= MOST_INPUTS_TIMED {
            Table::input_words(inputs, pass)
        } else {
            random_inputs(inputs, pass)
        };
        machine
            .board
            .topple(machine.starts(&words), &[], |number, tick, _| {
                if let Some(&output) = by_number.get(&number) {
                    latest[output] = latest[output].max(tick);
                }
            });
    }
    latest
}
