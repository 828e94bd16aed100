//! Topples many rows of a table in one pass, as the bits of a word.

use super::board::Board;
use super::layout::{Index, Layout, Spot};
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use super::table::Rows;
use crate::block::Block;
use std::mem;

const CELLS_PER_GROUP: usize = 32;
/// Marks a cell that has a domino. Its number within its group follows, and then its kind.
const OCCUPIED: u8 = 0x80;
/// A domino's kind is its index in [`Domino::ALL`].
const KIND_BITS: u32 = 2;
const KIND: u8 = (1 << KIND_BITS) - 1;

/// The dominoes of a board, numbered in reading order, so that a pass keeps nothing for empty cells.
pub struct Network {
    layout: Layout,
    cells: Block,
    /// For each group of cells, the number of its first domino.
    firsts: Vec<u32>,
    dominoes: usize,
}

/// A domino that is pushed in this tick, and the rows in which it is pushed each of its two ways.
struct Pushed {
    spot: Spot,
    number: u32,
    kind: u8,
    rows: [Rows; 2],
}

/// The pushes of one way of falling. Each gives, for each kind, which of its two ways that then falls.
struct Reach {
    step: (i32, i32),
    ahead: Halves,
    /// The two to the side, which do nothing unless the way is a diagonal.
    in_row: Halves,
    in_column: Halves,
}

type Halves = [Option<u8>; 4];

static REACHES: [Reach; 8] = {
    let mut reaches = [const { Reach::of(Direction::Right) }; 8];
    let mut index = 0;
    while index < reaches.len() {
        reaches[index] = Reach::of(Direction::ALL[index]);
        index += 1;
    }
    reaches
};

struct Pass<'a> {
    starts: &'a [Index],
    cells: &'a [u8],
    firsts: &'a [u32],
    /// For each domino, a [`Progress`].
    dominoes: &'a mut [Progress],
    /// The pushes of the coming tick, with at most one entry for each domino.
    wave: Vec<Pushed>,
}

/// The rows in which a domino has been pushed so far, and where its entry in the wave is. A slot that
/// is left from an earlier tick points at another entry, or at none. As bytes, it can lie in a [`Block`].
type Progress = [u8; size_of::<Rows>() + size_of::<u32>()];

impl Network {
    pub fn new(board: &Board) -> Self {
        let mut cells = Layout::room(board);
        let layout = Layout::of(board, &mut cells);
        cells.resize(cells.len().next_multiple_of(CELLS_PER_GROUP), b' ');
        let mut dominoes = 0;
        let number = |group: &mut [u8; CELLS_PER_GROUP]| {
            let (first, mut left) = (dominoes, occupied(group));
            while left != 0 {
                let cell = &mut group[left.trailing_zeros() as usize];
                let within_group = (dominoes - first) as u8;
                *cell = OCCUPIED | within_group << KIND_BITS | KINDS[usize::from(*cell)];
                dominoes += 1;
                left &= left - 1;
            }
            first
        };
        let firsts = cells.as_chunks_mut().0.iter_mut().map(number).collect();
        Self {
            layout,
            cells,
            firsts,
            dominoes: dominoes as usize,
        }
    }

    /// Starts each push in its rows, and gives the rows in which each watched domino falls.
    /// The watched ones must be in reading order.
    pub fn topple(
        &self,
        pushes: impl Iterator<Item = (Place, Direction, Rows)>,
        watched: &[Place],
    ) -> Vec<Rows> {
        let mut progress = Block::zeroed(self.dominoes * size_of::<Progress>());
        // Writing it in order brings it into the cache far sooner than the scattered pushes would.
        progress.fill(0);
        let mut pass = Pass {
            starts: &self.layout.starts,
            cells: &self.cells,
            firsts: &self.firsts,
            dominoes: progress.as_chunks_mut().0,
            wave: Vec::new(),
        };
        for (place, way, rows) in pushes {
            if let Some(spot) = self.layout.spot(place) {
                pass.land(&[Some(way as u8 / 4); 4], spot, rows);
            }
        }
        let number_at = |&place: &Place| pass.domino_at(self.layout.index(place)?);
        let watched: Vec<Option<u32>> = watched
            .iter()
            .map(|place| number_at(place).map(|(number, _)| number))
            .collect();
        let mut locked = vec![0; watched.len()];
        pass.run(|number, rows| {
            if let Ok(index) = watched.binary_search(&Some(number)) {
                locked[index] |= rows;
            }
        });
        let reached =
            |number: Option<u32>| number.map_or(0, |n| unpack(&pass.dominoes[n as usize]).0);
        let fallen = watched.into_iter().map(reached).zip(locked);
        fallen.map(|(reached, locked)| reached & !locked).collect()
    }
}

impl Pass<'_> {
    fn run(&mut self, mut note_lock: impl FnMut(u32, Rows)) {
        let mut falling = Vec::new();
        while !self.wave.is_empty() {
            mem::swap(&mut falling, &mut self.wave);
            self.wave.clear();
            for pushed in &falling {
                let [forwards, backwards] = pushed.rows;
                // In a row with pushes both ways, the domino locks.
                let locked = forwards & backwards;
                if locked != 0 {
                    note_lock(pushed.number, locked);
                }
                if forwards != locked {
                    self.fall(pushed.spot, pushed.kind, forwards ^ locked);
                }
                if backwards != locked {
                    self.fall(pushed.spot, pushed.kind + 4, backwards ^ locked);
                }
            }
        }
    }

    #[inline(always)]
    fn fall(&mut self, from: Spot, way: u8, rows: Rows) {
        let reach = &REACHES[usize::from(way % 8)];
        let [ahead, in_row, in_column] = from.struck(reach.step, self.starts);
        self.land(&reach.ahead, ahead, rows);
        self.land(&reach.in_row, in_row, rows);
        self.land(&reach.in_column, in_column, rows);
    }

    #[inline(always)]
    fn land(&mut self, halves: &Halves, spot: Spot, rows: Rows) {
        let Some((number, kind)) = self.domino_at(spot.index) else {
            return;
        };
        let Some(half) = halves[usize::from(kind)] else {
            return;
        };
        let progress = &mut self.dominoes[number as usize];
        let (reached, mut slot) = unpack(progress);
        let fresh = rows & !reached;
        if reached != 0
            && let Some(entry) = self.wave.get_mut(slot as usize)
            && entry.number == number
        {
            entry.rows[usize::from(half % 2)] |= fresh | rows & (entry.rows[0] | entry.rows[1]);
        } else if fresh != 0 {
            slot = self.wave.len() as u32;
            let rows = if half == 0 { [fresh, 0] } else { [0, fresh] };
            self.wave.push(Pushed {
                spot,
                number,
                kind,
                rows,
            });
        }
        *progress = pack(reached | rows, slot);
    }

    /// Its number and its kind.
    #[inline(always)]
    fn domino_at(&self, index: Index) -> Option<(u32, u8)> {
        let cell = self.cells[index as usize].checked_sub(OCCUPIED)?;
        let first = self.firsts[index as usize / CELLS_PER_GROUP];
        Some((first + u32::from(cell >> KIND_BITS), cell & KIND))
    }
}

impl Reach {
    const fn of(falling: Direction) -> Self {
        let [ahead, in_row, in_column] = Spot::pushes(falling);
        Self {
            step: falling.step(),
            ahead: Self::halves(ahead),
            in_row: Self::halves(in_row),
            in_column: Self::halves(in_column),
        }
    }

    const fn halves(push: Push) -> Halves {
        let (mut halves, mut kind) = ([None; 4], 0);
        while kind < halves.len() {
            if let Some(way) = push.topples(Domino::ALL[kind]) {
                halves[kind] = Some(way as u8 / 4);
            }
            kind += 1;
        }
        halves
    }
}

fn pack(reached: Rows, slot: u32) -> Progress {
    let mut progress = Progress::default();
    progress[..8].copy_from_slice(&reached.to_ne_bytes());
    progress[8..].copy_from_slice(&slot.to_ne_bytes());
    progress
}

fn unpack(&[reached @ .., a, b, c, d]: &Progress) -> (Rows, u32) {
    (
        Rows::from_ne_bytes(reached),
        u32::from_ne_bytes([a, b, c, d]),
    )
}

/// For the glyph of a domino: its kind.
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
fn occupied(glyphs: &[u8; CELLS_PER_GROUP]) -> u64 {
    /// Multiplying by this gathers the lowest bit of each byte in the highest byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = glyphs.map(|glyph| u8::from(glyph != b' '));
    let bytes = flags.as_chunks::<8>().0.iter().rev();
    bytes.fold(0, |bits, &eight| {
        bits << 8 | u64::from_le_bytes(eight).wrapping_mul(GATHER) >> 56
    })
}
