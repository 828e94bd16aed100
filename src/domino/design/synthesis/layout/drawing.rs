//! Turns the pieces of an array into a board.

use super::piece::{Piece, Track, origin};
use crate::domino::design::Changes;
use crate::domino::model::netlist::Call;
use crate::domino::model::{Board, Cell, Direction, Place};

pub struct Drawing<'a> {
    /// The calls that `Piece::Part` refers to.
    calls: &'a [Call],
    cells: Changes,
}

impl<'a> Drawing<'a> {
    pub fn new(calls: &'a [Call]) -> Self {
        Self {
            calls,
            cells: Vec::new(),
        }
    }

    pub fn add(&mut self, piece: Piece, track: Track, slot: i32) {
        let origin = origin(track, slot);
        for (step, way) in piece.dominoes() {
            self.cells.push((origin.by(step), Cell::that_falls(way)));
        }
        if let Piece::Part { call, corner } = piece {
            let corner = origin.by(corner);
            for (place, cell) in self.calls[call].part.board.dominoes() {
                self.cells.push((place.placed_at(corner), cell));
            }
        }
    }

    /// Adds the power line across the top, and gives the board.
    pub fn finish(mut self, width: i32) -> Board {
        for column in 0..width as u32 {
            self.cells.push((
                Place::new(0, column),
                Cell::that_falls(Direction::DownRight),
            ));
        }
        Board::default().changed(&self.cells)
    }
}
