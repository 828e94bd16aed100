//! Inserts or deletes a row or a column, so that the chains that cross it stay joined.

use super::Changes;
use crate::domino::model::{Board, Cell, Direction, Domino, Place};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Row(u32),
    Column(u32),
}

/// A domino, and a way in which it falls.
type Fall = (Place, Direction);

/// The new line comes before `line`. It fails with the place of a chain that cannot be kept.
pub fn insert(board: &Board, line: Line) -> Result<Changes, Place> {
    let moved = |place: Place| {
        if line.offset(place) >= 0 {
            line.shifted(place, 1)
        } else {
            place
        }
    };
    let old = |place: Place| board.get(place).domino();
    let beside = board
        .dominoes()
        .filter(|&(place, _)| matches!(line.offset(place), -1 | 0));
    let crossings: BTreeSet<(Fall, Fall)> = beside
        .flat_map(falls_at)
        .flat_map(|fall| toppled(&old, fall).map(move |next| (fall, next)))
        .filter(|(fall, next)| line.offset(fall.0) + line.offset(next.0) == -1)
        .map(|(fall, next)| ((moved(fall.0), fall.1), (moved(next.0), next.1)))
        .collect();

    let mut changes = shift(board, |place| Some(moved(place)));
    let parted = board.changed(&changes);
    let mut bridges: FxHashMap<Place, Domino> = FxHashMap::default();
    for &(fall, next) in &crossings {
        // The falls on the far side that `fall` sets off, if `bridge` is added.
        let reached = |fall: Fall, bridge: Option<(Place, Domino)>| {
            let added = |place| {
                bridge
                    .filter(|bridge| bridge.0 == place)
                    .map(|bridge| bridge.1)
            };
            let at = |place| {
                added(place)
                    .or(bridges.get(&place).copied())
                    .or(parted.get(place).domino())
            };
            through(&at, line, fall)
        };
        if reached(fall, None).contains(&next) {
            continue;
        }
        let places = [fall.0, next.0].map(|place| line.shifted(place, -line.offset(place)));
        let dominoes = [Domino::that_falls(fall.1)].into_iter().chain(Domino::ALL);
        let strays = |&bridge: &(Place, Domino)| {
            let near = bridge
                .0
                .neighbours()
                .into_iter()
                .flat_map(|place| falls_at((place, parted.get(place))));
            let links = near.flat_map(|fall| {
                reached(fall, Some(bridge))
                    .into_iter()
                    .map(move |next| (fall, next))
            });
            links.filter(|link| !crossings.contains(link)).count()
        };
        let able = iproduct!(places, dominoes).filter(|&bridge| {
            !bridges.contains_key(&bridge.0) && reached(fall, Some(bridge)).contains(&next)
        });
        let (place, domino) = able.min_by_key(strays).ok_or(places[0])?;
        bridges.insert(place, domino);
    }
    changes.extend(
        bridges
            .into_iter()
            .map(|(place, domino)| (place, Cell::Standing(domino))),
    );
    Ok(changes)
}

/// It fails with the place of a chain that would break, or of a push that would be lost.
pub fn delete(board: &Board, line: Line) -> Result<Changes, Place> {
    let moved = |place: Place| {
        if line.offset(place) > 0 {
            line.shifted(place, -1)
        } else {
            place
        }
    };
    if let Some((place, _)) = board.pushes().find(|&(place, _)| line.offset(place) == 0) {
        return Err(place);
    }
    let changes = shift(board, |place| {
        (line.offset(place) != 0).then(|| moved(place))
    });
    let closed = board.changed(&changes);
    let old = |place| board.get(place).domino();
    let new = |place| closed.get(place).domino();
    for fall in board
        .dominoes()
        .filter(|&(place, _)| line.offset(place).abs() == 1)
        .flat_map(falls_at)
    {
        let kept = toppled(&new, (moved(fall.0), fall.1)).collect_vec();
        if !along(&old, line, fall)
            .into_iter()
            .all(|(place, way)| kept.contains(&(moved(place), way)))
        {
            return Err(fall.0);
        }
    }
    Ok(changes)
}

impl Line {
    /// How many lines beyond this one a place is.
    fn offset(self, place: Place) -> i32 {
        match self {
            Self::Row(row) => place.row.wrapping_sub(row) as i32,
            Self::Column(column) => place.column.wrapping_sub(column) as i32,
        }
    }

    fn shifted(self, place: Place, by: i32) -> Place {
        place.by(if matches!(self, Self::Row(_)) {
            (by, 0)
        } else {
            (0, by)
        })
    }
}

/// Takes each domino to its new place, or away.
fn shift(board: &Board, moved: impl Fn(Place) -> Option<Place>) -> Changes {
    let leaving = || {
        board
            .dominoes()
            .filter(|&(place, _)| moved(place) != Some(place))
    };
    let lifted = leaving().map(|(place, _)| (place, Cell::Empty));
    lifted
        .chain(leaving().filter_map(|(place, cell)| Some((moved(place)?, cell))))
        .collect()
}

fn falls_at((place, cell): (Place, Cell)) -> impl Iterator<Item = Fall> {
    cell.domino()
        .into_iter()
        .flat_map(Domino::ways)
        .map(move |way| (place, way))
}

fn toppled(
    at: &impl Fn(Place) -> Option<Domino>,
    (place, way): Fall,
) -> impl Iterator<Item = Fall> {
    way.pushes().filter_map(move |push| {
        let next = place.towards(push.towards);
        Some((next, push.topples(at(next)?)?))
    })
}

/// What a fall beside `line` sets off on its other side, through one domino in it.
fn through(at: &impl Fn(Place) -> Option<Domino>, line: Line, fall: Fall) -> Vec<Fall> {
    let in_line = toppled(at, fall).filter(|next| line.offset(next.0) == 0);
    let beyond = in_line.flat_map(|next| toppled(at, next));
    beyond
        .filter(|last| line.offset(last.0) * line.offset(fall.0) < 0)
        .collect()
}

/// What a fall beside `line` sets off on either side of it, through any number of dominoes in it.
fn along(at: &impl Fn(Place) -> Option<Domino>, line: Line, fall: Fall) -> Vec<Fall> {
    let is_in_line = |next: &Fall| line.offset(next.0) == 0;
    let mut pending = toppled(at, fall).filter(is_in_line).collect_vec();
    let mut seen = BTreeSet::new();
    let mut beyond = Vec::new();
    while let Some(inside) = pending.pop() {
        if seen.insert(inside) {
            pending.extend(toppled(at, inside).filter(is_in_line));
            beyond.extend(toppled(at, inside).filter(|next| !is_in_line(next) && next.0 != fall.0));
        }
    }
    beyond
}
