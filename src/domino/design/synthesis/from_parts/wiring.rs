//! Lays the wires of a floorplan, block by block, so that each signal comes when it is due.

use super::floorplan::Floorplan;
use super::schematic::{Net, Pin};
use super::wire::{Setback, WireSearch};
use super::wired::Wired;
use crate::domino::design::links::Link;
use crate::domino::model::Direction;
use itertools::Itertools;

const TRIES_PER_BLOCK: usize = 16;
const TRIES_FOR_OUTPUTS: usize = 3;
/// A block is given up once its wires have been blocked so often.
const MOST_BLOCKAGES: usize = 4;
/// Where a block finds no way, the wires of up to so many blocks before it are ripped up.
const MOST_RIPPED_UP: usize = 2;

pub struct Wirer<'a> {
    pub plan: &'a Floorplan<'a>,
    pub search: WireSearch<'a>,
}

impl Wirer<'_> {
    /// Gives `None` if some wire finds no way, or if the search is cancelled.
    pub fn wire(&mut self) -> Option<Wired> {
        let stages = self.plan.schematic.stages().collect_vec();
        // This has the circuit as it was before each stage so far.
        let mut history = vec![Wired::new(self.plan)];
        let most_rip_ups = 2 + stages.len();
        let mut rip_ups = 0;
        while rip_ups <= most_rip_ups && !self.search.monitor.is_cancelled() {
            let before = history.last()?;
            // A wire with ticks to spare zigzags more, so it is easier to cross.
            let slack = self.search.rng.i32(0..=rip_ups.min(6) as i32);
            match stages.get(history.len() - 1) {
                Some(&block) if let Some(wired) = self.block(before, block, slack) => {
                    history.push(wired)
                }
                None if let Some(wired) = self.outputs(before) => return Some(wired),
                _ => {
                    rip_ups += 1;
                    // An output may be walled in by the wires of any block.
                    let most = if history.len() > stages.len() {
                        stages.len()
                    } else {
                        MOST_RIPPED_UP
                    };
                    history.truncate(
                        history
                            .len()
                            .saturating_sub(self.search.rng.usize(1..=most))
                            .max(1),
                    );
                }
            }
        }
        None
    }

    /// Lays the wires to a block and its latches, `slack` ticks after the earliest that all of them can meet.
    fn block(&mut self, before: &Wired, index: usize, slack: i32) -> Option<Wired> {
        let plan = self.plan;
        let mut before = before.clone();
        let mut pins = plan.outer_pins(index, |pin| {
            before.add_tap(
                pin.net,
                Link::new(plan.source(pin.net), Direction::Right),
                0,
            );
            let at_once = Pin {
                may_be_early: true,
                needs_one_way: false,
                ..pin
            };
            self.search.lay(&mut before, at_once, i32::MAX).ok()
        })?;
        let mut tick = slack
            + pins
                .iter()
                .map(|pin| before.earliest(pin) + pin.head_start)
                .max()
                .unwrap_or(0);
        let mut blockages = 0;
        for _ in 0..TRIES_PER_BLOCK {
            let mut wired = before.clone();
            let lay = |(rank, &pin): (usize, &Pin)| {
                let laid = self.search.lay(&mut wired, pin, tick - pin.head_start);
                laid.map(drop).map_err(|setback| (rank, setback))
            };
            let Err((rank, setback)) = pins.iter().enumerate().try_for_each(lay) else {
                return Some(self.with_outputs_of(wired, index, tick));
            };
            // The wire that has failed goes first next time, when less is in its way.
            pins[..=rank].rotate_right(1);
            match setback {
                Setback::TooSoon(ticks) if rank == 0 => tick += ticks,
                Setback::TooSoon(ticks) => tick += self.search.rng.i32(1..=ticks),
                Setback::Blocked if rank == 0 || blockages == MOST_BLOCKAGES => return None,
                Setback::Blocked => {
                    blockages += 1;
                    tick += 1;
                }
            }
        }
        None
    }

    /// Lets later wires start from the outputs of a block, and from the end of its power line.
    fn with_outputs_of(&self, mut wired: Wired, index: usize, tick: i32) -> Wired {
        let block = &self.plan.schematic.blocks[index];
        for port in 0..block.exits.len() {
            let net = Net::Output { block: index, port };
            wired.add_tap(
                net,
                Link::new(self.plan.source(net), Direction::Right),
                tick,
            );
        }
        if let Some(power) = block
            .pins
            .first()
            .filter(|_| block.part.circuit().power_line.is_some())
        {
            let end = block
                .part
                .bounds
                .first
                .by((0, block.part.bounds.last.column as i32));
            let (_, ticks) = power.link.place.step_to(end);
            wired.add_tap(
                Net::Power,
                Link::new(self.plan.within(index, end), Direction::DownRight),
                tick - power.head_start + ticks,
            );
        }
        wired
    }

    fn outputs(&mut self, before: &Wired) -> Option<Wired> {
        let mut pins = self
            .plan
            .outputs()
            .filter_map(|(net, place)| Some(Pin::of_output(net?, place)))
            .collect_vec();
        (0..TRIES_FOR_OUTPUTS).find_map(|_| {
            pins.sort_by_cached_key(|_| self.search.rng.u64(..));
            let mut wired = before.clone();
            let are_laid = pins
                .iter()
                .all(|&pin| self.search.lay(&mut wired, pin, i32::MAX).is_ok());
            are_laid.then_some(wired)
        })
    }
}
