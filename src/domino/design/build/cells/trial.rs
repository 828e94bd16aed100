//! Topples a canvas for all rows of a table at once. The search spends most of its time here.

use super::canvas::{Canvas, Spot};
use super::links::{Ways, each_way};
use crate::domino::model::many_runs::Toppler;
use crate::domino::model::{Direction, Rows, Table};
use std::mem;

/// Some rows of the table.
struct Page {
    all: Rows,
    inputs: Vec<Rows>,
    outputs: Vec<Rows>,
}

/// A domino that is pushed one way in one tick, and the sides on which that has an effect.
struct Fall {
    spot: u32,
    way: Direction,
    followers: Ways,
}

pub struct Trial {
    pages: Vec<Page>,
    toppler: Toppler<u32, Rows>,
    /// The falls of the current page, in order of time.
    falls: Vec<Fall>,
    /// Every domino that was pushed, roughly in order of time.
    reached: Vec<Spot>,
    /// How each was pushed, in any row.
    pub ways: Vec<Ways>,
    /// On which sides each has toppled or locked another.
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
        };
        let size = canvas.kinds.len();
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
        for spot in self.reached.drain(..) {
            self.ways[spot] = 0;
            self.followers[spot] = 0;
        }
        (0..self.pages.len()).all(|page| {
            self.topple(canvas, page);
            // An output can only be pushed to the right, so it never locks.
            let outputs = canvas.ports(1).map(|spot| *self.toppler.pushed(spot));
            let is_right = outputs.eq(self.pages[page].outputs.iter().copied());
            self.end_page(is_right);
            is_right
        })
    }

    /// Lists each domino that is pushed, with the rows of the first page in which it is.
    pub fn signals(&mut self, canvas: &Canvas, signals: &mut Vec<(Spot, Rows)>) {
        self.topple(canvas, 0);
        signals.clear();
        let spots = self.falls.iter().map(|fall| fall.spot as usize);
        signals.extend(spots.map(|spot| (spot, *self.toppler.pushed(spot))));
        self.end_page(false);
    }

    /// Forgets the dominoes that have no effect, and counts the inner ones that are left.
    pub fn prune(&mut self, canvas: &Canvas) -> usize {
        self.work += self.reached.len() as u64;
        let mut count = 0;
        // From the last, so that a dead end goes in one pass.
        for &spot in self.reached.iter().rev() {
            let is_followed = each_way(self.followers[spot])
                .any(|side| self.ways[canvas.beside(spot, side)] != 0);
            if canvas.is_inner(spot) {
                count += usize::from(is_followed);
                self.ways[spot] *= u8::from(is_followed);
            }
        }
        count
    }

    #[inline(never)]
    fn topple(&mut self, canvas: &Canvas, page: usize) {
        let Self { toppler, falls, .. } = self;
        let page = &self.pages[page];
        for (spot, &rows) in canvas.ports(0).zip(&page.inputs) {
            toppler.start(canvas, spot as u32, Direction::Right, rows);
        }
        if canvas.has_power {
            toppler.start(
                canvas,
                canvas.spot(0, 0) as u32,
                Direction::DownRight,
                page.all,
            );
        }
        while toppler.tick(canvas, |spot, way, _, followers| {
            falls.push(Fall {
                spot,
                way,
                followers,
            })
        }) {}
    }

    /// Stands the dominoes up again. It notes how they fell only if that `is_wanted`.
    fn end_page(&mut self, is_wanted: bool) {
        self.work += self.falls.len() as u64;
        for fall in self.falls.drain(..) {
            let spot = fall.spot as usize;
            if is_wanted {
                if self.ways[spot] == 0 {
                    self.reached.push(spot);
                }
                self.ways[spot] |= 1 << fall.way as u8;
                self.followers[spot] |= fall.followers;
            }
            self.toppler.stand_up(spot);
        }
    }
}
