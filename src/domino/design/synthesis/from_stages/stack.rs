//! Lays a stage again and again, below a power line and the wires that start its clock and its carry.

use super::join::Joiner;
use super::shape::{FirstCarry, Shape};
use crate::domino::design::links::{Link, changes};
use crate::domino::model::{Board, Cell, Circuit, Direction, Place, simulate_with};
use crate::monitor::Monitor;
use itertools::{Itertools, iproduct};

/// The wires above the first stage are tried with each of these numbers of rows to spare.
const SPARE_ROWS: [u32; 4] = [0, 4, 12, 32];

/// The stage must work if its carry comes with one of these `lags`.
pub fn stack(stage: &Board, lags: &[i32], shape: Shape) -> Option<Board> {
    let stage = stage.cropped();
    let last = stage.bounds()?.last;
    let mut board = iproduct!(SPARE_ROWS, lags)
        .find_map(|(spare_rows, &lag)| head(&stage, shape.first_carry, lag, spare_rows))?;
    for (_, row) in iproduct!(0..shape.stages, 1..=last.row) {
        let glyphs = stage.row(row);
        // A stage with no output of its own has an idle one in its last column, which is left out.
        let length = if shape.own_outputs == 0 {
            glyphs.len().min(last.column as usize)
        } else {
            glyphs.len()
        };
        board.try_push_row(&glyphs[..length]);
    }
    if shape.shows_last_carry {
        let [carry, _] = terminal_columns(&stage)?;
        let way_out = |column| match column {
            _ if column < carry => Cell::Empty,
            _ if column == carry => Cell::that_falls(Direction::DownRight),
            _ => Cell::that_falls(Direction::Right),
        };
        board.append_row((0..=last.column).map(way_out));
    }
    Some(board)
}

fn terminal_columns(stage: &Board) -> Option<[u32; 2]> {
    let mut columns = stage.dominoes().map(|(place, _)| place.column);
    Some([columns.next()?, columns.next()?])
}

/// Lays the rows from the power line down to the first terminals. Both wires come after the first stage's own
/// inputs have done all that they do, and the carry's has this lag.
fn head(stage: &Board, first_carry: FirstCarry, lag: i32, spare_rows: u32) -> Option<Board> {
    let width = stage.bounds()?.width();
    let [carry_column, clock_column] = terminal_columns(stage)?;
    // The clock starts at the right, and may have to go all the way to the left on a diagonal.
    let last_row = width + spare_rows;
    // By this tick, a wire from any column of the power line can have come down.
    let earliest = settling_ticks(stage)?.max(last_row + width);
    let clock_tick = earliest + (-lag).max(0) as u32;
    let carry_tick = earliest + lag.max(0) as u32;

    let down = |row, column| Link::new(Place::new(row, column), Direction::Down);
    let clock_source = down(1, width - 2);
    let carry_source = match first_carry {
        FirstCarry::Off => None,
        FirstCarry::On => Some(down(1, 1)),
        FirstCarry::Input => Some(Link::new(Place::new(2, 0), Direction::Right)),
    };
    let clock = down(last_row, clock_column);
    let carry = down(last_row, carry_column);
    let power_line =
        (0..width).map(|column| Link::new(Place::new(0, column), Direction::DownRight));
    let ends = power_line
        .chain([clock_source, clock, carry])
        .chain(carry_source);
    let mut joiner = Joiner {
        board: Board::default().changed(&changes(&ends.collect_vec())),
        // A search that has been cancelled still needs these wires, to offer its best circuit.
        monitor: &Monitor::default(),
    };

    // The clock's wire leaves room for the carry's. It keeps to the right of a border, which runs down the
    // middle and then to its terminal.
    let border = |row: u32| {
        let rows_left = last_row - row;
        (width / 2).clamp(
            clock_column.saturating_sub(rows_left),
            clock_column + rows_left,
        )
    };
    let is_inside =
        |place: Place| (2..last_row).contains(&place.row) && (1..width - 1).contains(&place.column);
    let is_for_clock = |place: Place| {
        is_inside(place) && (carry_source.is_none() || place.column >= border(place.row))
    };
    // Each source falls at the tick that is the number of its column.
    joiner.join(
        [clock_source, clock],
        Some(clock_tick - clock_source.place.column),
        &is_for_clock,
    )?;
    if let Some(source) = carry_source {
        joiner.join(
            [source, carry],
            Some(carry_tick - source.place.column),
            &is_inside,
        )?;
    }
    Some(joiner.board)
}

/// A tick after the last one at which a stage's own inputs make anything fall.
fn settling_ticks(stage: &Board) -> Option<u32> {
    let inputs = Circuit::of(stage)?.inputs;
    let ticks = inputs.into_iter().powerset().map(|on| {
        let pushes = on.into_iter().map(|input| (input, Direction::Right));
        simulate_with(stage, pushes).waves().count() as u32
    });
    ticks.max().map(|ticks| ticks + 2)
}
