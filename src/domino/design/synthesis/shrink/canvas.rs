//! A circuit on a rectangle of cells, where a change is quick to make and to take back.

use super::codes::{CellCode, EMPTY, Ways, code_of, code_that_falls};
use crate::domino::model::many_runs::Grid;
use crate::domino::model::{Board, Cell, Circuit, Direction, Domino, Place, Rectangle};

/// The position of a cell in a canvas's flat arrays.
pub type CellIndex = usize;

/// So many cells around the circuit stay empty, so that no step from a domino leaves the canvas.
const MARGIN: i32 = 2;
/// A circuit may grow by this many rows and columns in one round.
const ROOM: i32 = 4;
/// Each cell costs a walk some fifty bytes, so a circuit with more cells is left as it is.
const MOST_CELLS: u64 = 1 << 18;
const PORT: CellCode = code_that_falls(Direction::Right);
const POWER: CellCode = code_that_falls(Direction::DownRight);

/// The edges of a circuit: its ports, and the width that its power line spans.
#[derive(Clone)]
pub struct Frame {
    pub width: i32,
    pub input_rows: Vec<i32>,
    pub output_rows: Vec<i32>,
}

/// What becomes of dominoes that have no effect. While they are kept they pile up, and a new gate can grow from them.
#[derive(Clone, Copy, PartialEq)]
pub enum IdleDominoes {
    Dropped,
    Kept,
}

/// The cells are changed in place. Then the change is either kept or taken back.
pub struct Canvas {
    pub codes: Vec<CellCode>,
    /// The ways in which each domino falls in any row of the table, as of the last change that was kept.
    pub ways: Vec<Ways>,
    /// The *inner* dominoes as of that change, which are all but the ports and the power line.
    pub dominoes: Vec<CellIndex>,
    /// The dominoes of a part, in order, which may only move all together.
    pub rigid: Vec<CellIndex>,
    pub frame: Frame,
    pub has_power: bool,
    /// What is added to an index to reach the neighbour in each direction.
    steps: [isize; 8],
    /// The length of a row in the arrays. It is a power of two, so that an index splits without a division.
    stride: usize,
    is_in_inner_row: Vec<bool>,
    most_width: i32,
    height: i32,
    /// The frame and the cells as they were before the present change.
    kept_frame: Frame,
    undo: Vec<(CellIndex, CellCode)>,
    /// `list_present` lists the inner dominoes here, and marks each so as to list none twice.
    present: Vec<CellIndex>,
    is_listed: Vec<bool>,
}

impl Grid for Canvas {
    type Cell = u32;

    fn neighbour(&self, cell: u32, towards: Direction) -> u32 {
        self.beside(cell as CellIndex, towards) as u32
    }

    fn domino(&self, cell: u32) -> Option<Domino> {
        let index = self.codes[cell as CellIndex].wrapping_sub(1);
        Domino::ALL.get(usize::from(index)).copied()
    }

    fn number(&self, cell: u32) -> usize {
        cell as CellIndex
    }
}

impl Canvas {
    /// Gives `None` if the board is too large, or has push letters, or has anything but ports in its first and last columns.
    pub fn new(board: &Board) -> Option<Self> {
        let bounds = board.bounds()?;
        let with_room = |length: u32| u64::from(length) + (ROOM + 2 * MARGIN) as u64;
        if with_room(bounds.height()) * with_room(bounds.width()) > MOST_CELLS {
            return None;
        }
        Self::of_any_size(board)
    }

    /// Does as `new` does for a board that came from a canvas, and so may have grown past the limit.
    pub fn of_any_size(board: &Board) -> Option<Self> {
        let bounds = board.bounds()?;
        let mut canvas = Self::empty(&Circuit::find(board, bounds), bounds);
        for (place, content) in board.dominoes() {
            let Cell::Standing(domino) = content else {
                return None;
            };
            let (row, column) = bounds.first.step_to(place);
            let cell = canvas.cell(row, column);
            canvas.codes[cell] = code_of(domino);
            if canvas.is_inner(cell) {
                canvas.dominoes.push(cell);
            }
        }
        let has_only_ports_at_edges =
            canvas.size_with(canvas.dominoes.len()) == board.domino_count();
        (has_only_ports_at_edges && canvas.frame_fits()).then_some(canvas)
    }

    fn empty(circuit: &Circuit, bounds: Rectangle) -> Self {
        let width = bounds.width() as i32;
        let height = bounds.height() as i32 + ROOM;
        let stride = ((width + ROOM + 2 * MARGIN) as usize).next_power_of_two();
        let size = stride * (height + 2 * MARGIN) as usize;
        let rows_of = |ports: &[Place]| {
            ports
                .iter()
                .map(|port| (port.row - bounds.first.row) as i32)
                .collect()
        };
        let frame = Frame {
            width,
            input_rows: rows_of(&circuit.inputs),
            output_rows: rows_of(&circuit.outputs),
        };
        let step = |way: Direction| {
            let (down, right) = way.step();
            down as isize * stride as isize + right as isize
        };
        let has_power = circuit.power_line.is_some();
        let inner_rows = i32::from(has_power)..height;
        Self {
            codes: vec![EMPTY; size],
            ways: vec![0; size],
            dominoes: Vec::new(),
            rigid: Vec::new(),
            kept_frame: frame.clone(),
            frame,
            has_power,
            steps: Direction::ALL.map(step),
            stride,
            is_in_inner_row: (0..size)
                .map(|cell| inner_rows.contains(&((cell / stride) as i32 - MARGIN)))
                .collect(),
            most_width: width + ROOM,
            height,
            undo: Vec::new(),
            present: Vec::new(),
            is_listed: vec![false; size],
        }
    }

    /// Gives the circuit as a board. No push reaches across an empty row, so several in a row become one.
    pub fn board(&self) -> Board {
        let mut board = Board::default();
        for row in 0..self.height {
            let codes = self.codes_of_row(row);
            let is_empty = codes.iter().all(|&code| code == EMPTY);
            if is_empty && board.row(board.height().wrapping_sub(1)).is_empty() {
                continue;
            }
            board.append_row(codes.iter().map(|&code| match code {
                EMPTY => Cell::Empty,
                code => Cell::that_falls(Direction::ALL[usize::from(code - 1)]),
            }));
        }
        board
    }

    pub fn codes_of_row(&self, row: i32) -> &[CellCode] {
        &self.codes[self.cell(row, 0)..][..self.frame.width as usize]
    }

    /// Gives the size of the circuit if it has so many inner dominoes.
    pub fn size_with(&self, inner_dominoes: usize) -> usize {
        let power_line = if self.has_power {
            self.frame.width as usize
        } else {
            0
        };
        inner_dominoes + self.frame.port_count() + power_line
    }

    pub fn cell(&self, row: i32, column: i32) -> CellIndex {
        (row + MARGIN) as usize * self.stride + (column + MARGIN) as usize
    }

    pub fn row(&self, cell: CellIndex) -> i32 {
        (cell >> self.stride.trailing_zeros()) as i32 - MARGIN
    }

    pub fn column(&self, cell: CellIndex) -> i32 {
        (cell & (self.stride - 1)) as i32 - MARGIN
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn beside(&self, cell: CellIndex, side: Direction) -> CellIndex {
        cell.wrapping_add_signed(self.steps[side as usize])
    }

    /// Says whether a cell is between the columns of the ports, and below the power line.
    pub fn is_inner(&self, cell: CellIndex) -> bool {
        self.is_in_inner_row[cell] && (1..self.frame.width - 1).contains(&self.column(cell))
    }

    pub fn is_rigid(&self, cell: CellIndex) -> bool {
        self.rigid.binary_search(&cell).is_ok()
    }

    pub fn inputs(&self) -> impl Iterator<Item = CellIndex> {
        self.frame.input_rows.iter().map(|&row| self.cell(row, 0))
    }

    pub fn outputs(&self) -> impl Iterator<Item = CellIndex> {
        self.frame
            .output_rows
            .iter()
            .map(|&row| self.cell(row, self.frame.width - 1))
    }

    /// Gives the cell of a port. The inputs are counted first, and then the outputs.
    fn port(&self, port: usize) -> CellIndex {
        match self.frame.input_rows.get(port) {
            Some(&row) => self.cell(row, 0),
            None => self.cell(
                self.frame.output_rows[port - self.frame.input_rows.len()],
                self.frame.width - 1,
            ),
        }
    }

    pub fn set(&mut self, cell: CellIndex, code: CellCode) {
        self.undo.push((cell, self.codes[cell]));
        self.codes[cell] = code;
    }

    /// Moves the ports and the end of the power line. Gives `None` if they do not fit there.
    pub fn reframe(&mut self, change: impl FnOnce(&mut Frame)) -> Option<()> {
        self.draw_ports(EMPTY);
        let old_width = self.frame.width;
        change(&mut self.frame);
        if !self.frame_fits() {
            return None;
        }
        if self.has_power && self.frame.width != old_width {
            let code = if self.frame.width > old_width {
                POWER
            } else {
                EMPTY
            };
            self.set(self.cell(0, self.frame.width.max(old_width) - 1), code);
        }
        self.draw_ports(PORT);
        Some(())
    }

    pub fn take_back(&mut self) {
        while let Some((cell, code)) = self.undo.pop() {
            self.codes[cell] = code;
        }
        self.frame.copy(&self.kept_frame);
    }

    /// Counts the dominoes with the present change, whether or not they have an effect.
    pub fn changed_size(&mut self) -> usize {
        self.list_present();
        self.size_with(self.present.len())
    }

    /// Keeps the present change, and notes the `ways` in which the dominoes now fall.
    pub fn keep(&mut self, ways: &[Ways], idle: IdleDominoes) {
        self.list_present();
        let changed = self.undo.drain(..).map(|(cell, _)| cell);
        for cell in changed.chain(self.dominoes.drain(..)) {
            self.ways[cell] = ways[cell];
        }
        for &cell in &self.present {
            if idle == IdleDominoes::Dropped && ways[cell] == 0 {
                self.codes[cell] = EMPTY;
            } else {
                self.dominoes.push(cell);
            }
        }
        for port in 0..self.frame.port_count() {
            let cell = self.port(port);
            self.ways[cell] = ways[cell];
        }
        self.kept_frame.copy(&self.frame);
    }

    fn list_present(&mut self) {
        let mut present = std::mem::take(&mut self.present);
        present.clear();
        present.extend(self.undo.iter().map(|&(cell, _)| cell));
        present.extend(&self.dominoes);
        present.retain(|&cell| {
            self.codes[cell] != EMPTY
                && self.is_inner(cell)
                && !std::mem::replace(&mut self.is_listed[cell], true)
        });
        for &cell in present.iter() {
            self.is_listed[cell] = false;
        }
        self.present = present;
    }

    fn draw_ports(&mut self, code: CellCode) {
        for port in 0..self.frame.port_count() {
            self.set(self.port(port), code);
        }
    }

    fn frame_fits(&self) -> bool {
        // The challenge keeps the ports out of the row below the power line.
        let rows = 2 * i32::from(self.has_power)..self.height;
        let fit = |ports: &[i32]| {
            ports.is_sorted_by(|upper, lower| upper < lower)
                && ports.iter().all(|row| rows.contains(row))
        };
        (2..=self.most_width).contains(&self.frame.width)
            && fit(&self.frame.input_rows)
            && fit(&self.frame.output_rows)
    }
}

impl Frame {
    fn port_count(&self) -> usize {
        self.input_rows.len() + self.output_rows.len()
    }

    /// Copies without allocating, which it can since the number of ports never changes.
    fn copy(&mut self, other: &Self) {
        self.width = other.width;
        self.input_rows.copy_from_slice(&other.input_rows);
        self.output_rows.copy_from_slice(&other.output_rows);
    }
}
