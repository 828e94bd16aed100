//! Where the blocks and the ports of a schematic lie.

use super::schematic::{Block, Net, Pin, Schematic};
use crate::domino::design::links::Link;
use crate::domino::model::netlist::{PortOrder, positions};
use crate::domino::model::{Place, Rectangle};
use itertools::Itertools;

/// The row of the power line and the one below it have no ports or blocks.
pub const FIRST_ROW: u32 = 2;

#[derive(Clone)]
pub struct Floorplan<'a> {
    pub schematic: &'a Schematic,
    pub order: &'a PortOrder,
    /// How many free cells each block has around it, besides those for its own wires.
    pub spacing: u32,
    pub corners: Vec<Place>,
    /// The rows of the inputs and of the outputs, each from the top.
    pub port_rows: [Vec<u32>; 2],
}

impl Floorplan<'_> {
    pub fn area(&self, block: usize) -> Rectangle {
        let first = self.corners[block];
        let bounds = self.schematic.blocks[block].part.bounds;
        Rectangle {
            first,
            last: first.by(bounds.first.step_to(bounds.last)),
        }
    }

    /// The cells that a block keeps to itself: above and below, to the left, and to the right.
    pub fn margins(&self, block: &Block) -> [u32; 3] {
        let for_wires = |wires: usize| self.spacing + 1 + wires.min(8) as u32 / 2;
        let [above, left, right] = block.overhang;
        [
            above + self.spacing + 1,
            left + for_wires(block.pins.len()),
            right + for_wires(block.exits.len()),
        ]
    }

    /// A block's area with its margins, unless that reaches beyond the top or the inputs.
    fn room(&self, block: usize) -> Option<Rectangle> {
        let [above, left, right] = self
            .margins(&self.schematic.blocks[block])
            .map(|cells| cells as i32);
        let Rectangle { first, last } = self.area(block);
        let first = first.by((-above, -left));
        let fits = !first.is_off_board()
            && first.row >= FIRST_ROW - 1
            && first.column > 2 * self.spacing.min(1);
        fits.then(|| Rectangle {
            first,
            last: last.by((above, right)),
        })
    }

    /// Whether nothing overlaps, and the ports are in order with a free row between each two.
    pub fn is_legal(&self) -> bool {
        let are_apart = |(one, other): (&Rectangle, &Rectangle)| {
            one.last.row < other.first.row
                || other.last.row < one.first.row
                || one.last.column < other.first.column
                || other.last.column < one.first.column
        };
        let are_in_order = |rows: &Vec<u32>| {
            rows.iter().all(|row| (FIRST_ROW..1 << 20).contains(row))
                && rows
                    .iter()
                    .tuple_windows()
                    .all(|(upper, lower)| upper + 1 < *lower)
        };
        let rooms: Option<Vec<Rectangle>> = (0..self.corners.len())
            .map(|block| self.room(block))
            .collect();
        self.port_rows.iter().all(are_in_order)
            && rooms.is_some_and(|rooms| rooms.iter().tuple_combinations().all(are_apart))
    }

    /// The column of the outputs.
    pub fn last_column(&self) -> u32 {
        let rooms = (0..self.corners.len()).filter_map(|block| self.room(block));
        rooms.map(|room| room.last.column).max().unwrap_or(0)
            + 1
            + self.spacing.min(1) * (1 + self.port_rows[1].len().min(8) as u32 / 2)
    }

    /// The lowest row that has a block or a port.
    pub fn last_row(&self) -> u32 {
        let rooms = (0..self.corners.len()).filter_map(|block| self.room(block));
        rooms
            .map(|room| room.last.row)
            .chain(self.port_rows.concat())
            .max()
            .unwrap_or(0)
    }

    pub fn source(&self, net: Net) -> Place {
        match net {
            Net::Input(input) => {
                let from_top = self.order.inputs.iter().position(|&own| own == input);
                Place::new(
                    self.port_rows[0][from_top.expect("each input has a place")],
                    0,
                )
            }
            Net::Power => Place::default(),
            Net::Output { block, port } => {
                self.within(block, self.schematic.blocks[block].exits[port])
            }
        }
    }

    /// The pins of a block, at their places on the board.
    pub fn pins(&self, block: usize) -> impl Iterator<Item = Pin> {
        let placed = move |pin: &Pin| Pin {
            link: Link::new(self.within(block, pin.link.place), pin.link.way),
            ..*pin
        };
        self.schematic.blocks[block].pins.iter().map(placed)
    }

    /// The pins through which a block and its latches are fed, each with its head start on that block's tick.
    /// `join` is given each pin that a latch feeds, and says how many ticks that wire takes.
    pub fn outer_pins(
        &self,
        block: usize,
        mut join: impl FnMut(Pin) -> Option<i32>,
    ) -> Option<Vec<Pin>> {
        let mut pins = Vec::new();
        for pin in self.pins(block) {
            match pin
                .net
                .block()
                .filter(|&feeder| self.schematic.blocks[feeder].serves.is_some())
            {
                Some(latch) => {
                    let head_start = join(pin)? + pin.head_start;
                    pins.extend(self.pins(latch).map(|own| Pin {
                        head_start: own.head_start + head_start,
                        ..own
                    }));
                }
                None => pins.push(pin),
            }
        }
        // The power that is due later can then branch off the power that is due sooner.
        pins.sort_by_key(|pin| (pin.net == Net::Power, -pin.head_start));
        Some(pins)
    }

    /// The net and the place of each output.
    pub fn outputs(&self) -> impl Iterator<Item = (Option<Net>, Place)> {
        let column = self.last_column();
        let places = positions(&self.order.outputs)
            .into_iter()
            .map(move |from_top| Place::new(self.port_rows[1][from_top], column));
        self.schematic.outputs.iter().copied().zip(places)
    }

    pub fn within(&self, block: usize, place: Place) -> Place {
        place.placed_at(self.corners[block])
    }
}
