//! A board as a logic circuit: its inputs, its outputs and what it computes.

use super::board::{Board, Cell};
use super::many_runs::Runs;
use super::numbered::{NumberedBoard, Start};
use super::one_run::simulate_with;
use super::place::{Place, Rectangle};
use super::rules::Direction;
use super::simulation::Simulation;
use super::table::{ROWS_PER_WORD, Rows, Table};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};

pub const MAX_INPUTS: usize = 20;
pub const MAX_TABLE_BITS: usize = 1 << 28;

/// Where the inputs, the outputs and the power of a board are. Inputs and outputs are its ports.
#[derive(Clone, Debug, PartialEq)]
pub struct Circuit {
    /// The `|` in the leftmost column, from the top.
    pub inputs: Vec<Place>,
    /// The `|` in the rightmost column, from the top.
    pub outputs: Vec<Place>,
    /// Where the power line starts, if there is one. That is a first row of `/`, which falls in every run.
    pub power_line: Option<Place>,
}

/// A circuit on its board, ready to be toppled for many inputs at once.
pub struct Machine {
    pub circuit: Circuit,
    pub board: NumberedBoard,
    pub domino_count: usize,
    constant_pushes: Vec<(Place, Direction)>,
}

impl Machine {
    pub fn new(board: &Board, circuit: &Circuit) -> Self {
        Self {
            circuit: circuit.clone(),
            board: NumberedBoard::new(board),
            domino_count: board.domino_count(),
            constant_pushes: circuit.constant_pushes(board).collect(),
        }
    }

    /// The pushes at tick 0, given the runs in which each input is on. Those of the inputs come first.
    pub fn starts<R: Runs>(&self, inputs: &[R]) -> Vec<Start<R>> {
        let driven = self
            .circuit
            .inputs
            .iter()
            .zip(inputs)
            .map(|(&place, runs)| (place, Direction::Right, runs.clone()));
        let constant = self
            .constant_pushes
            .iter()
            .map(|&(place, way)| (place, way, !R::default()));
        driven
            .chain(constant)
            .map(|(place, way, runs)| Start {
                tick: 0,
                place,
                way,
                runs,
            })
            .collect()
    }

    /// The runs in which each output falls. Nothing stands to the right of one, so none locks.
    pub fn outputs<R: Runs>(&self, inputs: &[R]) -> Vec<R> {
        self.board
            .topple(self.starts(inputs), &self.circuit.outputs, |_, _, _| {})
    }
}

impl Circuit {
    /// Finds the ports of a board, whose dominoes fill these `bounds`.
    pub fn find(board: &Board, bounds: Rectangle) -> Self {
        let Rectangle { first, last } = bounds;
        let ports = |column| {
            let places = (first.row..=last.row).map(|row| Place::new(row, column));
            places
                .filter(|&place| board.get(place) == Cell::that_falls(Direction::Right))
                .collect()
        };
        let mut top_row =
            (first.column..=last.column).map(|column| board.get(Place { column, ..first }));
        let has_power = top_row.all(|cell| cell == Cell::that_falls(Direction::DownRight));
        Self {
            inputs: ports(first.column),
            outputs: ports(last.column),
            power_line: has_power.then_some(first),
        }
    }

    /// Finds the ports of a board, unless it is empty.
    pub fn of(board: &Board) -> Option<Self> {
        Some(Self::find(board, board.bounds()?))
    }

    /// What is pushed whatever the inputs are: the letters and the power line.
    pub fn constant_pushes(&self, board: &Board) -> impl Iterator<Item = (Place, Direction)> {
        board
            .pushes()
            .chain(self.power_line.map(|place| (place, Direction::DownRight)))
    }

    /// What is pushed at tick 0 for these input bits.
    pub fn pushes(
        &self,
        board: &Board,
        bits: impl IntoIterator<Item = bool>,
    ) -> impl Iterator<Item = (Place, Direction)> {
        let on = self.inputs.iter().zip(bits).filter(|(_, is_on)| *is_on);
        on.map(|(&place, _)| (place, Direction::Right))
            .chain(self.constant_pushes(board))
    }

    pub fn simulate(&self, board: &Board, bits: impl IntoIterator<Item = bool>) -> Simulation {
        simulate_with(board, self.pushes(board, bits))
    }

    /// Whether it has ports, and its table is within the limits.
    pub fn has_table(&self) -> bool {
        let inputs = self.inputs.len();
        let outputs = self.outputs.len();
        (1..=MAX_INPUTS).contains(&inputs) && (1..=MAX_TABLE_BITS >> inputs).contains(&outputs)
    }

    /// How many passes its table takes, at one page of 64 rows each. It must have a table.
    pub fn passes(&self) -> usize {
        (1usize << self.inputs.len()).div_ceil(ROWS_PER_WORD)
    }

    /// Works out the truth table, if the circuit has one.
    pub fn table(&self, board: &Board) -> Option<Table> {
        self.table_unless(board, &|| false)
    }

    /// Works out the truth table, and gives up if `is_cancelled` says so between two passes.
    pub fn table_unless(
        &self,
        board: &Board,
        is_cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Option<Table> {
        if !self.has_table() {
            return None;
        }
        let machine = Machine::new(board, self);
        let inputs = self.inputs.len();
        let pass = |page: usize| -> Option<Vec<Rows>> {
            if is_cancelled() {
                return None;
            }
            let outputs = machine.outputs(&Table::input_words(inputs, page));
            Some(
                outputs
                    .into_iter()
                    .map(|rows| rows & Table::full_word(inputs))
                    .collect(),
            )
        };
        let words = match self.passes() {
            1 => pass(0)?,
            passes => (0..passes)
                .into_par_iter()
                .map(pass)
                .collect::<Option<Vec<_>>>()?
                .concat(),
        };
        Some(Table::from_words(1 << inputs, self.outputs.len(), words))
    }
}

#[cfg(test)]
mod tests {
    use super::{Board, Circuit};
    use crate::testing::for_all;
    use crate::testing::reference::table_plainly;
    use proptest::collection::vec;
    use proptest::prelude::any;

    #[test]
    fn a_table_equals_the_plain_model_run_row_by_row() {
        for_all(
            120,
            (vec(r"[|/\\ |/\\-]{6}", 1..8), any::<bool>()),
            |(middles, has_power)| {
                let power = has_power.then(|| "////////".to_string());
                let rows: Vec<String> = power
                    .into_iter()
                    .chain(middles.iter().map(|row| format!("|{row}|")))
                    .collect();
                let board = Board::from_rows(&rows).unwrap();
                let table = Circuit::find(&board, board.bounds().unwrap()).table(&board);
                assert_eq!(table.unwrap().to_string(), table_plainly(&rows));
            },
        );
    }
}
