//! The search for a chain.
//!
//! A search back from the target gives each cell the fewest ticks that it could need. A search
//! forwards then tries chains of one length after another, and a simulation has the last word.

use super::distances::distances;
use super::ends::approaches;
use super::request::{Refusal, Request};
use super::site::{OnlyRun, Site};
use super::walk::Walk;
use crate::domino::design::Changes;
use crate::domino::design::falls::falls_of;
use crate::domino::model::{Board, Cell, Place, simulate_with};

/// A chain may be this many ticks longer than its distance, which does not know that a chain must avoid itself.
const MOST_DETOUR: u32 = 48;

/// Finds the shortest chain. It leaves room at other loose ends if it can, and brushes past other dominoes
/// only if it must.
pub fn shortest(request: &Request) -> Result<Changes, Refusal> {
    let kept_clear = approaches(request.board, [request.source.place, request.target]);
    let considerate = Request {
        is_free: &|place: Place| !kept_clear.contains(&place) && (request.is_free)(place),
        ..*request
    };
    let mut found = search(&Site::new(&considerate, None));
    if found == Err(Refusal::TooFar) {
        return found;
    }
    if found.is_err() && !kept_clear.is_empty() {
        found = search(&Site::new(request, None));
    }
    match request.only_run.filter(|_| found.is_err()) {
        Some(pushes) => search(&Site::new(
            request,
            Some(&OnlyRun::of(request.board, pushes)),
        )),
        None => found,
    }
}

fn search(site: &Site) -> Result<Changes, Refusal> {
    // The shortest chain that could exist nearly always does, and takes far less to find.
    search_within(site, 0).or_else(|refusal| match refusal {
        Refusal::NoWay if site.request.ticks.is_none() => search_within(site, MOST_DETOUR),
        _ => Err(refusal),
    })
}

fn search_within(site: &Site, detour: u32) -> Result<Changes, Refusal> {
    let distances = distances(site, detour)?;
    let fewest = distances.from_source;
    let mut lengths = match site.request.ticks {
        Some(ticks) if ticks < fewest => return Err(Refusal::TooFewTicks(fewest)),
        Some(ticks) => ticks..=ticks,
        None => fewest..=fewest + detour,
    };
    let mut walk = Walk::new(site, &distances);
    let is_sound = |chain: &Changes| arrives(site.request, chain) && leaves_run_alone(site, chain);
    lengths
        .find_map(|ticks| walk.find(ticks, &is_sound))
        .ok_or(Refusal::NoWay)
}

/// Whether the chain by itself topples the target the right way, a domino for each tick.
pub fn arrives(request: &Request, chain: &Changes) -> bool {
    let ends = [request.source.place, request.target].map(|end| (end, request.board.get(end)));
    let alone = Board::default().changed(&[&ends[..], chain].concat());
    let run = simulate_with(&alone, [(request.source.place, request.source.way)]);
    let way = run.fate(request.target).fall();
    way.is_some_and(|way| request.arrivals.contains(&way))
        && run.tick(request.target) == Some(chain.len() + 1)
}

/// Says whether all else happens as it did without the chain. What the target sets off is meant, so the target is left out.
fn leaves_run_alone(site: &Site, chain: &Changes) -> bool {
    let (Some(before), request) = (site.run, site.request) else {
        return true;
    };
    let board = request
        .board
        .changed(&[&chain[..], &[(request.target, Cell::Empty)]].concat());
    let after = simulate_with(&board, before.pushes.iter().copied());
    let falls = falls_of(&after);
    let is_in_step = |(&(place, _), tick)| falls.get(&place).is_some_and(|fall| fall.tick == tick);
    falls.len() == before.falls.len() + chain.len()
        && before
            .falls
            .iter()
            .all(|(place, fall)| falls.get(place) == Some(fall))
        && chain.iter().zip(site.start_tick + 1..).all(is_in_step)
        && after.locks() == before.simulation.locks()
}
