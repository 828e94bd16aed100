//! The ends of chains: which way each should fall, and the room that it needs.

use crate::domino::design::links::Link;
use crate::domino::model::{Board, Direction, Domino, Place, simulate_with};
use rustc_hash::FxHashSet;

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
    let is_fed = |way: &Direction| Link::new(source, *way).pushers(board).next().is_some();
    let fed: Vec<Direction> = domino.ways().into_iter().filter(is_fed).collect();
    match (&fed[..], seen) {
        ([_], _) => fed,
        (_, Some(way)) => vec![way],
        _ => domino.ways().into(),
    }
}

/// Gives the cells in front of every loose end but these two, which a later route will need.
pub fn approaches(board: &Board, own_ends: [Place; 2]) -> FxHashSet<Place> {
    let carries_on = |link: Link| link.topples(board).next().is_some();
    let mut cells = FxHashSet::default();
    for (place, cell) in board.dominoes() {
        for link in Link::both_at(place, cell) {
            let is_loose_end = !carries_on(link) && carries_on(link.reversed());
            if is_loose_end && !own_ends.contains(&place) {
                let middle = place.towards(link.way).towards(link.way);
                cells.insert(middle);
                cells.extend(middle.neighbours());
            }
        }
    }
    cells
}
