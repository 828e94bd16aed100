//! The room that a part takes on the array, and the wiring around it.
//!
//! The power and each input arrive on a *feeder*. The feeders are neighbouring tracks, with the power's on
//! top, and each turns right in the row of its port. The power passes along the part's power line, or above a
//! part that has none. Beyond the part, the power and each output take an *exit* onto a track again.
//!
//! ```text
//!  /
//!   ||[/////]||/        the power
//! /   [     ]   |/
//!  /  [     ]     /
//!   ||[|   |]|/         an input, and an output
//!     [     ]  |/
//! ```
//!
//! A socket counts rows, columns, tracks and slots from the cell in which the power turns right.

use crate::domino::model::netlist::Call;
use crate::domino::model::part::Part;
use crate::domino::model::timing::latest_outputs;
use std::iter;
use std::sync::Arc;

#[derive(Clone)]
pub struct Socket {
    /// The row and the column of the part's top left corner.
    pub corner: (i32, i32),
    pub last_column: i32,
    pub has_power_line: bool,
    /// The row in which each feeder turns right. The first is the power's.
    pub feeder_rows: Vec<i32>,
    /// The first exit is the power's, and the others are the outputs' from the top.
    pub exits: Vec<Exit>,
    /// The lowest track that the part is in the way of.
    pub last_track: i32,
    /// The last slot that the part or an exit takes.
    pub last_slot: i32,
    pub domino_count: usize,
}

#[derive(Clone)]
pub struct Exit {
    pub row: i32,
    /// This track is negative, since tracks run diagonally and the part is crossed along a row.
    pub track: i32,
    /// How many ticks the signal may take beyond those of a straight way through the part.
    pub detour: i32,
}

impl Socket {
    /// Makes a socket for each call. Timing a part takes a while, so each part is timed once.
    pub fn for_each(calls: &[Call]) -> Vec<Self> {
        let mut sockets: Vec<Self> = Vec::new();
        for (index, call) in calls.iter().enumerate() {
            let earlier = calls[..index]
                .iter()
                .position(|other| Arc::ptr_eq(&other.part, &call.part));
            sockets.push(match earlier {
                Some(earlier) => sockets[earlier].clone(),
                None => Self::around(&call.part, &latest_outputs(&call.part.machine)),
            });
        }
        sockets
    }

    /// Makes the socket for a part whose outputs fall by these ticks at the latest.
    fn around(part: &Part, latest_ticks: &[usize]) -> Self {
        let circuit = part.circuit();
        let last = part.bounds.last;
        let top = if circuit.power_line.is_some() { 0 } else { 2 };
        let input_rows = circuit.inputs.iter().map(|port| top + port.row as i32);
        let feeder_rows: Vec<i32> = iter::once(0).chain(input_rows).collect();
        // In one row, a line that is one track further down is four columns further left.
        let turn_columns = (0..).zip(&feeder_rows).map(|(track, row)| row - 4 * track);
        let left = 1 + turn_columns.fold(0, i32::max);
        let bottom = top + last.row as i32;
        let right = left + last.column as i32;

        let mut exits = vec![Exit {
            row: 0,
            track: 0,
            detour: 0,
        }];
        for (port, &tick) in circuit.outputs.iter().zip(latest_ticks) {
            let detour = (tick as i32 - last.column as i32).max(0);
            exits.push(Exit {
                row: top + port.row as i32,
                track: 0,
                detour,
            });
        }
        // Each exit takes the first track that passes its row clear of the part, and that no lower exit has.
        let mut track_below = i32::MAX;
        for exit in exits.iter_mut().rev() {
            exit.track = (exit.row - right - 3).div_euclid(4).min(track_below - 1);
            track_below = exit.track;
        }

        let track_of_bottom_left = (bottom - left + 4).div_euclid(4);
        let slot_of_bottom_right = (bottom + right + 3) / 2;
        let slots_of_exits = exits.iter().map(|exit| exit.slot() + 2);
        Self {
            corner: (top, left),
            last_column: right,
            has_power_line: circuit.power_line.is_some(),
            last_track: track_of_bottom_left.max(circuit.inputs.len() as i32),
            last_slot: slots_of_exits.fold(slot_of_bottom_right, i32::max),
            domino_count: part.board.domino_count(),
            feeder_rows,
            exits,
        }
    }

    /// Says how many tracks above the power's feeder the part and its exits take.
    pub fn tracks_above(&self) -> usize {
        self.exits[0].track.unsigned_abs() as usize
    }

    /// Gives the slot in which the feeder with this index turns right.
    pub fn turn_slot(&self, feeder: usize) -> i32 {
        self.feeder_rows[feeder] - 2 * feeder as i32
    }

    /// Gives the length of a feeder's chain to the right. Above a part with no power line, the power goes all the way across.
    pub fn feeder_length(&self, feeder: usize) -> i32 {
        let turn_column = self.feeder_rows[feeder] - 4 * feeder as i32;
        if feeder == 0 && !self.has_power_line {
            return self.last_column + 1 - turn_column;
        }
        self.corner.1 - turn_column
    }

    pub fn exit_length(&self, exit: &Exit) -> i32 {
        exit.row - 4 * exit.track - self.last_column - 1
    }
}

impl Exit {
    pub fn slot(&self) -> i32 {
        self.row - 2 * self.track
    }
}
