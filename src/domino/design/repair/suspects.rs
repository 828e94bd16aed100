//! Ranks the changes of one cell by how likely each is to undo a slip.
//!
//! A circuit repeats its patterns, so a change that makes a rare one common is likely. So is one
//! that leads a push to a domino that no run topples.

use crate::domino::design::links::Link;
use crate::domino::model::{Board, Cell, Domino, Place, Simulation};
use itertools::iproduct;
use rustc_hash::{FxHashMap, FxHashSet};

/// What it is worth to topple a domino that never falls, in the units of a pattern's logarithm.
const REVIVAL: f32 = 8.0;
const BITS_PER_CELL: usize = 3;

/// For each three-by-three block with a domino in it, how often the board has it.
pub struct Patterns(FxHashMap<u32, u32>);

/// What some runs of a board did.
#[derive(Default)]
pub struct Evidence {
    fallen: FxHashSet<Place>,
    /// For each cell, the number of failing runs in which a push reached it.
    struck: FxHashMap<Place, usize>,
    failures: usize,
}

/// In which of the failing runs a push must reach a cell for that to be a suspect.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    /// One change alone must mend them all.
    EveryFailure,
    /// The first of two changes need only mend some.
    SomeFailure,
}

impl Patterns {
    pub fn of(board: &Board) -> Self {
        let centres: FxHashSet<Place> = board
            .dominoes()
            .flat_map(|(place, _)| block(place))
            .collect();
        let mut counts = FxHashMap::default();
        for centre in centres {
            *counts.entry(pattern(board, centre)).or_default() += 1;
        }
        counts.insert(0, board.size() as u32);
        Self(counts)
    }

    /// Says how usual the nine blocks around a place would be with `cell` there, as a logarithm. `around` has
    /// their present patterns.
    fn likelihood(&self, around: &[u32; 9], cell: Cell) -> f32 {
        let mut sum = 0.0;
        for (index, &old) in around.iter().enumerate() {
            let shift = BITS_PER_CELL * index;
            let new = (old & !(0b111 << shift)) | code(cell) << shift;
            let count = self.0.get(&new).copied().unwrap_or(0);
            // A block is no evidence for itself.
            let others = count.saturating_sub(u32::from(new == old));
            sum += (others as f32 + 0.1).ln();
        }
        sum
    }
}

impl Evidence {
    pub fn add_run(&mut self, simulation: &Simulation) {
        self.fallen
            .extend(simulation.waves().flatten().map(|(place, _)| place));
    }

    pub fn add_failure(&mut self, simulation: &Simulation) {
        self.add_run(simulation);
        self.failures += 1;
        let mut struck = FxHashSet::default();
        for (place, way) in simulation.waves().flatten() {
            struck.extend(way.pushes().map(|push| place.towards(push.towards)));
        }
        for place in struck {
            *self.struck.entry(place).or_default() += 1;
        }
    }

    /// Lists the changes, the likeliest first.
    pub fn suspects(&self, board: &Board, patterns: &Patterns, reach: Reach) -> Vec<(Place, Cell)> {
        let mut ranked = Vec::new();
        for (&place, &failures) in &self.struck {
            let old = board.get(place);
            let is_reached = reach == Reach::SomeFailure || failures == self.failures;
            if !is_reached || place.is_off_board() || matches!(old, Cell::Pushed(_)) {
                continue;
            }
            let around = block(place).map(|centre| pattern(board, centre));
            let old_likelihood = patterns.likelihood(&around, old);
            for cell in Domino::ALL
                .map(Cell::Standing)
                .into_iter()
                .chain([Cell::Empty])
            {
                if cell == old {
                    continue;
                }
                let bonus = if self.revives(board, place, cell) {
                    REVIVAL
                } else {
                    0.0
                };
                let worth = patterns.likelihood(&around, cell) + bonus - old_likelihood;
                ranked.push((worth, (place, cell)));
            }
        }
        ranked.sort_unstable_by(|(worth, change), (other_worth, other)| {
            other_worth.total_cmp(worth).then(change.cmp(other))
        });
        ranked.into_iter().map(|(_, change)| change).collect()
    }

    /// Says whether this change could topple a domino that falls in no run.
    fn revives(&self, board: &Board, place: Place, cell: Cell) -> bool {
        let mut toppled = Link::both_at(place, cell).flat_map(|link| link.topples(board));
        toppled.any(|next| !self.fallen.contains(&next.place))
    }
}

/// The three-by-three block around `centre`, in reading order.
fn block(centre: Place) -> [Place; 9] {
    let mut steps = iproduct!(-1..=1, -1..=1);
    [(); 9].map(|()| centre.by(steps.next().unwrap_or_default()))
}

/// Packs a block into a number, with its last cell in the lowest bits. So a place is field `n` of the block
/// around its `n`th neighbour in reading order.
fn pattern(board: &Board, centre: Place) -> u32 {
    block(centre).into_iter().fold(0, |pattern, place| {
        pattern << BITS_PER_CELL | code(board.get(place))
    })
}

fn code(cell: Cell) -> u32 {
    cell.domino()
        .map_or(0, |domino| domino.ways()[0] as u32 + 1)
}
