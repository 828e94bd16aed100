//! The recursion: clear the smaller disks to the helper, move the largest, rebuild on top.

use super::Hanoi;
use super::rules::{Move, Pegs, third};
use crate::report::Symbol;
use crate::report::words::{count, number};
use crate::text::Span;

const OUTLINE_DEPTH: u8 = 6;
/// Enough for that depth, with room for detours.
const MOST_LANDMARKS: usize = 1024;

/// So many disks are to go from one peg to another.
#[derive(Clone, Copy)]
struct Task {
    disks: u8,
    source: u8,
    target: u8,
}

/// A move of one of the largest disks.
struct Landmark {
    played: Move,
    number: usize,
    span: Span,
}

impl Task {
    fn helper(self) -> u8 {
        third(self.source, self.target)
    }

    fn clearing(self) -> Self {
        Self { disks: self.disks - 1, target: self.helper(), ..self }
    }

    fn rebuilding(self) -> Self {
        Self { disks: self.disks - 1, source: self.helper(), ..self }
    }
}

impl Hanoi {
    /// Where a move that was played from `pegs` stands in the whole, and in the smallest part.
    pub(super) fn phase(&self, pegs: &Pegs, played: Move) -> Vec<String> {
        let (mut task, mut levels) = (self.whole_task(), Vec::new());
        while let Some(peg) = pegs.peg_of(task.disks).filter(|_| pegs.puzzle.pegs == 3) {
            // After a detour the largest disk may be on the helper.
            task.source = if peg == task.target { task.source } else { peg };
            let (name, disk) = (|peg| self.game.labels.name(peg), task.disks);
            let smaller = count(disk - 1, "smaller disk");
            let (phase, inner) = match disk {
                _ if played.disk == disk => (format!("move disk {disk}, the largest"), None),
                _ if peg == task.target => (format!("rebuild {smaller} on disk {disk}"), Some(task.rebuilding())),
                _ => (format!("clear {smaller} to {}", name(task.helper())), Some(task.clearing())),
            };
            levels.push(format!("Moving {} ({}): {phase}.", count(disk, "disk"), self.roles(task)));
            match inner.filter(|inner| inner.disks > 1) {
                Some(inner) => task = inner,
                None => break,
            }
        }
        if levels.len() > 3 {
            levels.drain(1..levels.len() - 2);
        }
        levels
    }

    pub(super) fn phases(&self) -> Vec<Symbol> {
        let depth = if self.game.puzzle.pegs == 3 { OUTLINE_DEPTH } else { 1 };
        let landmarks = self.steps(self.text.all()).filter_map(|step| {
            let played = step.played().filter(|played| self.game.puzzle.disks - played.disk < depth)?;
            Some(Landmark { played, number: step.number, span: step.piece.content() })
        });
        let landmarks: Vec<_> = landmarks.take(MOST_LANDMARKS).collect();
        self.divide(self.whole_task(), 1..self.judgement.legal_moves + 1, &landmarks, depth)
    }

    /// The phases of `task` within these move numbers.
    fn divide(&self, task: Task, moves: Span, landmarks: &[Landmark], depth: u8) -> Vec<Symbol> {
        let largest = landmarks.iter().find(|it| moves.contains(&it.number) && it.played.disk == task.disks);
        let phase = |verb: &str, inner: fn(Task) -> Task, moves: Span| {
            let (first, last) = (self.move_number(moves.clone().next()?)?, self.move_number(moves.end - 1)?);
            let range = if moves.len() == 1 {
                format!("move {}", number(moves.start))
            } else {
                format!("moves {} to {}", number(moves.start), number(moves.end - 1))
            };
            let span = first.piece.content().start..last.piece.content().end;
            if self.game.puzzle.pegs > 3 || task.disks == 1 {
                return Some(Symbol::new(format!("{verb} the smaller disks"), range, span));
            }
            let inner = inner(task);
            let name = format!("{verb} {} onto {}", count(inner.disks, "disk"), self.game.labels.name(inner.target));
            let children =
                if depth > 1 && inner.disks > 1 { self.divide(inner, moves, landmarks, depth - 1) } else { Vec::new() };
            Some(Symbol { children, ..Symbol::new(name, format!("{}; {range}", self.roles(inner)), span) })
        };
        let Some(largest) = largest else { return phase("Clear", Task::clearing, moves).into_iter().collect() };
        let name = format!("Move disk {}: {}", task.disks, self.native(largest.played));
        let pivot = Symbol::new(name, format!("move {}", number(largest.number)), largest.span.clone());
        let before = phase("Clear", Task::clearing, moves.start..largest.number);
        let after = phase("Rebuild", Task::rebuilding, largest.number + 1..moves.end);
        [before, Some(pivot), after].into_iter().flatten().collect()
    }

    fn whole_task(&self) -> Task {
        Task { disks: self.game.puzzle.disks, source: self.game.puzzle.from, target: self.game.puzzle.to }
    }

    fn roles(&self, task: Task) -> String {
        let [source, target, helper] = [task.source, task.target, task.helper()].map(|peg| self.game.labels.name(peg));
        format!("source {source}, target {target}, helper {helper}")
    }
}
