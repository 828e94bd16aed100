//! A board in the form that `many_runs` topples.

use super::board::{Board, Cell};
use super::layout::{Address, Layout};
use super::many_runs::{Grid, Runs, Toppler};
use super::place::Place;
use super::rules::{Direction, Domino};

/// A board whose dominoes are numbered in reading order, so that empty cells cost a run no memory.
pub struct NumberedBoard {
    layout: Layout,
    /// For each cell of the layout: its character, and the number of its domino if it has one.
    glyphs: Vec<u8>,
    numbers: Vec<u32>,
    domino_count: usize,
}

impl NumberedBoard {
    pub fn new(board: &Board) -> Self {
        let (layout, glyphs) = Layout::of(board);
        let mut count = 0;
        let number = |&glyph: &u8| {
            let number = count;
            count += u32::from(glyph != b' ');
            number
        };
        Self {
            layout,
            numbers: glyphs.iter().map(number).collect(),
            glyphs,
            domino_count: board.domino_count(),
        }
    }

    /// Applies each of the `pushes` at tick 0 in its runs, and says in which runs each of the `watched`
    /// dominoes falls or locks. Every place must have a domino.
    pub fn topple<R: Runs>(
        &self,
        pushes: impl Iterator<Item = (Place, Direction, R)>,
        watched: &[Place],
    ) -> Vec<R> {
        let address = |place| {
            self.layout
                .address(place)
                .expect("a domino is on the board")
        };
        let mut toppler = Toppler::new(self.domino_count);
        for (place, way, runs) in pushes {
            toppler.start(self, address(place), way, runs);
        }
        toppler.topple(self, |_, _, _| {});
        let pushed = |&place: &Place| toppler.pushed(self.number(address(place))).clone();
        watched.iter().map(pushed).collect()
    }
}

impl Grid for NumberedBoard {
    type Cell = Address;

    fn neighbour(&self, cell: Address, towards: Direction) -> Address {
        self.layout.neighbour(cell, towards)
    }

    fn domino(&self, cell: Address) -> Option<Domino> {
        Cell::from_glyph(self.glyphs[cell.index as usize])?.domino()
    }

    fn number(&self, cell: Address) -> usize {
        self.numbers[cell.index as usize] as usize
    }
}
