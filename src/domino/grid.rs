//! The table and what stands on it. Rows are ragged, and nothing here is sized width × height.

use super::rules::{Direction, Domino};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub row: u32,
    pub column: u32,
}

/// Both corners are inside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rectangle {
    pub first: Place,
    pub last: Place,
}

/// A domino and what has happened to it, in one byte.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cell(pub u8);

#[derive(Clone, Default)]
pub struct Grid {
    /// The rows end to end. Each ends in an empty cell, unless it is the last.
    pub cells: Vec<Cell>,
    /// Where each row starts in `cells`, and then where the last one ends.
    pub rows: Vec<u32>,
}

impl Place {
    /// A step off the top or the left wraps round to a place that no grid has.
    #[inline]
    pub fn by(self, (down, right): (i32, i32)) -> Self {
        Self { row: self.row.wrapping_add_signed(down), column: self.column.wrapping_add_signed(right) }
    }

    /// In a grid whose rows start at `rows`.
    #[inline]
    pub fn index(self, rows: &[u32]) -> Option<usize> {
        let (end, start) = (*rows.get(self.row as usize + 1)?, rows[self.row as usize]);
        (self.column < end - start).then(|| (start + self.column) as usize)
    }

    pub fn towards(self, direction: Direction) -> Self {
        self.by(direction.step())
    }

    pub fn neighbours(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.towards(direction))
    }
}

impl Rectangle {
    pub fn around(place: Place) -> Self {
        Self { first: place, last: place }
    }

    pub fn including(self, Place { row, column }: Place) -> Self {
        let Self { first, last } = self;
        Self {
            first: Place { row: first.row.min(row), column: first.column.min(column) },
            last: Place { row: last.row.max(row), column: last.column.max(column) },
        }
    }

    pub fn contains(self, place: Place) -> bool {
        self.including(place) == self
    }

    pub fn width(self) -> u32 {
        self.last.column - self.first.column + 1
    }

    pub fn height(self) -> u32 {
        self.last.row - self.first.row + 1
    }
}

impl Cell {
    pub const EMPTY: Self = Self(0);

    const KIND: u8 = 0b11;
    const PRESENT: u8 = 1 << 2;
    const PUSHED_ONE_WAY: u8 = 1 << 3;
    const PUSHED_OTHER_WAY: u8 = 1 << 4;
    const PUSHED: u8 = Self::PUSHED_ONE_WAY | Self::PUSHED_OTHER_WAY;
    const FALLEN: u8 = 1 << 5;
    const STARTS: u8 = 1 << 6;

    pub const fn standing(domino: Domino) -> Self {
        Self(Self::PRESENT | domino.ways()[0] as u8)
    }

    /// A domino that is pushed at tick 0.
    pub const fn start(way: Direction) -> Self {
        Self(Self::standing(Domino::that_falls(way)).pushed(way).0 | Self::STARTS)
    }

    pub const fn pushed(self, way: Direction) -> Self {
        Self(self.0 | if (way as u8) < 4 { Self::PUSHED_ONE_WAY } else { Self::PUSHED_OTHER_WAY })
    }

    pub const fn fallen(self) -> Self {
        Self(self.0 | Self::FALLEN)
    }

    /// As it was just before it fell.
    pub const fn falling(self) -> Self {
        Self(self.0 & !Self::FALLEN)
    }

    /// As it was before anything pushed it.
    pub const fn untouched(self) -> Self {
        Self(self.0 & (Self::KIND | Self::PRESENT))
    }

    pub const fn domino(self) -> Option<Domino> {
        if self.is_domino() { Some(Domino::ALL[(self.0 & Self::KIND) as usize]) } else { None }
    }

    /// The way in which it falls or fell. Only meaningful once it has been pushed one way.
    pub const fn way(self) -> Direction {
        Direction::ALL[(self.0 & Self::KIND | (self.0 & Self::PUSHED_OTHER_WAY) >> 2) as usize]
    }

    pub const fn is_domino(self) -> bool {
        self.0 & Self::PRESENT != 0
    }

    pub const fn is_standing(self) -> bool {
        self.0 & !Self::KIND == Self::PRESENT
    }

    pub const fn is_locked(self) -> bool {
        self.0 & Self::PUSHED == Self::PUSHED
    }

    pub const fn is_fallen(self) -> bool {
        self.0 & Self::FALLEN != 0
    }

    pub const fn is_start(self) -> bool {
        self.0 & Self::STARTS != 0
    }
}

impl Grid {
    #[inline]
    pub fn index(&self, place: Place) -> Option<usize> {
        place.index(&self.rows)
    }

    pub fn place(&self, index: usize) -> Place {
        let row = self.rows.partition_point(|&start| start as usize <= index).saturating_sub(1);
        Place { row: row as u32, column: (index as u32).saturating_sub(self.rows[row]) }
    }

    pub fn get(&self, place: Place) -> Cell {
        self.index(place).map_or(Cell::EMPTY, |index| self.cells[index])
    }

    pub fn row(&self, row: u32) -> &[Cell] {
        match self.rows.get(row as usize..).and_then(<[u32]>::first_chunk) {
            Some(&[start, end]) => &self.cells[start as usize..end as usize],
            None => &[],
        }
    }

    /// Every domino inside `area`, in reading order.
    pub fn dominoes(&self, area: Rectangle) -> impl Iterator<Item = (Place, Cell)> {
        (area.first.row..=area.last.row).flat_map(move |row| {
            let cells = self.row(row).get(area.first.column as usize..).unwrap_or_default();
            let placed = (area.first.column..=area.last.column).zip(cells);
            placed.filter(|(_, cell)| cell.is_domino()).map(move |(column, &cell)| (Place { row, column }, cell))
        })
    }
}
