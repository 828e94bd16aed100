//! A circuit on a rectangle of cells, where a change is quick to make and to take back.

use super::links::{EMPTY, Kind, Ways, kind_that_falls};
use crate::domino::model::many_runs::Grid;
use crate::domino::model::{Board, Cell, Circuit, Direction, Domino, Place, Rectangle};

/// An index of a cell.
pub type Spot = usize;

/// Cells around the circuit that stay empty, so that no step from a domino leaves the canvas.
const MARGIN: i32 = 2;
/// By how many rows and columns a circuit may grow in one round.
const ROOM: i32 = 4;
/// Each cell costs a walk some fifty bytes, so a larger circuit is left as it is.
const MOST_CELLS: u64 = 1 << 18;
const PORT: Kind = kind_that_falls(Direction::Right);
const POWER: Kind = kind_that_falls(Direction::DownRight);

#[derive(Clone, Default)]
pub struct Frame {
    pub width: i32,
    /// The rows of the inputs, and of the outputs.
    pub ports: [Vec<i32>; 2],
}

pub struct Canvas {
    pub kinds: Vec<Kind>,
    /// How each domino falls in any row of the table, as of the last change that was kept.
    pub ways: Vec<Ways>,
    /// The dominoes other than the ports and the power line, as of then too.
    pub dominoes: Vec<Spot>,
    pub frame: Frame,
    pub has_power: bool,
    /// From a spot to its neighbour in each direction.
    pub steps: [isize; 8],
    /// A power of two, so that a spot is quickly parted into its row and column.
    stride: usize,
    is_inner: Vec<bool>,
    most_width: i32,
    height: i32,
    kept_frame: Frame,
    /// What the cells were that have changed since.
    undo: Vec<(Spot, Kind)>,
    /// Room to list the inner dominoes after a change, and to list none twice.
    present: Vec<Spot>,
    is_listed: Vec<bool>,
}

impl Grid for Canvas {
    type Cell = u32;

    fn neighbour(&self, spot: u32, towards: Direction) -> u32 {
        self.beside(spot as Spot, towards) as u32
    }

    fn domino(&self, spot: u32) -> Option<Domino> {
        let index = self.kinds[spot as Spot].wrapping_sub(1);
        Domino::ALL.get(usize::from(index)).copied()
    }

    fn number(&self, spot: u32) -> usize {
        spot as Spot
    }
}

impl Canvas {
    /// `None` if it is too large, or has push letters, or anything but ports in its first and last columns.
    pub fn new(board: &Board) -> Option<Self> {
        let Rectangle { first, last } = board.bounds()?;
        let (rows, columns) = first.step_to(last);
        let with_room = |length: i32| (length + 1 + ROOM + 2 * MARGIN) as u64;
        let is_small = with_room(rows) * with_room(columns) <= MOST_CELLS;
        is_small.then(|| Self::of_any_size(board))?
    }

    /// For a board that a canvas gave, which may have grown past the limit.
    pub fn of_any_size(board: &Board) -> Option<Self> {
        let bounds = board.bounds()?;
        let circuit = Circuit::find(board, bounds);
        let has_power = circuit.power_line.is_some();
        let width = bounds.width() as i32;
        let height = bounds.height() as i32 + ROOM;
        let stride = ((width + ROOM + 2 * MARGIN) as usize).next_power_of_two();
        let size = stride * (height + 2 * MARGIN) as usize;
        let rows_of = |ports: &[Place]| {
            let rows = ports.iter().map(|port| port.row - bounds.first.row);
            rows.map(|row| row as i32).collect()
        };
        let frame = Frame {
            width,
            ports: [rows_of(&circuit.inputs), rows_of(&circuit.outputs)],
        };
        let step = |way: Direction| way.step().0 as isize * stride as isize + way.step().1 as isize;
        let mut canvas = Self {
            kinds: vec![EMPTY; size],
            ways: vec![0; size],
            dominoes: Vec::new(),
            kept_frame: frame.clone(),
            frame,
            has_power,
            steps: Direction::ALL.map(step),
            stride,
            is_inner: Vec::new(),
            most_width: width + ROOM,
            height,
            undo: Vec::new(),
            present: Vec::new(),
            is_listed: vec![false; size],
        };
        canvas.is_inner = (0..size)
            .map(|spot| (i32::from(has_power)..height).contains(&canvas.row(spot)))
            .collect();
        for (place, cell) in board.dominoes() {
            let Cell::Standing(domino) = cell else {
                return None;
            };
            let (row, column) = bounds.first.step_to(place);
            let spot = canvas.spot(row, column);
            canvas.kinds[spot] = kind_that_falls(domino.ways()[0]);
            if canvas.is_inner(spot) {
                canvas.dominoes.push(spot);
            }
        }
        let is_whole = canvas.size_with(canvas.dominoes.len()) == board.domino_count();
        (is_whole && canvas.fits(&canvas.frame)).then_some(canvas)
    }

    /// Nothing reaches across an empty row, so one does for several.
    pub fn board(&self) -> Board {
        let mut board = Board::default();
        for row in 0..self.height {
            let kinds = &self.kinds[self.spot(row, 0)..][..self.frame.width as usize];
            let is_empty = kinds.iter().all(|&kind| kind == EMPTY);
            if is_empty && board.row(board.height().wrapping_sub(1)).is_empty() {
                continue;
            }
            board.append_row(kinds.iter().map(|&kind| match kind {
                EMPTY => Cell::Empty,
                kind => Cell::that_falls(Direction::ALL[usize::from(kind - 1)]),
            }));
        }
        board
    }

    /// The size of the circuit if it has so many inner dominoes.
    pub fn size_with(&self, dominoes: usize) -> usize {
        let [inputs, outputs] = &self.frame.ports;
        let power_line = usize::from(self.has_power) * self.frame.width as usize;
        dominoes + inputs.len() + outputs.len() + power_line
    }

    pub fn spot(&self, row: i32, column: i32) -> Spot {
        (row + MARGIN) as usize * self.stride + (column + MARGIN) as usize
    }

    pub fn row(&self, spot: Spot) -> i32 {
        (spot >> self.stride.trailing_zeros()) as i32 - MARGIN
    }

    pub fn column(&self, spot: Spot) -> i32 {
        (spot & (self.stride - 1)) as i32 - MARGIN
    }

    pub fn height(&self) -> i32 {
        self.height
    }

    pub fn beside(&self, spot: Spot, side: Direction) -> Spot {
        spot.wrapping_add_signed(self.steps[side as usize])
    }

    /// Whether it is between the columns of the ports, and below the power line.
    pub fn is_inner(&self, spot: Spot) -> bool {
        self.is_inner[spot] && (1..self.frame.width - 1).contains(&self.column(spot))
    }

    /// The inputs for side 0, and the outputs for side 1.
    pub fn ports(&self, side: usize) -> impl Iterator<Item = Spot> {
        (0..self.frame.ports[side].len()).map(move |port| self.port(side, port))
    }

    fn port(&self, side: usize, port: usize) -> Spot {
        self.spot(
            self.frame.ports[side][port],
            side as i32 * (self.frame.width - 1),
        )
    }

    pub fn set(&mut self, spot: Spot, kind: Kind) {
        self.undo.push((spot, self.kinds[spot]));
        self.kinds[spot] = kind;
    }

    /// Moves the ports and the end of the power line. `None` if they do not fit there.
    pub fn reframe(&mut self, change: impl FnOnce(&mut Frame)) -> Option<()> {
        self.draw_ports(EMPTY);
        let old_width = self.frame.width;
        change(&mut self.frame);
        if !self.fits(&self.frame) {
            return None;
        }
        if self.has_power && self.frame.width != old_width {
            let kind = if self.frame.width > old_width {
                POWER
            } else {
                EMPTY
            };
            self.set(self.spot(0, self.frame.width.max(old_width) - 1), kind);
        }
        self.draw_ports(PORT);
        Some(())
    }

    pub fn take_back(&mut self) {
        while let Some((spot, kind)) = self.undo.pop() {
            self.kinds[spot] = kind;
        }
        self.frame.copy(&self.kept_frame);
    }

    /// With the change, and with every domino that stands on the canvas.
    pub fn changed_size(&mut self) -> usize {
        self.list_present();
        self.size_with(self.present.len())
    }

    /// Keeps the change, and how its dominoes fall. It may drop those that never do.
    pub fn keep(&mut self, ways: &[Ways], drops_idle: bool) {
        self.list_present();
        let changed = self.undo.drain(..).map(|(spot, _)| spot);
        for spot in changed.chain(self.dominoes.drain(..)) {
            self.ways[spot] = ways[spot];
        }
        for &spot in &self.present {
            if drops_idle && ways[spot] == 0 {
                self.kinds[spot] = EMPTY;
            } else {
                self.dominoes.push(spot);
            }
        }
        for side in 0..2 {
            for port in 0..self.frame.ports[side].len() {
                let spot = self.port(side, port);
                self.ways[spot] = ways[spot];
            }
        }
        self.kept_frame.copy(&self.frame);
    }

    fn list_present(&mut self) {
        let mut present = std::mem::take(&mut self.present);
        present.clear();
        present.extend(self.undo.iter().map(|&(spot, _)| spot));
        present.extend(&self.dominoes);
        present.retain(|&spot| {
            self.kinds[spot] != EMPTY
                && self.is_inner(spot)
                && !std::mem::replace(&mut self.is_listed[spot], true)
        });
        for &spot in present.iter() {
            self.is_listed[spot] = false;
        }
        self.present = present;
    }

    fn draw_ports(&mut self, kind: Kind) {
        for side in 0..2 {
            for port in 0..self.frame.ports[side].len() {
                self.set(self.port(side, port), kind);
            }
        }
    }

    fn fits(&self, frame: &Frame) -> bool {
        // The challenge keeps the ports out of the row below the power line.
        let rows = 2 * i32::from(self.has_power)..self.height;
        let are_in_order = |ports: &Vec<i32>| {
            ports.is_sorted_by(|upper, lower| upper < lower)
                && ports.iter().all(|row| rows.contains(row))
        };
        (2..=self.most_width).contains(&frame.width) && frame.ports.iter().all(are_in_order)
    }
}

impl Frame {
    /// Allocates nothing, since the number of ports never changes.
    fn copy(&mut self, other: &Self) {
        self.width = other.width;
        for (own, other) in self.ports.iter_mut().zip(&other.ports) {
            own.copy_from_slice(other);
        }
    }
}
