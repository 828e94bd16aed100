//! What an editor asks for, and what it gets.

use crate::domino::model::{Place, Rectangle};
use crate::report::Rewrite;
use serde::{Deserialize, Serialize};

/// A cell, counted from 0 in characters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct At {
    pub line: u16,
    pub column: u16,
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
        down: i16,
        right: i16,
    },
    /// To just beside the selection, in that direction.
    Copy {
        selection: Selection,
        down: i16,
        right: i16,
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
        let corners = At::of(area.first).zip(At::of(area.last));
        Self {
            selection: corners.map(|(from, to)| Selection {
                from,
                to,
                is_box: true,
            }),
            ..Self::of(rewrite)
        }
    }
}

impl At {
    fn of(place: Place) -> Option<Self> {
        Some(Self {
            line: place.row.try_into().ok()?,
            column: place.column.try_into().ok()?,
        })
    }
}

impl From<At> for Place {
    fn from(at: At) -> Self {
        Self::new(at.line.into(), at.column.into())
    }
}
