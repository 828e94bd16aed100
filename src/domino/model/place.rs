//! Places and rectangles on a board.

use super::rules::Direction;

/// The position of a cell on a board, counted from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Place {
    pub row: u32,
    pub column: u32,
}

/// An area of a board, from its top left cell to its bottom right one. Both are inside.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rectangle {
    pub first: Place,
    pub last: Place,
}

impl Place {
    pub const fn new(row: u32, column: u32) -> Self {
        Self { row, column }
    }

    /// The place so many rows down and columns to the right. A step off the top or the left wraps
    /// round to a place that no board has.
    pub fn by(self, (down, right): (i32, i32)) -> Self {
        Self::new(
            self.row.wrapping_add_signed(down),
            self.column.wrapping_add_signed(right),
        )
    }

    /// Where this place of a grid lies once the grid's top left corner is put at `corner`.
    pub fn placed_at(self, corner: Self) -> Self {
        corner.by(Self::default().step_to(self))
    }

    pub fn towards(self, direction: Direction) -> Self {
        self.by(direction.step())
    }

    pub fn neighbours(self) -> [Self; 8] {
        Direction::ALL.map(|direction| self.towards(direction))
    }

    /// Whether it lies above the top or left of the first column.
    pub fn is_off_board(self) -> bool {
        self.row.max(self.column) > i32::MAX as u32
    }

    /// The rows and columns from here to `other`.
    pub fn step_to(self, other: Self) -> (i32, i32) {
        (
            other.row.wrapping_sub(self.row) as i32,
            other.column.wrapping_sub(self.column) as i32,
        )
    }

    /// How many steps it takes to `other`, where a diagonal step is as long as any.
    pub fn distance(self, other: Self) -> u32 {
        let (down, right) = self.step_to(other);
        down.unsigned_abs().max(right.unsigned_abs())
    }
}

impl Rectangle {
    pub fn around(place: Place) -> Self {
        Self {
            first: place,
            last: place,
        }
    }

    /// The smallest rectangle that holds all the places.
    pub fn enclosing(places: impl IntoIterator<Item = Place>) -> Option<Self> {
        let mut places = places.into_iter();
        let first = Self::around(places.next()?);
        Some(places.fold(first, Self::including))
    }

    pub fn including(self, Place { row, column }: Place) -> Self {
        let Self { first, last } = self;
        Self {
            first: Place::new(first.row.min(row), first.column.min(column)),
            last: Place::new(last.row.max(row), last.column.max(column)),
        }
    }

    /// This rectangle with a margin around it, as far as the board goes.
    pub fn widened(self, margin: u32) -> Self {
        let Self { first, last } = self;
        Self {
            first: Place::new(
                first.row.saturating_sub(margin),
                first.column.saturating_sub(margin),
            ),
            last: Place::new(last.row + margin, last.column + margin),
        }
    }

    pub fn contains(self, place: Place) -> bool {
        self.including(place) == self
    }

    /// The distance from a place to the nearest cell of this rectangle.
    pub fn distance(self, place: Place) -> u32 {
        let row = place.row.clamp(self.first.row, self.last.row);
        let column = place.column.clamp(self.first.column, self.last.column);
        place.distance(Place::new(row, column))
    }

    pub fn width(self) -> u32 {
        self.last.column - self.first.column + 1
    }

    pub fn height(self) -> u32 {
        self.last.row - self.first.row + 1
    }
}
