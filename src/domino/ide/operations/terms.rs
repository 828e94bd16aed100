//! What an editor asks for, and what it gets.

use crate::domino::commands::patch::NO_ROOM;
use crate::domino::model::{Place, Rectangle};
use crate::report::Rewrite;
use crate::report::words::number;
use serde::{Deserialize, Serialize};

/// How many lines and columns can be drawn in.
const MOST_LINES: i64 = 1 << 16;

/// A cell, counted from 0 in characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct At {
    pub line: i64,
    pub column: i64,
}

/// A box has both corners inside. An ordinary selection ends before `to`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Selection {
    pub from: At,
    pub to: At,
    pub is_box: bool,
}

#[derive(Debug, Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Operation {
    /// `stroke` is what has been drawn so far, and `path` goes on from it.
    Draw {
        stroke: Vec<At>,
        path: Vec<At>,
    },
    Put {
        at: At,
        text: String,
    },
    /// To the next domino, or to none. An input is switched instead.
    Turn {
        at: At,
    },
    /// Pushes a domino at the start, or turns its push by 45°.
    Push {
        at: At,
    },
    Erase {
        cells: Vec<At>,
    },
    /// Switches an input of a circuit. They count from 0 at the top.
    Switch {
        input: usize,
    },
    /// Sets inputs, from values as `@inputs` takes them.
    Inputs {
        values: String,
    },
    /// Changes nothing, and selects all that touches this domino.
    Select {
        at: At,
    },
    Route {
        from: At,
        to: At,
        ticks: Option<u32>,
    },
    Stamp {
        at: At,
        name: String,
    },
    Move {
        selection: Selection,
        down: i32,
        right: i32,
    },
    /// To just beside the selection, in that direction.
    Copy {
        selection: Selection,
        down: i32,
        right: i32,
    },
    Transform {
        selection: Selection,
        name: String,
    },
    InsertRow {
        at: At,
    },
    InsertColumn {
        at: At,
    },
    DeleteRow {
        at: At,
    },
    DeleteColumn {
        at: At,
    },
}

pub struct Outcome {
    pub rewrite: Rewrite,
    /// What should be selected afterwards.
    pub selection: Option<Selection>,
    /// The stroke that the next `Draw` goes on from.
    pub stroke: Vec<At>,
}

impl Outcome {
    pub fn of(rewrite: Rewrite) -> Self {
        Self {
            rewrite,
            selection: None,
            stroke: Vec::new(),
        }
    }

    pub fn selecting(rewrite: Rewrite, area: Rectangle) -> Self {
        Self {
            selection: Some(Selection {
                from: area.first.into(),
                to: area.last.into(),
                is_box: true,
            }),
            ..Self::of(rewrite)
        }
    }
}

impl At {
    pub fn place(self) -> Result<Place, String> {
        if self.line.min(self.column) < 0 {
            Err(NO_ROOM.into())
        } else if self.line.max(self.column) >= MOST_LINES {
            Err(format!(
                "only the first {} lines and columns can be drawn in",
                number(MOST_LINES)
            ))
        } else {
            Ok(Place::new(self.line as u32, self.column as u32))
        }
    }
}

impl From<Place> for At {
    fn from(place: Place) -> Self {
        Self {
            line: place.row.into(),
            column: place.column.into(),
        }
    }
}
