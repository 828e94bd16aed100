//! A start, a goal, and which moves are allowed.

use super::position::{Disk, MAX_DISKS, MAX_PEGS, Move, Peg, Position};
use itertools::iproduct;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Puzzle {
    pub disks: Disk,
    pub pegs: Peg,
    pub start: Position,
    pub goal: Position,
    pub rules: Rules,
}

/// For each peg, a bit for each peg that a disk may go to from there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Rules([u16; MAX_PEGS as usize]);

/// A move as somebody states it, which may be wrong in any part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Attempt {
    /// One that does not exist, such as 0, is simply on no peg.
    pub disk: Option<Disk>,
    pub from: Option<Spot>,
    pub to: Spot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spot {
    /// The top of this peg, whatever is on it.
    Peg(Peg),
    /// This peg itself, with no disk between.
    Floor(Peg),
    /// Directly on this disk.
    Disk(Disk),
}

/// An attempt that is made many times, with all settled that does not depend on the position.
#[derive(Clone, Copy)]
pub enum Prepared {
    /// A move from one peg to another, with a bit for each disk that may make it.
    Between {
        from: Peg,
        to: Peg,
        disks: u64,
    },
    Other(Attempt),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
    SamePeg(Peg),
    EmptyPeg(Peg),
    WrongDisk,
    /// The disk does not lie directly on the spot that it is said to leave.
    WrongSource,
    /// The spot that it is said to go to is covered, or does not exist.
    WrongDestination,
    LargerOnSmaller(Move),
    Forbidden(Move),
}

impl Rules {
    pub fn of(moves: impl IntoIterator<Item = (Peg, Peg)>) -> Self {
        let mut rules = Self::default();
        for (from, to) in moves.into_iter().filter(|(from, to)| from != to) {
            rules.0[usize::from(from)] |= 1 << to;
        }
        rules
    }

    pub fn classic(pegs: Peg) -> Self {
        Self::of(iproduct!(0..pegs, 0..pegs))
    }

    pub fn adjacent(pegs: Peg) -> Self {
        Self::of(iproduct!(0..pegs, 0..pegs).filter(|(from, to)| from.abs_diff(*to) == 1))
    }

    pub fn cyclic(pegs: Peg) -> Self {
        Self::of((0..pegs).map(|from| (from, (from + 1) % pegs)))
    }

    #[inline]
    pub fn allow(&self, from: Peg, to: Peg) -> bool {
        self.0[usize::from(from)] >> to & 1 == 1
    }

    pub fn moves(self) -> impl Iterator<Item = (Peg, Peg)> {
        (0..MAX_PEGS).flat_map(move |from| {
            let ends = 16 - self.0[usize::from(from)].leading_zeros() as Peg;
            (0..ends)
                .filter(move |&to| self.allow(from, to))
                .map(move |to| (from, to))
        })
    }
}

impl Attempt {
    pub fn between(from: Peg, to: Peg) -> Self {
        Self {
            disk: None,
            from: Some(Spot::Peg(from)),
            to: Spot::Peg(to),
        }
    }

    /// Whether all that it says is true of this move.
    pub fn states(&self, made: Move) -> bool {
        self.to == Spot::Peg(made.to)
            && self.from.is_none_or(|from| from == Spot::Peg(made.from))
            && self.disk.is_none_or(|disk| disk == made.disk)
    }
}

impl Puzzle {
    /// A whole tower, moved freely from one peg to another.
    pub fn classic(disks: Disk, pegs: Peg, from: Peg, to: Peg) -> Self {
        Self {
            disks,
            pegs,
            start: Position::tower(disks, from),
            goal: Position::tower(disks, to),
            rules: Rules::classic(pegs),
        }
    }

    /// The pegs of the start and the goal, if it is a classic puzzle.
    pub fn classic_ends(&self) -> Option<(Peg, Peg)> {
        let ends = self.start.tower_peg().zip(self.goal.tower_peg());
        ends.filter(|(from, to)| from != to && self.rules == Rules::classic(self.pegs))
    }

    #[inline(always)]
    pub fn check(&self, position: &Position, attempt: Attempt) -> Result<Move, Fault> {
        let (from, to) = match (attempt.from, attempt.to) {
            (Some(Spot::Peg(from)), Spot::Peg(to)) => (from, to),
            _ => pegs_of(position, attempt)?,
        };
        if from == to {
            return Err(Fault::SamePeg(to));
        }
        let disk = position.top(from).ok_or(Fault::EmptyPeg(from))?;
        let played = Move { disk, from, to };
        if attempt.disk.is_some_and(|named| named != disk) {
            Err(Fault::WrongDisk)
        } else if !self.rules.allow(from, to) {
            Err(Fault::Forbidden(played))
        } else if position.top(to).is_some_and(|lower| lower < disk) {
            Err(Fault::LargerOnSmaller(played))
        } else {
            Ok(played)
        }
    }

    pub fn prepare(&self, attempt: Attempt) -> Prepared {
        let disks = match attempt.disk {
            Some(disk @ 1..=MAX_DISKS) => 1 << (disk - 1),
            Some(_) => 0,
            None => u64::MAX,
        };
        match (attempt.from, attempt.to) {
            (Some(Spot::Peg(from)), Spot::Peg(to)) if self.rules.allow(from, to) => {
                Prepared::Between { from, to, disks }
            }
            _ => Prepared::Other(attempt),
        }
    }

    /// Plays it if `check` would let it pass, and gives the bit of its disk.
    #[inline(always)]
    pub fn try_play(&self, position: &mut Position, prepared: &Prepared) -> Option<u64> {
        match *prepared {
            Prepared::Between { from, to, disks } => position.try_move(from, to, disks),
            Prepared::Other(attempt) => {
                let legal = self.check(position, attempt).ok()?;
                position.play(legal);
                Some(1 << (legal.disk - 1))
            }
        }
    }

    pub fn legal_moves(&self, position: &Position) -> impl Iterator<Item = Move> {
        self.rules
            .moves()
            .filter_map(|(from, to)| self.check(position, Attempt::between(from, to)).ok())
    }
}

/// For an attempt that leaves out its source, or names what its disk lies on.
fn pegs_of(position: &Position, Attempt { disk, from, to }: Attempt) -> Result<(Peg, Peg), Fault> {
    let disk = disk.ok_or(Fault::WrongDisk)?;
    let source = position.peg_of(disk).ok_or(Fault::WrongDisk)?;
    let support = position.below(disk).map_or(Spot::Floor(source), Spot::Disk);
    if from.is_some_and(|from| from != support && from != Spot::Peg(source)) {
        return Err(Fault::WrongSource);
    }
    let destination = match to {
        Spot::Peg(peg) => Some(peg),
        Spot::Floor(peg) => Some(peg).filter(|&peg| peg == source || position.top(peg).is_none()),
        Spot::Disk(lower) => position
            .peg_of(lower)
            .filter(|&peg| peg == source || position.top(peg) == Some(lower)),
    };
    Ok((source, destination.ok_or(Fault::WrongDestination)?))
}

#[cfg(test)]
mod tests {
    use super::{Attempt, Position, Puzzle, Rules};
    use crate::testing::for_all;
    use proptest::collection::vec;
    use proptest::option;

    #[test]
    fn a_prepared_attempt_is_played_as_it_is_checked() {
        let attempt = (0..4u8, 0..4u8, option::of(0..8u8));
        for_all(
            2000,
            (vec(0..4u8, 1..6), attempt),
            |(pegs, (from, to, disk))| {
                let puzzle = Puzzle {
                    rules: Rules::adjacent(4),
                    ..Puzzle::classic(pegs.len() as u8, 4, 0, 3)
                };
                let attempt = Attempt {
                    disk,
                    ..Attempt::between(from, to)
                };
                let before = Position::from_pegs(pegs);
                let legal = puzzle.check(&before, attempt).ok();
                let mut after = before;
                let moved = puzzle.try_play(&mut after, &puzzle.prepare(attempt));
                assert_eq!(moved, legal.map(|legal| 1 << (legal.disk - 1)));
                assert_eq!(after, legal.map_or(before, |legal| before.after(legal)));
            },
        );
    }
}
