//! Topples a board. The work follows the dominoes that fall.

use super::board::{Board, Cell};
use super::place::Place;
use super::rules::{Direction, Domino, Push};
use std::mem;

/// A cell's state is one byte: its glyph until something pushes it, and then one of these marks
/// with the direction in its lowest bits.
const FALLING: u8 = 0x80;
const LOCKED: u8 = 0x88;
const FALLEN: u8 = 0xC0;
const WAY: u8 = 0x07;

/// Marks the first fall of a tick in [`Simulation::falls`].
const NEW_TICK: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    Empty,
    Standing(Domino),
    /// Only seen in [`Simulation::moment`].
    Falling(Direction),
    Fallen(Direction),
    Locked(Domino),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lock {
    pub place: Place,
    pub tick: u32,
}

#[derive(Clone)]
pub struct Simulation {
    /// The rows end to end. Each is longer than those beside it, and there is an empty one above
    /// and below, so that every domino has all eight neighbours.
    states: Vec<u8>,
    /// Where each of those rows starts, and then where the last one ends.
    starts: Vec<u32>,
    /// The index of each fallen cell, in order of time. Ticks and pushers are read from this.
    falls: Vec<u32>,
    locks: Vec<Lock>,
    last_tick: Option<usize>,
}

/// A cell that has just been pushed.
#[derive(Clone, Copy, Default)]
struct Struck {
    /// In `starts`, so one more than on the board.
    row: u32,
    index: u32,
}

/// One push, worked out ahead for every state that it may meet.
struct Strike {
    step: (i32, i32),
    effect: [u8; 256],
}

/// For each way of falling: ahead, and to either side of that.
static STRIKES: [[Strike; 3]; 8] = {
    let mut strikes = [const {
        [const {
            Strike {
                step: (0, 0),
                effect: [0; 256],
            }
        }; 3]
    }; 8];
    let mut index = 0;
    while index < 8 * 3 {
        let falling = Direction::ALL[index / 3];
        let towards = falling.turned([0, -1, 1][index % 3]);
        strikes[index / 3][index % 3] = Strike::new(Push { falling, towards });
        index += 1;
    }
    strikes
};

/// Topples a board from its push letters.
pub fn simulate(board: &Board) -> Simulation {
    simulate_with(board, board.pushes())
}

/// Topples a board from these pushes, each of which must be on a domino that can follow it.
pub fn simulate_with(
    board: &Board,
    pushes: impl IntoIterator<Item = (Place, Direction)>,
) -> Simulation {
    let mut simulation = Simulation::lay_out(board);
    let mut struck = Vec::new();
    for (place, way) in pushes {
        if let Some(index) = simulation
            .index(place)
            .filter(|&index| simulation.states[index] < FALLING)
        {
            simulation.states[index] = FALLING | way as u8;
            struck.push(Struck {
                row: place.row + 1,
                index: index as u32,
            });
        }
    }
    simulation.topple(struck);
    simulation
}

impl Strike {
    const fn new(push: Push) -> Self {
        let mut effect = [0; 256];
        let mut state = 0;
        while state < effect.len() {
            effect[state] = match Fate::of(state as u8) {
                Fate::Standing(domino) => match push.topples(domino) {
                    Some(way) => FALLING | way as u8,
                    None => state as u8,
                },
                Fate::Falling(way) if push.allows(way.opposite()) => LOCKED | way as u8,
                _ => state as u8,
            };
            state += 1;
        }
        Self {
            step: push.towards.step(),
            effect,
        }
    }
}

impl Fate {
    const fn of(state: u8) -> Self {
        let way = Direction::ALL[(state & WAY) as usize];
        match (state & !WAY, Cell::from_glyph(state)) {
            (FALLING, _) => Self::Falling(way),
            (FALLEN, _) => Self::Fallen(way),
            (LOCKED, _) => Self::Locked(Domino::that_falls(way)),
            (_, Some(Cell::Standing(domino))) => Self::Standing(domino),
            (_, Some(Cell::Pushed(way))) => Self::Standing(Domino::that_falls(way)),
            _ => Self::Empty,
        }
    }

    pub fn domino(self) -> Option<Domino> {
        match self {
            Self::Empty => None,
            Self::Standing(domino) | Self::Locked(domino) => Some(domino),
            Self::Falling(way) | Self::Fallen(way) => Some(Domino::that_falls(way)),
        }
    }

    /// The way in which it fell.
    pub fn fall(self) -> Option<Direction> {
        if let Self::Fallen(way) = self {
            Some(way)
        } else {
            None
        }
    }

    /// `#` if it has fallen, and the push letter while it falls.
    pub fn glyph(self) -> u8 {
        match self {
            Self::Empty => b' ',
            Self::Standing(domino) | Self::Locked(domino) => domino.symbol(),
            Self::Falling(way) => way.letter(),
            Self::Fallen(_) => b'#',
        }
    }
}

impl Simulation {
    pub fn fate(&self, place: Place) -> Fate {
        self.index(place)
            .map_or(Fate::Empty, |index| Fate::of(self.states[index]))
    }

    pub fn has_fallen(&self, place: Place) -> bool {
        self.fate(place).fall().is_some()
    }

    /// For each cell of a row from the left, whether it has fallen. It may end at the last domino.
    pub fn fallen_in_row(&self, row: u32) -> impl Iterator<Item = bool> {
        let bounds = self
            .starts
            .get(row as usize + 1..)
            .and_then(<[u32]>::first_chunk);
        let states = bounds.map_or(&[][..], |&[start, end]| {
            &self.states[start as usize..end as usize]
        });
        states.iter().map(|&state| state >= FALLEN)
    }

    pub fn fallen_count(&self) -> usize {
        self.falls.len()
    }

    /// The tick of the last fall.
    pub fn last_tick(&self) -> Option<usize> {
        self.last_tick
    }

    /// In reading order.
    pub fn locks(&self) -> &[Lock] {
        &self.locks
    }

    pub fn lock_at(&self, place: Place) -> Option<Lock> {
        let found = self.locks.binary_search_by_key(&place, |lock| lock.place);
        found.ok().map(|index| self.locks[index])
    }

    /// The falls of each tick, from tick 0.
    pub fn waves(
        &self,
    ) -> impl DoubleEndedIterator<Item = impl Iterator<Item = (Place, Direction)> + Clone> {
        self.wave_indices().map(move |wave| {
            wave.iter().map(move |&fall| {
                let index = (fall & !NEW_TICK) as usize;
                (
                    self.place(index),
                    Direction::ALL[usize::from(self.states[index] & WAY)],
                )
            })
        })
    }

    /// When the domino at `place` fell or locked.
    pub fn tick(&self, place: Place) -> Option<usize> {
        if !self.has_fallen(place) {
            return self.lock_at(place).map(|lock| lock.tick as usize);
        }
        let index = self.index(place)? as u32;
        self.wave_indices().position(|wave| has_fall(wave, index))
    }

    /// The fallen neighbours whose push the domino at `place` can follow, whenever they fell.
    pub fn strikers(&self, place: Place) -> impl Iterator<Item = (Place, Push)> {
        Direction::ALL.into_iter().filter_map(move |side| {
            let neighbour = place.towards(side);
            let push = Push {
                falling: self.fate(neighbour).fall()?,
                towards: side.opposite(),
            };
            push.topples(self.fate(place).domino()?)
                .map(|_| (neighbour, push))
        })
    }

    /// The dominoes that toppled or locked the one at `place`.
    pub fn pushers(&self, place: Place) -> Vec<Place> {
        let strikers: Vec<Place> = self.strikers(place).map(|(striker, _)| striker).collect();
        // A lock takes two pushes, so with only two there is no need to look up their ticks.
        if strikers.len() == 2 && matches!(self.fate(place), Fate::Locked(_)) {
            return strikers;
        }
        let wave = self
            .tick(place)
            .and_then(|tick| self.wave_indices().nth(tick.checked_sub(1)?));
        wave.map_or_else(Vec::new, |wave| self.pushers_in(wave, place).collect())
    }

    /// The dominoes that the one at `place` toppled or locked.
    pub fn pushed_by(&self, place: Place) -> Vec<Place> {
        let pushes = self
            .fate(place)
            .fall()
            .into_iter()
            .flat_map(Direction::pushes);
        let struck = pushes.map(|push| place.towards(push.towards));
        struck
            .filter(|&other| self.pushers(other).contains(&place))
            .collect()
    }

    /// `place`, then its pushers, then theirs, back to the start or until there are `most`.
    pub fn chain(&self, place: Place, most: usize) -> Vec<Place> {
        let (Some(tick), Some(last)) = (self.tick(place), self.last_tick) else {
            return Vec::new();
        };
        let (mut chain, mut done) = (vec![place], 0);
        for wave in self.wave_indices().rev().skip(last + 1 - tick) {
            let mut pushers: Vec<_> = chain[done..]
                .iter()
                .flat_map(|&link| self.pushers_in(wave, link))
                .collect();
            pushers.sort_unstable();
            pushers.dedup();
            done = chain.len();
            chain.extend(pushers);
            if chain.len() >= most {
                break;
            }
        }
        chain
    }

    /// As things are while the dominoes of `tick` are falling. Only its fates and locks are meaningful.
    pub fn moment(&self, tick: usize) -> Self {
        let mut moment = self.clone();
        let stand_up =
            |state: &mut u8| *state = Fate::of(*state).domino().map_or(b' ', Domino::symbol);
        for (later, wave) in self.wave_indices().skip(tick).enumerate() {
            for &fall in wave {
                let state = &mut moment.states[(fall & !NEW_TICK) as usize];
                if later == 0 {
                    *state = FALLING | (*state & WAY)
                } else {
                    stand_up(state)
                }
            }
        }
        for lock in moment
            .locks
            .extract_if(.., |lock| lock.tick as usize > tick)
        {
            if let Some(index) = self.index(lock.place) {
                stand_up(&mut moment.states[index]);
            }
        }
        moment
    }

    fn lay_out(board: &Board) -> Self {
        let mut states = Vec::with_capacity(board.size() + board.size() / 8);
        let mut starts = Vec::with_capacity(board.height() as usize + 3);
        // The first cell is the left neighbour of the empty row above the board.
        states.push(b' ');
        for row in (0..board.height() + 2).map(|row| row.wrapping_sub(1)) {
            let nearby = [row.wrapping_sub(1), row, row.wrapping_add(1)];
            let longest = nearby
                .map(|row| board.row(row).len())
                .into_iter()
                .max()
                .unwrap_or(0);
            let start = states.len();
            starts.push(start as u32);
            states.extend_from_slice(board.row(row));
            states.resize(start + longest + 1, b' ');
        }
        starts.push(states.len() as u32);
        Self {
            states,
            starts,
            falls: Vec::with_capacity(board.domino_count()),
            locks: Vec::new(),
            last_tick: None,
        }
    }

    fn topple(&mut self, mut struck: Vec<Struck>) {
        let mut falling = Vec::new();
        for tick in 0.. {
            // All the dominoes of a tick are down before any of their pushes lands.
            let first = self.falls.len();
            struck.retain(|&Struck { row, index }| {
                let state = &mut self.states[index as usize];
                if *state & !WAY == LOCKED {
                    let place = Place::new(row - 1, index - self.starts[row as usize]);
                    self.locks.push(Lock { place, tick });
                    return false;
                }
                *state |= FALLEN;
                true
            });
            if struck.is_empty() {
                break;
            }
            self.falls.extend(struck.iter().map(|struck| struck.index));
            self.falls[first] |= NEW_TICK;
            self.last_tick = Some(tick as usize);
            mem::swap(&mut falling, &mut struck);
            struck.clear();
            for batch in falling.chunks(BATCH) {
                strike(&mut self.states, &self.starts, batch, &mut struck);
            }
        }
        self.locks.sort_unstable_by_key(|lock| lock.place);
    }

    fn index(&self, place: Place) -> Option<usize> {
        let &[start, end] = self.starts.get(place.row as usize + 1..)?.first_chunk()?;
        (place.column < end - start).then(|| (start + place.column) as usize)
    }

    fn place(&self, index: usize) -> Place {
        let row = self
            .starts
            .partition_point(|&start| start as usize <= index)
            - 1;
        Place::new(row as u32 - 1, index as u32 - self.starts[row])
    }

    fn wave_indices(&self) -> impl DoubleEndedIterator<Item = &[u32]> {
        self.falls.chunk_by(|_, next| next & NEW_TICK == 0)
    }

    fn pushers_in(&self, wave: &[u32], place: Place) -> impl Iterator<Item = Place> {
        let strikers = self.strikers(place).map(|(striker, _)| striker);
        strikers.filter(move |&striker| {
            self.index(striker)
                .is_some_and(|index| has_fall(wave, index as u32))
        })
    }
}

/// How many falls are worked through at once, which bounds the room kept for their strikes.
const BATCH: usize = 256;

/// Lands the pushes of `falling`, and lists the dominoes that they set off.
///
/// This is the hottest loop. What a push meets cannot be predicted, so it has no branch for that.
#[inline(never)]
fn strike(states: &mut [u8], starts: &[u32], falling: &[Struck], struck: &mut Vec<Struck>) {
    let mut count = struck.len();
    struck.resize(count + 3 * falling.len(), Struck::default());
    let slots = &mut struck[..];
    for &Struck { row, index } in falling {
        let column = index - starts[row as usize];
        for Strike {
            step: (down, right),
            effect,
        } in &STRIKES[usize::from(states[index as usize] & WAY)]
        {
            let row = row.wrapping_add_signed(*down);
            let index = (starts[row as usize] + column).wrapping_add_signed(*right);
            let before = states[index as usize];
            let after = effect[usize::from(before)];
            states[index as usize] = after;
            slots[count] = Struck { row, index };
            count += usize::from((before ^ after) >= FALLING);
        }
    }
    struck.truncate(count);
}

fn has_fall(wave: &[u32], index: u32) -> bool {
    wave.iter()
        .fold(false, |any, fall| any | (fall & !NEW_TICK == index))
}

#[cfg(test)]
mod tests {
    use super::{Board, Place, simulate};
    use crate::testing::for_all;
    use crate::testing::reference::topple_plainly;
    use crate::testing::texts::grids;

    #[test]
    fn it_equals_a_model_that_looks_at_every_cell_in_every_tick() {
        for_all(
            2000,
            grids(r"||||----////\\\\    ||--//\\  QWEADZXC"),
            |rows| {
                let simulation = simulate(&Board::from_rows(&rows).unwrap());
                let plain = topple_plainly(&rows);
                for (row, cells) in plain.result.iter().enumerate() {
                    for (column, glyph) in cells.bytes().enumerate() {
                        let place = Place::new(row as u32, column as u32);
                        assert_eq!(simulation.fate(place).glyph(), glyph);
                        assert_eq!(
                            simulation.tick(place),
                            plain.ticks.get(&(row, column)).copied()
                        );
                    }
                }
                assert_eq!(
                    (simulation.locks().len(), simulation.last_tick()),
                    (plain.locks, plain.last_tick)
                );
            },
        );
    }
}
