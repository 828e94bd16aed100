//! A circuit as far as it is wired.

use super::chain::Chain;
use super::floorplan::{FIRST_ROW, Floorplan};
use super::schematic::{Net, Pin};
use crate::domino::design::Changes;
use crate::domino::design::links::{Link, changes};
use crate::domino::model::{Board, Direction, Place, Rectangle};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashSet;

/// So many cells before each port are kept for its own wire, with the cells above and below them.
const LANE: i32 = 2;
/// Wires may pass in so many rows below everything else.
const SPARE_ROWS: u32 = 16;

#[derive(Clone)]
pub struct Wired {
    pub board: Board,
    pub chains: Vec<Chain>,
    /// Wires stay inside this rectangle, and outside those of the blocks.
    area: Rectangle,
    blocks: Vec<Rectangle>,
    taps: Vec<(Net, Tap)>,
    /// The ends that have no wire yet, each with the side on which that will be: -1 or 1.
    open_ends: Vec<(Place, i32)>,
}

/// A domino that a new wire may start from, and the tick at which it falls.
#[derive(Clone, Copy)]
pub struct Tap {
    pub link: Link,
    pub tick: i32,
}

impl Wired {
    /// The blocks, the ports and the power line of a floorplan, with no wires.
    pub fn new(plan: &Floorplan) -> Self {
        let schematic = plan.schematic;
        let last_column = plan.last_column();
        let has_power = schematic.uses(Net::Power);
        let mut wired = Self {
            board: Board::default(),
            chains: Vec::new(),
            area: Rectangle {
                first: Place::new(if has_power { FIRST_ROW } else { 0 }, 1),
                last: Place::new(plan.last_row() + SPARE_ROWS, last_column - 1),
            },
            blocks: Vec::new(),
            taps: Vec::new(),
            open_ends: Vec::new(),
        };
        let mut cells = Changes::new();
        if has_power {
            cells.extend(
                (0..=last_column)
                    .map(|column| Link::new(Place::new(0, column), Direction::DownRight).change()),
            );
            // A wire starts from the power line with a `-` below it, which is only set up once it is needed.
            for column in 1..last_column {
                wired.add_tap(
                    Net::Power,
                    Link::new(Place::new(1, column), Direction::Down),
                    column as i32,
                );
            }
        }
        for net in (0..schematic.input_count).map(Net::Input) {
            let port = Link::new(plan.source(net), Direction::Right);
            cells.push(port.change());
            wired.add_tap(net, port, 0);
            wired
                .open_ends
                .extend(schematic.uses(net).then_some((port.place, 1)));
        }
        for (net, place) in plan.outputs() {
            cells.push(Link::new(place, Direction::Right).change());
            wired.open_ends.extend(net.and(Some((place, -1))));
        }
        for block in 0..schematic.blocks.len() {
            cells.extend(wired.add_block(plan, block));
        }
        wired.board = Board::default().changed(&cells);
        wired
    }

    /// Notes a block with its leads, and gives their cells.
    fn add_block(&mut self, plan: &Floorplan, index: usize) -> Changes {
        let block = &plan.schematic.blocks[index];
        // A copy is known by the empty rows above it and below it.
        let Rectangle { first, last } = plan.area(index);
        self.blocks.push(Rectangle {
            first: first.by((-1, 0)),
            last: last.by((1, 0)),
        });
        let dominoes = block.part.board.dominoes();
        let mut cells: Changes = dominoes
            .map(|(place, cell)| (plan.within(index, place), cell))
            .collect();
        for lead in &block.leads {
            let placed = lead
                .iter()
                .map(|link| Link::new(plan.within(index, link.place), link.way))
                .collect_vec();
            cells.extend(changes(&placed));
            self.chains.extend(Chain::of(&placed));
        }
        let outputs = (0..block.exits.len()).map(|port| Net::Output { block: index, port });
        let used = outputs.filter(|&net| plan.schematic.uses(net));
        self.open_ends.extend(used.map(|net| (plan.source(net), 1)));
        self.open_ends
            .extend(plan.pins(index).map(|pin| (pin.link.place, -1)));
        cells
    }

    /// Says whether a cell is one for wires.
    pub fn is_free(&self, place: Place) -> bool {
        self.area.contains(place) && !self.blocks.iter().any(|block| block.contains(place))
    }

    /// The cells that a wire to this pin must leave to the wires of other ports.
    pub fn lanes_of_others(&self, pin: &Pin) -> FxHashSet<Place> {
        let is_own = |end: Place| {
            end == pin.link.place || self.taps_of(pin.net).any(|tap| tap.link.place == end)
        };
        let others = self.open_ends.iter().filter(|(end, _)| !is_own(*end));
        iproduct!(others, -1..=1, 1..=LANE)
            .map(|(&(end, side), down, cells)| end.by((down, side * cells)))
            .collect()
    }

    pub fn add_tap(&mut self, net: Net, link: Link, tick: i32) {
        self.taps.push((net, Tap { link, tick }));
    }

    pub fn taps_of(&self, net: Net) -> impl Iterator<Item = Tap> {
        self.taps
            .iter()
            .filter(move |(own, _)| *own == net)
            .map(|&(_, tap)| tap)
    }

    /// The earliest tick at which a pin's signal could come, if the way were straight.
    pub fn earliest(&self, pin: &Pin) -> i32 {
        let arrivals = self
            .taps_of(pin.net)
            .map(|tap| tap.tick + tap.link.place.distance(pin.link.place) as i32);
        arrivals.min().unwrap_or(0)
    }

    /// Sets up a chain whose source falls at this tick.
    pub fn add(&mut self, net: Net, chain: Chain, tick: i32) {
        self.board = self
            .board
            .changed(&changes(&[&[chain.source], &chain.links[..]].concat()));
        self.open_ends
            .retain(|&(end, _)| end != chain.source.place && end != chain.target.place);
        for (&link, tick) in chain.links.iter().zip(tick + 1..) {
            if link.way.is_diagonal() {
                self.add_tap(net, link, tick);
            }
        }
        self.chains.push(chain);
    }
}
