//! Moves some dominoes by one cell, whatever that breaks: a block, or all that lies beyond a seam.

use super::canvas::{Canvas, CellIndex};
use super::codes::{CellCode, EMPTY};
use super::rewire::any_direction;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Direction;

/// Some dominoes, and where they go.
pub struct Shift {
    pub cells: Vec<CellIndex>,
    /// These dominoes also leave a copy behind, which stretches their chain.
    pub copied: Vec<CellIndex>,
    pub towards: Direction,
    /// Without this, an output only moves up or down, as an input always does.
    pub moves_last_column: bool,
}

pub fn shift_block(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let centre = *rng.choice(&canvas.dominoes)?;
    let mut around = |middle: i32| middle - rng.i32(0..4)..=middle + rng.i32(0..4);
    let rows = around(canvas.row(centre));
    let columns = around(canvas.column(centre));
    let mut shift = Shift::towards(any_direction(rng));
    shift.select(canvas, |row, column| {
        rows.contains(&row) && columns.contains(&column)
    });
    shift.apply(canvas)
}

/// Cuts out a row or a column. The seam may slope, and may bend at the domino through which it is laid.
pub fn cut_seam(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let through = *rng.choice(&canvas.dominoes)?;
    let seam_row = canvas.row(through);
    let seam_column = canvas.column(through);
    let slope_after = any_slope(rng);
    let slope_before = any_slope(rng);
    let offset = |along: i32| along * if along < 0 { slope_before } else { slope_after };
    if rng.u8(..3) == 0 {
        let mut shift =
            Shift::towards([Direction::Up, Direction::Up, Direction::Down][rng.usize(..3)]);
        shift.select(canvas, |row, column| {
            row >= seam_row + offset(column - seam_column)
        });
        return shift.apply(canvas);
    }
    let mut shift = Shift::towards(Direction::Left.turned(rng.i8(-1..=1)));
    shift.moves_last_column = true;
    shift.select(canvas, |row, column| {
        column >= seam_column + offset(row - seam_row)
    });
    shift.apply(canvas)
}

/// Picks a slope from -2 to 2, which is 0 three times in five.
fn any_slope(rng: &mut Rng) -> i32 {
    let sign = rng.i32(-2..=2) / 2;
    sign * rng.i32(1..=2)
}

impl Shift {
    pub fn towards(towards: Direction) -> Self {
        Self {
            cells: Vec::new(),
            copied: Vec::new(),
            towards,
            moves_last_column: false,
        }
    }

    /// Takes the inner dominoes and the ports whose row and column `is_moved`.
    fn select(&mut self, canvas: &Canvas, is_moved: impl Fn(i32, i32) -> bool) {
        let all = canvas
            .dominoes
            .iter()
            .copied()
            .chain(canvas.inputs())
            .chain(canvas.outputs());
        self.cells.extend(all.filter(|&cell| {
            // A part goes with its middle domino.
            let cell = if canvas.is_rigid(cell) {
                canvas.rigid[canvas.rigid.len() / 2]
            } else {
                cell
            };
            is_moved(canvas.row(cell), canvas.column(cell))
        }));
    }

    /// Gives `None` if the ports do not fit where they would go.
    pub fn apply(&self, canvas: &mut Canvas) -> Option<()> {
        let (down, right) = self.towards.step();
        let mut lifted: Vec<(CellIndex, CellCode)> = Vec::with_capacity(self.cells.len());
        // These have a bit for each port that moves.
        let mut moved_inputs = 0u32;
        let mut moved_outputs = 0u32;
        for &cell in &self.cells {
            if canvas.is_inner(cell) {
                lifted.push((canvas.beside(cell, self.towards), canvas.codes[cell]));
                if !self.copied.contains(&cell) {
                    canvas.set(cell, EMPTY);
                }
            } else if canvas.column(cell) > 0 {
                moved_outputs |= 1
                    << canvas
                        .frame
                        .output_rows
                        .binary_search(&canvas.row(cell))
                        .ok()?;
            } else {
                moved_inputs |= 1
                    << canvas
                        .frame
                        .input_rows
                        .binary_search(&canvas.row(cell))
                        .ok()?;
            }
        }
        if self.moves_last_column && right < 0 {
            clear_column_before_last(canvas);
        }
        if self.moves_last_column || moved_inputs != 0 || moved_outputs != 0 {
            canvas.reframe(|frame| {
                if self.moves_last_column {
                    frame.width += right;
                }
                move_rows(&mut frame.input_rows, moved_inputs, down);
                move_rows(&mut frame.output_rows, moved_outputs, down);
            })?;
        }
        for (cell, code) in lifted {
            if canvas.is_inner(cell) {
                canvas.set(cell, code);
            }
        }
        Some(())
    }
}

/// Makes room for outputs that move to the left.
fn clear_column_before_last(canvas: &mut Canvas) {
    for row in 0..canvas.height() {
        let cell = canvas.cell(row, canvas.frame.width - 2);
        if canvas.codes[cell] != EMPTY && canvas.is_inner(cell) {
            canvas.set(cell, EMPTY);
        }
    }
}

fn move_rows(rows: &mut [i32], moved: u32, down: i32) {
    for (port, row) in rows.iter_mut().enumerate() {
        if moved >> port & 1 == 1 {
            *row += down;
        }
    }
}
