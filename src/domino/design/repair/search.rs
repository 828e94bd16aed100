//! The fewest changes of cells, up to two, after which a board does what it should.

use super::suspects::{Evidence, Patterns, Reach};
use crate::domino::design::Changes;
use crate::domino::model::{Board, Cell, Circuit, Direction, Place, Simulation, Table, simulate};
use crate::monitor::{Activity, Monitor};
use rayon::prelude::{IntoParallelRefIterator, ParallelIterator};

/// How many runs the ranking looks at: failing ones, and rows of any kind.
const MOST_FAILURES: usize = 8;
const MOST_ROWS: usize = 16;
/// The work of each stage of the search, in dominoes × trials.
const WORK: usize = 1 << 30;
/// The work of each later round of pairs. A slip is nearly always found in the first, and a table
/// that is wholly wrong should not take long to refuse.
const LATER_WORK: usize = 1 << 22;
/// How many first and second changes are tried, in one round after another.
const PAIR_ROUNDS: [(usize, usize); 4] = [(12, 100), (100, 400), (400, 1500), (3000, 200)];
/// A ranking costs about as much as this many trials.
const TRIALS_PER_RANKING: usize = 200;

/// What must hold.
pub struct Goal<'a> {
    /// The circuit, with the inputs of the run in which all must fall.
    pub circuit: Option<(&'a Circuit, &'a [bool])>,
    pub table: Option<&'a Table>,
    pub must_all_fall: bool,
    /// Says whether a cell may be changed.
    pub is_free: &'a (dyn Fn(Place) -> bool + Sync),
    pub monitor: &'a Monitor,
}

/// One run that the goal speaks of.
#[derive(Clone, Copy, PartialEq)]
enum Case {
    Row(usize),
    AllFall,
}

/// A board, and its circuit, whose power line a change may have mended.
struct Draft<'a> {
    goal: &'a Goal<'a>,
    board: Board,
    circuit: Option<Circuit>,
}

/// Finds the changes. There are none if the goal already holds.
pub fn repair(board: &Board, goal: &Goal) -> Option<Changes> {
    let draft = Draft::new(goal, board.clone())?;
    let failures = draft.failures();
    if failures.is_empty() {
        return Some(Vec::new());
    }
    let patterns = Patterns::of(board);
    let trials_for = |work: usize| work / board.domino_count().max(1);
    if let Some(change) = draft.last_change(&patterns, trials_for(WORK)) {
        return Some(vec![change]);
    }
    let firsts = draft.suspects(&patterns, &failures, Reach::SomeFailure);
    for (round, (most_firsts, most_seconds)) in PAIR_ROUNDS.into_iter().enumerate() {
        let done = (round + 1) as f64 / (PAIR_ROUNDS.len() + 1) as f64;
        goal.monitor.report(done, Activity::TryingTwoCells);
        let trials = trials_for(if round == 0 { WORK } else { LATER_WORK });
        let affordable = trials / (most_seconds + TRIALS_PER_RANKING);
        let completed = |&first: &(Place, Cell)| {
            if goal.monitor.is_cancelled() {
                return None;
            }
            let half_mended = Draft::new(goal, board.changed(&[first]))?;
            Some(vec![
                first,
                half_mended.last_change(&patterns, most_seconds)?,
            ])
        };
        let count = firsts.len().min(most_firsts).min(affordable);
        if let Some(pair) = firsts[..count].par_iter().find_map_first(completed) {
            return Some(pair);
        }
    }
    None
}

/// The one change that makes the goal hold, if it is among the likeliest `trials`.
pub fn quick_repair(board: &Board, goal: &Goal, trials: usize) -> Option<(Place, Cell)> {
    Draft::new(goal, board.clone())?.last_change(&Patterns::of(board), trials)
}

impl<'a> Draft<'a> {
    /// Gives `None` if the board has other ports than the goal's circuit.
    fn new(goal: &'a Goal, board: Board) -> Option<Self> {
        let mut circuit = None;
        if let Some((wanted, _)) = goal.circuit {
            let found = circuit.insert(Circuit::of(&board)?);
            if found.inputs != wanted.inputs || found.outputs != wanted.outputs {
                return None;
            }
        }
        Some(Self {
            goal,
            board,
            circuit,
        })
    }

    /// Finds the one change after which the goal holds. Each suspect is tried against one failing run, and
    /// only then against all.
    fn last_change(&self, patterns: &Patterns, trials: usize) -> Option<(Place, Cell)> {
        let failures = self.failures();
        let case = *failures.first()?;
        let suspects = self.suspects(patterns, &failures, Reach::EveryFailure);
        let gaps = self.power_gaps();
        let is_right = |change: &(Place, Cell)| {
            let board = self.board.changed(&[*change]);
            let is_promising = gaps.contains(change) || self.passes(&board, case);
            is_promising
                && Draft::new(self.goal, board).is_some_and(|draft| draft.failures().is_empty())
        };
        // The likeliest come first, so the cores share one small batch at a time.
        let mut batches = suspects[..trials.min(suspects.len())]
            .chunks(64)
            .take_while(|_| !self.goal.monitor.is_cancelled());
        batches.find_map(|batch| batch.par_iter().copied().find_first(is_right))
    }

    fn suspects(&self, patterns: &Patterns, failures: &[Case], reach: Reach) -> Changes {
        let mut evidence = Evidence::default();
        for &case in failures
            .iter()
            .step_by(failures.len().div_ceil(MOST_FAILURES).max(1))
        {
            evidence.add_failure(&self.run(&self.board, case));
        }
        let rows = self.goal.table.map_or(0, Table::row_count);
        // An odd stride meets both values of every input.
        for row in (0..rows).rev().step_by((rows / MOST_ROWS) | 1) {
            evidence.add_run(&self.run(&self.board, Case::Row(row)));
        }
        let mut suspects = self.power_gaps();
        suspects.extend(evidence.suspects(&self.board, patterns, reach));
        suspects.retain(|&(place, _)| (self.goal.is_free)(place));
        suspects
    }

    /// Lists the changes that would complete the power line. No run shows those as suspects, since a line with a
    /// gap is not pushed at all.
    fn power_gaps(&self) -> Changes {
        let Some(bounds) = self.circuit.as_ref().and(self.board.bounds()) else {
            return Vec::new();
        };
        let power = Cell::that_falls(Direction::DownRight);
        let first_row = (bounds.first.column..=bounds.last.column).map(|column| Place {
            column,
            ..bounds.first
        });
        let gaps: Changes = first_row
            .filter(|&place| self.board.get(place) != power)
            .map(|place| (place, power))
            .collect();
        if gaps.len() <= 2 { gaps } else { Vec::new() }
    }

    fn failures(&self) -> Vec<Case> {
        let mut failures = Vec::new();
        if let Some((circuit, wanted)) = self.circuit.as_ref().zip(self.goal.table) {
            match circuit.table_unless(&self.board, &|| self.goal.monitor.is_cancelled()) {
                Some(table) => failures.extend(table.differing_rows(wanted).map(Case::Row)),
                None => failures.push(Case::Row(0)),
            }
        }
        if self.goal.must_all_fall && !self.passes(&self.board, Case::AllFall) {
            failures.push(Case::AllFall);
        }
        failures
    }

    fn passes(&self, board: &Board, case: Case) -> bool {
        let simulation = self.run(board, case);
        match (case, self.circuit.as_ref().zip(self.goal.table)) {
            (Case::Row(row), Some((circuit, table))) => table.allows(
                row,
                circuit
                    .outputs
                    .iter()
                    .map(|&output| simulation.has_fallen(output)),
            ),
            _ => simulation.fallen_count() == board.domino_count(),
        }
    }

    fn run(&self, board: &Board, case: Case) -> Simulation {
        let (Some(circuit), Some((_, bits))) = (&self.circuit, self.goal.circuit) else {
            return simulate(board);
        };
        match (case, self.goal.table) {
            (Case::Row(row), Some(table)) => circuit.simulate(board, table.inputs_of(row)),
            _ => circuit.simulate(board, bits.iter().copied()),
        }
    }
}
