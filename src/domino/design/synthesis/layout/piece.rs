//! The pieces of an array, and their dominoes.
//!
//! Each picture shows a piece on the left, between the dominoes that come before and after it. On the
//! right is the tick at which each of those falls, counted from the first.

use crate::domino::model::Direction::{self, Down, DownLeft, DownRight, Right, UpRight};
use crate::domino::model::Place;

/// The number of a track, counted from the top.
pub type Track = usize;

/// The track on which the power starts.
pub const POWER: Track = 0;

#[derive(Clone, Copy)]
pub enum Piece {
    /// So many `/` of a line, from the slot on.
    Line(i32),
    /// The `-` at which a gate leaves its source. It takes the line's own cell, and nothing topples the
    /// line backwards through it. The `\` are the gate's `Run`.
    ///
    /// ```text
    ///  /      0
    ///   -      1
    ///   \      2
    ///  \      3
    /// ```
    Branch,
    /// The three dominoes by which a line goes round a `Branch`. They make it two ticks later, so a
    /// bypass round an empty cell is a delay.
    ///
    /// ```text
    /// /|/     012
    ///  -/      13
    ///   /       4
    /// ```
    Bypass,
    /// A gate's `\`, from its branch down across so many tracks. Here it crosses a line.
    ///
    /// ```text
    /// /  \    0  0
    ///  /\      11
    ///  \/      22
    /// \  /    3  3
    /// ```
    Run(i32),
    /// The `|\` by which a line stops a gate. It topples one domino of the gate backwards, at tick 3,
    /// before the gate gets there.
    ///
    /// ```text
    /// /|\\    0123
    ///  /\      1
    ///  \/       2
    /// ```
    Stop,
    /// The `-` and the `/` by which a gate joins a line. The old line, on the left, topples the `-` too,
    /// and neither can topple the other backwards.
    ///
    /// ```text
    /// /\       0
    ///  -       1
    ///  //      23
    /// ```
    Feed,
    /// A line's way up across the tracks, to the one that is so many above. This one rises by two.
    ///
    /// ```text
    ///      |/        56
    ///     \         4
    /// /|\\      0123
    /// ```
    Lift(i32),
    /// The `|` of an input, in the first column.
    ///
    /// ```text
    /// |/      01
    ///   /       2
    /// ```
    Input,
    /// So many `|` by which a line turns right, to an output or into a part.
    ///
    /// ```text
    /// /       0
    ///  |||     123
    /// ```
    Across(i32),
    /// A chain that comes out of a part, from so many columns to the left, and starts a line in the next
    /// slot. Nothing topples the part backwards through it.
    ///
    /// ```text
    /// ||/     012
    ///    |/      34
    /// ```
    Exit(i32),
    /// The part of a call, whose top left corner is so many rows down and columns to the right.
    Part { call: usize, corner: (i32, i32) },
}

/// Gives the slot in which a track passes this column.
pub fn slot_at(track: Track, column: i32) -> i32 {
    2 * track as i32 + column
}

/// Gives the column in which a track passes this slot.
pub fn column_at(track: Track, slot: i32) -> i32 {
    slot - 2 * track as i32
}

/// Gives the cell in which a straight line on this track would pass this slot.
pub fn origin(track: Track, slot: i32) -> Place {
    let column = column_at(track, slot);
    Place::new((column + 4 * track as i32) as u32, column as u32)
}

impl Piece {
    /// Counts the dominoes of the piece, without those of a part.
    pub fn size(self) -> i32 {
        match self {
            Self::Line(length) | Self::Across(length) => length,
            Self::Exit(length) => length + 1,
            Self::Run(tracks) => 2 * tracks,
            Self::Lift(tracks) => 2 * tracks + 1,
            Self::Bypass => 3,
            Self::Stop | Self::Feed => 2,
            Self::Branch | Self::Input => 1,
            Self::Part { .. } => 0,
        }
    }

    /// Lists each domino by its rows down and columns to the right from the `origin`, with a way that it falls.
    pub fn dominoes(self) -> Vec<((i32, i32), Direction)> {
        match self {
            Self::Line(length) => (0..length).map(|step| ((step, step), DownRight)).collect(),
            Self::Branch => vec![((0, 0), Down)],
            Self::Bypass => vec![((-1, 0), Right), ((-1, 1), DownRight), ((0, 1), DownRight)],
            Self::Run(tracks) => (0..2 * tracks)
                .map(|step| ((1 + step, -step), DownLeft))
                .collect(),
            Self::Stop => vec![((-1, 0), Right), ((-1, 1), UpRight)],
            Self::Feed => vec![((1, 1), Down), ((2, 1), DownRight)],
            Self::Lift(tracks) => {
                let mut dominoes = vec![((-1, 0), Right), ((-1, 1), UpRight)];
                dominoes.extend((1..2 * tracks - 1).map(|step| ((-step, step + 1), UpRight)));
                dominoes.push(((1 - 2 * tracks, 2 * tracks), Right));
                dominoes
            }
            Self::Input => vec![((1, 0), Right)],
            Self::Across(length) => (0..length).map(|column| ((0, column), Right)).collect(),
            Self::Exit(length) => {
                let mut dominoes: Vec<_> =
                    (-length..-1).map(|column| ((0, column), Right)).collect();
                dominoes.extend([((0, -1), DownRight), ((1, 0), Right)]);
                dominoes
            }
            Self::Part { .. } => Vec::new(),
        }
    }
}
