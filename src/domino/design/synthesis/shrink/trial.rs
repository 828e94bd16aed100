//! Topples a canvas in up to 64 runs at once, and notes which dominoes have an effect. The search spends most
//! of its time here.

use super::canvas::{Canvas, CellIndex};
use super::codes::{Ways, each_way, either_way};
use crate::domino::model::many_runs::Toppler;
use crate::domino::model::{Direction, Rows};
use std::mem;

/// A domino that is pushed one way in one tick, and the sides on which that has an effect.
struct RecordedFall {
    cell: u32,
    way: Direction,
    followers: Ways,
}

pub struct Trial {
    toppler: Toppler<u32, Rows>,
    /// The falls since the dominoes last stood up, in order of time.
    falls: Vec<RecordedFall>,
    /// Every domino that was pushed, roughly in order of time.
    reached: Vec<CellIndex>,
    /// For each cell, the ways in which its domino was pushed, in any run.
    pub ways: Vec<Ways>,
    /// For each cell, the sides on which its domino has toppled or locked another.
    followers: Vec<Ways>,
    /// For each cell, whether its domino stays even if it has no effect.
    is_spared: Vec<bool>,
    /// How many falls there have been since the last `take_work`.
    work: u64,
}

impl Trial {
    pub fn new(canvas: &Canvas) -> Self {
        let size = canvas.codes.len();
        Self {
            toppler: Toppler::new(size),
            falls: Vec::new(),
            reached: Vec::new(),
            ways: vec![0; size],
            followers: vec![0; size],
            is_spared: vec![false; size],
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work)
    }

    /// Pushes a domino from outside in the coming tick.
    pub fn push(&mut self, canvas: &Canvas, cell: CellIndex, way: Direction, runs: Rows) {
        self.toppler.push_next(canvas, cell as u32, way, runs);
    }

    /// Works out one tick, and says whether anything is pushed for the next.
    #[inline(always)]
    pub fn tick(&mut self, canvas: &Canvas) -> bool {
        let falls = &mut self.falls;
        self.toppler.tick(canvas, |cell, way, _, followers| {
            falls.push(RecordedFall {
                cell,
                way,
                followers,
            })
        })
    }

    /// Pushes each input in its runs, and the power line in `all`, and goes on until nothing more falls.
    #[inline(never)]
    pub fn topple(&mut self, canvas: &Canvas, inputs: &[Rows], all: Rows) {
        for (cell, &runs) in canvas.inputs().zip(inputs) {
            self.toppler
                .start(canvas, cell as u32, Direction::Right, runs);
        }
        if canvas.has_power {
            self.toppler
                .start(canvas, canvas.cell(0, 0) as u32, Direction::DownRight, all);
        }
        while self.tick(canvas) {}
    }

    /// The runs in which a domino has been pushed, or is about to be, since the dominoes last stood up.
    pub fn pushed(&self, cell: CellIndex) -> Rows {
        *self.toppler.pushed(cell)
    }

    /// Lists each domino that has been pushed, with the runs in which it was.
    pub fn signals(&self) -> impl Iterator<Item = (CellIndex, Rows)> {
        let cells = self.falls.iter().map(|fall| fall.cell as usize);
        cells.map(|cell| (cell, self.pushed(cell)))
    }

    /// Adds the falls since the dominoes last stood up to what is known of their effects.
    pub fn note_falls(&mut self) {
        for fall in &self.falls {
            let cell = fall.cell as usize;
            if self.ways[cell] == 0 {
                self.reached.push(cell);
            }
            self.ways[cell] |= 1 << fall.way as u8;
            self.followers[cell] |= fall.followers;
        }
    }

    /// Has `prune` keep a domino, whether or not it has an effect.
    pub fn spare(&mut self, canvas: &Canvas, cell: CellIndex) {
        if self.ways[cell] == 0 {
            self.reached.push(cell);
            self.ways[cell] = either_way(canvas.codes[cell]);
        }
        self.is_spared[cell] = true;
    }

    pub fn stand_up(&mut self) {
        self.work += self.falls.len() as u64;
        for fall in self.falls.drain(..) {
            self.toppler.stand_up(fall.cell as usize);
        }
    }

    /// Forgets all that has been noted.
    pub fn clear(&mut self) {
        for cell in self.reached.drain(..) {
            self.ways[cell] = 0;
            self.followers[cell] = 0;
            self.is_spared[cell] = false;
        }
    }

    /// Forgets the dominoes that have no effect, and counts the inner ones that are left.
    pub fn prune(&mut self, canvas: &Canvas) -> usize {
        self.work += self.reached.len() as u64;
        let mut count = 0;
        // The last fall is looked at first, so that a whole dead end goes in one pass.
        for &cell in self.reached.iter().rev() {
            let is_followed = each_way(self.followers[cell])
                .any(|side| self.ways[canvas.beside(cell, side)] != 0);
            if !canvas.is_inner(cell) {
                continue;
            }
            if is_followed || self.is_spared[cell] {
                count += 1;
            } else {
                self.ways[cell] = 0;
            }
        }
        count
    }
}
