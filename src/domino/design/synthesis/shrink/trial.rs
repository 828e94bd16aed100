//! Topples a canvas for all rows of a table at once. The search spends most of its time here.

use super::canvas::{Canvas, CellIndex};
use super::codes::{Ways, each_way};
use crate::domino::model::many_runs::Toppler;
use crate::domino::model::{Direction, Rows, Table};
use std::mem;

/// Up to 64 rows of the table.
struct Page {
    all: Rows,
    inputs: Vec<Rows>,
    outputs: Vec<Rows>,
    /// For each output, the rows in which it does not matter.
    free: Vec<Rows>,
}

/// A domino that is pushed one way in one tick, and the sides on which that has an effect.
struct RecordedFall {
    cell: u32,
    way: Direction,
    followers: Ways,
}

pub struct Trial {
    pages: Vec<Page>,
    toppler: Toppler<u32, Rows>,
    /// The falls of the current page, in order of time.
    falls: Vec<RecordedFall>,
    /// Every domino that was pushed, roughly in order of time.
    reached: Vec<CellIndex>,
    /// For each cell, the ways in which its domino was pushed, in any row.
    pub ways: Vec<Ways>,
    /// For each cell, the sides on which its domino has toppled or locked another.
    followers: Vec<Ways>,
    /// How many falls there have been since the last `take_work`.
    work: u64,
}

impl Trial {
    pub fn new(canvas: &Canvas, table: &Table) -> Self {
        let inputs = table.input_count();
        let page = |page| Page {
            all: Table::full_word(inputs),
            inputs: Table::input_words(inputs, page),
            outputs: table.page(page).to_vec(),
            free: (0..table.output_count())
                .map(|output| table.free_rows(page, output))
                .collect(),
        };
        let size = canvas.codes.len();
        Self {
            pages: (0..table.page_count()).map(page).collect(),
            toppler: Toppler::new(size),
            falls: Vec::new(),
            reached: Vec::new(),
            ways: vec![0; size],
            followers: vec![0; size],
            work: 0,
        }
    }

    pub fn take_work(&mut self) -> u64 {
        mem::take(&mut self.work)
    }

    pub fn has_table(&mut self, canvas: &Canvas) -> bool {
        for cell in self.reached.drain(..) {
            self.ways[cell] = 0;
            self.followers[cell] = 0;
        }
        (0..self.pages.len()).all(|page| {
            self.topple(canvas, page);
            // An output can only be pushed to the right, so it never locks.
            let Page {
                outputs: wanted,
                free,
                ..
            } = &self.pages[page];
            let mut free = free.iter();
            let outputs = canvas
                .outputs()
                .map(|cell| *self.toppler.pushed(cell) & !free.next().unwrap_or(&0));
            let is_right = outputs.eq(wanted.iter().copied());
            if is_right {
                self.note_falls();
            }
            self.stand_up();
            is_right
        })
    }

    /// Lists each domino that is pushed, with the rows of the first page in which it is.
    pub fn signals(&mut self, canvas: &Canvas, signals: &mut Vec<(CellIndex, Rows)>) {
        self.topple(canvas, 0);
        signals.clear();
        let cells = self.falls.iter().map(|fall| fall.cell as usize);
        signals.extend(cells.map(|cell| (cell, *self.toppler.pushed(cell))));
        self.stand_up();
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
            if is_followed {
                count += 1;
            } else {
                self.ways[cell] = 0;
            }
        }
        count
    }

    #[inline(never)]
    fn topple(&mut self, canvas: &Canvas, page: usize) {
        let Self { toppler, falls, .. } = self;
        let page = &self.pages[page];
        for (cell, &rows) in canvas.inputs().zip(&page.inputs) {
            toppler.start(canvas, cell as u32, Direction::Right, rows);
        }
        if canvas.has_power {
            toppler.start(
                canvas,
                canvas.cell(0, 0) as u32,
                Direction::DownRight,
                page.all,
            );
        }
        let mut record = |cell, way, _: &Rows, followers| {
            falls.push(RecordedFall {
                cell,
                way,
                followers,
            })
        };
        while toppler.tick(canvas, &mut record) {}
    }

    fn note_falls(&mut self) {
        for fall in &self.falls {
            let cell = fall.cell as usize;
            if self.ways[cell] == 0 {
                self.reached.push(cell);
            }
            self.ways[cell] |= 1 << fall.way as u8;
            self.followers[cell] |= fall.followers;
        }
    }

    fn stand_up(&mut self) {
        self.work += self.falls.len() as u64;
        for fall in self.falls.drain(..) {
            self.toppler.stand_up(fall.cell as usize);
        }
    }
}
