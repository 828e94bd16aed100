//! A grid as a logic circuit: its inputs, outputs and truth table. Knows nothing of text.

use super::engine::STRIKES;
use super::grid::{Cell, Grid, Place, Rectangle};
use super::rules::{Direction, Domino};
use crate::report::Table;
use rayon::prelude::*;

pub const MAX_INPUTS: usize = 20;

/// The rows of a table that share one pass, as the bits of a word.
type Rows = u64;
const ROWS_PER_PASS: usize = Rows::BITS as usize;

pub struct Circuit {
    pub inputs: Vec<Place>,
    pub outputs: Vec<Place>,
    /// What is pushed whatever the inputs are: the letters and the power line.
    always: Vec<(Place, Direction)>,
}

/// Numbers the dominoes, so that a pass keeps words for them and not for empty cells.
struct Numbering {
    /// For each 64 cells: which hold a domino, and how many dominoes come before.
    groups: Vec<(u64, u32)>,
    count: usize,
}

/// A domino, and the rows in which it is pushed each of its two ways in one tick.
struct Pushed {
    place: Place,
    number: u32,
    domino: Domino,
    rows: [Rows; 2],
}

impl Circuit {
    pub fn find(grid: &Grid, bounds: Rectangle, letters: &[Place]) -> Self {
        let Rectangle { first, last } = bounds;
        let is = |place, way| grid.get(place) == Cell::standing(Domino::that_falls(way));
        let ports = |column| {
            let places = (first.row..=last.row).map(|row| Place { row, column });
            places.filter(|&place| is(place, Direction::Right)).collect()
        };
        let mut always: Vec<_> = letters.iter().map(|&place| (place, grid.get(place).way())).collect();
        if (first.column..=last.column).all(|column| is(Place { column, ..first }, Direction::DownRight)) {
            always.push((first, Direction::DownRight));
        }
        Self { inputs: ports(first.column), outputs: ports(last.column), always }
    }

    /// What is pushed at tick 0 for these input bits.
    pub fn starts(&self, bits: &[bool]) -> impl Iterator<Item = (Place, Direction)> {
        let on = self.inputs.iter().zip(bits).filter(|(_, on)| **on);
        on.map(|(&place, _)| (place, Direction::Right)).chain(self.always.iter().copied())
    }

    /// How many passes over the grid the table takes.
    pub fn passes(&self) -> usize {
        (1usize << self.inputs.len()).div_ceil(ROWS_PER_PASS)
    }

    /// Only asks `grid` which dominoes it has, so it may have been toppled.
    pub fn table(&self, grid: &Grid) -> Table {
        let numbering = Numbering::new(grid);
        let pass = |pass| self.pass(grid, &numbering, pass * ROWS_PER_PASS);
        let bits = match self.passes() {
            1 => pass(0),
            passes => (0..passes).into_par_iter().map(pass).collect(),
        };
        Table { outputs: self.outputs.len(), bits }
    }

    /// The outputs for one word's worth of rows.
    fn pass(&self, grid: &Grid, numbering: &Numbering, first_row: usize) -> String {
        let rows = ROWS_PER_PASS.min(1 << self.inputs.len());
        let all = Rows::MAX >> (ROWS_PER_PASS - rows);
        let inputs = self.inputs.iter().rev().enumerate().map(|(bit, &place)| {
            let on = (0..rows).map(|row| ((first_row + row) as Rows >> bit & 1) << row).sum();
            (place, Direction::Right, on)
        });
        let starts = inputs.chain(self.always.iter().map(|&(place, way)| (place, way, all)));

        let mut pushed: Vec<Pushed> = starts
            .filter_map(|(place, way, on)| {
                let (number, domino) = (numbering.of(grid.index(place)?), Domino::that_falls(way));
                Some(Pushed { place, number, domino, rows: domino.ways().map(|own| if own == way { on } else { 0 }) })
            })
            .collect();
        let mut settled: Vec<Rows> = vec![0; numbering.count];
        let mut slots = vec![0u32; numbering.count];
        let mut outputs: Vec<Rows> = vec![0; self.outputs.len()];
        let mut next: Vec<Pushed> = Vec::new();
        while !pushed.is_empty() {
            for Pushed { number, rows, .. } in &pushed {
                settled[*number as usize] |= rows[0] | rows[1];
            }
            for Pushed { place, domino, rows, .. } in pushed.drain(..) {
                // In a row with pushes both ways, the domino locks.
                let falls = [rows[0] & !rows[1], rows[1] & !rows[0]];
                if place.column == self.outputs[0].column
                    && let Ok(output) = self.outputs.binary_search(&place)
                {
                    outputs[output] |= falls[0] | falls[1];
                }
                for (way, rows) in domino.ways().into_iter().zip(falls).filter(|(_, rows)| *rows != 0) {
                    for strike in &STRIKES[way as usize] {
                        let place = place.by(strike.step);
                        let Some(index) = grid.index(place) else { continue };
                        let cell = strike.on(grid.cells[index].untouched());
                        let Some(domino) = cell.domino().filter(|_| !cell.is_standing()) else { continue };
                        let number = numbering.of(index);
                        let rows = rows & !settled[number as usize];
                        if rows == 0 {
                            continue;
                        }
                        // A slot left over from an earlier tick points at another domino, or at none.
                        let slot = &mut slots[number as usize];
                        if next.get(*slot as usize).is_none_or(|other| other.number != number) {
                            *slot = next.len() as u32;
                            next.push(Pushed { place, number, domino, rows: [0; 2] });
                        }
                        next[*slot as usize].rows[cell.way() as usize / 4] |= rows;
                    }
                }
            }
            std::mem::swap(&mut pushed, &mut next);
        }
        let bits = (0..rows).flat_map(|row| outputs.iter().map(move |fell| fell >> row & 1));
        bits.map(|bit| if bit == 1 { '1' } else { '0' }).collect()
    }
}

impl Numbering {
    fn new(grid: &Grid) -> Self {
        let mut count = 0;
        let groups = grid.cells.chunks(64).map(|cells| {
            let present = cells.iter().rev().fold(0, |bits, cell| bits << 1 | u64::from(cell.is_domino()));
            count += present.count_ones();
            (present, count - present.count_ones())
        });
        Self { groups: groups.collect(), count: count as usize }
    }

    fn of(&self, index: usize) -> u32 {
        let (present, before) = self.groups[index / 64];
        before + (present & ((1 << (index % 64)) - 1)).count_ones()
    }
}
