//! What stands where. Rows are ragged, so memory follows the lengths of the rows and not width × height.
//!
//! A cell is stored as its glyph: the character with which a `.dom` file shows it.

use super::place::{Place, Rectangle};
use super::rules::{Direction, Domino};
use std::sync::Arc;
use std::{fmt, ptr};

/// Long rows are scanned in stretches of this many cells, which the compiler does at once.
const STRETCH: usize = 64;
/// A row of this many cells is shared between the versions of a board, so an edit does not copy it.
const LONG: usize = 256;

/// What stands at one place before anything falls.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Cell {
    Empty,
    Standing(Domino),
    /// A domino that is pushed at tick 0.
    Pushed(Direction),
}

/// A plane of cells, in which every place that was never set is empty. A row is kept without the
/// empty cells at its end.
#[derive(Clone, Debug, Default)]
pub struct Board {
    rows: Vec<Row>,
    /// The short rows, end to end.
    short: Vec<u8>,
    long: Vec<LongRow>,
    cells: usize,
    dominoes: usize,
}

/// Where the glyphs of one row are kept.
#[derive(Clone, Copy, Debug)]
struct Row {
    /// An index into `long` or into `short`, as its length says.
    at: u32,
    length: u32,
}

/// A shared row, with its count of dominoes and whether it has a push.
#[derive(Clone, Debug)]
struct LongRow {
    glyphs: Arc<[u8]>,
    dominoes: usize,
    has_push: bool,
}

/// The cell that each byte stands for, if it is a glyph.
static CELLS: [Option<Cell>; 256] = {
    let mut cells = [None; 256];
    cells[b' ' as usize] = Some(Cell::Empty);
    let mut index = 0;
    while index < Direction::ALL.len() {
        let way = Direction::ALL[index];
        let domino = Domino::that_falls(way);
        cells[way.letter() as usize] = Some(Cell::Pushed(way));
        cells[domino.symbol() as usize] = Some(Cell::Standing(domino));
        index += 1;
    }
    cells
};

impl Cell {
    pub const fn that_falls(way: Direction) -> Self {
        Self::Standing(Domino::that_falls(way))
    }

    pub const fn from_glyph(glyph: u8) -> Option<Self> {
        CELLS[glyph as usize]
    }

    /// How the cell is printed: a space, a domino's symbol or a push letter.
    pub const fn glyph(self) -> u8 {
        match self {
            Self::Empty => b' ',
            Self::Standing(domino) => domino.symbol(),
            Self::Pushed(way) => way.letter(),
        }
    }

    pub const fn domino(self) -> Option<Domino> {
        match self {
            Self::Empty => None,
            Self::Standing(domino) => Some(domino),
            Self::Pushed(way) => Some(Domino::that_falls(way)),
        }
    }
}

impl Board {
    /// Makes a board from rows of glyphs. Gives `None` if some byte is no glyph.
    pub fn from_rows(rows: impl IntoIterator<Item: AsRef<[u8]>>) -> Option<Self> {
        let mut board = Self::default();
        let is_whole = rows.into_iter().all(|row| board.try_push_row(row.as_ref()));
        is_whole.then_some(board)
    }

    /// Adds a row below the others, unless some byte is no glyph.
    pub fn try_push_row(&mut self, glyphs: &[u8]) -> bool {
        let glyphs = without_empty_end(glyphs);
        let mut dominoes = 0;
        let mut has_push = false;
        for stretch in glyphs.chunks(2 * STRETCH) {
            let occupied = count(stretch, |glyph| glyph != b' ');
            let is_plain = occupied == 0 || occupied == count(stretch, is_symbol);
            if !is_plain
                && stretch
                    .iter()
                    .any(|&glyph| Cell::from_glyph(glyph).is_none())
            {
                return false;
            }
            dominoes += usize::from(occupied);
            has_push |= !is_plain;
        }
        if glyphs.len() < LONG {
            self.add_row(self.short.len(), glyphs.len(), dominoes);
            self.short.extend_from_slice(glyphs);
        } else {
            self.add_long_row(LongRow {
                glyphs: glyphs.into(),
                dominoes,
                has_push,
            });
        }
        true
    }

    /// Adds a row of another board below the others.
    pub fn copy_row(&mut self, other: &Self, row: u32) {
        match other.long_row(row) {
            Some(long) => self.add_long_row(long.clone()),
            None => _ = self.try_push_row(other.row(row)),
        }
    }

    pub fn append_row(&mut self, cells: impl IntoIterator<Item = Cell>) {
        let glyphs: Vec<u8> = cells.into_iter().map(Cell::glyph).collect();
        self.try_push_row(&glyphs);
    }

    pub fn height(&self) -> u32 {
        self.rows.len() as u32
    }

    pub fn domino_count(&self) -> usize {
        self.dominoes
    }

    /// How many cells it keeps, which is about what a simulation costs.
    pub fn size(&self) -> usize {
        self.cells + self.rows.len()
    }

    /// The glyphs of a row, as far as its last domino.
    #[inline]
    pub fn row(&self, row: u32) -> &[u8] {
        match self.rows.get(row as usize) {
            Some(&Row { at, length }) if length < LONG as u32 => {
                &self.short[at as usize..][..length as usize]
            }
            Some(&Row { at, .. }) => &self.long[at as usize].glyphs,
            None => &[],
        }
    }

    /// Compares two rows, at no cost if both boards share them.
    pub fn has_same_row(&self, row: u32, other: &Self, other_row: u32) -> bool {
        let own = self.row(row);
        let others = other.row(other_row);
        ptr::eq(own, others) || own == others
    }

    pub fn get(&self, place: Place) -> Cell {
        let glyph = self.row(place.row).get(place.column as usize);
        glyph
            .and_then(|&glyph| Cell::from_glyph(glyph))
            .unwrap_or(Cell::Empty)
    }

    pub fn set(&mut self, place: Place, cell: Cell) {
        *self = self.changed(&[(place, cell)]);
    }

    /// A copy with some cells set. Of two changes to one place, the later counts.
    pub fn changed(&self, changes: &[(Place, Cell)]) -> Self {
        let mut changes = changes.to_vec();
        changes.sort_by_key(|(place, _)| place.row);
        let height = self
            .height()
            .max(changes.last().map_or(0, |(place, _)| place.row + 1));
        let mut by_row = changes.chunk_by(|a, b| a.0.row == b.0.row).peekable();
        let mut board = Self::default();
        for row in 0..height {
            let Some(changes) = by_row.next_if(|changes| changes[0].0.row == row) else {
                board.copy_row(self, row);
                continue;
            };
            let mut glyphs = self.row(row).to_vec();
            for &(place, cell) in changes {
                glyphs.resize(glyphs.len().max(place.column as usize + 1), b' ');
                glyphs[place.column as usize] = cell.glyph();
            }
            board.try_push_row(&glyphs);
        }
        board
    }

    /// A copy without the empty rows and columns above it and to its left.
    pub fn cropped(&self) -> Self {
        let mut board = Self::default();
        if let Some(Rectangle { first, last }) = self.bounds() {
            for row in first.row..=last.row {
                board.try_push_row(
                    self.row(row)
                        .get(first.column as usize..)
                        .unwrap_or_default(),
                );
            }
        }
        board
    }

    /// The smallest rectangle around the dominoes.
    pub fn bounds(&self) -> Option<Rectangle> {
        let mut bounds: Option<Rectangle> = None;
        for row in (0..self.height()).filter(|&row| !self.row(row).is_empty()) {
            let glyphs = self.row(row);
            let last = Place::new(row, glyphs.len() as u32 - 1);
            let so_far = bounds.map_or(Rectangle::around(last), |bounds| bounds.including(last));
            let margin = &glyphs[..so_far.first.column as usize];
            let first = margin
                .iter()
                .position(|&glyph| glyph != b' ')
                .unwrap_or(margin.len());
            bounds = Some(so_far.including(Place::new(row, first as u32)));
        }
        bounds
    }

    /// Every domino, in reading order.
    pub fn dominoes(&self) -> impl Iterator<Item = (Place, Cell)> {
        self.bounds()
            .into_iter()
            .flat_map(|bounds| self.dominoes_in(bounds))
    }

    pub fn dominoes_in(&self, area: Rectangle) -> impl Iterator<Item = (Place, Cell)> {
        let rows = area.first.row..area.last.row.saturating_add(1).min(self.height());
        rows.flat_map(move |row| {
            let glyphs = self
                .row(row)
                .get(area.first.column as usize..)
                .unwrap_or_default();
            let occupied = (area.first.column..=area.last.column)
                .zip(glyphs)
                .filter(|(_, glyph)| **glyph != b' ');
            occupied.filter_map(move |(column, &glyph)| {
                Some((Place::new(row, column), Cell::from_glyph(glyph)?))
            })
        })
    }

    /// The dominoes that are pushed at the start, in reading order.
    pub fn pushes(&self) -> impl Iterator<Item = (Place, Direction)> {
        let has_letter = |stretch: &[u8]| {
            stretch
                .iter()
                .fold(false, |any, glyph| any | glyph.is_ascii_uppercase())
        };
        let may_have_push = |&row: &u32| self.long_row(row).is_none_or(|long| long.has_push);
        (0..self.height())
            .filter(may_have_push)
            .flat_map(move |row| {
                let stretches = (0..).step_by(STRETCH).zip(self.row(row).chunks(STRETCH));
                let cells = stretches
                    .filter(move |(_, stretch)| has_letter(stretch))
                    .flat_map(|(first, stretch)| (first..).zip(stretch));
                cells.filter_map(move |(column, &glyph)| match Cell::from_glyph(glyph)? {
                    Cell::Pushed(way) => Some((Place::new(row, column), way)),
                    _ => None,
                })
            })
    }

    fn long_row(&self, row: u32) -> Option<&LongRow> {
        let &Row { at, length } = self.rows.get(row as usize)?;
        (length >= LONG as u32).then(|| &self.long[at as usize])
    }

    fn add_long_row(&mut self, row: LongRow) {
        self.add_row(self.long.len(), row.glyphs.len(), row.dominoes);
        self.long.push(row);
    }

    fn add_row(&mut self, at: usize, length: usize, dominoes: usize) {
        self.rows.push(Row {
            at: at as u32,
            length: length as u32,
        });
        self.cells += length;
        self.dominoes += dominoes;
    }
}

impl PartialEq for Board {
    fn eq(&self, other: &Self) -> bool {
        self.height() == other.height()
            && (0..self.height()).all(|row| self.has_same_row(row, other, row))
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        (0..self.height())
            .try_for_each(|row| writeln!(f, "{}", String::from_utf8_lossy(self.row(row))))
    }
}

/// Counts some glyphs of a stretch, which must be short enough for that to fit in a byte.
fn count(stretch: &[u8], is_counted: impl Fn(u8) -> bool) -> u8 {
    stretch
        .iter()
        .map(|&glyph| u8::from(is_counted(glyph)))
        .sum()
}

/// Whether the glyph is a standing domino. Without branches, the compiler can test many at once.
fn is_symbol(glyph: u8) -> bool {
    (glyph == b'|') | (glyph == b'/') | (glyph == b'-') | (glyph == b'\\')
}

fn without_empty_end(mut glyphs: &[u8]) -> &[u8] {
    while let Some(shorter) = glyphs.strip_suffix(&[b' '; STRETCH / 2]) {
        glyphs = shorter;
    }
    let length = glyphs
        .iter()
        .rposition(|&glyph| glyph != b' ')
        .map_or(0, |last| last + 1);
    &glyphs[..length]
}

#[cfg(test)]
mod tests {
    use super::{Board, Cell, Direction, LONG, Place, Rectangle};
    use crate::testing::for_all;
    use proptest::collection::vec;
    use proptest::prelude::Strategy;
    use proptest::sample::select;
    use std::collections::BTreeMap;

    #[test]
    fn a_board_is_made_changed_and_printed_without_a_text() {
        let mut board = Board::default();
        board.set(Place::new(1, 2), Cell::Pushed(Direction::Down));
        board.set(Place::new(2, 1), Cell::that_falls(Direction::Up));
        board.set(Place::new(2, 5), Cell::that_falls(Direction::Left));
        board.set(Place::new(2, 5), Cell::Empty);
        assert_eq!(
            (board.to_string(), board.domino_count()),
            ("\n  X\n -\n".into(), 2)
        );
        assert_eq!(
            board.bounds(),
            Rectangle::enclosing([Place::new(1, 1), Place::new(2, 2)])
        );
        assert_eq!(Board::from_rows(["", "  X ", " -"]), Some(board));
        assert_eq!(Board::from_rows(["D?"]), None);
    }

    #[test]
    fn long_and_short_rows_change_into_each_other() {
        let cell = select(&b"|/ DX   "[..]).prop_map(|glyph| Cell::from_glyph(glyph).unwrap());
        let column = select(vec![0, LONG - 2, LONG - 1, LONG, 3 * LONG]);
        for_all(200, vec((0..3u32, column, cell), 1..20), |changes| {
            let mut board = Board::default();
            let mut plain = BTreeMap::new();
            for (row, column, cell) in changes {
                let place = Place::new(row, column as u32);
                let before = board.clone();
                board.set(place, cell);
                let old = plain.insert(place, cell).unwrap_or(Cell::Empty);
                assert_eq!(board.has_same_row(row, &before, row), old == cell);
                plain.retain(|_, cell| *cell != Cell::Empty);
                assert_eq!(board.dominoes().collect::<BTreeMap<_, _>>(), plain);
                assert_eq!(board.domino_count(), plain.len());
                let pushed = plain
                    .iter()
                    .filter(|(_, cell)| matches!(cell, Cell::Pushed(_)));
                assert!(
                    board
                        .pushes()
                        .map(|(place, _)| place)
                        .eq(pushed.map(|(&place, _)| place))
                );
            }
        });
    }
}
