//! A circuit that another one uses, and where its copies lie in that one.

use super::board::{Board, Cell};
use super::circuit::{Circuit, Machine};
use super::place::{Place, Rectangle};
use itertools::{Itertools, iproduct};
use memchr::memmem::Finder;
use std::iter;

/// A damaged copy may differ from its part in one cell for so many dominoes, and in so many in all.
const DOMINOES_PER_DIFFERENCE: usize = 10;
const MOST_DIFFERENCES: usize = 6;
/// It is found by one of so many rows.
const ANCHOR_ROWS: usize = 4;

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
        let corners = self.corners_by_row(0, board);
        corners
            .filter(|&corner| self.lies_at(board, corner))
            .map(|corner| self.area_at(corner))
            .collect()
    }

    /// The rectangles of `board` that differ from this part in a few cells, with what the part has in those.
    /// The most alike come first.
    pub fn near_copies_in(&self, board: &Board) -> Vec<(Rectangle, Vec<(Place, Cell)>)> {
        let most = (self.board.domino_count() / DOMINOES_PER_DIFFERENCE).clamp(1, MOST_DIFFERENCES);
        // The fullest rows match in the fewest other places, and a few cells seldom spoil them all.
        let fullness = |&row: &u32| {
            self.board
                .row(row)
                .iter()
                .filter(|&&glyph| glyph != b' ')
                .count()
        };
        let anchors = (0..self.bounds.height()).k_largest_by_key(ANCHOR_ROWS, fullness);
        let corners = anchors
            .flat_map(|row| self.corners_by_row(row, board))
            .unique();
        let near = corners.filter_map(|corner| {
            let differences = self
                .differences_at(board, corner)
                .take(most + 1)
                .collect_vec();
            (1..=most)
                .contains(&differences.len())
                .then(|| (self.area_at(corner), differences))
        });
        near.sorted_by_key(|(area, differences)| (differences.len(), area.first))
            .collect()
    }

    /// The top left corners of the places at which this row of the part matches.
    fn corners_by_row<'a>(
        &'a self,
        own_row: u32,
        board: &'a Board,
    ) -> impl Iterator<Item = Place> + 'a {
        let whole = self.board.row(own_row);
        let dominoes = whole.trim_ascii_start();
        let finder = Finder::new(dominoes);
        let indent = whole.len() - dominoes.len();
        let rows = (own_row..board.height()).filter(|_| !dominoes.is_empty());
        rows.flat_map(move |row| {
            // Matches may overlap, so each search starts just after the start of the last match.
            let find = |from: usize| Some(from + finder.find(board.row(row).get(from..)?)?);
            let columns = iter::successors(find(indent), |&column| find(column + 1)).collect_vec();
            columns
                .into_iter()
                .map(move |column| Place::new(row - own_row, (column - indent) as u32))
        })
    }

    fn area_at(&self, first: Place) -> Rectangle {
        Rectangle {
            first,
            last: first.by(self.bounds.first.step_to(self.bounds.last)),
        }
    }

    /// The cells of `board` that are not as in a copy with this corner, each with what it would have to be.
    fn differences_at(&self, board: &Board, corner: Place) -> impl Iterator<Item = (Place, Cell)> {
        let steps = iproduct!(
            -1..=self.bounds.height() as i32,
            0..self.bounds.width() as i32
        );
        let wanted =
            steps.map(move |step| (corner.by(step), self.board.get(Place::default().by(step))));
        wanted.filter(|&(place, cell)| board.get(place) != cell)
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
