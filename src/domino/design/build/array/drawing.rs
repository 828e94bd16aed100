//! The dominoes of each piece of an array.

use super::layout::{Piece, lay_out, slot_at};
use super::plan::{Plan, Track};
use crate::domino::design::Changes;
use crate::domino::model::Direction::{Down, DownLeft, DownRight, Right, UpRight};
use crate::domino::model::netlist::Call;
use crate::domino::model::{Board, Cell, Direction, Place};

#[derive(Default)]
pub struct Drawing<'a> {
    /// The calls whose parts the pieces mean.
    pub calls: &'a [Call],
    pub cells: Changes,
}

pub fn draw(plan: &Plan) -> Board {
    let mut drawing = Drawing::default();
    let width = lay_out(plan, |piece, track, slot| drawing.add(piece, track, slot));
    drawing.finish(width)
}

impl Drawing<'_> {
    pub fn add(&mut self, piece: Piece, track: Track, slot: i32) {
        // Tracks are four rows apart.
        let column = slot - slot_at(track, 0);
        let origin = Place::new((column + 4 * track as i32) as u32, column as u32);
        let placed = |(step, way)| (origin.by(step), Cell::that_falls(way));
        self.cells.extend(dominoes(piece).into_iter().map(placed));
        if let Piece::Part { call, corner } = piece {
            let moved =
                |(place, cell)| (origin.by(corner).by(Place::default().step_to(place)), cell);
            self.cells
                .extend(self.calls[call].part.board.dominoes().map(moved));
        }
    }

    /// Adds the power line.
    pub fn finish(mut self, width: i32) -> Board {
        self.cells.extend(
            (0..width as u32).map(|column| (Place::new(0, column), Cell::that_falls(DownRight))),
        );
        Board::default().changed(&self.cells)
    }
}

/// In rows and columns from where a straight line would pass the slot.
fn dominoes(piece: Piece) -> Vec<((i32, i32), Direction)> {
    match piece {
        Piece::Line(length) => (0..length).map(|step| ((step, step), DownRight)).collect(),
        Piece::Bypass => vec![((-1, 0), Right), ((-1, 1), DownRight), ((0, 1), DownRight)],
        Piece::Branch => vec![((0, 0), Down)],
        Piece::Run(tracks) => (0..2 * tracks)
            .map(|step| ((1 + step, -step), DownLeft))
            .collect(),
        Piece::Lift(tracks) => {
            let run = (1..2 * tracks - 1).map(|step| ((-step, step + 1), UpRight));
            [
                ((-1, 0), Right),
                ((-1, 1), UpRight),
                ((1 - 2 * tracks, 2 * tracks), Right),
            ]
            .into_iter()
            .chain(run)
            .collect()
        }
        // The line topples one domino of the gate backwards, before the gate gets there.
        Piece::Stop => vec![((-1, 0), Right), ((-1, 1), DownLeft)],
        Piece::Feed => vec![((1, 1), Down), ((2, 1), DownRight)],
        Piece::Input => vec![((1, 0), Right)],
        Piece::Across(length) => (0..length).map(|column| ((0, column), Right)).collect(),
        Piece::Exit(length) => {
            let across = (-length..-1).map(|column| ((0, column), Right));
            across
                .chain([((0, -1), DownRight), ((1, 0), Right)])
                .collect()
        }
        Piece::Part { .. } => Vec::new(),
    }
}
