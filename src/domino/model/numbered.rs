//! A board in the form that `many_runs` topples.

use super::board::{Board, Cell};
use super::layout::{Address, Layout};
use super::many_runs::{Grid, Runs, Toppler};
use super::place::Place;
use super::rules::{Direction, Domino};
use std::cmp::Reverse;

const CELLS_IN_BLOCK: usize = u64::BITS as usize;

/// A push from outside, in some runs.
#[derive(Clone)]
pub struct Start<R> {
    pub tick: usize,
    pub place: Place,
    pub way: Direction,
    pub runs: R,
}

/// A board whose dominoes are numbered in reading order, so that empty cells cost a run no memory.
pub struct NumberedBoard {
    layout: Layout,
    /// The character of each cell of the layout.
    glyphs: Vec<u8>,
    blocks: Vec<Block>,
    domino_count: usize,
}

/// 64 cells of the layout, from which the numbers of their dominoes follow.
struct Block {
    dominoes_before: usize,
    /// A bit for each cell that has a domino, the first cell's the lowest.
    occupied: u64,
}

impl NumberedBoard {
    pub fn new(board: &Board) -> Self {
        let (layout, glyphs) = Layout::of(board);
        let mut blocks = Vec::new();
        let mut domino_count = 0;
        for cells in glyphs.chunks(CELLS_IN_BLOCK) {
            let occupied = cells
                .iter()
                .rfold(0, |bits, &glyph| bits << 1 | u64::from(glyph != b' '));
            blocks.push(Block {
                dominoes_before: domino_count,
                occupied,
            });
            domino_count += occupied.count_ones() as usize;
        }
        Self {
            layout,
            glyphs,
            blocks,
            domino_count,
        }
    }

    /// The number of the domino at `place`, where there must be one.
    pub fn number_at(&self, place: Place) -> usize {
        self.number(self.address(place))
    }

    /// Applies the `starts`, and says in which runs each of the `watched` dominoes falls or locks.
    /// `on_fall` is told the number, the tick and the runs of every fall.
    pub fn topple<R: Runs>(
        &self,
        mut starts: Vec<Start<R>>,
        watched: &[Place],
        mut on_fall: impl FnMut(usize, usize, &R),
    ) -> Vec<R> {
        starts.sort_by_key(|start| Reverse(start.tick));
        let mut toppler = Toppler::new(self.domino_count);
        for tick in 0.. {
            while let Some(start) = starts.pop_if(|start| start.tick == tick) {
                toppler.push_next(self, self.address(start.place), start.way, start.runs);
            }
            let goes_on = toppler.tick(self, |cell, _, runs, _| {
                on_fall(self.number(cell), tick, runs)
            });
            if !goes_on && starts.is_empty() {
                break;
            }
        }
        watched
            .iter()
            .map(|&place| toppler.pushed(self.number_at(place)).clone())
            .collect()
    }

    fn address(&self, place: Place) -> Address {
        self.layout
            .address(place)
            .expect("a domino is on the board")
    }
}

impl Grid for NumberedBoard {
    type Cell = Address;

    #[inline]
    fn neighbour(&self, cell: Address, towards: Direction) -> Address {
        self.layout.neighbour(cell, towards)
    }

    #[inline]
    fn domino(&self, cell: Address) -> Option<Domino> {
        Cell::from_glyph(self.glyphs[cell.index as usize])?.domino()
    }

    #[inline]
    fn number(&self, cell: Address) -> usize {
        let index = cell.index as usize;
        let block = &self.blocks[index / CELLS_IN_BLOCK];
        let earlier = block.occupied & !(u64::MAX << (index % CELLS_IN_BLOCK));
        block.dominoes_before + earlier.count_ones() as usize
    }
}
