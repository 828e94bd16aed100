//! Where the blocks and the ports of a schematic lie, and what their wires are likely to take.

use super::schematic::{Block, Net, Pin, Schematic};
use crate::domino::design::links::Link;
use crate::domino::model::netlist::{PortOrder, positions};
use crate::domino::model::{Place, Rectangle};
use itertools::Itertools;

/// The row of the power line and the one below it have no ports or blocks.
pub const FIRST_ROW: u32 = 2;
/// A wire leaves a port and comes to a pin along so many cells of their rows.
const LEAD_IN: i32 = 2;
/// What it counts for that two wires cross. They may have to go far for a place where they can.
const CROSSING: i32 = 10;
/// So many more dominoes take a wire back to the left.
const U_TURNS: i32 = 2;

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

    /// The pins through which a block and its latches are fed, each with its lead on that block's tick.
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
                    let lead = join(pin)? + pin.lead;
                    pins.extend(self.pins(latch).map(|own| Pin {
                        lead: own.lead + lead,
                        ..own
                    }));
                }
                None => pins.push(pin),
            }
        }
        // The power that is due later can then branch off the power that is due sooner.
        pins.sort_by_key(|pin| (pin.net == Net::Power, -pin.lead));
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
        self.corners[block].by(Place::default().step_to(place))
    }

    /// Estimates the dominoes of all the wires, as if nothing stood in their way.
    pub fn wire_cost(&self) -> i32 {
        let mut cost = if self.schematic.uses(Net::Power) {
            self.last_column() as i32
        } else {
            0
        };
        let mut ticks = vec![0; self.corners.len()];
        // A later wire can branch off an earlier one of its net. These are their ends, with the ticks there.
        let mut ends: Vec<(Net, Place, i32)> = Vec::new();
        let mut lines = Vec::new();
        let start = |ticks: &[i32], net: Net| {
            (
                self.source(net),
                net.block().map_or(0, |block| ticks[block]),
            )
        };
        for block in self.schematic.stages() {
            let from_latch = |pin: Pin| {
                let length = length(self.source(pin.net), pin.link.place);
                cost += length;
                lines.push((pin.net, [self.source(pin.net), pin.link.place]));
                Some(length)
            };
            let pins = self.outer_pins(block, from_latch).unwrap_or_default();
            let earliest = |pin: &Pin| {
                let (source, tick) = start(&ticks, pin.net);
                tick + length(source, pin.link.place) + pin.lead
            };
            let tick = pins.iter().map(earliest).max().unwrap_or(0);
            for pin in &pins {
                let (target, due) = (pin.link.place, tick - pin.lead);
                let from_power_line = (pin.net == Net::Power).then(|| {
                    let column = (due - target.row as i32 - LEAD_IN)
                        .clamp(0, (target.column as i32 - 2 * LEAD_IN).max(0));
                    (Place::new(0, column as u32), column)
                });
                let branches = ends
                    .iter()
                    .filter(|(net, ..)| *net == pin.net)
                    .map(|&(_, place, tick)| (place, tick));
                let price = |(place, tick): (Place, i32)| match length(place, target) {
                    length if tick + length > due + 2 * LEAD_IN => None,
                    length if pin.may_be_early => Some(length),
                    length => Some(length.max(due - tick)),
                };
                let taps = branches
                    .chain(from_power_line)
                    .chain([start(&ticks, pin.net)]);
                if let Some((price, source)) =
                    taps.filter_map(|tap| Some((price(tap)?, tap.0))).min()
                {
                    cost += price;
                    lines.push((pin.net, [source, target]));
                }
                ends.push((pin.net, target.by((0, -2 * LEAD_IN)), due - 2 * LEAD_IN));
            }
            ticks[block] = tick;
        }
        for (net, place) in self
            .outputs()
            .filter_map(|(net, place)| Some((net?, place)))
        {
            cost += length(self.source(net), place);
            lines.push((net, [self.source(net), place]));
        }
        cost + CROSSING * crossings(&lines)
    }
}

/// Estimates a wire that leaves to the right, and comes in from the left.
fn length(source: Place, target: Place) -> i32 {
    let (down, right) = source.step_to(target);
    let across = right - 2 * LEAD_IN;
    // A wire that goes back must pass between two blocks, and so cannot take the diagonal.
    let between = if across < 0 {
        down.abs() - across + U_TURNS
    } else {
        down.abs().max(across)
    };
    2 * LEAD_IN + between
}

/// How many pairs of these lines cross, among those of different nets. Each comes to its target from the left.
fn crossings(lines: &[(Net, [Place; 2])]) -> i32 {
    let side = |[from, to]: [Place; 2], point: Place| {
        let ((down, right), (point_down, point_right)) = (from.step_to(to), from.step_to(point));
        (i64::from(down) * i64::from(point_right) - i64::from(right) * i64::from(point_down))
            .signum()
    };
    let parts = |line, [one, other]: [Place; 2]| side(line, one) != side(line, other);
    let stretches = lines.iter().flat_map(|&(net, [source, target])| {
        let bend = target.by((0, -2 * LEAD_IN));
        let bend = if bend.is_off_board() { target } else { bend };
        [(net, [source, bend]), (net, [bend, target])]
    });
    let rows = |[one, other]: [Place; 2]| (one.row.min(other.row), one.row.max(other.row));
    let stretches = stretches
        .sorted_by_key(|&(_, line)| rows(line))
        .collect_vec();
    let with_later = |(index, &(net, line)): (usize, &(Net, [Place; 2]))| {
        let beside = stretches[index + 1..]
            .iter()
            .take_while(|(_, other)| rows(*other).0 <= rows(line).1);
        beside
            .filter(|&&(own, other)| own != net && parts(line, other) && parts(other, line))
            .count() as i32
    };
    stretches.iter().enumerate().map(with_later).sum()
}
