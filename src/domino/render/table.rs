//! A truth table in words and lines.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::ports::{PortWord, Ports};
use crate::domino::model::Table;
use crate::report::words::{count, crop, number};
use itertools::Itertools;
use std::f64::consts::LOG10_2;

/// A message shows at most this many bits of a row.
const MOST_BITS_SHOWN: usize = 32;

pub fn bits(bits: impl IntoIterator<Item = bool>) -> String {
    bits.into_iter()
        .map(|bit| if bit { '1' } else { '0' })
        .collect()
}

/// A heading, then a line for each row. Ports with names have a column for each word, which shows as a number.
pub fn lines<'a>(analysis: &'a Analysis, table: &'a Table) -> impl Iterator<Item = String> {
    let [inputs, outputs] =
        [(Side::Inputs, "in"), (Side::Outputs, "out")].map(|(side, heading)| Columns {
            names: analysis.wiring.names(side),
            heading,
            width: table.input_count().max(2) * usize::from(side == Side::Inputs),
        });
    let heading = format!("{} │ {}", inputs.line(None), outputs.line(None));
    let row = move |row| {
        let (given, got): (Vec<bool>, Vec<bool>) = (
            table.inputs_of(row).collect(),
            table.outputs_of(row).collect(),
        );
        format!(
            "{} │ {}",
            inputs.line(Some(&given)),
            outputs.line(Some(&got))
        )
    };
    [heading].into_iter().chain((0..table.row_count()).map(row))
}

/// One side of a table. Without names it has one column, with this heading and width.
struct Columns<'a> {
    names: Option<&'a Ports>,
    heading: &'static str,
    width: usize,
}

impl Columns<'_> {
    /// The cells for these bits, or else the headings.
    fn line(&self, values: Option<&[bool]>) -> String {
        let Some(names) = self.names else {
            let cell = values.map_or(self.heading.into(), |values| bits(values.iter().copied()));
            return format!("{cell:0$}", self.width);
        };
        let cell = |(name, word): (&String, &PortWord)| {
            let digits = (word.ports.len() as f64 * LOG10_2) as usize + 1;
            let cell = values.map_or(name.clone(), |values| word.value(values).to_string());
            format!("{cell:>0$}", digits.max(name.chars().count()))
        };
        names.words.iter().map(cell).join(" ")
    }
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
    let wanted: String = expected
        .wanted_of(row)
        .map(|bit| bit.map_or('x', |bit| if bit { '1' } else { '0' }))
        .collect();
    let [got, wanted] =
        [bits(actual.outputs_of(row)), wanted].map(|outputs| crop(&outputs, MOST_BITS_SHOWN));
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
