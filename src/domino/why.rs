//! Why a domino is left standing. Knows nothing of text.

use super::grid::{Grid, Place, Rectangle};
use super::rules::{Direction, Domino, Push};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// A domino that does not fall although something near it does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Break {
    pub cause: Cause,
    pub place: Place,
}

/// The most telling first. The place is that of the fallen domino.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    Locked,
    /// It was struck in a direction that it cannot follow.
    Struck(Place),
    /// One empty cell lies between.
    Gap(Place),
    /// A neighbour fell without touching it.
    Missed(Place),
}

pub enum Search {
    Found(Break),
    Nothing,
    /// Nothing among the nearest so many dominoes.
    GaveUp(usize),
}

/// Dominoes that touch and do not fall.
pub struct Group {
    pub size: usize,
    /// Where the chain broke, or else the first domino.
    pub place: Place,
    pub cause: Option<Cause>,
}

pub fn break_at(grid: &Grid, place: Place) -> Option<Break> {
    let cell = grid.get(place);
    if !cell.is_standing() {
        return cell.is_locked().then_some(Break { cause: Cause::Locked, place });
    }
    let causes = Direction::ALL.into_iter().filter_map(|towards| {
        let near = place.towards(towards.opposite());
        if grid.get(near).is_fallen() {
            let is_struck = grid.get(near).way().strikes(towards);
            return Some(if is_struck { Cause::Struck(near) } else { Cause::Missed(near) });
        }
        let strikes_gap = |side: Direction| {
            let far = grid.get(near.towards(side.opposite()));
            far.is_fallen() && far.way() == side
        };
        let sides = [0, -1, 1].map(|eighths| towards.turned(eighths));
        let side = sides.into_iter().find(|&side| !grid.get(near).is_domino() && strikes_gap(side))?;
        Some(Cause::Gap(near.towards(side.opposite())))
    });
    causes.min().map(|cause| Break { cause, place })
}

/// Walks back through the dominoes that could have toppled this one, to where their chain broke.
pub fn trace(grid: &Grid, place: Place) -> Search {
    let could_topple = |pusher: Domino, towards, domino| {
        pusher.ways().iter().any(|&falling| Push { falling, towards }.topples(domino).is_some())
    };
    match walk_back(grid, place, could_topple) {
        // A domino that is turned the wrong way leads nowhere, but still touches the chain it breaks.
        Search::Nothing => walk_back(grid, place, |_, _, _| true),
        found => found,
    }
}

fn walk_back(grid: &Grid, place: Place, leads_to: fn(Domino, Direction, Domino) -> bool) -> Search {
    // A hover may cost about as much as reading the grid does.
    let most = 4096 + grid.cells.len() / 256;
    let (mut queue, mut seen) = (VecDeque::from([place]), FxHashSet::from_iter([place]));
    let mut weak = None;
    while let Some(place) = queue.pop_front() {
        match break_at(grid, place) {
            Some(found @ Break { cause: Cause::Missed(_), .. }) => weak = weak.or(Some(found)),
            Some(found) => return Search::Found(found),
            None => {}
        }
        if seen.len() > most {
            return weak.map_or(Search::GaveUp(most), Search::Found);
        }
        for towards in Direction::ALL {
            let other = place.towards(towards.opposite());
            if let (Some(pusher), Some(domino)) = (grid.get(other).domino(), grid.get(place).domino())
                && !grid.get(other).is_fallen()
                && leads_to(pusher, towards, domino)
                && seen.insert(other)
            {
                queue.push_back(other);
            }
        }
    }
    weak.map_or(Search::Nothing, Search::Found)
}

/// In reading order of their places.
pub fn standing_groups(grid: &Grid, bounds: Rectangle) -> Vec<Group> {
    let mut seen = vec![false; grid.cells.len()];
    let mut is_new = |place| {
        grid.index(place).is_some_and(|index| {
            let cell = grid.cells[index];
            cell.is_domino() && !cell.is_fallen() && !std::mem::replace(&mut seen[index], true)
        })
    };
    let (mut groups, mut queue) = (Vec::new(), VecDeque::new());
    for (first, _) in grid.dominoes(bounds) {
        queue.extend(is_new(first).then_some(first));
        let (mut size, mut best) = (0, None);
        while let Some(place) = queue.pop_front() {
            size += 1;
            best = best.into_iter().chain(break_at(grid, place)).min();
            queue.extend(place.neighbours().into_iter().filter(|&other| is_new(other)));
        }
        if size > 0 {
            groups.push(Group {
                size,
                place: best.map_or(first, |found| found.place),
                cause: best.map(|found| found.cause),
            });
        }
    }
    groups.sort_by_key(|group| group.place);
    groups
}
