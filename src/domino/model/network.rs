//! Topples many rows of a table in one pass, as the bits of a word.

use super::board::Board;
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
    /// For each, its index in [`Domino::ALL`].
    kinds: Vec<u8>,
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
    rows: [Rows; 2],
}

/// A push, and for each domino which of its two ways it then falls.
#[derive(Clone, Copy)]
struct Reach {
    step: (i32, i32),
    ways: [Option<u8>; 4],
}

/// For each way of falling: ahead, and to either side of that.
static REACHES: [[Reach; 3]; 8] = {
    let mut reaches = [[Reach::of(Direction::Right, 0); 3]; 8];
    let mut index = 0;
    while index < 8 * 3 {
        reaches[index / 3][index % 3] = Reach::of(Direction::ALL[index / 3], [0, -1, 1][index % 3]);
        index += 1;
    }
    reaches
};

struct Pass {
    /// For each domino, the rows in which it has been pushed so far.
    reached: Vec<Rows>,
    /// The pushes of the coming tick, with at most one entry for each domino.
    wave: Vec<Pushed>,
    /// Where each domino's entry is. A slot that is left from an earlier tick points at another, or at none.
    slots: Vec<u32>,
}

impl Network {
    pub fn new(board: &Board) -> Self {
        let (mut groups, mut firsts) = (Vec::new(), vec![0]);
        let mut kinds = Vec::with_capacity(board.domino_count());
        for row in 0..board.height() {
            for glyphs in board.row(row).chunks(CELLS_PER_GROUP) {
                let occupied = occupied(glyphs);
                groups.push(Group {
                    occupied,
                    first_number: kinds.len() as u32,
                });
                let mut left = occupied;
                while left != 0 {
                    kinds.push(KINDS[usize::from(glyphs[left.trailing_zeros() as usize])]);
                    left &= left - 1;
                }
            }
            firsts.push(groups.len() as u32);
        }
        Self {
            groups,
            firsts,
            kinds,
        }
    }

    /// Starts each push in its rows, and gives the rows in which each watched domino falls.
    /// The watched ones must be in one column, from the top.
    pub fn topple(
        &self,
        pushes: impl Iterator<Item = (Place, Direction, Rows)>,
        watched: &[Place],
    ) -> Vec<Rows> {
        let mut pass = Pass {
            reached: vec![0; self.kinds.len()],
            wave: Vec::new(),
            slots: vec![0; self.kinds.len()],
        };
        for (place, way, rows) in pushes {
            if let Some(number) = self.number_at(place) {
                pass.push(place, number, way as usize / 4, rows);
            }
        }

        let watched_column = watched.first().map_or(u32::MAX, |place| place.column);
        let (mut fallen, mut falling) = (vec![0; watched.len()], Vec::new());
        while !pass.wave.is_empty() {
            mem::swap(&mut falling, &mut pass.wave);
            pass.wave.clear();
            for &Pushed {
                place,
                number,
                rows,
            } in &falling
            {
                // In a row with pushes both ways, the domino locks.
                let (forwards, backwards) = (rows[0] & !rows[1], rows[1] & !rows[0]);
                if place.column == watched_column
                    && let Ok(index) = watched.binary_search(&place)
                {
                    fallen[index] |= forwards | backwards;
                }
                let kind = usize::from(self.kinds[number as usize] % 4);
                if forwards != 0 {
                    self.fall(place, kind, forwards, &mut pass);
                }
                if backwards != 0 {
                    self.fall(place, kind + 4, backwards, &mut pass);
                }
            }
        }
        fallen
    }

    #[inline(always)]
    fn fall(&self, place: Place, way: usize, rows: Rows, pass: &mut Pass) {
        let [ahead, one_side, other_side] = &REACHES[way];
        self.land(ahead, place, rows, pass);
        if Direction::ALL[way].is_diagonal() {
            self.land(one_side, place, rows, pass);
            self.land(other_side, place, rows, pass);
        }
    }

    #[inline(always)]
    fn land(&self, reach: &Reach, from: Place, rows: Rows, pass: &mut Pass) {
        let place = from.by(reach.step);
        if let Some(number) = self.number_at(place)
            && let Some(half) = reach.ways[usize::from(self.kinds[number as usize] % 4)]
        {
            pass.push(place, number, usize::from(half % 2), rows);
        }
    }

    #[inline(always)]
    fn number_at(&self, Place { row, column }: Place) -> Option<u32> {
        let end = *self.firsts.get(row as usize + 1)?;
        let index = self.firsts[row as usize] + column / CELLS_PER_GROUP as u32;
        let group = (index < end).then(|| self.groups[index as usize])?;
        // This cell becomes the highest bit, and those after it are gone.
        let so_far = group.occupied << (CELLS_PER_GROUP - 1 - column as usize % CELLS_PER_GROUP);
        (so_far.leading_zeros() == 0).then(|| group.first_number + so_far.count_ones() - 1)
    }
}

impl Pass {
    /// `half` is 0 for the domino's first way, and 1 for the opposite one.
    #[inline(always)]
    fn push(&mut self, place: Place, number: u32, half: usize, rows: Rows) {
        let reached = self.reached[number as usize];
        self.reached[number as usize] = reached | rows;
        let (fresh, slot) = (rows & !reached, &mut self.slots[number as usize]);
        if reached != 0
            && let Some(entry) = self.wave.get_mut(*slot as usize)
            && entry.number == number
        {
            entry.rows[half] |= fresh | rows & (entry.rows[0] | entry.rows[1]);
        } else if fresh != 0 {
            *slot = self.wave.len() as u32;
            let rows = if half == 0 { [fresh, 0] } else { [0, fresh] };
            self.wave.push(Pushed {
                place,
                number,
                rows,
            });
        }
    }
}

impl Reach {
    const fn of(falling: Direction, eighths: i8) -> Self {
        let towards = falling.turned(eighths);
        let (mut ways, mut kind) = ([None; 4], 0);
        while kind < ways.len() {
            if let Some(way) = (Push { falling, towards }).topples(Domino::ALL[kind]) {
                ways[kind] = Some(way as u8 / 4);
            }
            kind += 1;
        }
        Self {
            step: towards.step(),
            ways,
        }
    }
}

/// For the glyph of a domino: its index in [`Domino::ALL`].
static KINDS: [u8; 256] = {
    let (mut kinds, mut index) = ([0; 256], 0);
    while index < Direction::ALL.len() {
        let way = Direction::ALL[index];
        kinds[way.letter() as usize] = index as u8 % 4;
        kinds[Domino::that_falls(way).symbol() as usize] = index as u8 % 4;
        index += 1;
    }
    kinds
};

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
