//! A search back from the target, which gives each link the fewest ticks that a chain from it could take.
//!
//! It is A*. A chain could at best go straight, so a link's *excess* is how much longer than a straight
//! line the best chain through it must be. The links with the least excess are looked at first.

use super::request::Refusal;
use super::site::Site;
use crate::domino::design::links::Link;
use crate::domino::model::{Cell, Rectangle};
use rustc_hash::FxHashMap;

/// A chain may go this far outside the board's bounds, and further if it has ticks to use up.
const MARGIN: u32 = 12;
const MOST_EXTRA_MARGIN: u32 = 60;
pub const MOST_SEARCHED_CELLS: usize = 500_000;
/// A cell has a link for each of the eight directions.
const MOST_SEARCHED_LINKS: usize = 8 * MOST_SEARCHED_CELLS;

pub struct Distances {
    /// For each link, the fewest ticks from its fall to the target's.
    pub to_target: FxHashMap<Link, u32>,
    pub from_source: u32,
}

/// Finds the distances for every chain that is at most `detour` ticks longer than the shortest, or that has
/// the ticks which the request asks for.
pub fn distances(site: &Site, detour: u32) -> Result<Distances, Refusal> {
    let request = site.request;
    let source = request.source;
    let area = search_area(site);
    let is_open = |link: Link| {
        area.contains(link.place)
            && request.board.get(link.place) == Cell::Empty
            && (request.is_free)(link.place)
            && site.admits(link, source.place.distance(link.place)..=u32::MAX)
    };
    let arrivals = request
        .arrivals
        .iter()
        .map(|&way| Link::new(request.target, way));
    if !source.successors().any(is_open) {
        return Err(Refusal::SourceBlocked);
    }
    if !arrivals.clone().flat_map(Link::predecessors).any(is_open) {
        return Err(Refusal::TargetBlocked);
    }

    let straight = source.place.distance(request.target);
    let mut waiting_by_excess: Vec<Vec<(Link, u32)>> =
        vec![arrivals.map(|link| (link, 0)).collect()];
    let mut excess = 0;
    let mut to_target = FxHashMap::default();
    let mut from_source = None;
    while excess < waiting_by_excess.len() && !request.monitor.is_cancelled() {
        let is_too_far = to_target.len() > MOST_SEARCHED_LINKS;
        match from_source {
            None if is_too_far => return Err(Refusal::TooFar),
            None => {}
            Some(fewest) => {
                let longest_wanted = request.ticks.unwrap_or(fewest + detour);
                if is_too_far || straight + excess as u32 > longest_wanted {
                    break;
                }
            }
        }
        let Some((link, distance)) = waiting_by_excess[excess].pop() else {
            excess += 1;
            continue;
        };
        if link == source {
            from_source.get_or_insert(distance);
            continue;
        }
        if distance > 0 {
            if to_target.contains_key(&link) || !is_open(link) {
                continue;
            }
            to_target.insert(link, distance);
        }
        for before in link
            .predecessors()
            .filter(|before| !to_target.contains_key(before))
        {
            let own_excess =
                (distance + 1 + source.place.distance(before.place) - straight) as usize;
            if own_excess >= waiting_by_excess.len() {
                waiting_by_excess.resize_with(own_excess + 1, Vec::new);
            }
            waiting_by_excess[own_excess].push((before, distance + 1));
        }
    }
    Ok(Distances {
        to_target,
        from_source: from_source.ok_or(Refusal::NoWay)?,
    })
}

fn search_area(site: &Site) -> Rectangle {
    let bounds = site.request.board.bounds().expect("the ends are dominoes");
    let extra = site.request.ticks.map_or(0, |ticks| ticks / 2);
    bounds.widened(MARGIN + extra.min(MOST_EXTRA_MARGIN))
}
