//! Inserts or deletes a row or a column, so that the chains that cross it stay joined.
//!
//! A new line parts the chains that cross it, and each gets a *bridge*: one domino in the new line.
//!
//! ```text
//! D|/      D||/
//!   -         -
//! ```

use super::Changes;
use super::links::Link;
use crate::domino::model::{Board, Cell, Domino, Place};
use itertools::{Itertools, iproduct};
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Line {
    Row(u32),
    Column(u32),
}

/// A fall on one side of the line, and a fall on the other that it must set off.
type Crossing = (Link, Link);

/// A board with a new line, which is getting its bridges.
struct Bridging {
    parted: Board,
    line: Line,
    crossings: BTreeSet<Crossing>,
    bridges: FxHashMap<Place, Domino>,
}

/// Inserts a line before `line`. The error is the place of a chain that cannot be kept.
pub fn insert(board: &Board, line: Line) -> Result<Changes, Place> {
    let moved = |place: Place| {
        if line.offset(place) >= 0 {
            line.shifted(place, 1)
        } else {
            place
        }
    };
    let mut crossings = BTreeSet::new();
    for (place, cell) in board.dominoes() {
        if !matches!(line.offset(place), -1 | 0) {
            continue;
        }
        for link in Link::both_at(place, cell) {
            for next in link.topples(board) {
                if line.offset(link.place) + line.offset(next.place) == -1 {
                    crossings.insert((
                        Link::new(moved(link.place), link.way),
                        Link::new(moved(next.place), next.way),
                    ));
                }
            }
        }
    }

    let mut changes = move_all(board, |place| Some(moved(place)));
    let mut bridging = Bridging {
        parted: board.changed(&changes),
        line,
        crossings: crossings.clone(),
        bridges: FxHashMap::default(),
    };
    for crossing in crossings {
        bridging.bridge(crossing)?;
    }
    for (place, domino) in bridging.bridges {
        changes.push((place, Cell::Standing(domino)));
    }
    Ok(changes)
}

/// Deletes a line. The error is the place of a chain that would break, or of a push that would be lost.
pub fn delete(board: &Board, line: Line) -> Result<Changes, Place> {
    if let Some((place, _)) = board.pushes().find(|&(place, _)| line.offset(place) == 0) {
        return Err(place);
    }
    let moved = |place: Place| {
        if line.offset(place) > 0 {
            line.shifted(place, -1)
        } else {
            place
        }
    };
    let changes = move_all(board, |place| {
        (line.offset(place) != 0).then(|| moved(place))
    });
    let closed = board.changed(&changes);
    let moved_link = |link: Link| Link::new(moved(link.place), link.way);
    for (place, cell) in board.dominoes() {
        if line.offset(place).abs() != 1 {
            continue;
        }
        for link in Link::both_at(place, cell) {
            let toppled_afterwards = moved_link(link).topples(&closed).collect_vec();
            let mut toppled_before = toppled_by_way_of(line, board, link).into_iter();
            if toppled_before.any(|next| !toppled_afterwards.contains(&moved_link(next))) {
                return Err(place);
            }
        }
    }
    Ok(changes)
}

impl Line {
    /// Says how many lines beyond this one a place is.
    fn offset(self, place: Place) -> i32 {
        match self {
            Self::Row(row) => place.row.wrapping_sub(row) as i32,
            Self::Column(column) => place.column.wrapping_sub(column) as i32,
        }
    }

    fn shifted(self, place: Place, by: i32) -> Place {
        match self {
            Self::Row(_) => place.by((by, 0)),
            Self::Column(_) => place.by((0, by)),
        }
    }
}

impl Bridging {
    /// Adds the bridge that joins a crossing with the fewest side effects, unless an earlier bridge joins it.
    fn bridge(&mut self, (from, to): Crossing) -> Result<(), Place> {
        if self.toppled_across(from, None).contains(&to) {
            return Ok(());
        }
        let places =
            [from.place, to.place].map(|end| self.line.shifted(end, -self.line.offset(end)));
        // A domino like the one before it comes first, so that it wins a tie.
        let dominoes = [from.domino()].into_iter().chain(Domino::ALL);
        let working = iproduct!(places, dominoes).filter(|&(place, domino)| {
            !self.bridges.contains_key(&place)
                && self
                    .toppled_across(from, Some((place, domino)))
                    .contains(&to)
        });
        let best = working.min_by_key(|&bridge| self.unwanted_crossings(bridge));
        let (place, domino) = best.ok_or(places[0])?;
        self.bridges.insert(place, domino);
        Ok(())
    }

    /// Counts the crossings that would exist near this bridge, and that the board did not have.
    fn unwanted_crossings(&self, bridge: (Place, Domino)) -> usize {
        let mut count = 0;
        for neighbour in bridge.0.neighbours() {
            for from in Link::both_at(neighbour, self.parted.get(neighbour)) {
                let toppled = self.toppled_across(from, Some(bridge)).into_iter();
                count += toppled
                    .filter(|&to| !self.crossings.contains(&(from, to)))
                    .count();
            }
        }
        count
    }

    /// Lists what a fall sets off on the other side of the line, perhaps with one more bridge on trial.
    fn toppled_across(&self, from: Link, on_trial: Option<(Place, Domino)>) -> Vec<Link> {
        let domino_at = |place| match on_trial {
            Some((own, domino)) if own == place => Some(domino),
            _ => self
                .bridges
                .get(&place)
                .copied()
                .or(self.parted.get(place).domino()),
        };
        let side = |link: Link| self.line.offset(link.place);
        from.topples_among(domino_at)
            .filter(|&bridge| side(bridge) == 0)
            .flat_map(|bridge| bridge.topples_among(domino_at))
            .filter(|&to| side(to) * side(from) < 0)
            .collect()
    }
}

/// Takes each domino to its new place, or away if it has none.
fn move_all(board: &Board, new_place: impl Fn(Place) -> Option<Place>) -> Changes {
    let mut lifted = Vec::new();
    let mut landed = Vec::new();
    for (place, cell) in board.dominoes() {
        if new_place(place) != Some(place) {
            lifted.push((place, Cell::Empty));
            landed.extend(new_place(place).map(|new| (new, cell)));
        }
    }
    [lifted, landed].concat()
}

/// Lists what a fall beside a line sets off on either side of it, by way of any number of dominoes in it.
fn toppled_by_way_of(line: Line, board: &Board, from: Link) -> Vec<Link> {
    let is_in_line = |link: &Link| line.offset(link.place) == 0;
    let mut stack = from.topples(board).filter(is_in_line).collect_vec();
    let mut seen = BTreeSet::new();
    let mut outside = Vec::new();
    while let Some(inside) = stack.pop() {
        if !seen.insert(inside) {
            continue;
        }
        for next in inside.topples(board) {
            if is_in_line(&next) {
                stack.push(next);
            } else if next.place != from.place {
                outside.push(next);
            }
        }
    }
    outside
}
