//! Lays a chain along a path, choosing each domino so that it falls the way that it was drawn.

use super::Changes;
use super::links::Link;
use crate::domino::model::{Board, Cell, Direction, Fate, Place, Push, Simulation, simulate_with};
use itertools::Itertools;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    /// Two places in a row are not neighbours, or the path leaves the board.
    NoPath,
    Occupied(Place),
    /// The path ends at a domino that cannot be toppled from that side.
    CannotJoin(Place),
    /// No dominoes take the bend there.
    TooSharp(Place),
    /// The chain would run into itself.
    Tangled,
}

/// One way in which a cell of the path could fall.
#[derive(Clone)]
struct Choice {
    way: Direction,
    /// How far the best chain up to here strays from the directions that were drawn, in eighths of a turn.
    cost: u32,
    /// The index of that chain's choice for the cell before.
    previous: usize,
}

/// Turning a domino that is already there costs as much as straying by this many eighths.
const COST_OF_TURNING: u32 = 4;

/// Gives the dominoes for a path. Its first `laid` places hold what this stroke has laid so far, and those may
/// be turned. Another domino may stand at either end: the chain starts from the first, and joins the last.
pub fn draw(
    board: &Board,
    simulation: &Simulation,
    path: &[Place],
    laid: usize,
) -> Result<Changes, Refusal> {
    let steps = steps_along(path).ok_or(Refusal::NoPath)?;
    let first_new = laid.max(1);
    if let [.., from, to] = *path
        && path.len() <= first_new + 1
        && are_linked(board, from, to)
    {
        return Ok(Vec::new());
    }
    let mut between_ends = path[..steps.len()].iter().skip(first_new);
    let occupied = between_ends.find(|&&place| board.get(place) != Cell::Empty);
    if let Some(&place) = occupied.or(path.iter().duplicates().next()) {
        return Err(Refusal::Occupied(place));
    }

    let ways = cheapest_ways(&all_choices(board, simulation, path, &steps)?);
    let mut chain: Changes = path
        .iter()
        .zip(&ways)
        .map(|(&place, &way)| (place, Cell::that_falls(way)))
        .collect();
    let alone = simulate_with(&Board::default().changed(&chain), [(path[0], ways[0])]);
    if alone.fallen_count() < path.len() {
        return Err(Refusal::Tangled);
    }
    chain.retain(|&(place, cell)| board.get(place).domino() != cell.domino());
    Ok(chain)
}

/// The path with its corners cut, until it turns by no more than 45° anywhere. Its ends stay.
pub fn smoothed(path: &[Place]) -> Vec<Place> {
    let mut smooth = Vec::new();
    // The places that are still to come, with the next one last.
    let mut ahead = path.iter().rev().copied().collect_vec();
    while let Some(next) = ahead.pop() {
        let [.., before, corner] = smooth[..] else {
            smooth.push(next);
            continue;
        };
        match before.step_to(next) {
            (0, 0) => smooth.truncate(smooth.len() - 1),
            (-1..=1, -1..=1) => {
                smooth.pop();
                ahead.push(next);
            }
            (down @ (-2 | 0 | 2), right @ (-2 | 0 | 2))
                if before.by((down / 2, right / 2)) != corner =>
            {
                smooth.pop();
                ahead.extend([next, before.by((down / 2, right / 2))]);
            }
            _ => smooth.push(next),
        }
    }
    smooth
}

/// Gives the direction from each place to the next, unless the places are no path.
fn steps_along(path: &[Place]) -> Option<Vec<Direction>> {
    if path.len() < 2 || path.iter().any(|place| place.is_off_board()) {
        return None;
    }
    let step = |(from, to): (&Place, &Place)| {
        Direction::ALL
            .into_iter()
            .find(|&way| from.towards(way) == *to)
    };
    path.iter().tuple_windows().map(step).collect()
}

/// Lists, for each cell of the path, the ways in which the chain so far could make it fall.
fn all_choices(
    board: &Board,
    simulation: &Simulation,
    path: &[Place],
    steps: &[Direction],
) -> Result<Vec<Vec<Choice>>, Refusal> {
    let mut choices = vec![first_choices(board, simulation, path[0], steps[0])];
    for (index, &towards) in steps.iter().enumerate() {
        let place = path[index + 1];
        let is_last = index + 1 == steps.len();
        let joined = if is_last {
            board.get(place).domino()
        } else {
            None
        };
        let onwards = if is_last { towards } else { steps[index + 1] };
        let mut next = Vec::new();
        for way in Direction::ALL {
            if joined.is_none_or(|domino| domino.ways().contains(&way)) {
                next.extend(cheapest(&choices[index], towards, way, onwards));
            }
        }
        if next.is_empty() && joined.is_some() {
            return Err(Refusal::CannotJoin(place));
        }
        if next.is_empty() {
            return Err(Refusal::TooSharp(path[index]));
        }
        choices.push(next);
    }
    Ok(choices)
}

/// Says whether one of two neighbours can topple the other, so that a step between them lays nothing.
fn are_linked(board: &Board, one: Place, other: Place) -> bool {
    let can_topple = |from: Place, to: Place| {
        Link::both_at(from, board.get(from))
            .flat_map(|link| link.topples(board))
            .any(|next| next.place == to)
    };
    can_topple(one, other) || can_topple(other, one)
}

/// A domino that is already there may be turned by 45°, as long as it still follows its own push.
fn first_choices(
    board: &Board,
    simulation: &Simulation,
    place: Place,
    onwards: Direction,
) -> Vec<Choice> {
    let cost = |way: Direction| match (board.get(place), simulation.fate(place)) {
        (Cell::Empty, _) => Some(eighths_between(way, onwards)),
        (Cell::Pushed(pushed), _) => (way == pushed).then_some(0),
        (Cell::Standing(_), Fate::Fallen(fell)) => {
            let turn = eighths_between(way, fell);
            let still_follows = simulation.strikers(place).any(|(_, push)| push.allows(way));
            (turn == 0 || (turn == 1 && still_follows)).then_some(COST_OF_TURNING * turn)
        }
        (Cell::Standing(domino), _) => {
            let [one, other] = domino.ways().map(|own| eighths_between(way, own));
            let turn = one.min(other);
            (turn <= 1).then_some(COST_OF_TURNING * turn)
        }
    };
    let choice = |way| {
        Some(Choice {
            way,
            cost: cost(way)?,
            previous: 0,
        })
    };
    Direction::ALL.into_iter().filter_map(choice).collect()
}

/// Finds the cheapest of the choices `before` that makes the next cell, which lies `towards`, fall `way`.
fn cheapest(
    before: &[Choice],
    towards: Direction,
    way: Direction,
    onwards: Direction,
) -> Option<Choice> {
    let topples_it = |choice: &Choice| {
        Push {
            falling: choice.way,
            towards,
        }
        .allows(way)
    };
    let fitting = before
        .iter()
        .enumerate()
        .filter(|(_, choice)| topples_it(choice));
    let (previous, choice) = fitting.min_by_key(|(_, choice)| choice.cost)?;
    Some(Choice {
        way,
        cost: choice.cost + eighths_between(way, onwards),
        previous,
    })
}

/// Follows the cheapest chain back from the last cell, and gives its ways from the first.
fn cheapest_ways(choices: &[Vec<Choice>]) -> Vec<Direction> {
    let mut index = choices[choices.len() - 1]
        .iter()
        .position_min_by_key(|choice| choice.cost)
        .unwrap_or(0);
    let mut ways = Vec::new();
    for of_cell in choices.iter().rev() {
        ways.push(of_cell[index].way);
        index = of_cell[index].previous;
    }
    ways.reverse();
    ways
}

fn eighths_between(way: Direction, other: Direction) -> u32 {
    u32::from(way.angle_to(other) / 45)
}
