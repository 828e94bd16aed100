//! Tables and boards for the tests of the searches.

use crate::domino::model::{Board, Table};
use fastrand::Rng;

/// About one bit in `sparseness` is set.
pub fn random_table(inputs: usize, outputs: usize, sparseness: u8, seed: u64) -> Table {
    let mut rng = Rng::with_seed(seed);
    let mut table = Table::new(outputs);
    for _ in 0..1 << inputs {
        table.append_row((0..outputs).map(|_| rng.u8(..sparseness) == 0));
    }
    table
}

pub fn rows(board: &Board) -> Vec<String> {
    board.to_string().lines().map(String::from).collect()
}
