//! A circuit that another one uses, and where its copies lie in that one.

use super::board::Board;
use super::circuit::{Circuit, Machine};
use super::place::{Place, Rectangle};
use memchr::memmem::Finder;
use std::iter;

pub struct Part {
    /// It has no empty rows above it, and no empty columns to its left.
    pub board: Board,
    pub bounds: Rectangle,
    pub machine: Machine,
}

impl Part {
    /// Gives `None` if the board has no inputs or no outputs.
    pub fn new(board: &Board) -> Option<Self> {
        let board = board.cropped();
        let bounds = board.bounds()?;
        let circuit = Circuit::find(&board, bounds);
        let has_ports = !circuit.inputs.is_empty() && !circuit.outputs.is_empty();
        has_ports.then(|| Self {
            machine: Machine::new(&board, &circuit),
            board,
            bounds,
        })
    }

    pub fn circuit(&self) -> &Circuit {
        &self.machine.circuit
    }

    /// The rectangles of `board` that have just this part's cells, and an empty row above and below. Wires
    /// come in at the sides, and those two rows tell a copy from a piece of something larger.
    pub fn copies_in(&self, board: &Board) -> Vec<Rectangle> {
        let first_row = self.board.row(0);
        let dominoes = first_row.trim_ascii_start();
        let finder = Finder::new(dominoes);
        let indent = first_row.len() - dominoes.len();
        let corners = (0..board.height()).flat_map(|row| {
            // Matches may overlap, so each search starts just after the start of the last match.
            let find = |from: usize| Some(from + finder.find(board.row(row).get(from..)?)?);
            let columns: Vec<usize> =
                iter::successors(find(indent), |&column| find(column + 1)).collect();
            columns
                .into_iter()
                .map(move |column| Place::new(row, (column - indent) as u32))
        });
        let area = |first: Place| Rectangle {
            first,
            last: first.by(self.bounds.first.step_to(self.bounds.last)),
        };
        corners
            .filter(|&corner| self.lies_at(board, corner))
            .map(area)
            .collect()
    }

    fn lies_at(&self, board: &Board, corner: Place) -> bool {
        // Row -1 wraps round to one that no board has, and so is empty.
        (-1..=self.bounds.height() as i32).all(|down| {
            let row = board
                .row(corner.row.wrapping_add_signed(down))
                .get(corner.column as usize..)
                .unwrap_or_default();
            row[..row.len().min(self.bounds.width() as usize)].trim_ascii_end()
                == self.board.row(down as u32)
        })
    }
}

impl PartialEq for Part {
    fn eq(&self, other: &Self) -> bool {
        self.board == other.board
    }
}
