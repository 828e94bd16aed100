//! The classic recursion: clear the smaller disks to the helper, move the largest, rebuild on top.

use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Disk, Move, Peg, Position};
use crate::hanoi::render::phrases::{self, peg};
use crate::report::words::count;

/// So many disks are to go from one peg to another, with three pegs in all.
#[derive(Clone, Copy)]
pub struct Task {
    pub disks: Disk,
    pub source: Peg,
    pub target: Peg,
}

impl Task {
    /// `None` unless the puzzle is a classic one.
    pub fn whole(analysis: &Analysis) -> Option<Self> {
        let (source, target) = analysis.puzzle().classic_ends()?;
        Some(Self {
            disks: analysis.puzzle().disks,
            source,
            target,
        })
    }

    pub fn clearing(self) -> Self {
        Self {
            disks: self.disks - 1,
            target: self.helper(),
            ..self
        }
    }

    pub fn rebuilding(self) -> Self {
        Self {
            disks: self.disks - 1,
            source: self.helper(),
            ..self
        }
    }

    pub fn roles(self, analysis: &Analysis) -> String {
        let [source, target, helper] =
            [self.source, self.target, self.helper()].map(|own| peg(analysis, own));
        format!("source {source}, target {target}, helper {helper}")
    }

    fn helper(self) -> Peg {
        3 - self.source - self.target
    }
}

/// Where a move that was played from `position` stands in the whole, and in the smallest parts.
pub fn describe_phase(analysis: &Analysis, position: &Position, played: Move) -> Vec<String> {
    let mut next = Task::whole(analysis).filter(|_| analysis.puzzle().pegs == 3);
    let mut levels = Vec::new();
    while let Some((mut task, own)) =
        next.and_then(|task| Some((task, position.peg_of(task.disks)?)))
    {
        // After a detour the largest disk may be on the helper.
        task.source = if own == task.target { task.source } else { own };
        let largest = phrases::disk_number(analysis, task.disks);
        let smaller = count(task.disks - 1, "smaller disk");
        let (phase, inner) = if played.disk == task.disks {
            (format!("move disk {largest}, the largest"), None)
        } else if own == task.target {
            (
                format!("rebuild {smaller} on disk {largest}"),
                Some(task.rebuilding()),
            )
        } else {
            (
                format!("clear {smaller} to {}", peg(analysis, task.helper())),
                Some(task.clearing()),
            )
        };
        levels.push(format!(
            "Moving {} ({}): {phase}.",
            count(task.disks, "disk"),
            task.roles(analysis)
        ));
        next = inner.filter(|inner| inner.disks > 1);
    }
    if levels.len() > 3 {
        levels.drain(1..levels.len() - 2);
    }
    levels
}
