//! Moves one domino by a cell, and with it all that must move for the chains to stay as they are.
//! Where a chain runs the way of the move, it can shorten or stretch instead. This finds the
//! ragged seams that a blind cut would seldom hit.

use super::canvas::{Canvas, Spot};
use super::links::{EMPTY, Ways, link};
use super::rewire::any_direction;
use super::shift::Shift;
use crate::domino::design::build::random::Rng;
use crate::domino::model::Direction;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Role {
    #[default]
    Undecided,
    Moves,
    /// A chain gives way at it.
    Stays,
}

struct Drag<'a> {
    canvas: &'a Canvas,
    roles: &'a mut [Role],
    shift: Shift,
    anchors: Vec<Spot>,
    /// Out of 256: how often a chain stretches where it can, and how often a link is left to break.
    stretching: u8,
    breaking: u8,
}

/// `roles` has a cell for each spot, and is left undecided. Also gives how many dominoes moved.
pub fn drag(canvas: &mut Canvas, roles: &mut [Role], rng: &mut Rng) -> (Option<()>, usize) {
    let Some(&first) = rng.choice(&canvas.dominoes) else {
        return (None, 0);
    };
    let mut drag = Drag {
        canvas,
        roles,
        shift: Shift {
            spots: Vec::new(),
            copied: Vec::new(),
            towards: any_direction(rng),
            moves_edge: false,
        },
        anchors: Vec::new(),
        stretching: [0, 128, 230, 230][rng.usize(..4)],
        breaking: [0, 0, 16, 64][rng.usize(..4)],
    };
    drag.add(first);
    let outcome = drag.spread(rng);
    let Drag { shift, anchors, .. } = drag;
    for &spot in shift.spots.iter().chain(&anchors) {
        roles[spot] = Role::Undecided;
    }
    (
        outcome.and_then(|()| shift.apply(canvas)),
        shift.spots.len(),
    )
}

impl Drag<'_> {
    fn add(&mut self, spot: Spot) {
        if self.roles[spot] == Role::Undecided {
            self.roles[spot] = Role::Moves;
            self.shift.spots.push(spot);
        }
    }

    fn spread(&mut self, rng: &mut Rng) -> Option<()> {
        let mut done = 0;
        while let Some(&spot) = self.shift.spots.get(done) {
            done += 1;
            self.check_edges(spot)?;
            self.give_way(spot, rng);
            self.take_neighbours(spot, rng);
        }
        Some(())
    }

    /// An output takes its column along, but an input or the power line cannot.
    fn check_edges(&mut self, spot: Spot) -> Option<()> {
        let canvas = self.canvas;
        let (down, right) = self.shift.towards.step();
        let row = canvas.row(spot);
        let column = canvas.column(spot);
        let is_stuck = (column == 0 && right != 0) || row + down < 0;
        if column == canvas.frame.width - 1 && right != 0 && !self.shift.moves_edge {
            self.shift.moves_edge = true;
            for output in canvas.ports(1) {
                self.add(output);
            }
        }
        (!is_stuck).then_some(())
    }

    /// Lets its chain shorten ahead of it, or stretch behind it.
    fn give_way(&mut self, spot: Spot, rng: &mut Rng) {
        let canvas = self.canvas;
        let towards = self.shift.towards;
        for (side, odds) in [(towards, 230), (towards.opposite(), self.stretching)] {
            let other = canvas.beside(spot, side);
            let is_alike = canvas.kinds[other] == canvas.kinds[spot];
            if self.roles[other] == Role::Undecided
                && self.links(spot, other, side) != [0; 2]
                && rng.u8(..) < if is_alike { odds } else { odds / 4 }
            {
                self.roles[other] = Role::Stays;
                self.anchors.push(other);
                if side != towards {
                    self.shift.copied.push(spot);
                }
            }
        }
    }

    /// Those that it would part from, run into or newly touch.
    fn take_neighbours(&mut self, spot: Spot, rng: &mut Rng) {
        let canvas = self.canvas;
        let landing = canvas.beside(spot, self.shift.towards);
        let is_free = |drag: &Self, other: Spot| {
            canvas.kinds[other] != EMPTY
                && drag.roles[other] == Role::Undecided
                && (canvas.row(other) > 0 || !canvas.has_power)
        };
        if is_free(self, landing) {
            self.add(landing);
        }
        for (from, to) in [(spot, landing), (landing, spot)] {
            for side in Direction::ALL {
                let other = canvas.beside(from, side);
                if !is_free(self, other) {
                    continue;
                }
                let links = self.links(spot, other, side);
                let is_alike_from = |side| {
                    canvas.beside(to, side) == other && self.links(spot, other, side) == links
                };
                if links != [0; 2]
                    && !Direction::ALL.into_iter().any(is_alike_from)
                    && rng.u8(..) >= self.breaking
                {
                    self.add(other);
                }
            }
        }
    }

    /// How each of two dominoes would topple the other, if the second stood on this side.
    fn links(&self, spot: Spot, other: Spot, side: Direction) -> [Ways; 2] {
        let Canvas { kinds, ways, .. } = self.canvas;
        [
            link(ways[spot], side, kinds[other]),
            link(ways[other], side.opposite(), kinds[spot]),
        ]
    }
}
