//! What the wires of a floorplan are likely to take, in dominoes, if nothing stood in their way.

use super::floorplan::Floorplan;
use super::schematic::{Net, Pin};
use crate::domino::model::Place;

/// A wire leaves a port and comes to a pin along so many cells of their rows.
const LEAD_IN: i32 = 2;
/// What it counts for that two wires cross. They may have to go far for a place where they can.
const CROSSING: i32 = 10;
/// So many more dominoes take a wire back to the left.
const U_TURNS: i32 = 2;

/// A straight line between two cells.
type Line = [Place; 2];

struct Estimate<'a> {
    plan: &'a Floorplan<'a>,
    dominoes: i32,
    /// The tick of each block so far.
    ticks: Vec<i32>,
    /// A later wire can branch off an earlier one of its net. These are their ends, with the ticks there.
    ends: Vec<(Net, Place, i32)>,
    /// Each wire as a straight line.
    lines: Vec<(Net, Line)>,
}

pub fn wire_cost(plan: &Floorplan) -> i32 {
    let power_line = if plan.schematic.uses(Net::Power) {
        plan.last_column() as i32
    } else {
        0
    };
    let mut estimate = Estimate {
        plan,
        dominoes: power_line,
        ticks: vec![0; plan.corners.len()],
        ends: Vec::new(),
        lines: Vec::new(),
    };
    for block in plan.schematic.stages() {
        estimate.add_stage(block);
    }
    for (net, place) in plan
        .outputs()
        .filter_map(|(net, place)| Some((net?, place)))
    {
        estimate.add_shortest(net, place);
    }
    estimate.dominoes + CROSSING * crossings(&estimate.lines)
}

impl Estimate<'_> {
    fn add_stage(&mut self, block: usize) {
        let plan = self.plan;
        let from_latch = |pin: Pin| Some(self.add_shortest(pin.net, pin.link.place));
        let pins = plan.outer_pins(block, from_latch).unwrap_or_default();
        let earliest = |pin: &Pin| {
            let (source, tick) = self.source(pin.net);
            tick + length(source, pin.link.place) + pin.head_start
        };
        self.ticks[block] = pins.iter().map(earliest).max().unwrap_or(0);
        for pin in &pins {
            self.add_timed(pin, self.ticks[block] - pin.head_start);
        }
    }

    /// Gives the wire's length.
    fn add_shortest(&mut self, net: Net, target: Place) -> i32 {
        let source = self.plan.source(net);
        self.lines.push((net, [source, target]));
        self.dominoes += length(source, target);
        length(source, target)
    }

    /// Adds a wire that is `due` at a tick, from the place on its net that is cheapest.
    fn add_timed(&mut self, pin: &Pin, due: i32) {
        let target = pin.link.place;
        let from_power_line = (pin.net == Net::Power).then(|| {
            let last_column = (target.column as i32 - 2 * LEAD_IN).max(0);
            let column = (due - target.row as i32 - LEAD_IN).clamp(0, last_column);
            (Place::new(0, column as u32), column)
        });
        let branches = self
            .ends
            .iter()
            .filter(|(net, ..)| *net == pin.net)
            .map(|&(_, place, tick)| (place, tick));
        let priced = |(source, tick): (Place, i32)| {
            let length = length(source, target);
            let price = if pin.may_be_early {
                length
            } else {
                length.max(due - tick)
            };
            (tick + length <= due + 2 * LEAD_IN).then_some((price, source))
        };
        let taps = branches
            .chain(from_power_line)
            .chain([self.source(pin.net)]);
        if let Some((price, source)) = taps.filter_map(priced).min() {
            self.dominoes += price;
            self.lines.push((pin.net, [source, target]));
        }
        self.ends
            .push((pin.net, target.by((0, -2 * LEAD_IN)), due - 2 * LEAD_IN));
    }

    /// Where a net starts, and at which tick.
    fn source(&self, net: Net) -> (Place, i32) {
        (
            self.plan.source(net),
            net.block().map_or(0, |block| self.ticks[block]),
        )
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

/// Counts the pairs of wires that cross, among those of different nets.
fn crossings(wires: &[(Net, Line)]) -> i32 {
    let mut lines = Vec::new();
    for &(net, [source, target]) in wires {
        // A wire comes to its target from the left, so it is two lines.
        let bend = target.by((0, -2 * LEAD_IN));
        let bend = if bend.is_off_board() { target } else { bend };
        lines.extend([(net, [source, bend]), (net, [bend, target])]);
    }
    lines.sort_by_key(|&(_, line)| top_row(line));

    let mut count = 0;
    for (index, &(net, line)) in lines.iter().enumerate() {
        let bottom_row = line[0].row.max(line[1].row);
        for &(other_net, other) in &lines[index + 1..] {
            if top_row(other) > bottom_row {
                break;
            }
            count +=
                i32::from(other_net != net && separates(line, other) && separates(other, line));
        }
    }
    count
}

fn top_row([one, other]: Line) -> u32 {
    one.row.min(other.row)
}

/// Says whether the two ends of the `other` line lie on different sides of this one, if that went on for ever.
fn separates([from, to]: Line, other: Line) -> bool {
    let (down, right) = from.step_to(to);
    let [first, second] = other.map(|end| {
        let (end_down, end_right) = from.step_to(end);
        (i64::from(down) * i64::from(end_right) - i64::from(right) * i64::from(end_down)).signum()
    });
    first != second
}
