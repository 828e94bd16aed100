//! The form that the "Domino Circuits" challenge asks of a circuit: a power line on top, nothing but
//! ports in the first and last columns, no push letters, and a limited size.

use super::board::{Board, Cell};
use super::place::{Place, Rectangle};
use super::rules::Direction;

pub const MAX_CONTEST_CELLS: u64 = 8_000_000;
pub const MAX_CONTEST_DOMINOES: usize = 1_000_000;

/// One way in which a board is not in that form.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Breach {
    NoDominoes,
    TooManyCells(u64),
    TooManyDominoes,
    /// The first cell of the first row that is no `/`.
    BrokenPowerLine(Place),
    PushLetter(Place),
    /// A domino in the first or last column, right below the power line.
    BesidePowerLine(Place),
    /// A domino in the first or last column that is no `|`.
    NoPort(Place),
}

/// The breaches of the board as a whole, and then those of single cells in reading order.
pub fn breaches(board: &Board) -> impl Iterator<Item = Breach> {
    let bounds = board.bounds();
    let cells = bounds.map_or(0, |bounds| {
        u64::from(bounds.width()) * u64::from(bounds.height())
    });
    let of_whole = [
        bounds.is_none().then_some(Breach::NoDominoes),
        (cells > MAX_CONTEST_CELLS).then_some(Breach::TooManyCells(cells)),
        (board.domino_count() > MAX_CONTEST_DOMINOES).then_some(Breach::TooManyDominoes),
        bounds.and_then(|bounds| break_in_power_line(board, bounds)),
    ];
    let of_cells = bounds.into_iter().flat_map(|bounds| {
        let dominoes = board.dominoes();
        dominoes.filter_map(move |(place, cell)| misplaced(place, cell, bounds))
    });
    of_whole.into_iter().flatten().chain(of_cells)
}

fn break_in_power_line(board: &Board, Rectangle { first, last }: Rectangle) -> Option<Breach> {
    (first.column..=last.column)
        .map(|column| Place { column, ..first })
        .find(|&place| board.get(place) != Cell::that_falls(Direction::DownRight))
        .map(Breach::BrokenPowerLine)
}

fn misplaced(place: Place, cell: Cell, Rectangle { first, last }: Rectangle) -> Option<Breach> {
    let is_at_edge = place.column == first.column || place.column == last.column;
    match (place.row - first.row, cell) {
        (0, _) => None,
        (1, _) if is_at_edge => Some(Breach::BesidePowerLine(place)),
        (_, Cell::Pushed(_)) => Some(Breach::PushLetter(place)),
        _ if is_at_edge && cell != Cell::that_falls(Direction::Right) => {
            Some(Breach::NoPort(place))
        }
        _ => None,
    }
}
