//! Lays a chain along a path, choosing each domino so that it falls the way that it was drawn.

use super::Changes;
use super::route::ends::toppled_by;
use crate::domino::model::{
    Board, Cell, Direction, Domino, Fate, Place, Push, Simulation, simulate_with,
};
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

/// A way in which a cell can fall, and how far the chain up to it then strays from the drawn directions.
#[derive(Clone)]
struct Choice {
    way: Direction,
    cost: u32,
    /// Its index among the options of the cell before.
    after: usize,
}

/// The first `laid` places of `path` hold what this stroke has laid so far, which may be turned.
/// Another domino may stand at either end: the chain starts from the first, and joins the last.
pub fn draw(
    board: &Board,
    simulation: &Simulation,
    path: &[Place],
    laid: usize,
) -> Result<Changes, Refusal> {
    let step = |(from, to): (&Place, &Place)| {
        Direction::ALL
            .into_iter()
            .find(|&way| from.towards(way) == *to)
    };
    let steps: Vec<Direction> = path
        .iter()
        .tuple_windows()
        .map(step)
        .collect::<Option<_>>()
        .ok_or(Refusal::NoPath)?;
    if steps.is_empty() || path.iter().any(|place| place.is_off_board()) {
        return Err(Refusal::NoPath);
    }
    if let [.., from, to] = *path
        && path.len() <= laid.max(1) + 1
        && are_linked(board, from, to)
    {
        return Ok(Vec::new());
    }
    let mut between = path[..steps.len()].iter().skip(laid.max(1));
    if let Some(&place) = between
        .find(|&&place| board.get(place) != Cell::Empty)
        .or(path.iter().duplicates().next())
    {
        return Err(Refusal::Occupied(place));
    }

    let mut options = vec![first_options(board, simulation, path[0], steps[0])];
    for (index, &towards) in steps.iter().enumerate() {
        let joined = board
            .get(path[index + 1])
            .domino()
            .filter(|_| index + 1 == steps.len());
        let onwards = steps.get(index + 1).copied().unwrap_or(towards);
        let ways = Direction::ALL
            .into_iter()
            .filter(|way| joined.is_none_or(|domino| domino.ways().contains(way)));
        let next = ways
            .filter_map(|way| cheapest(&options[index], towards, way, onwards))
            .collect_vec();
        if next.is_empty() {
            return Err(if joined.is_some() {
                Refusal::CannotJoin(path[index + 1])
            } else {
                Refusal::TooSharp(path[index])
            });
        }
        options.push(next);
    }

    let ways = cheapest_ways(&options);
    let chain: Changes = path
        .iter()
        .zip(&ways)
        .map(|(&place, &way)| (place, Cell::that_falls(way)))
        .collect();
    let alone = simulate_with(&Board::default().changed(&chain), [(path[0], ways[0])]);
    if alone.fallen_count() < path.len() {
        return Err(Refusal::Tangled);
    }
    Ok(chain
        .into_iter()
        .filter(|&(place, cell)| board.get(place).domino() != cell.domino())
        .collect())
}

/// Whether one of two neighbours can topple the other, so that a step between them lays nothing.
fn are_linked(board: &Board, one: Place, other: Place) -> bool {
    let can_topple = |from: Place, to: Place| {
        let mut ways = board.get(from).domino().into_iter().flat_map(Domino::ways);
        ways.any(|way| toppled_by(board, (from, way)).any(|(next, _)| next == to))
    };
    can_topple(one, other) || can_topple(other, one)
}

/// A domino that is already there may be turned by 45°, as long as it still follows its own push.
fn first_options(
    board: &Board,
    simulation: &Simulation,
    place: Place,
    onwards: Direction,
) -> Vec<Choice> {
    let cost = |way: Direction| match (board.get(place), simulation.fate(place)) {
        (Cell::Empty, _) => Some(stray(way, onwards)),
        (Cell::Pushed(pushed), _) => (way == pushed).then_some(0),
        (Cell::Standing(_), Fate::Fallen(fell)) => {
            let still_follows = simulation.strikers(place).any(|(_, push)| push.allows(way));
            (way == fell || (still_follows && stray(way, fell) == 1)).then(|| 4 * stray(way, fell))
        }
        (Cell::Standing(domino), _) => {
            let turn = domino.ways().map(|own| stray(way, own)).into_iter().min();
            turn.filter(|&turn| turn <= 1).map(|turn| 4 * turn)
        }
    };
    Direction::ALL
        .into_iter()
        .filter_map(|way| {
            Some(Choice {
                way,
                cost: cost(way)?,
                after: 0,
            })
        })
        .collect()
}

/// The best way to get a cell to fall `way`, from the cell before it.
fn cheapest(
    before: &[Choice],
    towards: Direction,
    way: Direction,
    onwards: Direction,
) -> Option<Choice> {
    let able = before.iter().enumerate().filter(|(_, option)| {
        Push {
            falling: option.way,
            towards,
        }
        .allows(way)
    });
    let (after, option) = able.min_by_key(|(_, option)| option.cost)?;
    Some(Choice {
        way,
        cost: option.cost + stray(way, onwards),
        after,
    })
}

fn cheapest_ways(options: &[Vec<Choice>]) -> Vec<Direction> {
    let mut index = options[options.len() - 1]
        .iter()
        .position_min_by_key(|option| option.cost)
        .unwrap_or(0);
    let mut ways = Vec::new();
    for of_cell in options.iter().rev() {
        ways.push(of_cell[index].way);
        index = of_cell[index].after;
    }
    ways.reverse();
    ways
}

/// How far apart two directions are, in eighths of a turn.
fn stray(way: Direction, other: Direction) -> u32 {
    u32::from(way.angle_to(other) / 45)
}
