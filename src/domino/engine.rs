//! Topples a grid. The work follows the dominoes that fall. Knows nothing of text.

use super::grid::{Cell, Grid, Place};
use super::rules::{Direction, Push};

/// Marks the first fall of a tick in [`Outcome::falls`].
const NEW_TICK: u32 = 1 << 31;

/// A cell's row, and its index.
type Struck = (u32, u32);

pub struct Outcome {
    /// As it is at the end. A fallen cell knows its direction.
    pub grid: Grid,
    /// In reading order.
    pub locks: Vec<Lock>,
    /// The tick of the last fall.
    pub ticks: Option<usize>,
    /// The index of each fallen cell, in order of time. Ticks and pushers are read from this, at
    /// four bytes for each fall.
    falls: Vec<u32>,
}

pub struct Lock {
    pub place: Place,
    pub tick: u32,
    /// A bit for each direction in which a pusher lies.
    pushers: u8,
}

/// The falls of one tick.
#[derive(Clone, Copy)]
pub struct Wave<'a>(&'a [u32]);

/// One push, worked out ahead for every cell that it may meet.
pub struct Strike {
    pub step: (i32, i32),
    effect: [Cell; 256],
}

/// For each direction of falling: ahead, and to either side of that. On a diagonal, the side in the
/// domino's own row comes first.
pub static STRIKES: [[Strike; 3]; 8] = {
    let mut strikes = [const { [const { Strike::NONE }; 3] }; 8];
    let mut index = 0;
    while index < 8 * 3 {
        let falling = Direction::ALL[index / 3];
        let to_own_row = if falling.turned(1).step().0 == 0 { 1 } else { -1 };
        let towards = falling.turned([0, to_own_row, -to_own_row][index % 3]);
        strikes[index / 3][index % 3] = Strike::new(Push { falling, towards });
        index += 1;
    }
    strikes
};

/// The cells at `starts` are already pushed.
pub fn topple(grid: Grid, starts: &[Place], dominoes: usize) -> Outcome {
    let struck = struck_at(&grid, starts);
    let mut outcome = Outcome { grid, locks: Vec::new(), ticks: None, falls: Vec::with_capacity(dominoes) };
    outcome.go_on(0, struck);
    outcome
}

fn struck_at(grid: &Grid, places: &[Place]) -> Vec<Struck> {
    places.iter().filter_map(|&place| Some((place.row, grid.index(place)? as u32))).collect()
}

/// Lands the pushes of `falling`, lists the dominoes that they move, and says whether any locks.
///
/// The hottest loop. On its own, and with the grid in two slices, it stays in registers.
#[inline(never)]
fn strike(cells: &mut [Cell], rows: &[u32], falling: &[Struck], struck: &mut Vec<Struck>) -> bool {
    struck.clear();
    struck.reserve(3 * falling.len());
    let mut has_conflict = false;
    for &(row, index) in falling {
        let [ahead, in_row, in_column] = &STRIKES[cells[index as usize].way() as usize];
        let mut land = |strike: &Strike, row: u32, index: u32| {
            let Some(cell) = cells.get_mut(index as usize).filter(|cell| strike.on(**cell) != **cell) else { return };
            let before = std::mem::replace(cell, strike.on(*cell));
            // Spares the loop a call to grow the list, around which it would have to save its registers.
            assert!(struck.len() < struck.capacity());
            if before.is_standing() { struck.push((row, index)) } else { has_conflict = true }
        };
        // A step off the left of a row meets the empty cell that ends the row above.
        let (next_row, right) = (row.wrapping_add_signed(ahead.step.0), ahead.step.1);
        land(in_row, row, index.wrapping_add_signed(right));
        let Some(&[start, end]) = rows.get(next_row as usize..).and_then(<[u32]>::first_chunk) else { continue };
        let same_column = start + (index - rows[row as usize]);
        for (strike, index) in [(ahead, same_column.wrapping_add_signed(right)), (in_column, same_column)] {
            if index < end {
                land(strike, next_row, index);
            }
        }
    }
    has_conflict
}

impl Strike {
    const NONE: Self = Self { step: (0, 0), effect: [Cell::EMPTY; 256] };

    const fn new(push: Push) -> Self {
        let mut strike = Self { step: push.towards.step(), ..Self::NONE };
        let mut value = 0;
        while value < strike.effect.len() {
            let cell = Cell(value as u8);
            strike.effect[value] = cell;
            if let Some(domino) = cell.domino()
                && let Some(way) = push.topples(domino)
                && !cell.is_fallen()
            {
                strike.effect[value] = cell.pushed(way);
            }
            value += 1;
        }
        strike
    }

    #[inline]
    pub fn on(&self, cell: Cell) -> Cell {
        self.effect[usize::from(cell.0)]
    }
}

impl Lock {
    pub fn pushers(&self) -> impl Iterator<Item = Place> {
        let sides = Direction::ALL.into_iter().filter(|&side| self.pushers & 1 << side as u8 != 0);
        sides.map(|side| self.place.towards(side))
    }
}

impl<'a> Wave<'a> {
    pub fn cells(self) -> impl Iterator<Item = usize> + 'a {
        self.0.iter().map(|fall| (fall & !NEW_TICK) as usize)
    }
}

impl Outcome {
    pub fn fallen(&self) -> usize {
        self.falls.len()
    }

    /// One for each tick, from tick 0.
    pub fn waves(&self) -> impl DoubleEndedIterator<Item = Wave<'_>> {
        Self::waves_of(&self.falls)
    }

    pub fn lock(&self, place: Place) -> Option<&Lock> {
        self.locks.get(self.locks.binary_search_by_key(&place, |lock| lock.place).ok()?)
    }

    /// When the domino at `place` fell or locked.
    pub fn tick(&self, place: Place) -> Option<usize> {
        if !self.grid.get(place).is_fallen() {
            return self.lock(place).map(|lock| lock.tick as usize);
        }
        self.waves().position(|wave| self.fell_in(wave, place))
    }

    /// The dominoes that toppled or locked the one at `place`.
    pub fn pushers(&self, place: Place) -> Vec<Place> {
        let wave = self.tick(place).and_then(|tick| self.waves().nth(tick.checked_sub(1)?));
        wave.map_or_else(Vec::new, |wave| self.pushers_in(wave, place).collect())
    }

    /// The dominoes that the one at `place` toppled or locked.
    pub fn pushed_by(&self, place: Place) -> Vec<Place> {
        let pushes = |&other: &Place| pushing_sides(&self.grid, other).any(|side| other.towards(side) == place);
        let reached = place.neighbours().into_iter().filter(pushes);
        reached.filter(|&other| self.pushers(other).contains(&place)).collect()
    }

    /// `place`, then its pushers, then theirs, back to the start or until there are `most`.
    pub fn chain(&self, place: Place, most: usize) -> Vec<Place> {
        let (Some(tick), Some(last)) = (self.tick(place), self.ticks) else { return Vec::new() };
        let (mut chain, mut done) = (vec![place], 0);
        for wave in self.waves().rev().skip(last + 1 - tick) {
            let mut pushers: Vec<_> = chain[done..].iter().flat_map(|&link| self.pushers_in(wave, link)).collect();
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

    /// The grid at the moment when the dominoes of `tick` are falling.
    pub fn moment(&self, tick: usize) -> Grid {
        let mut grid = self.grid.clone();
        let earlier: usize = self.waves().take(tick).map(|wave| wave.0.len()).sum();
        turn_back(&mut grid, &self.falls, earlier, &self.locks, tick);
        grid
    }

    /// The outcome once a row that was read as `old` is `new`, which has the same starts. Every tick
    /// before the first fall beside a change stays as it is.
    pub fn with_row(mut self, row: u32, old: &[Cell], new: &[Cell]) -> Self {
        let is_changed =
            |column: usize| old.get(column).unwrap_or(&Cell::EMPTY) != new.get(column).unwrap_or(&Cell::EMPTY);
        let rows = &self.grid.rows;
        let nearby =
            rows[row.saturating_sub(1) as usize] as usize..rows[(row as usize + 2).min(rows.len() - 1)] as usize;
        let is_beside_change = |index: usize| {
            nearby.contains(&index)
                && (-1..=1).any(|by| is_changed((self.grid.place(index).column as usize).wrapping_add_signed(by)))
        };
        let kept = self.falls.iter().position(|fall| is_beside_change((fall & !NEW_TICK) as usize));
        let kept = kept.map_or(self.falls.len(), |first| {
            self.falls[..=first].iter().rposition(|fall| fall & NEW_TICK != 0).unwrap_or(0)
        });
        let tick = self.falls[..kept].iter().filter(|&fall| fall & NEW_TICK != 0).count();
        let falling: Vec<Place> = Self::waves_of(&self.falls[kept..])
            .take(1)
            .flat_map(Wave::cells)
            .map(|index| self.grid.place(index))
            .collect();

        turn_back(&mut self.grid, &self.falls, kept, &self.locks, tick);
        self.falls.truncate(kept);
        self.locks.retain(|lock| lock.tick as usize <= tick);
        let Self { grid: Grid { cells, rows }, falls, .. } = &mut self;
        let (start, end) = (rows[row as usize] as usize, rows[row as usize + 1]);
        let merged: Vec<Cell> = (0..new.len())
            .map(|column| if column < old.len() && !is_changed(column) { cells[start + column] } else { new[column] })
            .collect();
        cells.splice(start..end as usize, merged);
        let shift = new.len().wrapping_sub(old.len()) as u32;
        rows[row as usize + 1..].iter_mut().for_each(|start| *start = start.wrapping_add(shift));
        falls.iter_mut().for_each(|fall| *fall = fall.wrapping_add(if *fall & !NEW_TICK >= end { shift } else { 0 }));

        let struck = struck_at(&self.grid, &falling);
        self.go_on(tick as u32, struck);
        self
    }

    /// From the tick in which the `struck` dominoes fall.
    fn go_on(&mut self, first_tick: u32, mut struck: Vec<Struck>) {
        let Self { grid, locks, ticks, falls } = self;
        let (mut falling, mut has_conflict) = (Vec::new(), false);
        for tick in first_tick.. {
            // Locks are noted before anything of this tick is down, or it would pass for a pusher.
            if has_conflict {
                for (row, index) in struck.extract_if(.., |(_, index)| grid.cells[*index as usize].is_locked()) {
                    let place = Place { row, column: index - grid.rows[row as usize] };
                    let pushers = pushing_sides(grid, place).fold(0, |bits, side| bits | 1 << side as u8);
                    locks.push(Lock { place, tick, pushers });
                }
            }
            if struck.is_empty() {
                break;
            }
            std::mem::swap(&mut falling, &mut struck);
            *ticks = Some(tick as usize);
            let (first, cells) = (falls.len(), &mut grid.cells[..]);
            // All of them are down before any of their pushes lands.
            falls.extend(falling.iter().map(|&(_, index)| {
                cells[index as usize] = cells[index as usize].fallen();
                index
            }));
            falls[first] |= NEW_TICK;
            has_conflict = strike(cells, &grid.rows, &falling, &mut struck);
        }
        locks.sort_unstable_by_key(|lock| lock.place);
    }

    fn waves_of(falls: &[u32]) -> impl DoubleEndedIterator<Item = Wave<'_>> {
        falls.chunk_by(|_, next| next & NEW_TICK == 0).map(Wave)
    }

    fn pushers_in(&self, wave: Wave, place: Place) -> impl Iterator<Item = Place> {
        let candidates = pushing_sides(&self.grid, place).map(move |side| place.towards(side));
        candidates.filter(move |&candidate| self.fell_in(wave, candidate))
    }

    fn fell_in(&self, wave: Wave, place: Place) -> bool {
        self.grid.index(place).is_some_and(|index| wave.cells().any(|cell| cell == index))
    }
}

/// To the moment at `tick`, when the first `done` of `falls` are down and the next wave is falling.
fn turn_back(grid: &mut Grid, falls: &[u32], done: usize, locks: &[Lock], tick: usize) {
    let (earlier, later) = falls.split_at(done);
    let (falling, later) = later.split_at(Outcome::waves_of(later).next().map_or(0, |wave| wave.0.len()));
    let cells = &mut grid.cells[..];
    let locked = |is_later: bool| {
        locks
            .iter()
            .filter(move |lock| (lock.tick as usize > tick) == is_later)
            .filter_map(|lock| lock.place.index(&grid.rows))
    };
    Wave(falling).cells().for_each(|index| cells[index] = cells[index].falling());
    // Sweeping every cell costs as much as finding one in thirty.
    if later.len() < 2 * earlier.len() + cells.len() / 30 {
        return Wave(later).cells().chain(locked(true)).for_each(|index| cells[index] = cells[index].untouched());
    }
    let kept = Wave(earlier).cells().chain(Wave(falling).cells()).chain(locked(false));
    let kept: Vec<(usize, Cell)> = kept.map(|index| (index, cells[index])).collect();
    cells.iter_mut().for_each(|cell| *cell = cell.untouched());
    kept.into_iter().for_each(|(index, cell)| cells[index] = cell);
}

/// Where the fallen neighbours lie whose push the domino at `place` can follow.
fn pushing_sides(grid: &Grid, place: Place) -> impl Iterator<Item = Direction> {
    Direction::ALL.into_iter().filter(move |&side| {
        let neighbour = grid.get(place.towards(side));
        let push = Push { falling: neighbour.way(), towards: side.opposite() };
        neighbour.is_fallen() && grid.get(place).domino().and_then(|domino| push.topples(domino)).is_some()
    })
}
