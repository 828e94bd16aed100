//! Grows a circuit from nothing, by changing the cells of a small frame until it has the table.
//! This finds tight gates that no larger circuit can be shrunk to.

use crate::domino::design::synthesis::anneal::allowance;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::design::synthesis::shrink::{
    CODES, Canvas, CellCode, CellIndex, EMPTY, Trial, any_direction,
};
use crate::domino::model::{Board, Cell, Direction, Rows, Table};
use std::ops::RangeInclusive;

/// A table with more bits is hardly ever hit.
const MOST_BITS: usize = 12;
const MOST_PORTS: usize = MOST_BITS / 2;

const WIDTHS: RangeInclusive<usize> = 3..=7;
/// How many more rows a frame has than its ports need.
const SPARE_ROWS: RangeInclusive<usize> = 1..=6;
/// The power line, and the row below it, which has no ports.
const TOP_ROWS: usize = 2;
/// A frame is given up after this many steps for each cell, since a fresh one is likelier to succeed.
const STEPS_PER_CELL: usize = 150;
/// What a new frame and a step cost, in simulated falls.
const WORK_OF_FRAME: u64 = 5000;
const WORK_OF_STEP: u64 = 16;

/// A frame's cost is its number of wrong bits, and these three constants are in that unit.
const TEMPERATURE: f64 = 0.12;
/// Most changes leave the outputs as they are. A reward for each different signal steers the walk towards
/// cells that compute something.
const WORTH_OF_NEW_SIGNAL: f64 = 0.3;
const COST_OF_FALL: f64 = 0.01;

/// A frame in which every cell of the last column is an output, until the right ones are known.
struct Growth<'a> {
    table: &'a Table,
    canvas: Canvas,
    trial: Trial,
    height: usize,
    /// Each domino that is pushed, with the rows of the table in which it is.
    signals: Vec<(CellIndex, Rows)>,
    /// What the signals would be after the change that is on trial.
    new_signals: Vec<(CellIndex, Rows)>,
    undo: Vec<(CellIndex, CellCode)>,
}

pub fn can_grow(table: &Table) -> bool {
    table.row_count() * table.output_count() <= MOST_BITS
}

pub struct Attempt {
    /// The circuit, if one with the table has turned up.
    pub board: Option<Board>,
    pub work: u64,
}

/// Tries one random frame.
pub fn grow(table: &Table, rng: &mut Rng) -> Attempt {
    let mut growth = Growth::new(table, rng);
    let inner_cells = (growth.canvas.frame.width as usize - 2) * growth.height;
    let inputs = Table::input_words(table.input_count(), 0);
    let all_rows = Table::full_word(table.input_count());
    let mut cost = f64::INFINITY;
    let mut work = WORK_OF_FRAME;
    for _ in 0..STEPS_PER_CELL * inner_cells {
        growth.trial.topple(&growth.canvas, &inputs, all_rows);
        growth.new_signals.clear();
        growth.new_signals.extend(growth.trial.signals());
        growth.trial.stand_up();
        work += WORK_OF_STEP + growth.trial.take_work();
        let wrong_bits = growth.wrong_bits();
        if wrong_bits == 0 {
            return Attempt {
                board: Some(growth.into_board()),
                work,
            };
        }
        let new_cost = f64::from(wrong_bits) + growth.cost_of_inside();
        if new_cost <= cost + allowance(TEMPERATURE, rng) {
            cost = new_cost;
            growth.keep();
        } else {
            growth.take_back();
        }
        growth.change(rng);
    }
    Attempt { board: None, work }
}

impl<'a> Growth<'a> {
    fn new(table: &'a Table, rng: &mut Rng) -> Self {
        let ports = table.input_count().max(table.output_count());
        let width = rng.usize(WIDTHS);
        let height = TOP_ROWS + ports + rng.usize(SPARE_ROWS);
        let input_rows = rng.choose_multiple(TOP_ROWS..height, table.input_count());
        let port = Cell::that_falls(Direction::Right);

        let mut board = Board::default();
        board.append_row(vec![Cell::that_falls(Direction::DownRight); width]);
        board.append_row([]);
        for row in TOP_ROWS..height {
            let mut cells = vec![Cell::Empty; width];
            if input_rows.contains(&row) {
                cells[0] = port;
            }
            cells[width - 1] = port;
            board.append_row(cells);
        }
        let canvas = Canvas::of_any_size(&board).expect("a bare frame fits on a canvas");
        Self {
            table,
            trial: Trial::new(&canvas),
            canvas,
            height,
            signals: Vec::new(),
            new_signals: Vec::new(),
            undo: Vec::new(),
        }
    }

    /// Sets one to three cells at or beside a domino that falls, since no other has any effect.
    fn change(&mut self, rng: &mut Rng) {
        while self.undo.is_empty() {
            let (mut cell, _) = self.signals[rng.usize(..self.signals.len())];
            if rng.u8(..3) != 0 {
                cell = self.canvas.beside(cell, any_direction(rng));
            }
            for _ in 0..rng.u8(1..=3) {
                if !self.canvas.is_inner(cell) || self.canvas.row(cell) >= self.height as i32 {
                    break;
                }
                let code = match rng.u8(..12) {
                    0 => EMPTY,
                    _ => rng.u8(1..CODES as u8),
                };
                self.undo.push((cell, self.canvas.codes[cell]));
                self.canvas.codes[cell] = code;
                cell = self.canvas.beside(cell, any_direction(rng));
            }
        }
    }

    fn keep(&mut self) {
        self.undo.clear();
        std::mem::swap(&mut self.signals, &mut self.new_signals);
    }

    fn take_back(&mut self) {
        while let Some((cell, code)) = self.undo.pop() {
            self.canvas.codes[cell] = code;
        }
    }

    /// Gives the signal in each row of the last column, from the top. Any of them may become an output.
    fn last_column(&self) -> impl Iterator<Item = Rows> + use<> {
        let mut by_row = [0; TOP_ROWS + MOST_PORTS + *SPARE_ROWS.end()];
        for &(cell, rows) in &self.new_signals {
            if self.canvas.column(cell) == self.canvas.frame.width - 1 {
                by_row[self.canvas.row(cell) as usize] = rows;
            }
        }
        by_row.into_iter().take(self.height).skip(TOP_ROWS)
    }

    /// Counts the wrong bits of the table, for the best choice of outputs in the last column.
    fn wrong_bits(&self) -> u32 {
        let outputs = self.table.output_count();
        // `fewest[n]` is the fewest wrong bits with which the rows so far can supply the first n outputs.
        let mut fewest = [Rows::BITS; MOST_PORTS + 1];
        fewest[0] = 0;
        for candidate in self.last_column() {
            for output in (0..outputs).rev() {
                let with_it = fewest[output] + self.wrong_rows(output, candidate).count_ones();
                fewest[output + 1] = fewest[output + 1].min(with_it);
            }
        }
        fewest[outputs]
    }

    /// The rows in which a signal is not what an output must be.
    fn wrong_rows(&self, output: usize, signal: Rows) -> Rows {
        (signal ^ self.table.page(0)[output]) & !self.table.free_rows(0, output)
    }

    /// Gives a cost that is lower if some domino inside nearly has an output's signal, and if the signals are many.
    fn cost_of_inside(&self) -> f64 {
        let signals = || self.new_signals.iter().map(|&(_, rows)| rows);
        let distance = |output| {
            signals()
                .map(|rows| self.wrong_rows(output, rows).count_ones())
                .min()
        };
        let nearest: u32 = (0..self.table.output_count()).filter_map(distance).sum();
        // Each signal is hashed to one bit of a word. Two may share a bit, which does no harm.
        let bit = |rows: Rows| 1u64 << (rows.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 58);
        let variety = signals().fold(0, |seen, rows| seen | bit(rows));
        f64::from(nearest) - WORTH_OF_NEW_SIGNAL * f64::from(variety.count_ones())
            + COST_OF_FALL * self.new_signals.len() as f64
    }

    /// Gives the circuit, with only the right outputs. It may have dominoes that do nothing.
    fn into_board(mut self) -> Board {
        let mut outputs = (0..self.table.output_count()).peekable();
        for (row, candidate) in (TOP_ROWS as i32..).zip(self.last_column()) {
            if outputs
                .next_if(|&output| self.wrong_rows(output, candidate) == 0)
                .is_none()
            {
                let cell = self.canvas.cell(row, self.canvas.frame.width - 1);
                self.canvas.codes[cell] = EMPTY;
            }
        }
        self.canvas.board()
    }
}
