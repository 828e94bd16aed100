//! Plays moves, and says what they come to.

use super::position::{Move, Position};
use super::puzzle::Prepared;
use super::solver::{Distance, Solver};

/// The first that applies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Verdict {
    Unreadable,
    Illegal,
    OverBudget,
    Unfinished,
    Solved,
    Optimal,
}

/// Moves are numbered from 1.
#[derive(Clone, Debug)]
pub struct Judge {
    /// The position after the last legal move.
    pub position: Position,
    pub distance: Distance,
    pub legal_moves: usize,
    pub first_illegal: Option<usize>,
    pub first_wasted: Option<usize>,
    /// The move after which the budget could no longer be met.
    pub doomed: Option<usize>,
    budget: Option<u64>,
}

/// What happened in some moves.
#[derive(Clone, Copy, Default)]
pub struct Stretch {
    /// A bit for each disk that moved.
    pub moved: u64,
    pub has_waste: bool,
}

impl Verdict {
    pub fn passes(self) -> bool {
        self >= Self::Solved
    }
}

impl Judge {
    pub fn new(solver: &Solver, budget: Option<u64>) -> Self {
        let position = solver.puzzle.start;
        Self {
            position,
            distance: solver.distance(&position),
            legal_moves: 0,
            first_illegal: None,
            first_wasted: None,
            doomed: None,
            budget,
        }
    }

    /// Plays on, up to the first illegal move.
    pub fn play<'a>(
        &mut self,
        solver: &Solver,
        attempts: impl Iterator<Item = &'a Prepared> + Clone,
    ) -> Stretch {
        if self.first_illegal.is_some() {
            return Stretch::default();
        }
        let before = self.clone();
        let mut position = self.position;
        let mut played = 0;
        let mut moved = 0;
        for attempt in attempts.clone() {
            let Some(disk) = solver.puzzle.try_play(&mut position, attempt) else {
                self.first_illegal = Some(self.legal_moves + played + 1);
                break;
            };
            played += 1;
            moved |= disk;
        }
        self.position = position;
        self.distance = solver.distance(&position);
        self.legal_moves += played;
        // A move gains at most one step, so the ends of a stretch show whether any move failed to.
        let has_waste = is_wasteful(before.distance, self.distance, played);
        let is_newly_doomed = self.doomed.is_none() && self.is_doomed();
        if has_waste && (self.first_wasted.is_none() || is_newly_doomed) {
            self.find_waste(before, solver, attempts.take(played));
        }
        Stretch { moved, has_waste }
    }

    /// For a list of so many moves, all of which could be read.
    pub fn verdict(&self, solver: &Solver, moves: usize) -> Verdict {
        if self.first_illegal.is_some() {
            Verdict::Illegal
        } else if self.budget.is_some_and(|budget| moves as u64 > budget) {
            Verdict::OverBudget
        } else if self.position != solver.puzzle.goal {
            Verdict::Unfinished
        } else if solver
            .optimum()
            .is_some_and(|optimum| moves as u128 <= optimum)
        {
            Verdict::Optimal
        } else {
            Verdict::Solved
        }
    }

    /// Plays one legal move, and says whether it is known to be wasted.
    pub fn step(&mut self, solver: &Solver, legal: Move) -> bool {
        self.position.play(legal);
        self.count_move(solver)
    }

    /// As `step`, for a move that is known not to be wasted.
    pub fn step_towards_goal(&mut self, legal: Move) {
        self.position.play(legal);
        self.legal_moves += 1;
        if let Distance::Moves(moves) = &mut self.distance {
            *moves -= 1;
        }
    }

    /// For a move that has just been played. Says whether it is known to be wasted.
    fn count_move(&mut self, solver: &Solver) -> bool {
        self.legal_moves += 1;
        let before = std::mem::replace(&mut self.distance, solver.distance(&self.position));
        is_wasteful(before, self.distance, 1)
    }

    /// Among some legal moves.
    fn find_waste<'a>(
        &mut self,
        mut replay: Self,
        solver: &Solver,
        attempts: impl Iterator<Item = &'a Prepared>,
    ) {
        for attempt in attempts {
            solver.puzzle.try_play(&mut replay.position, attempt);
            if replay.count_move(solver) {
                self.first_wasted.get_or_insert(replay.legal_moves);
                self.doomed = self
                    .doomed
                    .or(replay.is_doomed().then_some(replay.legal_moves));
                if self.budget.is_none() || self.doomed.is_some() {
                    return;
                }
            }
        }
    }

    fn is_doomed(&self) -> bool {
        self.budget.is_some_and(|budget| match self.distance {
            Distance::Moves(moves) => moves + self.legal_moves as u128 > budget.into(),
            Distance::Never => true,
            Distance::Unknown => false,
        })
    }
}

fn is_wasteful(before: Distance, after: Distance, moves: usize) -> bool {
    match (before, after) {
        (Distance::Moves(before), Distance::Moves(after)) => after + moves as u128 != before,
        (_, Distance::Never) => moves > 0,
        _ => false,
    }
}
