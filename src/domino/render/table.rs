//! A truth table in words and lines.

use crate::domino::model::Table;
use crate::report::words::{count, crop, number};

/// A message shows at most this many bits of a row.
const MOST_BITS_SHOWN: usize = 32;

pub fn bits(bits: impl IntoIterator<Item = bool>) -> String {
    bits.into_iter()
        .map(|bit| if bit { '1' } else { '0' })
        .collect()
}

/// A heading, then a line for each row.
pub fn lines(table: &Table) -> impl Iterator<Item = String> {
    let width = table.input_count().max(2);
    let rows =
        (0..table.row_count()).map(|row| (bits(table.inputs_of(row)), bits(table.outputs_of(row))));
    let all = [("in".into(), "out".into())].into_iter().chain(rows);
    all.map(move |(inputs, outputs)| format!("{inputs:width$} │ {outputs}"))
}

/// Says how a table's shape differs from that of a circuit.
pub fn wrong_shape(table: &Table, inputs: usize, outputs: usize) -> String {
    let shape = |rows: u128, bits| format!("{} of {}", count(rows, "row"), count(bits, "bit"));
    let has = shape(table.row_count() as u128, table.output_count());
    let ports = format!(
        "{} and {}",
        count(inputs, "input"),
        count(outputs, "output")
    );
    format!(
        "the table has {has}, but a circuit with {ports} needs {}",
        shape(1 << inputs.min(127), outputs)
    )
}

/// The first row in which two tables of one shape differ, and a message.
pub fn mismatch(actual: &Table, expected: &Table) -> Option<(usize, String)> {
    let mut wrong = actual.differing_rows(expected);
    let row = wrong.next()?;
    let [got, wanted] =
        [actual, expected].map(|table| crop(&bits(table.outputs_of(row)), MOST_BITS_SHOWN));
    let tally = format!(
        "{} of {} wrong",
        number(wrong.count() + 1),
        count(actual.row_count(), "row")
    );
    Some((
        row,
        format!(
            "for inputs {}, expected {wanted} but got {got} ({tally})",
            bits(actual.inputs_of(row))
        ),
    ))
}
