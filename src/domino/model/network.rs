//! Topples many rows of a table in one pass, as the bits of a word.

use super::board::{Board, Cell};
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use super::table::Rows;
use std::mem;

const CELLS_PER_GROUP: usize = u64::BITS as usize;

/// The dominoes of a board, numbered in reading order, so that a pass keeps nothing for empty cells.
pub struct Network {
    groups: Vec<Group>,
    /// The index of each row's first group, and then the number of groups.
    firsts: Vec<u32>,
    dominoes: Vec<Domino>,
}

/// Some cells in a row.
#[derive(Clone, Copy)]
struct Group {
    /// A bit for each that has a domino.
    occupied: u64,
    first_number: u32,
}

/// A domino that is pushed in this tick, and the rows in which it is pushed each of its two ways.
struct Pushed {
    place: Place,
    number: u32,
    domino: Domino,
    rows: [Rows; 2],
}

/// A push, and for each domino which of its two ways it then falls.
#[derive(Clone, Copy)]
struct Reach {
    step: (i32, i32),
    ways: [Option<u8>; 4],
}

/// The pushes of one tick, with at most one entry for each domino.
struct Wave {
    pushed: Vec<Pushed>,
    /// Where each domino's entry is. A slot that is left from an earlier tick points at another, or at none.
    slots: Vec<u32>,
}

impl Network {
    pub fn new(board: &Board) -> Self {
        let (mut groups, mut firsts) = (Vec::new(), vec![0]);
        let mut dominoes = Vec::with_capacity(board.domino_count());
        for row in 0..board.height() {
            for glyphs in board.row(row).chunks(CELLS_PER_GROUP) {
                let occupied = occupied(glyphs);
                groups.push(Group {
                    occupied,
                    first_number: dominoes.len() as u32,
                });
                let mut left = occupied;
                while left != 0 {
                    dominoes.extend(
                        Cell::from_glyph(glyphs[left.trailing_zeros() as usize])
                            .and_then(Cell::domino),
                    );
                    left &= left - 1;
                }
            }
            firsts.push(groups.len() as u32);
        }
        Self {
            groups,
            firsts,
            dominoes,
        }
    }

    /// Starts each push in its rows, and gives the rows in which each watched domino falls.
    /// The watched ones must be in one column, from the top.
    pub fn topple(
        &self,
        pushes: impl Iterator<Item = (Place, Direction, Rows)>,
        watched: &[Place],
    ) -> Vec<Rows> {
        let reaches = Direction::ALL.map(|way| way.pushes().map(Reach::of).collect::<Vec<_>>());
        let watched_column = watched.first().map_or(u32::MAX, |place| place.column);
        let mut settled: Vec<Rows> = vec![0; self.dominoes.len()];
        let mut fallen = vec![0; watched.len()];
        let mut wave = Wave {
            pushed: Vec::new(),
            slots: vec![0; self.dominoes.len()],
        };
        for (place, way, rows) in pushes {
            if let Some((number, domino)) = self.domino_at(place) {
                wave.entry(place, number, domino)[way as usize / 4] |= rows;
            }
        }

        let mut falling = Vec::new();
        while !wave.pushed.is_empty() {
            mem::swap(&mut falling, &mut wave.pushed);
            for Pushed { number, rows, .. } in &falling {
                settled[*number as usize] |= rows[0] | rows[1];
            }
            for Pushed {
                place,
                domino,
                rows,
                ..
            } in falling.drain(..)
            {
                // In a row with pushes both ways, the domino locks.
                let falls = [rows[0] & !rows[1], rows[1] & !rows[0]];
                if place.column == watched_column
                    && let Ok(index) = watched.binary_search(&place)
                {
                    fallen[index] |= falls[0] | falls[1];
                }
                for (way, rows) in domino
                    .ways()
                    .into_iter()
                    .zip(falls)
                    .filter(|(_, rows)| *rows != 0)
                {
                    for reach in &reaches[way as usize] {
                        self.land(reach, place.by(reach.step), rows, &settled, &mut wave);
                    }
                }
            }
        }
        fallen
    }

    #[inline]
    fn land(&self, reach: &Reach, place: Place, rows: Rows, settled: &[Rows], wave: &mut Wave) {
        let Some((number, domino)) = self.domino_at(place) else {
            return;
        };
        let Some(way) = reach.ways[domino.ways()[0] as usize % 4] else {
            return;
        };
        let rows = rows & !settled[number as usize];
        if rows != 0 {
            wave.entry(place, number, domino)[usize::from(way % 2)] |= rows;
        }
    }

    #[inline]
    fn domino_at(&self, Place { row, column }: Place) -> Option<(u32, Domino)> {
        let &[first, end] = self.firsts.get(row as usize..)?.first_chunk()?;
        let index = first + column / CELLS_PER_GROUP as u32;
        let (group, bit) = (
            self.groups.get(index as usize).filter(|_| index < end)?,
            1 << (column as usize % CELLS_PER_GROUP),
        );
        if group.occupied & bit == 0 {
            return None;
        }
        let number = group.first_number + (group.occupied & (bit - 1)).count_ones();
        Some((number, self.dominoes[number as usize]))
    }
}

impl Wave {
    #[inline]
    fn entry(&mut self, place: Place, number: u32, domino: Domino) -> &mut [Rows; 2] {
        let slot = &mut self.slots[number as usize];
        if self
            .pushed
            .get(*slot as usize)
            .is_none_or(|other| other.number != number)
        {
            *slot = self.pushed.len() as u32;
            self.pushed.push(Pushed {
                place,
                number,
                domino,
                rows: [0; 2],
            });
        }
        &mut self.pushed[*slot as usize].rows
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

/// A bit for each glyph that is no space. It takes eight at a time, since most of a circuit is empty.
fn occupied(glyphs: &[u8]) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let mut flags = [0; CELLS_PER_GROUP];
    for (flag, &glyph) in flags.iter_mut().zip(glyphs) {
        *flag = u8::from(glyph != b' ');
    }
    let bytes = flags.as_chunks::<8>().0.iter().rev();
    bytes.fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
    })
}
