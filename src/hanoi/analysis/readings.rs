//! Plays a script in each way that its numbers can be read, and keeps the best.
//!
//! Legality picks only between readings that the text does not tell apart. `Move 1 to 3` may move
//! disk 1 or take from peg 1, and the pegs `1` and `2` may count from 0.

use super::given::GivenPuzzle;
use super::inferred::{InferredPuzzle, OpenGoal};
use super::prose::Prose;
use super::replay::{Conditions, Replay};
use super::setup::{Reason, Setup, solver_for_usual_goal};
use super::statement::NumberRoles;
use crate::hanoi::syntax::{Script, Setting, Shape};
use crate::text::Span;

pub const MAX_NESTING: i32 = 8;

pub struct Judgement {
    pub setup: Setup,
    pub replay: Replay,
    /// The numbers can be read in two ways, and only one of them passes.
    pub has_other_reading: bool,
}

impl Judgement {
    pub fn of_answer(
        puzzle: &GivenPuzzle,
        script: &Script,
        printed_labels: &[String],
        prose: &Prose,
        conditions: Conditions,
    ) -> Self {
        let play = |roles| {
            Self::play(
                script,
                puzzle.set_up(script, printed_labels, prose, roles),
                conditions,
            )
        };
        let mut best = play(NumberRoles::of(script));
        best.try_numbers_as_disks(play);
        best.try_pegs_from_0(play);
        best.without_doubtful_waste()
    }

    pub fn of_script(puzzle: &InferredPuzzle, conditions: Conditions) -> Self {
        let play_to = |roles, open_goal| {
            Self::play(puzzle.script, puzzle.set_up(roles, open_goal), conditions)
        };
        // An answer was given to a task, so it does not get to choose its goal.
        let open_goal = if puzzle.settings.extract {
            OpenGoal::Usual
        } else {
            OpenGoal::WhereTowerEnds
        };
        let play = |roles| play_to(roles, open_goal);
        let mut best = play(NumberRoles::of(puzzle.script));
        best.try_numbers_as_disks(play);
        // From a start that is only inferred, any way to count the pegs would be as good as another.
        if puzzle.settings.start.is_some() || puzzle.settings.from.is_some() {
            best.try_pegs_from_0(play);
        }
        // Illegal moves may pile every disk on a peg that the script was never heading for.
        if best.setup.reason_for(Setting::To) == Some(Reason::TowerEnds)
            && (best.strays_at_once() || best.stops_on_usual_way())
        {
            best.replace_with(play_to(best.setup.roles, OpenGoal::Usual));
        }
        best.without_doubtful_waste()
    }

    pub fn passes(&self) -> bool {
        self.replay.verdict(&self.setup.solver).passes()
    }

    fn play(script: &Script, setup: Setup, conditions: Conditions) -> Self {
        Self {
            replay: Replay::new(script, &setup, conditions),
            setup,
            has_other_reading: false,
        }
    }

    fn replace_with(&mut self, other: Self) {
        self.setup = other.setup;
        self.replay = other.replay;
    }

    fn try_numbers_as_disks(&mut self, play: impl Fn(NumberRoles) -> Self) {
        if !self.setup.roles.is_ambiguous {
            return;
        }
        let other = play(NumberRoles {
            is_by_disk: true,
            ..self.setup.roles
        });
        self.has_other_reading = other.passes() && !self.passes();
        if self.has_other_reading || other.replay.judge.legal_moves > self.replay.judge.legal_moves
        {
            self.replace_with(other);
        }
    }

    fn try_pegs_from_0(&mut self, play: impl Fn(NumberRoles) -> Self) {
        if !self.setup.labels.may_count_from_0 {
            return;
        }
        let other = play(NumberRoles {
            counts_from_0: true,
            ..self.setup.roles
        });
        self.has_other_reading |= other.passes() != self.passes();
        if other.passes() && !self.passes() {
            self.replace_with(other);
        }
    }

    /// Whether it has an illegal move, and does not even start towards its goal.
    fn strays_at_once(&self) -> bool {
        let judge = &self.replay.judge;
        judge.first_illegal.is_some() && (judge.legal_moves == 0 || judge.first_wasted == Some(1))
    }

    /// Whether its goal lies on the shortest way to the usual one. Under some rules the tower must stop there.
    fn stops_on_usual_way(&self) -> bool {
        let solver = &self.setup.solver;
        let Some(onward) = solver_for_usual_goal(&solver.puzzle) else {
            return false;
        };
        let rest = onward.distance(&solver.puzzle.goal).moves();
        let by_this_goal = solver
            .optimum()
            .zip(rest)
            .map(|(so_far, rest)| so_far + rest);
        by_this_goal.is_some() && by_this_goal == onward.optimum()
    }

    fn without_doubtful_waste(mut self) -> Self {
        if is_puzzle_in_doubt(&self.setup, &self.replay) {
            self.replay.judge.first_wasted = None;
        }
        self
    }
}

/// A slip may have changed what was inferred, and then no move can be called wasted.
fn is_puzzle_in_doubt(setup: &Setup, replay: &Replay) -> bool {
    let has_guessed_disks = matches!(
        setup.reason_for(Setting::Disks),
        Some(Reason::LargestNamed | Reason::MostAway)
    );
    let has_guessed_order =
        setup.labels.are_unordered && replay.judge.position != setup.solver.puzzle.goal;
    (replay.is_stopped() && has_guessed_disks)
        || (replay.is_unreadable && setup.reason_for(Setting::To).is_some())
        || has_guessed_order
}

/// The first piece at which brackets nest deeper than the limit.
pub fn too_deep(script: &Script) -> Option<Span> {
    // The shapes alone rule it out for nearly every script, which saves a walk over the pieces.
    let opened_by = |(shape, count): (&Shape, usize)| shape.nesting.change.max(0) as usize * count;
    let most_open: usize = script.shapes().map(opened_by).sum();
    let deepest = script
        .shapes()
        .map(|(shape, _)| shape.nesting.deepest)
        .max()?;
    if most_open + deepest as usize <= MAX_NESTING as usize {
        return None;
    }
    let mut depth = 0;
    for piece in script.pieces() {
        if depth + piece.shape.nesting.deepest > MAX_NESTING {
            return Some(piece.content());
        }
        depth = (depth + piece.shape.nesting.change).max(0);
    }
    None
}
