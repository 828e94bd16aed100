//! How far a position is from the goal, by the best method that the puzzle has.

use super::formulas;
use super::frame_stewart::Plans;
use super::position::{Move, Peg, Position};
use super::puzzle::{Puzzle, Rules};
use super::search::Distances;
use std::iter;

/// A puzzle that is too large to search is tried with so many of its disks.
const DISKS_IN_TRIAL: u8 = 5;

#[derive(Clone)]
pub struct Solver {
    pub puzzle: Puzzle,
    method: Method,
}

/// Moves that are worked out one by one, since there may be 2⁶⁴ of them.
pub type Solution = Box<dyn Iterator<Item = Move> + Send + Sync>;

/// How many moves a position is from the goal. The nearest sort first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Distance {
    Moves(u128),
    /// The rules leave no way to the goal.
    Never,
    Unknown,
}

#[derive(Clone)]
enum Method {
    Classic,
    Adjacent,
    CyclicTo(Peg),
    Searched(Distances),
    None,
}

impl Distance {
    pub fn moves(self) -> Option<u128> {
        if let Self::Moves(moves) = self {
            Some(moves)
        } else {
            None
        }
    }
}

impl Solver {
    pub fn new(puzzle: Puzzle) -> Self {
        let has = |rules: fn(Peg) -> Rules| puzzle.pegs == 3 && puzzle.rules == rules(3);
        let method = match puzzle.goal.tower_peg() {
            _ if has(Rules::classic) => Method::Classic,
            _ if has(Rules::adjacent) => Method::Adjacent,
            Some(peg) if has(Rules::cyclic) => Method::CyclicTo(peg),
            _ => Distances::of(&puzzle).map_or(Method::None, Method::Searched),
        };
        Self { puzzle, method }
    }

    pub fn distance(&self, position: &Position) -> Distance {
        let Puzzle { goal, disks, .. } = &self.puzzle;
        match &self.method {
            Method::Classic => Distance::Moves(formulas::classic(position, goal, *disks)),
            Method::Adjacent => Distance::Moves(formulas::adjacent(position, goal, *disks)),
            Method::CyclicTo(peg) => Distance::Moves(formulas::cyclic(position, *peg, *disks)),
            Method::Searched(distances) => distances
                .from(&self.puzzle, position)
                .map_or(Distance::Never, |moves| Distance::Moves(moves.into())),
            Method::None => Distance::Unknown,
        }
    }

    /// The fewest moves from the start, if that is known.
    pub fn optimum(&self) -> Option<u128> {
        let Puzzle {
            disks,
            pegs,
            start,
            goal,
            ..
        } = self.puzzle;
        let planned = || {
            self.puzzle
                .classic_ends()
                .map(|_| Plans::new(disks, pegs).moves(disks, pegs).into())
        };
        self.distance(&start)
            .moves()
            .or_else(planned)
            .or((start == goal).then_some(0))
    }

    /// Whether the goal is known to be out of reach.
    pub fn is_impossible(&self) -> bool {
        let Puzzle {
            disks, start, goal, ..
        } = self.puzzle;
        let Method::None = self.method else {
            return self.distance(&start) == Distance::Never;
        };
        // Leaving disks out only makes a puzzle easier.
        (1..=disks.saturating_sub(DISKS_IN_TRIAL) + 1).any(|smallest| {
            let part = |position: Position| {
                Position::from_pegs(
                    (smallest..smallest + DISKS_IN_TRIAL).filter_map(|disk| position.peg_of(disk)),
                )
            };
            self.optimum().is_none()
                && Self::new(Puzzle {
                    disks: DISKS_IN_TRIAL,
                    start: part(start),
                    goal: part(goal),
                    ..self.puzzle
                })
                .is_impossible()
        })
    }

    pub fn best_move(&self, position: &Position) -> Option<Move> {
        let nearer = Distance::Moves(self.distance(position).moves()?.checked_sub(1)?);
        self.puzzle
            .legal_moves(position)
            .find(|&legal| self.distance(&position.after(legal)) == nearer)
    }

    /// A shortest way to the goal. It is empty if none is known.
    pub fn best_moves(&self, mut position: Position) -> impl Iterator<Item = Move> {
        iter::from_fn(move || {
            self.best_move(&position)
                .inspect(|&best| position.play(best))
        })
    }

    /// A shortest way from `position`, if one is known. For a whole tower that needs no distances.
    pub fn solution(&self, mut position: Position) -> Option<Solution> {
        let Puzzle {
            disks, pegs, goal, ..
        } = self.puzzle;
        if let Some((from, to)) = (Puzzle {
            start: position,
            ..self.puzzle
        })
        .classic_ends()
        {
            let spare = (0..pegs).filter(|&peg| peg != from && peg != to).collect();
            let play = move |(from, to)| {
                Some(Move {
                    disk: position.top(from)?,
                    from,
                    to,
                })
                .inspect(|&played| position.play(played))
            };
            return Some(Box::new(
                Plans::new(disks, pegs)
                    .carry(disks, (from, to), spare)
                    .map_while(play),
            ));
        }
        if !(position == goal || self.distance(&position).moves().is_some()) {
            return None;
        }
        let solver = self.clone();
        Some(Box::new(iter::from_fn(move || {
            solver
                .best_move(&position)
                .inspect(|&best| position.play(best))
        })))
    }
}

#[cfg(test)]
mod tests {
    use super::{Distance, Position, Puzzle, Rules, Solver};
    use crate::testing::reference::distances_to;
    use itertools::{Itertools, iproduct};

    #[test]
    fn each_formula_equals_a_search_from_every_position() {
        for (rules, disks) in iproduct!(
            [Rules::classic(3), Rules::adjacent(3), Rules::cyclic(3)],
            1..=4
        ) {
            let allowed = rules
                .moves()
                .map(|(from, to)| (from.into(), to.into()))
                .collect_vec();
            let position = |pegs: &[usize]| Position::from_pegs(pegs.iter().map(|&peg| peg as u8));
            for goal in (0..disks).map(|_| 0..3).multi_cartesian_product() {
                let solver = Solver::new(Puzzle {
                    goal: position(&goal),
                    rules,
                    ..Puzzle::classic(disks, 3, 0, 2)
                });
                for (start, distance) in distances_to(&goal, &allowed) {
                    assert_eq!(
                        solver.distance(&position(&start)),
                        Distance::Moves(distance as u128)
                    );
                }
            }
        }
    }

    #[test]
    fn the_largest_disk_may_have_to_move_twice() {
        let start = Position::from_pegs([1, 1, 0]);
        let goal = Position::from_pegs([0, 0, 1]);
        let solver = Solver::new(Puzzle {
            start,
            goal,
            ..Puzzle::classic(3, 3, 0, 2)
        });
        assert_eq!(
            solver.best_moves(start).map(|best| best.disk).collect_vec(),
            [3, 1, 2, 1, 3]
        );
    }

    #[test]
    fn sixty_four_disks_have_an_optimum_under_each_formula() {
        let optimum = |pegs, to, rules| {
            Solver::new(Puzzle {
                rules,
                ..Puzzle::classic(64, pegs, 0, to)
            })
            .optimum()
        };
        assert_eq!(optimum(3, 2, Rules::classic(3)), Some(u64::MAX.into()));
        assert_eq!(optimum(3, 2, Rules::adjacent(3)), Some(3u128.pow(64) - 1));
        assert_eq!(optimum(4, 3, Rules::classic(4)), Some(18433));
        assert_eq!(optimum(4, 3, Rules::adjacent(4)), None);
        let (one_step, two_steps) =
            (0..64).fold((0u128, 0), |(one, two), _| (2 * two + 1, 2 * two + one + 2));
        assert_eq!(
            [1, 2].map(|to| optimum(3, to, Rules::cyclic(3))),
            [Some(one_step), Some(two_steps)]
        );
    }

    #[test]
    fn the_plans_for_more_pegs_are_as_short_as_a_search() {
        for (disks, pegs) in (1..=7)
            .map(|disks| (disks, 4))
            .chain((1..=6).map(|disks| (disks, 5)))
        {
            let solver = Solver::new(Puzzle::classic(disks, pegs, 0, 1));
            let moves = solver.solution(solver.puzzle.start).unwrap().count() as u128;
            assert_eq!(
                solver.distance(&solver.puzzle.start),
                Distance::Moves(moves)
            );
        }
    }
}
