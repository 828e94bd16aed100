//! The ends of chains: which way each should fall, and the room that it needs.

use super::request::Link;
use crate::domino::model::{Board, Direction, Domino, Place, Push, simulate_with};
use rustc_hash::FxHashSet;

/// The falls that this one sets off.
pub fn toppled_by(board: &Board, (place, way): Link) -> impl Iterator<Item = Link> {
    way.pushes().filter_map(move |push| {
        let next = place.towards(push.towards);
        Some((next, push.topples(board.get(next).domino()?)?))
    })
}

/// The falls that could topple a `domino` at `place`, each with the way in which they would.
pub fn pushers_of(
    board: &Board,
    place: Place,
    domino: Domino,
) -> impl Iterator<Item = (Link, Direction)> {
    Direction::ALL.into_iter().flat_map(move |towards| {
        let other = place.towards(towards.opposite());
        let ways = board.get(other).domino().into_iter().flat_map(Domino::ways);
        ways.filter_map(move |falling| {
            Some(((other, falling), Push { falling, towards }.topples(domino)?))
        })
    })
}

/// The ways in which a route should topple the domino at `target`: onward, into its chain or gate.
/// In the middle of a chain that is the way in which it is `seen` to fall, or else the one that
/// topples more.
pub fn arrivals(
    board: &Board,
    target: Place,
    domino: Domino,
    seen: Option<Direction>,
) -> Vec<Direction> {
    let ways = domino.ways();
    let fallen = ways.map(|way| simulate_with(board, [(target, way)]).fallen_count());
    match seen {
        Some(way) if fallen[0] > 1 && fallen[1] > 1 => vec![way],
        _ if fallen[0] == fallen[1] => ways.into(),
        _ => vec![ways[usize::from(fallen[1] > fallen[0])]],
    }
}

/// The ways in which the domino at `source` may start a route: away from the chain that it ends.
/// In the middle of a chain that is the way in which it is `seen` to fall.
pub fn departures(
    board: &Board,
    source: Place,
    domino: Domino,
    seen: Option<Direction>,
) -> Vec<Direction> {
    let is_fed = |way: &Direction| pushers_of(board, source, domino).any(|(_, own)| own == *way);
    let fed: Vec<Direction> = domino.ways().into_iter().filter(is_fed).collect();
    match (&fed[..], seen) {
        ([_], _) => fed,
        (_, Some(way)) => vec![way],
        _ => domino.ways().into(),
    }
}

/// The cells in front of each loose end but these, which a later route will need.
pub fn approaches(board: &Board, own_ends: [Place; 2]) -> FxHashSet<Place> {
    let mut cells = FxHashSet::default();
    for (place, cell) in board
        .dominoes()
        .filter(|(place, _)| !own_ends.contains(place))
    {
        let carries_on = |way: Direction| toppled_by(board, (place, way)).next().is_some();
        let ways = cell.domino().into_iter().flat_map(Domino::ways);
        for way in ways.filter(|&way| !carries_on(way) && carries_on(way.opposite())) {
            let middle = place.towards(way).towards(way);
            cells.insert(middle);
            cells.extend(middle.neighbours());
        }
    }
    cells
}
