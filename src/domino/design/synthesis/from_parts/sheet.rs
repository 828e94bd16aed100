//! The cells of a circuit while it is wired. Each knows at once whether a domino could stand on it.
//!
//! The router that users have asks that of a board, link by link, and for one source at a time. Wiring a
//! circuit takes thousands of routes that may each start anywhere on a net, and with that router most attempts
//! ran out of time.

use crate::domino::design::links::Link;
use crate::domino::model::{Board, Cell, Direction, Domino, Place};
use crate::lazy::Lazy;
use itertools::iproduct;

#[derive(Clone)]
pub struct Sheet {
    width: u32,
    height: u32,
    squares: Vec<Square>,
}

#[derive(Clone, Copy, Default)]
struct Square {
    domino: Option<Domino>,
    /// For each kind of domino, how many neighbours would push one here, or be pushed by it.
    contacts: [u8; 4],
    is_barred: bool,
}

/// For each kind of domino: the side and the kind of each neighbour that it can push, or be pushed by.
static CONTACTS: Lazy<[Vec<(Direction, Domino)>; 4]> = Lazy::new(|| {
    Domino::ALL.map(|domino| {
        let neighbours = iproduct!(Direction::ALL, Domino::ALL);
        neighbours
            .filter(|&(side, other)| domino.touches(side, other))
            .collect()
    })
});

impl Sheet {
    pub fn new(width: u32, height: u32) -> Self {
        Self {
            width,
            height,
            squares: vec![Square::default(); (width * height) as usize],
        }
    }

    pub fn cell_count(&self) -> usize {
        self.squares.len()
    }

    /// The number of a cell, unless it is off the sheet.
    pub fn index(&self, Place { row, column }: Place) -> Option<usize> {
        (row < self.height && column < self.width).then(|| (row * self.width + column) as usize)
    }

    /// How many dominoes a link would be in contact with. It is `None` if its cell is taken or barred.
    pub fn contacts(&self, link: Link) -> Option<u8> {
        let square = self.squares[self.index(link.place)?];
        (square.domino.is_none() && !square.is_barred)
            .then_some(square.contacts[kind(link.domino())])
    }

    pub fn has_domino(&self, place: Place) -> bool {
        self.index(place)
            .is_some_and(|index| self.squares[index].domino.is_some())
    }

    pub fn is_barred(&self, place: Place) -> bool {
        self.index(place)
            .is_none_or(|index| self.squares[index].is_barred)
    }

    /// Keeps wires off a cell, or lets them on again. It gives what held before.
    pub fn set_barred(&mut self, place: Place, is_barred: bool) -> bool {
        self.index(place)
            .is_none_or(|index| std::mem::replace(&mut self.squares[index].is_barred, is_barred))
    }

    /// Sets a domino up on a cell, or with `None` takes one away.
    pub fn set(&mut self, place: Place, domino: Option<Domino>) {
        let index = self.index(place).expect("a floorplan fits on its sheet");
        let old = std::mem::replace(&mut self.squares[index].domino, domino);
        for (domino, change) in [(old, -1), (domino, 1)] {
            for &(side, other) in domino.iter().flat_map(|&domino| &CONTACTS[kind(domino)]) {
                if let Some(index) = self.index(place.towards(side)) {
                    let contacts = &mut self.squares[index].contacts[kind(other)];
                    *contacts = contacts.wrapping_add_signed(change);
                }
            }
        }
    }

    pub fn lay(&mut self, links: &[Link]) {
        for link in links {
            self.set(link.place, Some(link.domino()));
        }
    }

    pub fn lift(&mut self, links: &[Link]) {
        for link in links {
            self.set(link.place, None);
        }
    }

    pub fn board(&self) -> Board {
        let mut board = Board::default();
        for row in self.squares.chunks(self.width as usize) {
            board.append_row(
                row.iter()
                    .map(|square| square.domino.map_or(Cell::Empty, Cell::Standing)),
            );
        }
        board
    }
}

fn kind(domino: Domino) -> usize {
    domino.ways()[0] as usize
}
