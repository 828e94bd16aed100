//! A truth table for other programs: as CSV, and as JSON. A word's heading has its bits, and its values are numbers.

use super::table::bits;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::Table;
use itertools::Itertools;
use std::io::{self, Write};

/// An empty column parts the inputs from the outputs, as it does in Digital.
pub fn csv(analysis: &Analysis, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let line = |sides: [Vec<String>; 2]| sides.map(|cells| cells.join(",")).join(",,");
    writeln!(out, "{}", line(headings(analysis)))?;
    rows(analysis, table).try_for_each(|row| writeln!(out, "{}", line(row)))
}

pub fn json(analysis: &Analysis, table: &Table, out: &mut dyn Write) -> io::Result<()> {
    let [inputs, outputs] = headings(analysis).map(serde_json::Value::from);
    write!(
        out,
        "{{\"inputs\":{inputs},\"outputs\":{outputs},\"rows\":["
    )?;
    for (index, row) in rows(analysis, table).enumerate() {
        write!(
            out,
            "{}\n[{}]",
            if index == 0 { "" } else { "," },
            row.concat().join(",")
        )?;
    }
    writeln!(out, "\n]}}")
}

/// A port without a name gets a column of its own, such as `in2`.
fn headings(analysis: &Analysis) -> [Vec<String>; 2] {
    [(Side::Inputs, "in"), (Side::Outputs, "out")].map(|(side, stem)| {
        match analysis.wiring.names(side) {
            Some(names) => names
                .words
                .iter()
                .map(|(name, word)| word.declaration(name))
                .collect(),
            None => (1..=analysis.wiring.ports(side).len())
                .map(|port| format!("{stem}{port}"))
                .collect(),
        }
    })
}

fn rows(analysis: &Analysis, table: &Table) -> impl Iterator<Item = [Vec<String>; 2]> {
    let cells = |side, values: Vec<bool>| match analysis.wiring.names(side) {
        Some(names) => names
            .values(&values)
            .map(|(_, value)| value.to_string())
            .collect_vec(),
        None => values.into_iter().map(|bit| bits([bit])).collect(),
    };
    (0..table.row_count()).map(move |row| {
        [
            cells(Side::Inputs, table.inputs_of(row).collect()),
            cells(Side::Outputs, table.outputs_of(row).collect()),
        ]
    })
}
