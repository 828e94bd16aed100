//! How long a search goes on, and who watches it.

use crate::domino::model::Table;

/// One unit of effort, in falls.
const WORK_PER_UNIT: u64 = 1000;
/// The challenge allows a second for each bit of the table. This takes half of it on two slow cores.
const UNITS_PER_BIT: u64 = 16_000;
const UNITS_PER_GATE: u64 = 8000;
const MOST_UNITS_BY_DEFAULT: u64 = 800_000;

#[derive(Clone, Copy, Default)]
pub struct Effort {
    /// `None` for as much as suits the table.
    pub amount: Option<u64>,
    pub seed: u64,
}

pub struct Search<'a> {
    pub effort: Effort,
    /// Ends the search early, with the best circuit so far.
    pub is_cancelled: &'a (dyn Fn() -> bool + Sync),
    /// Told how much is done, from 0 to 1, and the best size so far.
    pub report: &'a (dyn Fn(f64, usize) + Sync),
}

impl Effort {
    /// How much work the search may do, in simulated falls.
    pub fn work(self, table: &Table) -> u64 {
        let bits = (table.row_count() * table.output_count()) as u64;
        self.or_units(UNITS_PER_BIT * bits)
    }

    /// The same for a netlist.
    pub fn work_for_gates(self, gates: usize) -> u64 {
        self.or_units(UNITS_PER_GATE * (gates as u64 + 1))
    }

    fn or_units(self, usual: u64) -> u64 {
        self.amount
            .unwrap_or(usual.min(MOST_UNITS_BY_DEFAULT))
            .saturating_mul(WORK_PER_UNIT)
    }
}
