//! Where the moves take the disks, from which a puzzle that is not declared is inferred.

use super::statement::{Context, Statement};
use crate::hanoi::model::{Attempt, Disk, MAX_PEGS, Peg, Position, Spot};
use crate::hanoi::syntax::Script;

/// What the moves would do if any disk could go anywhere.
#[derive(Default)]
pub struct Flow {
    /// How many more disks go onto each peg than leave it.
    gained: [i64; MAX_PEGS as usize],
    /// The most disks that are off the starting peg at once. Only `in_order` finds it.
    pub most_away: i64,
}

impl Flow {
    /// Follows every move. The disks are as at `start`, or else all on the peg `from`.
    pub fn in_order(
        script: &Script,
        context: &Context,
        start: Option<Position>,
        from: Peg,
    ) -> Self {
        let start_of = |disk: usize| start.and_then(|start| start.peg_of(disk as Disk));
        let mut places: [Peg; 256] = std::array::from_fn(|disk| start_of(disk).unwrap_or(from));
        let mut flow = Self::default();
        for (_, block) in &script.blocks {
            let attempts: Vec<_> = block
                .shapes
                .iter()
                .map(|(shape, _)| Statement::of(shape, context).attempt())
                .collect();
            for attempt in block
                .pieces
                .iter()
                .filter_map(|&index| attempts[index as usize])
            {
                let disk = usize::from(attempt.disk.unwrap_or(0));
                let source = match attempt.from {
                    Some(Spot::Peg(peg)) => peg,
                    _ => places[disk],
                };
                places[disk] = match attempt.to {
                    Spot::Peg(peg) | Spot::Floor(peg) => peg,
                    Spot::Disk(lower) => places[usize::from(lower)],
                };
                flow.add(source, places[disk], 1);
                flow.most_away = flow.most_away.max(-flow.gained[usize::from(from)]);
            }
        }
        flow
    }

    /// Only counts the moves of each shape, unless one leaves a peg unnamed and they must be followed.
    pub fn in_total(
        script: &Script,
        context: &Context,
        start: Option<Position>,
        from: Peg,
    ) -> Self {
        let mut flow = Self::default();
        for (shape, count) in script.shapes() {
            match Statement::of(shape, context).attempt() {
                Some(Attempt {
                    from: Some(Spot::Peg(source)),
                    to: Spot::Peg(to),
                    ..
                }) => flow.add(source, to, count),
                Some(_) => return Self::in_order(script, context, start, from),
                None => {}
            }
        }
        flow
    }

    fn add(&mut self, from: Peg, to: Peg, moves: usize) {
        self.gained[usize::from(from)] -= moves as i64;
        self.gained[usize::from(to)] += moves as i64;
    }

    /// The peg on which the moves pile up every disk, unless the tower has started there.
    pub fn tower_peg(&self, start: Position, pegs: Peg) -> Option<Peg> {
        let disks_on = |peg: Peg| self.gained[usize::from(peg)] + start.stack(peg).count() as i64;
        (0..pegs).find(|&peg| {
            start.tower_peg() != Some(peg) && disks_on(peg) == i64::from(start.disk_count())
        })
    }
}
