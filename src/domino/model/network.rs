//! Who can topple whom, worked out once, so that many rows of a table can be toppled in one pass.

use super::board::{Board, Cell};
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use super::table::Rows;
use std::mem;

/// One domino falling one way: twice its number, plus 0 or 1. Dominoes count from 1 in reading
/// order, and number 0 stands for a push that meets nothing.
pub type Fall = u32;

pub struct Network {
    /// For each fall, those that it sets off.
    effects: Vec<[Fall; 3]>,
    /// Each domino's column.
    columns: Vec<u32>,
    /// The number of each row's first domino.
    firsts: Vec<u32>,
}

/// What has happened to one domino, in each of the table's rows.
#[derive(Clone, Copy, Default)]
struct State {
    /// It has fallen or locked.
    settled: Rows,
    /// It is being pushed in this tick, each of its two ways.
    pushed: [Rows; 2],
}

/// A push, and for each glyph's domino which of its ways it then falls.
#[derive(Clone, Copy)]
struct Reach {
    step: (i32, i32),
    ways: [Option<u8>; 4],
}

impl Network {
    pub fn new(board: &Board) -> Self {
        let mut network = Self {
            effects: Vec::with_capacity(2 * board.domino_count() + 2),
            columns: vec![0],
            firsts: Vec::new(),
        };
        let mut kinds = vec![0];
        for row in 0..board.height() {
            network.firsts.push(network.columns.len() as u32);
            for_each_domino(board.row(row), |column, domino| {
                network.columns.push(column);
                kinds.push(domino.ways()[0] as u8);
            });
        }
        network.firsts.extend([network.columns.len() as u32; 2]);
        network.link(&kinds);
        network
    }

    /// `None` if there is no domino.
    pub fn fall(&self, place: Place, way: Direction) -> Option<Fall> {
        let numbers = self.numbers_in(place.row as usize);
        let found = self.columns[numbers.clone()]
            .binary_search(&place.column)
            .ok()?;
        Some(2 * (numbers.start + found) as u32 + way as u32 / 4)
    }

    /// Starts each push in its rows, and gives the rows in which each watched domino falls.
    /// The watched ones must be in reading order.
    pub fn topple(&self, pushes: &[(Fall, Rows)], watched: &[Fall]) -> Vec<Rows> {
        let mut states = vec![State::default(); self.columns.len()];
        states[0].settled = Rows::MAX;
        let mut locked = vec![0; watched.len()];
        let (mut struck, mut falling) = (Vec::new(), Vec::new());
        for &(fall, rows) in pushes {
            states[fall as usize / 2].pushed[fall as usize % 2] |= rows;
            struck.push(fall);
        }
        while !struck.is_empty() {
            falling.clear();
            for fall in struck.drain(..) {
                let state = &mut states[fall as usize / 2];
                let pushed = mem::take(&mut state.pushed);
                state.settled |= pushed[0] | pushed[1];
                let (own, other) = (pushed[fall as usize % 2], pushed[1 - fall as usize % 2]);
                falling.push((fall, own & !other));
                if other != 0 {
                    falling.push((fall ^ 1, other & !own));
                    if let Ok(index) = watched.binary_search(&(fall & !1)) {
                        locked[index] |= own & other;
                    }
                }
            }
            self.land(&falling, &mut states, &mut struck);
        }
        let fallen = |(fall, locked): (&Fall, Rows)| states[*fall as usize / 2].settled & !locked;
        watched.iter().zip(locked).map(fallen).collect()
    }

    /// Lists each domino that is newly pushed. What a push meets cannot be predicted, so there is
    /// no branch for that.
    fn land(&self, falling: &[(Fall, Rows)], states: &mut [State], struck: &mut Vec<Fall>) {
        struck.resize(3 * falling.len(), 0);
        let mut count = 0;
        for &(fall, rows) in falling {
            for effect in self.effects[fall as usize] {
                let state = &mut states[effect as usize / 2];
                let rows = rows & !state.settled;
                struck[count] = effect;
                count += usize::from((rows != 0) & (state.pushed[0] | state.pushed[1] == 0));
                state.pushed[effect as usize % 2] |= rows;
            }
        }
        struck.truncate(count);
    }

    fn numbers_in(&self, row: usize) -> std::ops::Range<usize> {
        let bounds = self.firsts.get(row..).and_then(<[u32]>::first_chunk);
        bounds.map_or(0..0, |&[first, next]| first as usize..next as usize)
    }

    /// Goes down the rows, with the numbers of three of them laid out by column.
    fn link(&mut self, kinds: &[u8]) {
        let reaches = Direction::ALL.map(|falling| {
            [0, -1, 1].map(|eighths| {
                Reach::of(Push {
                    falling,
                    towards: falling.turned(eighths),
                })
            })
        });
        let width = self
            .columns
            .iter()
            .max()
            .map_or(0, |&last| last as usize + 3);
        let mut window = [(); 3].map(|()| vec![0u32; width]);
        self.effects.extend([[0; 3]; 2]);
        for below in 0..self.firsts.len() - 1 {
            for number in self.numbers_in(below.wrapping_sub(3)) {
                window[0][self.columns[number] as usize + 1] = 0;
            }
            window.rotate_left(1);
            for number in self.numbers_in(below) {
                window[2][self.columns[number] as usize + 1] = number as u32;
            }
            for number in self.numbers_in(below.wrapping_sub(1)) {
                let column = self.columns[number] as usize + 1;
                let effect = |Reach {
                                  step: (down, right),
                                  ways,
                              }| {
                    let other =
                        window[(1 + down) as usize][column.wrapping_add_signed(right as isize)];
                    ways[usize::from(kinds[other as usize] % 4)]
                        .map_or(0, |way| 2 * other + u32::from(way))
                };
                let kind = usize::from(kinds[number]);
                self.effects
                    .extend([reaches[kind].map(effect), reaches[kind + 4].map(effect)]);
            }
        }
    }
}

impl Reach {
    fn of(push: Push) -> Self {
        let ways = Domino::ALL.map(|domino| push.topples(domino).map(|way| way as u8 / 4));
        Self {
            step: push.towards.step(),
            ways,
        }
    }
}

/// Most of a large circuit is empty, so this looks at eight cells at a time.
fn for_each_domino(glyphs: &[u8], mut visit: impl FnMut(u32, Domino)) {
    let (groups, rest) = glyphs.as_chunks::<8>();
    let mut last = [b' '; 8];
    last[..rest.len()].copy_from_slice(rest);
    for (start, group) in (0..).step_by(8).zip(groups.iter().chain([&last])) {
        let mut occupied = u64::from_le_bytes(*group) ^ u64::from_le_bytes([b' '; 8]);
        while occupied != 0 {
            let offset = occupied.trailing_zeros() / 8;
            occupied &= !(0xFF << (8 * offset));
            if let Some(domino) = Cell::from_glyph(group[offset as usize]).and_then(Cell::domino) {
                visit(start + offset, domino);
            }
        }
    }
}
