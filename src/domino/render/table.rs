//! A truth table in words and lines.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::ports::PortWord;
use crate::domino::model::{ROWS_PER_WORD, Table};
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
        [Side::Inputs, Side::Outputs].map(|side| Columns::of(analysis, side, table));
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

/// One side of a table.
enum Columns<'a> {
    /// Ports without names share one column, with this heading and width.
    Bits(&'static str, usize),
    Words(Vec<(String, &'a PortWord)>),
}

impl<'a> Columns<'a> {
    fn of(analysis: &'a Analysis, side: Side, table: &Table) -> Self {
        let Some(names) = analysis.wiring.names(side) else {
            return match side {
                Side::Inputs => Self::Bits("in", table.input_count().max(2)),
                Side::Outputs => Self::Bits("out", 0),
            };
        };
        let is_ever_on = |port: usize| {
            let pages = 0..table.row_count().div_ceil(ROWS_PER_WORD);
            side == Side::Inputs || pages.into_iter().any(|page| table.page(page)[port] != 0)
        };
        // A heading states the width where the values would not give it to whoever reads the table back.
        let heading = |name: &str, word: &PortWord| match word.ports[..] {
            [_, .., highest]
                if ["in", "out"].contains(&name) || !highest.is_some_and(is_ever_on) =>
            {
                format!("{name}[{}:0]", word.ports.len() - 1)
            }
            _ => name.into(),
        };
        Self::Words(
            names
                .words
                .iter()
                .map(|(name, word)| (heading(name, word), word))
                .collect(),
        )
    }

    /// The cells for these bits, or else the headings.
    fn line(&self, values: Option<&[bool]>) -> String {
        match self {
            Self::Bits(heading, width) => {
                let cell =
                    values.map_or(heading.to_string(), |values| bits(values.iter().copied()));
                format!("{cell:width$}")
            }
            Self::Words(words) => {
                let cell = |(heading, word): &(String, &PortWord)| {
                    let digits = (word.ports.len() as f64 * LOG10_2) as usize + 1;
                    let cell =
                        values.map_or(heading.clone(), |values| word.value(values).to_string());
                    format!("{cell:>0$}", digits.max(heading.chars().count()))
                };
                words.iter().map(cell).join(" ")
            }
        }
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
