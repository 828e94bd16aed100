//! Topples a canvas for all rows of a table at once. The search spends most of its time here.

use super::canvas::{Canvas, Spot};
use super::links::{STRIKES, Ways, each_way};
use crate::domino::model::{Rows, Table};
use std::mem;

/// Some rows of the table.
struct Page {
    all: Rows,
    inputs: Vec<Rows>,
    outputs: Vec<Rows>,
}

/// A domino that is pushed one way in one tick.
#[derive(Clone, Copy)]
struct Fall {
    spot: u32,
    /// In [`State::waiting`].
    slot: u8,
}

#[derive(Clone, Copy, Default)]
struct State {
    /// The rows in which it has been pushed so far.
    pushed: Rows,
    /// Those in which it has yet to fall: each of its two ways in an even tick, then in an odd one.
    waiting: [Rows; 4],
    followers: Ways,
}

pub struct Trial {
    pages: Vec<Page>,
    states: Vec<State>,
    /// Of the current page, in order of time.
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
            inputs: (0..inputs)
                .map(|input| Table::input_word(inputs, input, page))
                .collect(),
            outputs: table.page(page).to_vec(),
        };
        let size = canvas.kinds.len();
        Self {
            pages: (0..table.page_count()).map(page).collect(),
            states: vec![State::default(); size],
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
            (self.ways[spot], self.followers[spot]) = (0, 0);
        }
        (0..self.pages.len()).all(|page| {
            self.start(canvas, page);
            self.topple(canvas);
            // An output can only be pushed to the right, so it never locks.
            let outputs = canvas.ports(1).map(|spot| self.states[spot].pushed);
            let is_right = outputs.eq(self.pages[page].outputs.iter().copied());
            self.end_page(canvas, is_right);
            is_right
        })
    }

    /// Lists each domino that is pushed, with the rows of the first page in which it is.
    pub fn signals(&mut self, canvas: &Canvas, signals: &mut Vec<(Spot, Rows)>) {
        self.start(canvas, 0);
        self.topple(canvas);
        signals.clear();
        let spots = self.falls.iter().map(|fall| fall.spot as usize);
        signals.extend(spots.map(|spot| (spot, self.states[spot].pushed)));
        self.end_page(canvas, false);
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

    fn start(&mut self, canvas: &Canvas, page: usize) {
        let page = &self.pages[page];
        let power = canvas.has_power.then(|| (canvas.spot(0, 0), page.all));
        let inputs = canvas.ports(0).zip(page.inputs.iter().copied());
        for (spot, rows) in inputs.chain(power) {
            let state = &mut self.states[spot];
            (state.pushed, state.waiting[0]) = (rows, rows);
            self.falls.push(Fall::new(spot, 0));
        }
    }

    #[inline(never)]
    fn topple(&mut self, canvas: &Canvas) {
        // Slices of one length share their bounds checks.
        let kinds = &canvas.kinds[..];
        let states = &mut self.states[..kinds.len()];
        let mut falls = mem::take(&mut self.falls);
        let mut done = 0;
        while let Some(&Fall { spot, slot }) = falls.get(done) {
            done += 1;
            let (spot, slot) = (spot as usize, usize::from(slot % 4));
            let waiting = &mut states[spot].waiting;
            let mut rows = mem::take(&mut waiting[slot]);
            if waiting[slot ^ 1] != 0 {
                // In a row with pushes both ways, the domino locks.
                let locked = rows & waiting[slot ^ 1];
                waiting[slot ^ 1] ^= locked;
                rows ^= locked;
            }
            let way = usize::from(kinds[spot].wrapping_sub(1) % 4) + 4 * (slot % 2);
            let next_tick = !slot & 2;
            for (towards, falling) in &STRIKES[way][..1 + 2 * (way % 2)] {
                let next = canvas.beside(spot, *towards);
                let falling = falling[usize::from(kinds[next] % 8)];
                if falling == 0 {
                    continue;
                }
                let state = &mut states[next];
                let rows = rows
                    & (!state.pushed | state.waiting[next_tick] | state.waiting[next_tick + 1]);
                if rows == 0 {
                    continue;
                }
                let slot = next_tick + usize::from(falling >= 1 << 4);
                if state.waiting[slot] == 0 {
                    falls.push(Fall::new(next, slot));
                }
                state.waiting[slot] |= rows;
                state.pushed |= rows;
                states[spot].followers |= 1 << *towards as u8;
            }
        }
        self.falls = falls;
    }

    /// Stands the dominoes up again. It notes how they fell only if that `is_wanted`.
    fn end_page(&mut self, canvas: &Canvas, is_wanted: bool) {
        self.work += self.falls.len() as u64;
        for Fall { spot, slot } in self.falls.drain(..) {
            let (spot, state) = (spot as usize, &mut self.states[spot as usize]);
            if is_wanted {
                if self.ways[spot] == 0 {
                    self.reached.push(spot);
                }
                self.ways[spot] |= 1 << (canvas.kinds[spot] - 1 + 4 * (slot % 2));
                self.followers[spot] |= state.followers;
            }
            (state.pushed, state.followers) = (0, 0);
        }
    }
}

impl Fall {
    fn new(spot: Spot, slot: usize) -> Self {
        Self {
            spot: spot as u32,
            slot: slot as u8,
        }
    }
}
