use super::phases::Task;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::Move;
use crate::hanoi::render::phrases::{self, native, peg};
use crate::report::Symbol;
use crate::report::words::{count, number};
use crate::text::Span;
use itertools::Itertools;
use std::ops::Range;

const DEPTH: u8 = 6;
/// Enough for that depth, with room for detours.
const MOST_LANDMARKS: usize = 1024;

/// A move of one of the largest disks.
struct Landmark {
    played: Move,
    number: usize,
    span: Span,
}

struct Outline<'a> {
    analysis: &'a Analysis,
    landmarks: Vec<Landmark>,
}

/// The phases of the recursion, which only a classic puzzle has.
pub fn document_symbols(analysis: &Analysis) -> Vec<Symbol> {
    let Some(task) = Task::whole(analysis) else {
        return Vec::new();
    };
    let depth = if analysis.puzzle().pegs == 3 {
        DEPTH
    } else {
        1
    };
    let landmarks = analysis.steps(analysis.text.all()).filter_map(|step| {
        let played = step
            .played()
            .filter(|played| task.disks - played.disk < depth)?;
        Some(Landmark {
            played,
            number: step.number,
            span: step.piece.content(),
        })
    });
    let outline = Outline {
        analysis,
        landmarks: landmarks.take(MOST_LANDMARKS).collect(),
    };
    outline.divide(task, 1..analysis.replay.judge.legal_moves + 1, depth)
}

impl Outline<'_> {
    /// The phases of `task` within these move numbers. After a detour, its largest disk has moved more than once.
    fn divide(&self, mut task: Task, moves: Range<usize>, depth: u8) -> Vec<Symbol> {
        let disks = task.disks;
        let mut symbols = Vec::new();
        let mut start = moves.start;
        for largest in self
            .landmarks
            .iter()
            .filter(|mark| moves.contains(&mark.number) && mark.played.disk == disks)
        {
            task = Task {
                disks,
                source: largest.played.from,
                target: largest.played.to,
            };
            symbols.extend(self.phase("Clear", task, Task::clearing, start..largest.number, depth));
            let name = format!(
                "Move disk {}: {}",
                phrases::disk_number(self.analysis, disks),
                native(self.analysis, largest.played)
            );
            symbols.push(Symbol::new(
                name,
                format!("move {}", number(largest.number)),
                largest.span.clone(),
            ));
            start = largest.number + 1;
        }
        let rest = start..moves.end;
        symbols.extend(if start == moves.start {
            self.phase("Clear", task, Task::clearing, rest, depth)
        } else {
            self.phase("Rebuild", task, Task::rebuilding, rest, depth)
        });
        symbols
    }

    fn phase(
        &self,
        verb: &str,
        task: Task,
        part: fn(Task) -> Task,
        moves: Range<usize>,
        depth: u8,
    ) -> Option<Symbol> {
        let analysis = self.analysis;
        let first = analysis.move_number(moves.clone().next()?)?;
        let last = analysis.move_number(moves.end - 1)?;
        let span = first.piece.content().start..last.piece.content().end;
        let range = match moves.len() {
            1 => format!("move {}", number(first.number)),
            _ => format!("moves {} to {}", number(first.number), number(last.number)),
        };
        if analysis.puzzle().pegs > 3 || task.disks == 1 {
            return Some(Symbol::new(
                format!("{verb} the smaller disks"),
                range,
                span,
            ));
        }
        let mut inner = part(task);
        let end = last.position?;
        let reached = (1..=inner.disks)
            .map(|disk| end.peg_of(disk))
            .all_equal_value();
        let disks = count(inner.disks, "disk");
        let name = match reached.ok().flatten().filter(|&peg| peg != inner.source) {
            Some(reached) => {
                inner.target = reached;
                format!("{verb} {disks} onto {}", peg(analysis, reached))
            }
            None => format!("{verb} {disks}, unfinished"),
        };
        let children = if depth > 1 && inner.disks > 1 {
            self.divide(inner, moves, depth - 1)
        } else {
            Vec::new()
        };
        Some(Symbol {
            children,
            ..Symbol::new(name, format!("{}; {range}", inner.roles(analysis)), span)
        })
    }
}
