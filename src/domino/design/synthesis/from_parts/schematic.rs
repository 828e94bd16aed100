//! The blocks of a circuit and the nets between them, with the timing that each block needs.
//!
//! Each block has a tick of its own, which the wiring settles. The ticks of its outputs count from that, and
//! each of its pins says when its signal is due. So nothing here depends on where the blocks lie.

use super::leads;
use crate::domino::design::links::Link;
use crate::domino::model::part::Part;
use crate::domino::model::{Direction, Place};
use itertools::Itertools;
use std::mem;
use std::sync::Arc;

/// A net is named by where its signal comes from.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Net {
    Input(usize),
    Power,
    Output { block: usize, port: usize },
}

pub struct Schematic {
    /// Each comes after those that feed it.
    pub blocks: Vec<Block>,
    /// The net of each of the netlist's outputs, or `None` for one that never falls.
    pub outputs: Vec<Option<Net>>,
    pub input_count: usize,
}

pub struct Block {
    pub part: Arc<Part>,
    pub pins: Vec<Pin>,
    /// The block that it is a latch for.
    pub serves: Option<usize>,
    /// Where the wire of each output starts.
    pub exits: Vec<Place>,
    /// The chains between its ports and the tips at which their wires end. Each has both of those.
    pub leads: Vec<Vec<Link>>,
    /// How far its leads reach beyond it: above or below, to the left, and to the right.
    pub overhang: [u32; 3],
}

/// An input of a block, or the start of its power line.
#[derive(Clone, Copy)]
pub struct Pin {
    pub net: Net,
    /// In a schematic, its place counts from the block's corner.
    pub link: Link,
    /// The block's tick is that of the net's source, plus the ticks of the wire, plus this.
    pub head_start: i32,
    /// Its signal may also come earlier.
    pub may_be_early: bool,
    /// The block may push back into the wire, and that must not reach the block before it.
    pub needs_one_way: bool,
}

impl Net {
    pub fn block(self) -> Option<usize> {
        match self {
            Self::Output { block, .. } => Some(block),
            Self::Input(_) | Self::Power => None,
        }
    }
}

impl Block {
    fn add_leads_to_pins(&mut self) {
        let leads = leads::into_inputs(&self.pins.iter().map(|pin| pin.link.place).collect_vec());
        for (index, mut lead) in leads.into_iter().enumerate() {
            let Some(&tip) = lead.first() else { return };
            let pin = &mut self.pins[index];
            pin.head_start += lead.len() as i32;
            // A push that flows back stops at the bend.
            pin.needs_one_way &= tip.place.row == pin.link.place.row;
            lead.push(mem::replace(&mut pin.link, tip));
            self.add_lead(lead, tip.place);
        }
    }

    fn add_lead(&mut self, lead: Vec<Link>, tip: Place) {
        let (down, right) = Place::default().step_to(tip);
        let (below, beyond) = self.part.bounds.last.step_to(tip);
        for (overhang, cells) in self
            .overhang
            .iter_mut()
            .zip([below.max(-down), -right, beyond])
        {
            *overhang = cells.max(*overhang as i32) as u32;
        }
        self.leads.push(lead);
    }
}

impl Pin {
    /// An output of the whole circuit, which may fall at any time.
    pub fn of_output(net: Net, place: Place) -> Self {
        Self {
            net,
            link: Link::new(place, Direction::Right),
            head_start: 0,
            may_be_early: true,
            needs_one_way: false,
        }
    }
}

impl Schematic {
    /// Gives crowded ports their leads.
    pub fn new(blocks: Vec<Block>, outputs: Vec<Option<Net>>, input_count: usize) -> Self {
        let mut schematic = Self {
            blocks,
            outputs,
            input_count,
        };
        for block in 0..schematic.blocks.len() {
            schematic.blocks[block].add_leads_to_pins();
            schematic.add_leads_to_outputs(block);
        }
        schematic
    }

    fn add_leads_to_outputs(&mut self, block: usize) {
        let exits = &self.blocks[block].exits;
        let used = (0..exits.len())
            .filter(|&port| self.uses(Net::Output { block, port }))
            .collect_vec();
        let leads = leads::out_of_outputs(&used.iter().map(|&port| exits[port]).collect_vec());
        for (port, mut lead) in used.into_iter().zip(leads) {
            let Some(&tip) = lead.last() else { return };
            let pins = self.blocks.iter_mut().flat_map(|other| &mut other.pins);
            for pin in pins.filter(|pin| pin.net == Net::Output { block, port }) {
                pin.head_start += lead.len() as i32;
            }
            let own = &mut self.blocks[block];
            lead.insert(
                0,
                Link::new(
                    mem::replace(&mut own.exits[port], tip.place),
                    Direction::Right,
                ),
            );
            own.add_lead(lead, tip.place);
        }
    }

    pub fn pins(&self) -> impl Iterator<Item = &Pin> {
        self.blocks.iter().flat_map(|block| &block.pins)
    }

    /// The blocks that are no latches. Each is timed together with its latches, which open just in time for it.
    pub fn stages(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().positions(|block| block.serves.is_none())
    }

    pub fn uses(&self, net: Net) -> bool {
        self.pins().any(|pin| pin.net == net) || self.outputs.contains(&Some(net))
    }
}
