//! Where the moves take the disks, from which a puzzle that is not declared is inferred.

use super::statement::{Context, Statement};
use crate::hanoi::model::{Attempt, Disk, MAX_PEGS, Peg, Position, Spot};
use crate::hanoi::syntax::Script;

/// What the moves would do if any disk could go anywhere.
#[derive(Default)]
pub struct Flow {
    pub gained: [i64; MAX_PEGS as usize],
    /// The most disks that are off the starting peg at once.
    pub peak: i64,
}

impl Flow {
    /// The order of the moves only matters for the peak, or where a move names no source peg.
    pub fn of(
        script: &Script,
        context: &Context,
        start: Option<Position>,
        from: Peg,
        needs_peak: bool,
    ) -> Self {
        let mut flow = Self::default();
        let mut places: [Peg; 256] = std::array::from_fn(|disk| {
            start
                .and_then(|start| start.peg_of(disk as Disk))
                .unwrap_or(from)
        });
        let mut add = |Attempt {
                           disk,
                           from: source,
                           to,
                       }: Attempt,
                       count: usize| {
            let disk = usize::from(disk.unwrap_or(0));
            let to = match to {
                Spot::Peg(peg) | Spot::Floor(peg) => peg,
                Spot::Disk(lower) => places[usize::from(lower)],
            };
            let place = std::mem::replace(&mut places[disk], to);
            flow.gained[usize::from(if let Some(Spot::Peg(peg)) = source {
                peg
            } else {
                place
            })] -= count as i64;
            flow.gained[usize::from(to)] += count as i64;
            flow.peak = flow.peak.max(-flow.gained[usize::from(from)]);
        };
        let counted: Vec<_> = script
            .shapes()
            .filter_map(|(shape, count)| Some((Statement::of(shape, context).attempt()?, count)))
            .collect();
        if needs_peak
            || counted
                .iter()
                .any(|(attempt, _)| !matches!(attempt.from, Some(Spot::Peg(_))))
        {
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
                    add(attempt, 1);
                }
            }
        } else {
            for (attempt, count) in counted.into_iter() {
                add(attempt, count);
            }
        }
        flow
    }

    /// The peg on which the moves pile up every disk, unless the tower has started there.
    pub fn tower_peg(&self, start: Position, pegs: Peg) -> Option<Peg> {
        let disks_on = |peg: Peg| self.gained[usize::from(peg)] + start.stack(peg).count() as i64;
        (0..pegs).find(|&peg| {
            start.tower_peg() != Some(peg) && disks_on(peg) == i64::from(start.disk_count())
        })
    }
}
