//! Looks for the floorplan with the shortest wires, by annealing.

use super::estimate::wire_cost;
use super::floorplan::{FIRST_ROW, Floorplan};
use super::schematic::{Net, Schematic};
use crate::domino::design::synthesis::anneal::allowance;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Place;
use crate::domino::model::netlist::PortOrder;
use itertools::iproduct;

/// A first plan may be picked though it costs up to this share of the best, so that the attempts differ.
const LUCK_PERCENT: i64 = 140;
const COST_OF_ROW: f64 = 0.05;
/// In dominoes, at the start and at the end.
const TEMPERATURE: [f64; 2] = [12.0, 0.3];

/// The ports lie in one of the `orders`.
pub fn place<'a>(
    schematic: &'a Schematic,
    orders: &'a [PortOrder],
    spacing: u32,
    steps: usize,
    rng: &mut Rng,
) -> Floorplan<'a> {
    let plans = iproduct!(orders, [false, true])
        .map(|(order, is_upright)| first_plan(schematic, order, spacing, is_upright));
    let with_luck = |plan: &Floorplan| i64::from(wire_cost(plan)) * rng.i64(100..LUCK_PERCENT);
    let mut plan = plans.min_by_key(with_luck).expect("there is an order");
    let mut cost = cost_of(&plan);

    let [hot, cold] = TEMPERATURE;
    for step in 0..steps {
        let left = 1.0 - step as f64 / steps as f64;
        let changed = changed(&plan, rng);
        if !changed.is_legal() {
            continue;
        }
        let new_cost = cost_of(&changed);
        if new_cost <= cost + allowance(cold + (hot - cold) * left * left * left, rng) {
            plan = changed;
            cost = new_cost;
        }
    }
    plan
}

/// A wire that must wait costs the same from anywhere, so without a price for rows its port would drift off.
fn cost_of(plan: &Floorplan) -> f64 {
    let lowest_port = plan.port_rows.iter().filter_map(|rows| rows.last()).max();
    f64::from(wire_cost(plan)) + COST_OF_ROW * f64::from(lowest_port.copied().unwrap_or(0))
}

/// Lays each block behind those that feed it: to their right, or else below them. Latches stand to the left of their block.
fn first_plan<'a>(
    schematic: &'a Schematic,
    order: &'a PortOrder,
    spacing: u32,
    is_upright: bool,
) -> Floorplan<'a> {
    let blocks = &schematic.blocks;
    let mut plan = Floorplan {
        schematic,
        order,
        spacing,
        corners: vec![Place::default(); blocks.len()],
        port_rows: Default::default(),
    };
    // For each block with its latches, this has the first row below them and the first column to their right.
    let mut rooms: Vec<(usize, Place)> = Vec::new();
    for index in schematic.stages() {
        let latches = (0..index).filter(|&latch| blocks[latch].serves == Some(index));
        let members: Vec<usize> = latches.chain([index]).collect();
        let feeds = |other: usize| {
            members
                .iter()
                .flat_map(|&member| &blocks[member].pins)
                .any(|pin| pin.net.block() == Some(other))
        };
        let behind = rooms
            .iter()
            .filter(|(other, _)| !is_upright && feeds(*other));
        let left = behind.map(|(_, end)| end.column).max().unwrap_or(3);
        let top = rooms
            .iter()
            .filter(|(_, end)| end.column > left)
            .map(|(_, end)| end.row)
            .max()
            .unwrap_or(1);
        let mut end = Place::new(top, left);
        for member in members {
            let at = if member == index {
                Place::new(top, end.column)
            } else {
                Place::new(end.row, left)
            };
            let [above, before, after] = plan.margins(&blocks[member]);
            plan.corners[member] = Place::new(at.row + above, at.column + before);
            let last = plan.area(member).last;
            end = Place::new(
                end.row.max(last.row + above + 1),
                end.column.max(last.column + after + 1),
            );
        }
        rooms.push((index, end));
    }

    let first_use = |input: usize| {
        let mut pins = (0..blocks.len()).flat_map(|block| plan.pins(block));
        pins.find(|pin| pin.net == Net::Input(input))
            .map(|pin| pin.link.place.row)
    };
    let of_source = |output: usize| {
        Some(
            plan.source(schematic.outputs[output].filter(|net| net.block().is_some())?)
                .row,
        )
    };
    plan.port_rows = [
        in_order(order.inputs.iter().map(|&input| first_use(input))),
        in_order(order.outputs.iter().map(|&output| of_source(output))),
    ];
    plan
}

/// Gives each port the row that it wants, or else the first that is free below the one before.
fn in_order(wanted: impl Iterator<Item = Option<u32>>) -> Vec<u32> {
    let mut free = FIRST_ROW;
    let row = |wanted: Option<u32>| {
        let row = wanted.unwrap_or(0).max(free);
        free = row + 2;
        row
    };
    wanted.map(row).collect()
}

/// A random change, which may not be legal. It moves a block, or one with its latches, or all that is to the right
/// of it or below it. Or else it swaps two blocks, or moves some ports.
fn changed<'a>(plan: &Floorplan<'a>, rng: &mut Rng) -> Floorplan<'a> {
    let mut plan = plan.clone();
    let blocks = &plan.schematic.blocks;
    let reach = [1, 1, 3, 10, 40][rng.usize(..5)];
    let down = rng.i32(-reach..=reach);
    let right = rng.i32(-reach..=reach);
    let block = rng.usize(..blocks.len());
    let corner = plan.corners[block];
    let mut shift = |is_moved: &dyn Fn(usize, Place) -> bool, step| {
        for (index, own) in plan.corners.iter_mut().enumerate() {
            if is_moved(index, *own) {
                *own = own.by(step);
            }
        }
    };
    match rng.usize(..10) {
        0..3 => shift(&|index, _| index == block, (down, right)),
        3..5 => {
            let owner = blocks[block].serves.unwrap_or(block);
            shift(
                &|index, _| blocks[index].serves.unwrap_or(index) == owner,
                (down, right),
            );
        }
        5 => shift(&|_, own| own.column >= corner.column, (0, right)),
        6 => {
            shift(&|_, own| own.row >= corner.row, (down, 0));
            for row in plan
                .port_rows
                .iter_mut()
                .flatten()
                .filter(|row| **row >= corner.row)
            {
                *row = row.saturating_add_signed(down);
            }
        }
        7 => plan.corners.swap(block, rng.usize(..blocks.len())),
        side => {
            let rows = &mut plan.port_rows[side % 2];
            let first = rng.usize(..rows.len());
            let end = if rng.bool() {
                first + 1
            } else {
                rng.usize(first..rows.len()) + 1
            };
            for row in &mut rows[first..end] {
                *row = row.saturating_add_signed(down);
            }
        }
    }
    plan
}
