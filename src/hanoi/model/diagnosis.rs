//! Looks for the fewest changes to the textbook recursion with which it prints exactly a given list.

use super::position::{Disk, Move};
use super::puzzle::Attempt;
use super::recursion::{
    AS_GIVEN, BaseCase, Change, Exercise, FIRST_CALL, MoveLine, Named, Order, Printed, Program,
    RIGHT_MOVE, RIGHT_PEGS, SECOND_CALL,
};
use itertools::{Itertools, iproduct};
use std::cell::LazyCell;
use std::ops::ControlFlow;

/// A program is first compared with so many moves. Each of its places shows well within those.
const OPENING: usize = 256;
/// At most so many programs are compared with a whole list that is longer.
const MOST_FULL_RUNS: usize = 4;
const MOST_EXPLANATIONS: usize = 2;
/// A shorter list could match one of the thousands of pairs of changes by chance.
const FEWEST_MOVES_FOR_A_PAIR: usize = 7;

/// The places of a program, as `grade` names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Site {
    TopCall,
    BaseCase,
    FirstCall,
    SecondCall,
    Move,
    Order,
}

/// One way to understand a list.
#[derive(Clone, Copy)]
pub struct Premise {
    pub exercise: Exercise,
    /// What the list's disks have been raised by, since it seemed to count them from 0.
    pub raised_by: Disk,
}

pub struct Diagnosis {
    pub exercise: Exercise,
    /// Each is one change or two, and each prints the list.
    pub explanations: Vec<Vec<Change>>,
}

impl Change {
    pub fn site(self) -> Site {
        match self {
            Self::TopPegs(_) | Self::TopDisks(_) => Site::TopCall,
            Self::BaseCase(_) => Site::BaseCase,
            Self::FirstCall(_) => Site::FirstCall,
            Self::SecondCall(_) => Site::SecondCall,
            Self::Move(_) => Site::Move,
            Self::Order(_) | Self::SwappedCalls => Site::Order,
        }
    }
}

/// Explains a list of `count` moves. Where several `premises` need as few changes, the first wins.
pub fn diagnose<Moves: Iterator<Item = Attempt>>(
    premises: &[Premise],
    count: usize,
    moves: impl Fn() -> Moves,
) -> Option<Diagnosis> {
    let opening = moves().take(OPENING).collect_vec();
    let whole = LazyCell::new(|| moves().collect_vec());
    let changes = single_changes();
    let singles = || changes.iter().map(|&change| vec![change]).collect_vec();
    let pairs = || {
        let pairs = changes.iter().copied().tuple_combinations();
        let apart = pairs.filter(|(one, other): &(Change, Change)| one.site() != other.site());
        apart.map(|(one, other)| vec![one, other]).collect_vec()
    };
    let search = |premise: &Premise, candidates: &[Vec<Change>]| {
        let agrees = |changes: &[Change], list: &[Attempt]| {
            starts_with(
                Program::new(premise.exercise, changes),
                list,
                premise.raised_by,
            )
        };
        let explanations = candidates
            .iter()
            .filter(|changes| Program::new(premise.exercise, changes).move_count() == count as u64)
            .filter(|changes| agrees(changes, &opening))
            .unique_by(|changes| changes.iter().map(|change| change.site()).collect_vec())
            .take(MOST_FULL_RUNS)
            .filter(|changes| agrees(changes, &whole))
            .take(MOST_EXPLANATIONS)
            .cloned()
            .collect_vec();
        (!explanations.is_empty()).then_some((*premise, explanations))
    };
    let first_match = |candidates: Vec<Vec<Change>>| {
        let mut telling = premises
            .iter()
            .filter(|premise| is_telling(premise.exercise, &opening));
        telling.find_map(|premise| search(premise, &candidates))
    };
    let (premise, explanations) = first_match(singles())
        .or_else(|| (count >= FEWEST_MOVES_FOR_A_PAIR).then(|| first_match(pairs()))?)?;
    (!is_slip(premise, &whole)).then_some(Diagnosis {
        exercise: premise.exercise,
        explanations,
    })
}

/// Every change at one place, with the likelier ones first.
fn single_changes() -> Vec<Change> {
    let all_arguments = iproduct!(AS_GIVEN, AS_GIVEN, AS_GIVEN).map(<[_; 3]>::from);
    let (orders, repeats): (Vec<_>, Vec<_>) =
        all_arguments.partition(|[one, two, three]| one != two && two != three && one != three);
    let calls = |right| {
        let given = orders
            .iter()
            .chain(&repeats)
            .filter(move |&&own| own != right);
        given.copied().map(Some).chain([None])
    };
    let by_role = iproduct!(AS_GIVEN, AS_GIVEN).map(|(from, to)| Printed::Roles(from, to));
    let fixed = iproduct!(0..3, 0..3)
        .filter(|(from, to)| from != to)
        .map(|(from, to)| Printed::Fixed(from, to));
    let wrong_pegs = by_role
        .chain(fixed)
        .filter(|&pegs| pegs != RIGHT_PEGS)
        .collect_vec();

    let base_cases = [
        BaseCase::BelowZero,
        BaseCase::Silent(1),
        BaseCase::FallsThrough,
        BaseCase::Prints(2, RIGHT_PEGS),
        BaseCase::Silent(2),
    ];
    let base_cases = base_cases
        .into_iter()
        .chain(wrong_pegs.iter().map(|&pegs| BaseCase::Prints(1, pegs)));
    let wrong_disks = [Named::Size(-1), Named::Size(1), Named::One, Named::Largest];
    let lines = wrong_pegs
        .iter()
        .map(|&pegs| MoveLine { pegs, ..RIGHT_MOVE });
    let lines = lines.chain(wrong_disks.map(|disk| MoveLine { disk, ..RIGHT_MOVE }));
    let lines = lines.flat_map(|line| {
        [true, false].map(|serves_as_base| MoveLine {
            serves_as_base,
            ..line
        })
    });

    let mut changes = Vec::new();
    changes.extend(
        orders
            .iter()
            .filter(|&&own| own != AS_GIVEN)
            .map(|&own| Change::TopPegs(own)),
    );
    changes.extend(base_cases.map(Change::BaseCase));
    changes.extend([1, -1].map(Change::TopDisks));
    // This comes before the changes to the calls, so that one of those is not undone by it.
    changes.push(Change::SwappedCalls);
    changes.extend(calls(FIRST_CALL).map(Change::FirstCall));
    changes.extend(calls(SECOND_CALL).map(Change::SecondCall));
    changes.extend([Order::Before, Order::After].map(Change::Order));
    changes.extend(lines.map(Change::Move));
    changes
}

/// Whether a list is long enough for a match to mean something. A named disk says as much as a further move.
fn is_telling(exercise: Exercise, opening: &[Attempt]) -> bool {
    let names_disks = opening.iter().all(|attempt| attempt.disk.is_some());
    let fewest = match exercise.disks {
        ..=2 => FEWEST_MOVES_FOR_A_PAIR,
        _ if names_disks => 3,
        _ => 4,
    };
    opening.len() >= fewest
}

fn is_stated_by(printed: Move, attempt: &Attempt, raised_by: Disk) -> bool {
    attempt.states(Move {
        disk: printed.disk.wrapping_add(raised_by),
        ..printed
    })
}

/// Whether a program's output starts with this list.
fn starts_with(program: Program, list: &[Attempt], raised_by: Disk) -> bool {
    let mut agreed = 0;
    let _ = program.run(&mut |printed| match list.get(agreed) {
        Some(attempt) if is_stated_by(printed, attempt, raised_by) => {
            agreed += 1;
            ControlFlow::Continue(())
        }
        _ => ControlFlow::Break(()),
    });
    agreed == list.len()
}

/// Whether a list is the right one, but cut short, or with one move changed, added or left out. A person
/// writes such a list, so it says nothing of a program.
fn is_slip(
    Premise {
        exercise,
        raised_by,
    }: Premise,
    list: &[Attempt],
) -> bool {
    let textbook = Program::new(exercise, &[]);
    if starts_with(textbook, list, raised_by) {
        return true;
    }
    // A change to the recursion shows again and again in a long list.
    if list.len() > OPENING || textbook.move_count().abs_diff(list.len() as u64) > 1 {
        return false;
    }
    let mut right = Vec::new();
    let _ = textbook.run(&mut |printed| {
        right.push(printed);
        ControlFlow::Continue(())
    });
    let agree =
        |&(&printed, attempt): &(&Move, &Attempt)| is_stated_by(printed, attempt, raised_by);
    let head = right.iter().zip(list).take_while(agree).count();
    let tail = right
        .iter()
        .rev()
        .zip(list.iter().rev())
        .take_while(agree)
        .count();
    head + tail + 1 >= right.len().max(list.len())
}
