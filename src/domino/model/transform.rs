//! Rotating and mirroring a rectangle of a board.

use super::board::Cell;
use super::place::{Place, Rectangle};
use super::rules::Direction;

/// A quarter turn, or a mirroring that swaps the two sides that it names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Transform {
    Clockwise,
    Anticlockwise,
    LeftRight,
    TopBottom,
}

impl Transform {
    pub const ALL: [Self; 4] = [
        Self::Clockwise,
        Self::Anticlockwise,
        Self::LeftRight,
        Self::TopBottom,
    ];

    pub fn cell(self, cell: Cell) -> Cell {
        match cell {
            Cell::Empty => cell,
            Cell::Standing(domino) => Cell::that_falls(self.direction(domino.ways()[0])),
            Cell::Pushed(way) => Cell::Pushed(self.direction(way)),
        }
    }

    /// Where a place of `area` ends up. The top left corner of the area stays where it is.
    pub fn place(self, place: Place, area: Rectangle) -> Place {
        let (top, left) = area.first.step_to(place);
        let (bottom, right) = place.step_to(area.last);
        area.first.by(match self {
            Self::Clockwise => (left, bottom),
            Self::Anticlockwise => (right, top),
            Self::LeftRight => (top, right),
            Self::TopBottom => (bottom, left),
        })
    }

    pub fn area(self, area: Rectangle) -> Rectangle {
        Rectangle::around(self.place(area.first, area)).including(self.place(area.last, area))
    }

    fn direction(self, way: Direction) -> Direction {
        match self {
            Self::Clockwise => way.turned(2),
            Self::Anticlockwise => way.turned(-2),
            Self::LeftRight => Direction::Left.turned(-(way as i8)),
            Self::TopBottom => Direction::Right.turned(-(way as i8)),
        }
    }
}
