//! Where the wiring around a part lies, and when its outputs come.
//!
//! The clock and each input arrive on a *feeder*: they are on neighbouring tracks, with the clock on top.
//! Each turns right in the row of its port. The clock passes along the part's power line, or above a part
//! that has none. Beyond the part, it and the outputs turn onto tracks again, which lie further up.
//! Rows, columns and tracks are counted from the place at which the clock turns right.

use crate::domino::model::netlist::Call;
use crate::domino::model::part::Part;
use crate::domino::model::timing::latest_outputs;
use std::sync::Arc;

#[derive(Clone)]
pub struct Socket {
    /// The part's top left corner, and its last column.
    pub corner: (i32, i32),
    pub last_column: i32,
    pub has_power_line: bool,
    /// The row of each feeder's turn. The first is the clock's.
    pub feeder_rows: Vec<i32>,
    /// The first is the clock's.
    pub exits: Vec<Exit>,
    /// The lowest track that the part is in the way of, and the last slot in which it or an exit is.
    pub last_track: i32,
    pub last_slot: i32,
    pub domino_count: usize,
}

#[derive(Clone)]
pub struct Exit {
    pub row: i32,
    pub track: i32,
    /// How many ticks it may take beyond those of a straight way through the part.
    pub detour: i32,
}

impl Socket {
    /// Timing a part takes a while, so each is looked at once.
    pub fn of_calls(calls: &[Call]) -> Vec<Self> {
        let mut sockets: Vec<Self> = Vec::new();
        for call in calls {
            let earlier = calls
                .iter()
                .zip(&sockets)
                .find(|(other, _)| Arc::ptr_eq(&other.part, &call.part));
            sockets
                .push(earlier.map_or_else(|| Self::of(&call.part), |(_, socket)| socket.clone()));
        }
        sockets
    }

    fn of(part: &Part) -> Self {
        let circuit = part.circuit();
        let last = part.bounds.last;
        let top = if circuit.power_line.is_some() { 0 } else { 2 };
        let feeder_rows: Vec<i32> = [0]
            .into_iter()
            .chain(circuit.inputs.iter().map(|port| top + port.row as i32))
            .collect();
        // A line that is one track further down is four columns further left in the same row.
        let left = 1
            + (0..)
                .zip(&feeder_rows)
                .map(|(track, row)| row - 4 * track)
                .fold(0, i32::max);
        let bottom = top + last.row as i32;
        let right = left + last.column as i32;
        let outputs = circuit.outputs.iter().zip(latest_outputs(&part.machine));
        let outputs = outputs.map(|(port, tick)| {
            (
                top + port.row as i32,
                (tick as i32 - last.column as i32).max(0),
            )
        });
        let mut exits: Vec<Exit> = [(0, 0)]
            .into_iter()
            .chain(outputs)
            .map(|(row, detour)| Exit {
                row,
                track: 0,
                detour,
            })
            .collect();
        let mut track_below = i32::MAX;
        for exit in exits.iter_mut().rev() {
            exit.track = (exit.row - right - 3).div_euclid(4).min(track_below - 1);
            track_below = exit.track;
        }
        Self {
            corner: (top, left),
            last_column: right,
            has_power_line: circuit.power_line.is_some(),
            last_track: (bottom - left + 4)
                .div_euclid(4)
                .max(circuit.inputs.len() as i32),
            last_slot: exits
                .iter()
                .map(|exit| exit.row - 2 * exit.track + 2)
                .fold((bottom + right + 3) / 2, i32::max),
            domino_count: part.board.domino_count(),
            feeder_rows,
            exits,
        }
    }

    /// How many tracks above the clock's feeder the part and its exits take.
    pub fn tracks_above(&self) -> usize {
        self.exits[0].track.unsigned_abs() as usize
    }
}
