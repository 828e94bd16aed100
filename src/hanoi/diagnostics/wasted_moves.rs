use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::model::{Distance, Move};
use crate::hanoi::render::phrases::native;
use crate::report::words::{count, number};
use crate::report::{Diagnostic, Rule, Severity};
use itertools::Itertools;
use std::iter;

const TWO_DISKS: &str = "A -> B\nA -> C\nB -> C\n";

pub static DETOUR: Rule = Rule::new(
    "detour",
    Severity::Warning,
    "These moves are legal, but none of them lowers the number of moves still needed. In a puzzle \
     that is too large to tell for each move, the solution as a whole is longer than the shortest known.",
)
.example("A -> C\nC -> B\nA -> C\nB -> C\n", TWO_DISKS);

pub static UNDONE_MOVE: Rule = Rule::new(
    "undone-move",
    Severity::Warning,
    "A detour in which a move takes back the one before it.",
)
.example("A -> B\nB -> A\nA -> B\nA -> C\nB -> C\n", TWO_DISKS);

pub static LARGEST_DISK_AGAIN: Rule = Rule::new(
    "largest-disk-again",
    Severity::Warning,
    "A detour that makes the largest disk of a classic puzzle move more than once. It should go \
     straight to the goal, since each of its moves means shifting every other disk.",
)
.example("A -> B\nB -> C\n", "A -> C\n");

/// Wasted moves in a row.
struct Detour<'a> {
    first: Step<'a>,
    last: Step<'a>,
    /// The first that takes back the move before it, and the first that moves the largest disk.
    undoing: Option<Step<'a>>,
    largest: Option<Step<'a>>,
}

/// `steps` must hold every wasted move.
pub fn check<'a>(
    analysis: &'a Analysis,
    steps: impl Iterator<Item = Step<'a>>,
) -> impl Iterator<Item = Diagnostic> {
    let has_waste = analysis.replay.judge.first_wasted.is_some();
    let mut moves = steps
        .take_while(move |_| has_waste)
        .filter(|step| step.played().is_some())
        .peekable();
    let mut previous: Option<Step> = None;
    let detours = iter::from_fn(move || {
        previous = moves
            .peeking_take_while(|step| !step.is_wasted)
            .last()
            .or(previous);
        let first = moves.next()?;
        let before = previous
            .filter(|previous| previous.number + 1 == first.number)
            .or_else(|| analysis.move_number(first.number - 1));
        let mut detour = Detour {
            first,
            last: first,
            undoing: None,
            largest: None,
        };
        detour.add(analysis, first, before.and_then(|before| before.played()));
        while let Some(next) =
            moves.next_if(|next| next.is_wasted && next.number == detour.last.number + 1)
        {
            detour.add(analysis, next, detour.last.played());
        }
        previous = Some(detour.last);
        Some(detour)
    });
    detours
        .filter_map(|detour| detour.diagnostic(analysis))
        .chain(long_solution(analysis))
}

impl<'a> Detour<'a> {
    fn add(&mut self, analysis: &Analysis, step: Step<'a>, before: Option<Move>) {
        let puzzle = analysis.puzzle();
        let is_largest = step
            .played()
            .is_some_and(|played| played.disk == puzzle.disks)
            && puzzle.pegs == 3
            && puzzle.classic_ends().is_some();
        self.undoing = self
            .undoing
            .or((before.map(Move::reversed) == step.played()).then_some(step));
        self.largest = self.largest.or(is_largest.then_some(step));
        self.last = step;
    }

    fn diagnostic(&self, analysis: &Analysis) -> Option<Diagnostic> {
        let first = self.first;
        let last = self.last;
        let before = self.first.position_before()?;
        let moves = last.number - first.number + 1;
        let cost = match (analysis.solver().distance(&before), last.distance) {
            (Distance::Moves(before), Distance::Moves(after)) => format!(
                "The detour costs {}",
                count(after + moves as u128 - before, "move")
            ),
            _ => "The goal can then no longer be reached".into(),
        };
        let advice = match analysis.solver().best_move(&before) {
            Some(best) => format!(
                "play `{}` as move {} instead",
                native(analysis, best),
                number(first.number)
            ),
            None => "the puzzle was already solved".into(),
        };
        let whole = first.piece.content().start..last.piece.content().end;
        let (rule, span, opening) = match (self.largest, self.undoing) {
            (Some(step), _) => (
                &LARGEST_DISK_AGAIN,
                step.piece.content(),
                "the largest disk should move exactly once, straight to the goal".into(),
            ),
            (None, Some(step)) => (
                &UNDONE_MOVE,
                step.piece.content(),
                format!("move {} takes back the one before", number(step.number)),
            ),
            _ if moves == 1 => (
                &DETOUR,
                whole.clone(),
                format!("move {} is wasted", number(first.number)),
            ),
            _ => (
                &DETOUR,
                whole.clone(),
                format!(
                    "moves {} to {} are wasted",
                    number(first.number),
                    number(last.number)
                ),
            ),
        };
        let diagnostic =
            Diagnostic::new(rule, span.clone(), format!("{opening}. {cost}; {advice}"));
        Some(if span.start == whole.start {
            diagnostic
        } else {
            diagnostic.related(first.piece.content(), "the detour starts here")
        })
    }
}

/// Where no distance is known, no single move is known to be wasted.
fn long_solution(analysis: &Analysis) -> Option<Diagnostic> {
    let puzzle = analysis.puzzle();
    let moves = analysis.replay.moves;
    let is_blind = analysis.replay.judge.distance == Distance::Unknown
        && analysis.open_end() == Some(puzzle.goal);
    let optimum = is_blind
        .then(|| analysis.solver().optimum())
        .flatten()
        .filter(|&optimum| moves as u128 > optimum)?;
    let best = if puzzle.pegs == 4 {
        "shortest"
    } else {
        "best known"
    };
    let message = format!(
        "this solution takes {}, and the {best} on {} pegs takes {}",
        count(moves, "move"),
        puzzle.pegs,
        number(optimum)
    );
    Some(Diagnostic::new(
        &DETOUR,
        analysis.move_number(optimum as usize + 1)?.piece.content(),
        message,
    ))
}
