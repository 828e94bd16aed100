//! The searches on boards.

mod chains;
mod repairs;
mod routes;

use crate::domino::model::{Board, Cell, Direction, Place};
use crate::testing::boards::rows;
use crate::testing::reference::topple_plainly;

fn has_fallen(board: &Board, place: Place) -> bool {
    topple_plainly(&rows(board)).result[place.row as usize].as_bytes()[place.column as usize]
        == b'#'
}

/// From a domino that is pushed to the right, with these turns in eighths.
fn path(turns: &[i8]) -> (Board, Vec<Place>) {
    let mut path = vec![Place::new(16, 16), Place::new(16, 17)];
    let mut way = Direction::Right;
    for &turn in turns {
        way = way.turned(turn);
        path.push(path[path.len() - 1].towards(way));
    }
    (
        Board::default().changed(&[(path[0], Cell::Pushed(Direction::Right))]),
        path,
    )
}
