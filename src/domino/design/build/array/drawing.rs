//! The dominoes of each part of an array.

use super::layout::{Part, lay_out, slot_at};
use super::plan::Plan;
use crate::domino::design::Changes;
use crate::domino::model::Direction::{Down, DownLeft, DownRight, Right};
use crate::domino::model::{Board, Cell, Direction, Place};

pub fn draw(plan: &Plan) -> Board {
    let mut cells = Changes::new();
    let width = lay_out(plan, |part, track, slot| {
        // Tracks are four rows apart.
        let column = slot - slot_at(track, 0);
        let origin = Place::new((column + 4 * track as i32) as u32, column as u32);
        let placed = |(step, way)| (origin.by(step), Cell::that_falls(way));
        cells.extend(dominoes(part).into_iter().map(placed));
    });
    let power_line = (0..width as u32).map(|column| Place::new(0, column));
    cells.extend(power_line.map(|place| (place, Cell::that_falls(DownRight))));
    Board::default().changed(&cells)
}

/// In rows and columns from where a straight line would pass the slot.
fn dominoes(part: Part) -> Vec<((i32, i32), Direction)> {
    match part {
        Part::Line(length) => (0..length).map(|step| ((step, step), DownRight)).collect(),
        Part::Bypass => vec![((-1, 0), Right), ((-1, 1), DownRight), ((0, 1), DownRight)],
        Part::Branch => vec![((0, 0), Down)],
        Part::Run(tracks) => (0..2 * tracks)
            .map(|step| ((1 + step, -step), DownLeft))
            .collect(),
        // The line topples one domino of the gate backwards, before the gate gets there.
        Part::Stop => vec![((-1, 0), Right), ((-1, 1), DownLeft)],
        Part::Feed => vec![((1, 1), Down), ((2, 1), DownRight)],
        Part::Input => vec![((1, 0), Right)],
        Part::Output => vec![((0, 0), Right)],
    }
}
