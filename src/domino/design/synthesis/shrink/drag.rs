//! Moves one domino by a cell, and with it all that must move for the chains to stay as they are.
//!
//! A chain that runs the way of the move can shorten or stretch instead. Here the `/` is dragged to the left.
//! The chain below it moves along, and the chain that leads to it gets shorter. This finds ragged seams that a
//! random cut would seldom hit.
//!
//! ```text
//! ||||/      |||/
//!     -         -
//!     -         -
//! ```

use super::canvas::{Canvas, CellIndex};
use super::codes::{EMPTY, Ways, link};
use super::rewire::any_direction;
use super::shift::Shift;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Direction;

/// A chain shortens this often, out of 256, where it can.
const ODDS_OF_SHORTENING: u8 = 230;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Undecided,
    Moves,
    /// The domino stays, and its chain shortens or stretches next to it.
    Stays,
}

/// What a drag has come to.
pub struct Drag {
    /// The dominoes that have to move.
    pub shift: Shift,
    /// The drag would move an input sideways or a domino off the top, so it cannot be made.
    pub is_stuck: bool,
}

struct Planner<'a> {
    canvas: &'a Canvas,
    roles: &'a mut [Role],
    shift: Shift,
    staying: Vec<CellIndex>,
    /// How often, out of 256, a chain stretches where it can.
    odds_of_stretching: u8,
    /// How often, out of 256, two linked dominoes are parted anyway.
    odds_of_breaking: u8,
}

/// Picks a domino and a direction, and works out what must move. `roles` is scratch space with an undecided
/// role for each cell, and is left so.
pub fn plan_drag(canvas: &Canvas, roles: &mut [Role], rng: &mut Rng) -> Option<Drag> {
    let first = *rng.choice(&canvas.dominoes)?;
    let mut planner = Planner {
        canvas,
        roles,
        shift: Shift::towards(any_direction(rng)),
        staying: Vec::new(),
        odds_of_stretching: [0, 128, 230, 230][rng.usize(..4)],
        odds_of_breaking: [0, 0, 16, 64][rng.usize(..4)],
    };
    planner.take_along(first);
    let mut done = 0;
    while let Some(&cell) = planner.shift.cells.get(done)
        && !planner.is_stuck(cell)
    {
        planner.take_last_column(cell);
        planner.let_chain_give_way(cell, rng);
        planner.take_neighbours(cell, rng);
        done += 1;
    }
    let Planner { shift, staying, .. } = planner;
    for &cell in shift.cells.iter().chain(&staying) {
        roles[cell] = Role::Undecided;
    }
    Some(Drag {
        is_stuck: done < shift.cells.len(),
        shift,
    })
}

impl Planner<'_> {
    /// A domino of a part takes the whole part along.
    fn take_along(&mut self, cell: CellIndex) {
        let together = if self.canvas.is_rigid(cell) {
            &self.canvas.rigid[..]
        } else {
            &[cell]
        };
        for &cell in together {
            if self.roles[cell] == Role::Undecided {
                self.roles[cell] = Role::Moves;
                self.shift.cells.push(cell);
            }
        }
    }

    fn is_stuck(&self, cell: CellIndex) -> bool {
        let (down, right) = self.shift.towards.step();
        let is_input = self.canvas.column(cell) == 0;
        (is_input && right != 0) || self.canvas.row(cell) + down < 0
    }

    /// An output that moves sideways takes the other outputs along, since all must be in the last column.
    fn take_last_column(&mut self, cell: CellIndex) {
        let canvas = self.canvas;
        let (_, right) = self.shift.towards.step();
        let is_output = canvas.column(cell) == canvas.frame.width - 1;
        if is_output && right != 0 && !self.shift.moves_last_column {
            self.shift.moves_last_column = true;
            for output in canvas.outputs() {
                self.take_along(output);
            }
        }
    }

    /// Perhaps lets a domino's chain shorten ahead of it, or stretch behind it.
    fn let_chain_give_way(&mut self, cell: CellIndex, rng: &mut Rng) {
        if self.canvas.is_rigid(cell) {
            return;
        }
        let ahead = self.shift.towards;
        self.perhaps_leave_neighbour(cell, ahead, ODDS_OF_SHORTENING, rng);
        if self.perhaps_leave_neighbour(cell, ahead.opposite(), self.odds_of_stretching, rng) {
            self.shift.copied.push(cell);
        }
    }

    /// Decides whether the linked neighbour on one side stays where it is, and says so.
    fn perhaps_leave_neighbour(
        &mut self,
        cell: CellIndex,
        side: Direction,
        odds: u8,
        rng: &mut Rng,
    ) -> bool {
        let neighbour = self.canvas.beside(cell, side);
        if self.roles[neighbour] != Role::Undecided || self.links(cell, neighbour, side) == [0; 2] {
            return false;
        }
        // A chain is likeliest to survive where it runs straight.
        let is_straight = self.canvas.codes[neighbour] == self.canvas.codes[cell];
        let odds = if is_straight { odds } else { odds / 4 };
        if rng.u8(..) >= odds {
            return false;
        }
        self.roles[neighbour] = Role::Stays;
        self.staying.push(neighbour);
        true
    }

    /// Takes along each domino that the moving one would land on, would be parted from, or would newly touch.
    fn take_neighbours(&mut self, cell: CellIndex, rng: &mut Rng) {
        let landing = self.canvas.beside(cell, self.shift.towards);
        if self.can_be_taken(landing) {
            self.take_along(landing);
        }
        for (from, to) in [(cell, landing), (landing, cell)] {
            for side in Direction::ALL {
                let other = self.canvas.beside(from, side);
                if !self.can_be_taken(other) {
                    continue;
                }
                let links = self.links(cell, other, side);
                let is_same_from = |side| {
                    self.canvas.beside(to, side) == other && self.links(cell, other, side) == links
                };
                let link_changes = links != [0; 2] && !Direction::ALL.into_iter().any(is_same_from);
                if link_changes && rng.u8(..) >= self.odds_of_breaking {
                    self.take_along(other);
                }
            }
        }
    }

    fn can_be_taken(&self, cell: CellIndex) -> bool {
        let is_in_power_line = self.canvas.has_power && self.canvas.row(cell) <= 0;
        self.canvas.codes[cell] != EMPTY && self.roles[cell] == Role::Undecided && !is_in_power_line
    }

    /// Says how each of two dominoes would topple the other, if the second stood on this side of the first.
    fn links(&self, cell: CellIndex, other: CellIndex, side: Direction) -> [Ways; 2] {
        let Canvas { codes, ways, .. } = self.canvas;
        [
            link(ways[cell], side, codes[other]),
            link(ways[other], side.opposite(), codes[cell]),
        ]
    }
}
