//! A truth table: the output bits for the inputs 0…0 up to 1…1.

use super::words::{count, number, quote};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    pub outputs: usize,
    /// The rows end to end, as `0` and `1`.
    pub bits: String,
}

impl Table {
    /// Reads rows that commas or spaces keep apart.
    pub fn parse(text: &str) -> Result<Self, String> {
        let mut table = Self { outputs: 0, bits: String::new() };
        for row in Self::entries(text) {
            if row.contains(|c| c != '0' && c != '1') {
                return Err(format!("the row {} has more than 0 and 1 in it", quote(row)));
            }
            if table.outputs != 0 && row.len() != table.outputs {
                let (this, first) = (count(row.len(), "bit"), table.outputs);
                return Err(format!("the row {} has {this}, but the first has {first}", quote(row)));
            }
            table.outputs = row.len();
            table.bits += row;
        }
        if table.bits.is_empty() {
            return Err("a table lists the outputs for each row of inputs, as in `0,0,0,1`".into());
        }
        Ok(table)
    }

    pub fn entries(text: &str) -> impl Iterator<Item = &str> {
        text.split(|c: char| c == ',' || c.is_whitespace()).filter(|row| !row.is_empty())
    }

    pub fn rows(&self) -> usize {
        self.bits.len() / self.outputs
    }

    pub fn row(&self, row: usize) -> &str {
        &self.bits[row * self.outputs..][..self.outputs]
    }

    /// The input bits of `row`, the top input first.
    pub fn inputs(&self, row: usize) -> String {
        format!("{row:0width$b}", width = self.rows().ilog2() as usize)
    }

    /// Says how this table's shape differs from the circuit's, if it does.
    pub fn misfit(&self, inputs: usize, outputs: usize) -> Option<String> {
        let shape = |rows: usize, bits| format!("{} of {}", count(rows, "row"), count(bits, "bit"));
        let (has, needs) = (shape(self.rows(), self.outputs), shape(1 << inputs, outputs));
        let ports = format!("{} and {}", count(inputs, "input"), count(outputs, "output"));
        (has != needs).then(|| format!("the table has {has}, but a circuit with {ports} needs {needs}"))
    }

    /// The first row that differs from `expected`, a table of the same shape, and a message.
    pub fn mismatch(&self, expected: &Self) -> Option<(usize, String)> {
        let mut wrong = (0..self.rows()).filter(|&row| self.row(row) != expected.row(row));
        let row = wrong.next()?;
        let (inputs, actual, wanted) = (self.inputs(row), self.row(row), expected.row(row));
        let tally = format!("{} of {} wrong", number(wrong.count() + 1), count(self.rows(), "row"));
        Some((row, format!("for inputs {inputs}, expected {wanted} but got {actual} ({tally})")))
    }

    /// A heading, then a line for each row.
    pub fn lines(&self) -> impl Iterator<Item = String> {
        let width = self.inputs(0).len().max(2);
        let rows = (0..self.rows()).map(|row| (self.inputs(row), self.row(row)));
        let all = [("in".into(), "out")].into_iter().chain(rows);
        all.map(move |(inputs, outputs)| format!("{inputs:width$} │ {outputs}"))
    }
}

/// The form that `@table` takes.
impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}", itertools::Itertools::format((0..self.rows()).map(|row| self.row(row)), ","))
    }
}
