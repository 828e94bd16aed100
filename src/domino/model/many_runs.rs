//! Topples one board in many runs at once, such as all the rows of a truth table.
//!
//! Where `one_run` asks whether a domino is pushed, this asks in which runs it is. The answer is a
//! value of a Boolean algebra: a word with a bit for each run, or a formula over the inputs.

use super::rules::{Direction, Domino};
use std::mem;
use std::ops::{BitAnd, BitOr, Not};

/// A set of runs. The default value is the empty set.
pub trait Runs:
    Clone + Default + PartialEq + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self>
{
}

impl<T> Runs for T where
    T: Clone + Default + PartialEq + BitAnd<Output = T> + BitOr<Output = T> + Not<Output = T>
{
}

/// Dominoes that stand on cells, however those are stored. Every domino has all eight neighbours.
pub trait Grid {
    /// The way in which this grid names a cell.
    type Cell: Copy;

    fn neighbour(&self, cell: Self::Cell, towards: Direction) -> Self::Cell;
    fn domino(&self, cell: Self::Cell) -> Option<Domino>;
    /// A number for the domino on `cell`, which no other domino has.
    fn number(&self, cell: Self::Cell) -> usize;
}

/// Topples grids. A search for small circuits uses one for many trials, and stands the dominoes up between them.
pub struct Toppler<Cell, R> {
    /// What has happened to each domino so far, by its number.
    dominoes: Vec<Progress<R>>,
    /// The falls of the tick that is being worked out, and those that they cause in the next one.
    falling: Vec<PendingFall<Cell, R>>,
    next: Vec<PendingFall<Cell, R>>,
}

#[derive(Clone, Default)]
struct Progress<R> {
    /// The runs in which the domino has been pushed.
    pushed: R,
    /// The index of its first fall in `next`. It may be stale, so the number that is found there is checked.
    fall: u32,
}

/// One domino that is pushed one way in one tick.
struct PendingFall<Cell, R> {
    cell: Cell,
    number: u32,
    way: Direction,
    runs: R,
    /// The index of a later fall of the same tick, in which this domino is pushed the opposite way.
    opposite: Option<u32>,
}

impl<Cell: Copy, R: Runs> Toppler<Cell, R> {
    /// Makes one for grids that number their dominoes below `numbers`.
    pub fn new(numbers: usize) -> Self {
        Self {
            dominoes: vec![Progress::default(); numbers],
            falling: Vec::new(),
            next: Vec::new(),
        }
    }

    /// The runs in which the domino with this number has fallen or locked.
    pub fn pushed(&self, number: usize) -> &R {
        &self.dominoes[number].pushed
    }

    /// Makes the domino with this number stand again in every run.
    pub fn stand_up(&mut self, number: usize) {
        self.dominoes[number].pushed = R::default();
    }

    /// Pushes a domino at tick 0. Each domino may be started only once.
    pub fn start(&mut self, grid: &impl Grid<Cell = Cell>, cell: Cell, way: Direction, runs: R) {
        let number = grid.number(cell);
        self.dominoes[number].pushed = runs.clone();
        self.add_fall(cell, number, way, runs);
    }

    /// Pushes a domino from outside in the coming tick. That counts where it still stands.
    pub fn push_next(
        &mut self,
        grid: &impl Grid<Cell = Cell>,
        cell: Cell,
        way: Direction,
        runs: R,
    ) {
        self.push(cell, grid.number(cell), way, runs);
    }

    /// Works out one tick, and says whether anything is pushed for the next. `on_fall` hears of each
    /// fall, with its runs and a bit for each direction in which it has toppled or locked a neighbour.
    #[inline(always)]
    pub fn tick(
        &mut self,
        grid: &impl Grid<Cell = Cell>,
        mut on_fall: impl FnMut(Cell, Direction, &R, u8),
    ) -> bool {
        let mut falling = mem::take(&mut self.falling);
        falling.clear();
        mem::swap(&mut falling, &mut self.next);
        for index in 0..falling.len() {
            cancel_opposing_falls(&mut falling, index);
            let fall = &falling[index];
            on_fall(
                fall.cell,
                fall.way,
                &fall.runs,
                self.push_neighbours(grid, fall),
            );
        }
        self.falling = falling;
        !self.next.is_empty()
    }

    /// Gives a bit for each direction in which the fall has an effect.
    #[inline(always)]
    fn push_neighbours(
        &mut self,
        grid: &impl Grid<Cell = Cell>,
        fall: &PendingFall<Cell, R>,
    ) -> u8 {
        let mut sides = 0;
        for push in fall.way.pushes() {
            let cell = grid.neighbour(fall.cell, push.towards);
            if let Some(way) = grid.domino(cell).and_then(|domino| push.topples(domino))
                && self.push(cell, grid.number(cell), way, fall.runs.clone())
            {
                sides |= 1 << push.towards as u8;
            }
        }
        sides
    }

    /// Says whether the push counts in some run. It counts where no earlier tick has pushed the domino.
    #[inline(always)]
    fn push(&mut self, cell: Cell, number: usize, way: Direction, runs: R) -> bool {
        let progress = &mut self.dominoes[number];
        let first = progress.fall as usize;
        let mut open = !progress.pushed.clone();
        let is_its_own = |fall: &&PendingFall<Cell, R>| fall.number as usize == number;
        let pending = self.next.get(first).filter(is_its_own);
        if let Some(fall) = pending {
            open = open | fall.runs.clone();
            if let Some(opposite) = fall.opposite {
                open = open | self.next[opposite as usize].runs.clone();
            }
        }
        let runs = runs & open;
        if runs == R::default() {
            return false;
        }
        progress.pushed = progress.pushed.clone() | runs.clone();
        match pending.map(|fall| (fall.way == way, fall.opposite)) {
            None => {
                progress.fall = self.next.len() as u32;
                self.add_fall(cell, number, way, runs);
            }
            Some((true, _)) => self.widen_fall(first, runs),
            Some((false, Some(opposite))) => self.widen_fall(opposite as usize, runs),
            Some((false, None)) => {
                self.next[first].opposite = Some(self.next.len() as u32);
                self.add_fall(cell, number, way, runs);
            }
        }
        true
    }

    #[inline(always)]
    fn add_fall(&mut self, cell: Cell, number: usize, way: Direction, runs: R) {
        self.next.push(PendingFall {
            cell,
            number: number as u32,
            way,
            runs,
            opposite: None,
        });
    }

    fn widen_fall(&mut self, index: usize, runs: R) {
        let fall = &mut self.next[index];
        fall.runs = fall.runs.clone() | runs;
    }
}

/// In a run where a domino is pushed both ways in one tick, it locks, and neither fall happens.
#[inline(always)]
fn cancel_opposing_falls<Cell, R: Runs>(falls: &mut [PendingFall<Cell, R>], index: usize) {
    if let Some(opposite) = falls[index].opposite {
        let [one, other] = [index, opposite as usize].map(|index| falls[index].runs.clone());
        falls[index].runs = one.clone() & !other.clone();
        falls[opposite as usize].runs = other & !one;
    }
}
