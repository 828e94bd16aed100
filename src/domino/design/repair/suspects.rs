//! Ranks the changes of one cell by how likely each is to undo a slip.
//!
//! A circuit repeats its patterns, so a change that makes a rare one common is likely. So is one
//! that leads a push to a domino that no run topples.

use crate::domino::model::{Board, Cell, Direction, Domino, Place, Simulation};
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
    /// For each cell: in how many failing runs a push reached it, and the last of those.
    struck: FxHashMap<Place, (usize, usize)>,
    failures: usize,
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

    /// How usual the nine blocks around `place` would be with `cell` there. `patterns` are theirs now.
    fn likelihood(&self, patterns: &[u32; 9], cell: Cell) -> f32 {
        let each = patterns.iter().enumerate().map(|(index, &now)| {
            let shift = BITS_PER_CELL * index;
            let changed = now & !(7 << shift) | code(cell) << shift;
            // A block is no evidence for itself.
            let others = self
                .0
                .get(&changed)
                .copied()
                .unwrap_or(0)
                .saturating_sub(u32::from(changed == now));
            (others as f32 + 0.1).ln()
        });
        each.sum()
    }
}

impl Evidence {
    pub fn add(&mut self, simulation: &Simulation, has_failed: bool) {
        self.failures += usize::from(has_failed);
        for (place, way) in simulation.waves().flatten() {
            self.fallen.insert(place);
            for push in way.pushes().filter(|_| has_failed) {
                let (count, last) = self.struck.entry(place.towards(push.towards)).or_default();
                *count += usize::from(std::mem::replace(last, self.failures) != self.failures);
            }
        }
    }

    /// The likeliest first. A change alone can only help if a push reaches it in every failing run.
    pub fn suspects(
        &self,
        board: &Board,
        patterns: &Patterns,
        is_alone: bool,
    ) -> Vec<(Place, Cell)> {
        let mut ranked = Vec::new();
        for (&place, _) in self
            .struck
            .iter()
            .filter(|(_, (count, _))| !is_alone || *count == self.failures)
        {
            let now = board.get(place);
            if place.is_off_board() || matches!(now, Cell::Pushed(_)) {
                continue;
            }
            let around = block(place).map(|centre| pattern(board, centre));
            let worth = |cell: Cell| {
                patterns.likelihood(&around, cell)
                    + REVIVAL * f32::from(self.revives(board, place, cell))
            };
            let present = patterns.likelihood(&around, now);
            let cells = Domino::ALL.map(Cell::Standing);
            let others = cells
                .into_iter()
                .chain([Cell::Empty])
                .filter(|&cell| cell != now);
            ranked.extend(others.map(|cell| (worth(cell) - present, place, cell)));
        }
        ranked.sort_unstable_by(|a, b| b.0.total_cmp(&a.0).then((a.1, a.2).cmp(&(b.1, b.2))));
        ranked
            .into_iter()
            .map(|(_, place, cell)| (place, cell))
            .collect()
    }

    fn revives(&self, board: &Board, place: Place, cell: Cell) -> bool {
        let mut pushes = cell
            .domino()
            .into_iter()
            .flat_map(Domino::ways)
            .flat_map(Direction::pushes);
        pushes.any(|push| {
            let next = place.towards(push.towards);
            board
                .get(next)
                .domino()
                .and_then(|domino| push.topples(domino))
                .is_some()
                && !self.fallen.contains(&next)
        })
    }
}

/// The three-by-three block around `centre`, in reading order.
fn block(centre: Place) -> [Place; 9] {
    let mut steps = iproduct!(-1..=1, -1..=1);
    [(); 9].map(|()| centre.by(steps.next().unwrap_or_default()))
}

/// The last cell has the lowest bits. So a place is cell `n` of the block around its `n`th neighbour.
fn pattern(board: &Board, centre: Place) -> u32 {
    block(centre).into_iter().fold(0, |pattern, place| {
        pattern << BITS_PER_CELL | code(board.get(place))
    })
}

fn code(cell: Cell) -> u32 {
    cell.domino()
        .map_or(0, |domino| domino.ways()[0] as u32 + 1)
}
