//! Inputs and outputs in words: by their names if they have some, and else as bits.

use super::table::bits;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::ports::Ports;
use num_bigint::BigInt;

/// A line of `@in` or `@out` is broken at about this many bytes.
const LINE_LENGTH: usize = 72;

/// Bits for the ports of one side as `@inputs` takes them: `a=9 b=5`, or else `1001`.
pub fn values(analysis: &Analysis, side: Side, values: &[bool]) -> String {
    match analysis.wiring.names(side) {
        Some(names) => names.assignments(values),
        None => bits(values.iter().copied()),
    }
}

/// The value of a word of so many bits, as in `5 (0b0101)`.
pub fn with_binary(value: &BigInt, width: usize) -> String {
    if width < 2 || *value < BigInt::ZERO {
        value.to_string()
    } else {
        format!("{value} (0b{value:0width$b})")
    }
}

/// The lines that name these ports, in this order from the top.
pub fn declaration(side: Side, ports: &Ports, order: &[usize]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for run in ports.runs(order) {
        match lines.last_mut() {
            Some(line) if line.len() + run.len() < LINE_LENGTH => *line += &format!(" {run}"),
            _ => lines.push(format!("{} {run}", setting(side))),
        }
    }
    lines.into_iter().map(|line| line + "\n").collect()
}

pub fn setting(side: Side) -> &'static str {
    if side == Side::Inputs { "@in" } else { "@out" }
}

/// The setting that says what the circuit must compute, in a sentence.
pub fn goal_name(analysis: &Analysis) -> &'static str {
    if analysis.source.settings.table.is_some() {
        "the table"
    } else {
        "the spec"
    }
}
