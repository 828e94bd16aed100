//! A circuit as far as it is wired, and the laying of one more wire.

use super::floorplan::{FIRST_ROW, Floorplan};
use super::router::{Chain, Style, Survey};
use super::schematic::{Net, Pin};
use super::sheet::Sheet;
use crate::domino::design::links::Link;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::{Direction, Place, Rectangle};
use itertools::{Itertools, iproduct};

/// So many cells before each port are kept for its own wire, with the cells above and below them.
const LANE: i32 = 2;
/// A wire is tried from so many places of its net.
const MOST_BRANCHES: usize = 3;
/// A wire may take so many ticks more than one and a half times the straight way.
const LONGEST_DETOUR: u32 = 64;
/// Wires may pass in so many rows below everything else.
const SPARE_ROWS: u32 = 16;

#[derive(Clone)]
pub struct Wired {
    pub sheet: Sheet,
    pub chains: Vec<Chain>,
    /// The dominoes that a new wire may start from, each with its net and its tick.
    taps: Vec<(Net, Link, i32)>,
    /// The ends that have no wire yet, each with the side on which that will be: -1 or 1.
    open_ends: Vec<(Place, i32)>,
}

/// Why a wire could not be laid.
pub enum Setback {
    /// It needs so many more ticks.
    TooSoon(i32),
    Blocked,
}

impl Wired {
    /// The blocks, the ports and the power line of a floorplan, with no wires.
    pub fn new(plan: &Floorplan) -> Self {
        let (schematic, last_column) = (plan.schematic, plan.last_column());
        let height = plan.last_row() + SPARE_ROWS;
        let mut wired = Self {
            sheet: Sheet::new(last_column + 1, height),
            chains: Vec::new(),
            taps: Vec::new(),
            open_ends: Vec::new(),
        };
        wired.bar(iproduct!(0..height, [0, last_column]));
        if schematic.uses(Net::Power) {
            wired.bar(iproduct!(0..FIRST_ROW, 0..last_column));
            wired
                .sheet
                .lay(&Vec::from_iter((0..=last_column).map(|column| {
                    Link::new(Place::new(0, column), Direction::DownRight)
                })));
            // A wire starts from the power line with a `-` below it, which is only set up once it is needed.
            wired.taps.extend((1..last_column).map(|column| {
                (
                    Net::Power,
                    Link::new(Place::new(1, column), Direction::Down),
                    column as i32,
                )
            }));
        }
        for net in (0..schematic.input_count).map(Net::Input) {
            let port = Link::new(plan.source(net), Direction::Right);
            wired.sheet.lay(&[port]);
            wired.add_tap(net, port, 0);
            wired
                .open_ends
                .extend(schematic.uses(net).then_some((port.place, 1)));
        }
        for (net, place) in plan.outputs() {
            wired.sheet.lay(&[Link::new(place, Direction::Right)]);
            wired.open_ends.extend(net.and(Some((place, -1))));
        }
        for block in 0..schematic.blocks.len() {
            wired.add_block(plan, block);
        }
        wired
    }

    fn add_block(&mut self, plan: &Floorplan, index: usize) {
        let block = &plan.schematic.blocks[index];
        // A copy is known by the empty rows above it and below it.
        let Rectangle { first, last } = plan.area(index);
        self.bar(iproduct!(
            first.row - 1..=last.row + 1,
            first.column..=last.column
        ));
        for (place, cell) in block.part.board.dominoes() {
            self.sheet.set(plan.within(index, place), cell.domino());
        }
        for lead in &block.leads {
            let placed = lead
                .iter()
                .map(|link| Link::new(plan.within(index, link.place), link.way))
                .collect_vec();
            self.sheet.lay(&placed);
            self.chains.extend(Chain::of(&placed));
        }
        let outputs = (0..block.exits.len()).map(|port| Net::Output { block: index, port });
        self.open_ends.extend(
            outputs
                .filter(|&net| plan.schematic.uses(net))
                .map(|net| (plan.source(net), 1)),
        );
        self.open_ends
            .extend(plan.pins(index).map(|pin| (pin.link.place, -1)));
    }

    fn bar(&mut self, cells: impl Iterator<Item = (u32, u32)>) {
        for (row, column) in cells {
            self.sheet.set_barred(Place::new(row, column), true);
        }
    }

    pub fn add_tap(&mut self, net: Net, link: Link, tick: i32) {
        self.taps.push((net, link, tick));
    }

    /// The earliest tick at which a pin's signal could come, if the way were straight.
    pub fn earliest(&self, pin: &Pin) -> i32 {
        let arrivals = self
            .taps_of(pin.net)
            .map(|(link, tick)| tick + link.place.distance(pin.link.place) as i32);
        arrivals.min().unwrap_or(0)
    }

    /// Lays a wire that comes at the tick `due`, or by then, and adds the work to `steps`.
    pub fn lay(
        &mut self,
        pin: Pin,
        due: i32,
        rng: &mut Rng,
        steps: &mut usize,
    ) -> Result<(), Setback> {
        let is_own = |end: Place| {
            end == pin.link.place || self.taps_of(pin.net).any(|(link, _)| link.place == end)
        };
        let others = self.open_ends.iter().filter(|(end, _)| !is_own(*end));
        let mut lanes = iproduct!(others, -1..=1, 1..=LANE)
            .map(|(&(end, side), down, cells)| end.by((down, side * cells)))
            .collect_vec();
        lanes.retain(|&place| !self.sheet.set_barred(place, true));

        let straight = self
            .taps_of(pin.net)
            .map(|(link, _)| link.place.distance(pin.link.place))
            .min()
            .unwrap_or(0);
        let mut survey = Survey::new(
            &self.sheet,
            pin.link,
            straight + straight / 2 + LONGEST_DETOUR,
        );
        let laid = self.lay_from_best_tap(&mut survey, pin, due, rng);
        *steps += survey.steps;
        for place in lanes {
            self.sheet.set_barred(place, false);
        }
        laid
    }

    /// The best tap is the one whose wire has the fewest dominoes.
    fn lay_from_best_tap(
        &mut self,
        survey: &mut Survey,
        pin: Pin,
        due: i32,
        rng: &mut Rng,
    ) -> Result<(), Setback> {
        let can_stand = |link: Link| {
            self.sheet.has_domino(link.place)
                || link
                    .place
                    .neighbours()
                    .into_iter()
                    .all(|place| place.row == 0 || !self.sheet.has_domino(place))
        };
        let reached = self
            .taps_of(pin.net)
            .filter_map(|(link, tick)| Some((link, tick, survey.ticks_from(&self.sheet, link)?)));
        let reached = reached.filter(|&(link, ..)| can_stand(link)).collect_vec();
        let earliest = reached
            .iter()
            .map(|(_, tick, fewest)| tick + fewest)
            .min()
            .ok_or(Setback::Blocked)?;
        if earliest > due {
            return Err(Setback::TooSoon(earliest - due));
        }
        // The shortest way may touch itself, so a wire that is free in its length may take a little longer.
        let more: &[i32] = if pin.may_be_early { &[0, 1, 3] } else { &[0] };
        let wires = iproduct!(reached, more).map(|((link, tick, fewest), more)| {
            (
                if pin.may_be_early {
                    fewest + more
                } else {
                    fewest.max(due - tick)
                },
                link,
                tick,
            )
        });
        for (ticks, source, tick) in wires
            .filter(|&(ticks, _, tick)| tick + ticks <= due)
            .k_smallest(MOST_BRANCHES * more.len())
        {
            let is_new = !self.sheet.has_domino(source.place);
            self.sheet.lay(&[source]);
            match survey.lay(&mut self.sheet, source, ticks, Style::Crossable, rng) {
                Some(chain) if pin.needs_one_way && !chain.is_one_way() => {
                    self.sheet.lift(&chain.links)
                }
                Some(chain) => {
                    self.add(pin.net, chain, tick);
                    return Ok(());
                }
                None => {}
            }
            if is_new {
                self.sheet.lift(&[source]);
            }
        }
        Err(Setback::TooSoon(1))
    }

    fn taps_of(&self, net: Net) -> impl Iterator<Item = (Link, i32)> {
        self.taps
            .iter()
            .filter(move |(own, ..)| *own == net)
            .map(|&(_, link, tick)| (link, tick))
    }

    /// Notes a chain that has been laid, whose source falls at this tick.
    fn add(&mut self, net: Net, chain: Chain, tick: i32) {
        self.open_ends
            .retain(|&(end, _)| end != chain.source.place && end != chain.target.place);
        let links = chain
            .links
            .iter()
            .zip(tick + 1..)
            .filter(|(link, _)| link.way.is_diagonal());
        self.taps
            .extend(links.map(|(&link, tick)| (net, link, tick)));
        self.chains.push(chain);
    }
}
