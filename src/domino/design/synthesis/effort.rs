//! How long a search goes on. Work is counted in simulated falls, and not in time, so that a seed gives the
//! same circuit on every machine.

use crate::domino::model::Table;

/// One unit of `--effort` is this many falls.
const WORK_PER_UNIT: u64 = 1000;
/// The challenge allows a second for each bit of the table. This takes half of it on two slow cores.
const UNITS_PER_BIT: u64 = 16_000;
const UNITS_PER_GATE: u64 = 8000;
const MOST_UNITS_BY_DEFAULT: u64 = 800_000;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// The number of units, or `None` for as many as suit the job.
    pub amount: Option<u64>,
    pub seed: u64,
}

impl Effort {
    /// Says how much work the search for a table may do.
    pub fn work(self, table: &Table) -> u64 {
        let bits = (table.row_count() * table.output_count()) as u64;
        self.or_units(UNITS_PER_BIT * bits)
    }

    /// Says how much work the search for a netlist may do.
    pub fn work_for_gates(self, gates: usize) -> u64 {
        self.or_units(UNITS_PER_GATE * (gates as u64 + 1))
    }

    fn or_units(self, usual: u64) -> u64 {
        self.amount
            .unwrap_or(usual.min(MOST_UNITS_BY_DEFAULT))
            .saturating_mul(WORK_PER_UNIT)
    }
}
