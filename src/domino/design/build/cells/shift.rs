//! Moves a part of the circuit by one cell, whatever that breaks: a block, or all beyond a seam.

use super::canvas::{Canvas, Spot};
use super::links::{EMPTY, Kind};
use super::rewire::any_direction;
use crate::domino::design::build::random::Rng;
use crate::domino::model::Direction;

/// Some dominoes, and where they go.
pub struct Shift {
    pub spots: Vec<Spot>,
    /// Those of them that also stay where they are, which stretches their chain.
    pub copied: Vec<Spot>,
    pub towards: Direction,
    /// The last column moves too.
    pub moves_edge: bool,
}

pub fn shift_block(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let centre = *rng.choice(&canvas.dominoes)?;
    let mut around = |middle: i32| middle - rng.i32(0..4)..=middle + rng.i32(0..4);
    let rows = around(canvas.row(centre));
    let columns = around(canvas.column(centre));
    let is_moved = |row, column| rows.contains(&row) && columns.contains(&column);
    Shift::of(canvas, is_moved, any_direction(rng), false).apply(canvas)
}

/// Cuts out a column or a row, straight or ragged.
pub fn cut_seam(canvas: &mut Canvas, rng: &mut Rng) -> Option<()> {
    let through = *rng.choice(&canvas.dominoes)?;
    let row = canvas.row(through);
    let column = canvas.column(through);
    // It may bend once, at the domino through which it is laid.
    let slopes = [(); 2].map(|()| rng.i32(-2..=2) / 2 * rng.i32(1..=2));
    let seam = |along: i32| slopes[usize::from(along < 0)] * along;
    let shift = if rng.u8(..3) == 0 {
        let towards = [Direction::Up, Direction::Up, Direction::Down][rng.usize(..3)];
        let is_moved = |r: i32, c: i32| r >= row + seam(c - column);
        Shift::of(canvas, is_moved, towards, false)
    } else {
        let towards = Direction::Left.turned(rng.i8(-1..=1));
        let is_moved = |r: i32, c: i32| c >= column + seam(r - row);
        Shift::of(canvas, is_moved, towards, true)
    };
    shift.apply(canvas)
}

impl Shift {
    fn of(
        canvas: &Canvas,
        is_moved: impl Fn(i32, i32) -> bool,
        towards: Direction,
        moves_edge: bool,
    ) -> Self {
        let all = canvas.dominoes.iter().copied();
        let all = all.chain(canvas.ports(0)).chain(canvas.ports(1));
        Self {
            spots: all
                .filter(|&spot| is_moved(canvas.row(spot), canvas.column(spot)))
                .collect(),
            copied: Vec::new(),
            towards,
            moves_edge,
        }
    }

    /// A port only moves up or down, unless its column moves.
    pub fn apply(&self, canvas: &mut Canvas) -> Option<()> {
        let (down, right) = self.towards.step();
        let mut lifted: Vec<(Spot, Kind)> = Vec::with_capacity(self.spots.len());
        let mut moved_ports = [0u32; 2];
        for &spot in &self.spots {
            if canvas.is_inner(spot) {
                lifted.push((canvas.beside(spot, self.towards), canvas.kinds[spot]));
                if !self.copied.contains(&spot) {
                    canvas.set(spot, EMPTY);
                }
            } else {
                let side = usize::from(canvas.column(spot) > 0);
                let port = canvas.frame.ports[side].binary_search(&canvas.row(spot));
                moved_ports[side] |= 1 << port.ok()?;
            }
        }
        if self.moves_edge && right < 0 {
            // What stands where the outputs go is lost.
            for row in i32::from(canvas.has_power)..canvas.height() {
                let spot = canvas.spot(row, canvas.frame.width - 2);
                if canvas.kinds[spot] != EMPTY && canvas.is_inner(spot) {
                    canvas.set(spot, EMPTY);
                }
            }
        }
        if self.moves_edge || moved_ports != [0; 2] {
            canvas.reframe(|frame| {
                frame.width += right * i32::from(self.moves_edge);
                for (rows, moved) in frame.ports.iter_mut().zip(moved_ports) {
                    for (port, row) in rows.iter_mut().enumerate() {
                        *row += down * (moved >> port & 1) as i32;
                    }
                }
            })?;
        }
        for (spot, kind) in lifted {
            if canvas.is_inner(spot) {
                canvas.set(spot, kind);
            }
        }
        Some(())
    }
}
