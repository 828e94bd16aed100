//! Joins two dominoes by the shortest chain that disturbs nothing.
//!
//! A search back from the target gives each cell the fewest ticks that it could need. A search
//! forwards then tries chains of one length after another, and a simulation has the last word.

mod request;
mod site;
mod walk;

use super::Changes;
use super::falls::{Fall, falls_of};
use crate::domino::model::{Cell, Place, Simulation, simulate_with};
use site::{Contact, Site};
use walk::Walk;

pub use request::Request;

pub const MOST_TICKS: u32 = 2000;
/// How much longer than the shortest that could exist a chain may be.
const MOST_DETOUR: u32 = 48;

#[derive(Debug, PartialEq)]
pub enum Refusal {
    NoDomino(Place),
    SourceStands,
    TargetFalls,
    TooManyTicks,
    /// With the fewest ticks that any chain could take, if fewer were asked for.
    NoWay(Option<u32>),
}

pub fn route(request: &Request) -> Result<Changes, Refusal> {
    let &Request {
        board,
        source,
        target,
        ticks,
        ..
    } = request;
    if let Some(place) = [source, target]
        .into_iter()
        .find(|&place| board.get(place) == Cell::Empty)
    {
        return Err(Refusal::NoDomino(place));
    }
    let before = simulate_with(board, request.pushes.iter().copied());
    let falls = falls_of(&before);
    let start = *falls.get(&source).ok_or(Refusal::SourceStands)?;
    if falls.contains_key(&target) || before.lock_at(target).is_some() {
        return Err(Refusal::TargetFalls);
    } else if ticks > Some(MOST_TICKS) {
        return Err(Refusal::TooManyTicks);
    }

    let search = |contact| {
        shortest(&Site {
            request,
            before: &before,
            falls: &falls,
            start,
            contact,
        })
    };
    if request.has_other_runs {
        return search(Contact::None).or_else(|_| search(Contact::Harmless));
    }
    search(Contact::Harmless)
}

fn shortest(site: &Site) -> Result<Changes, Refusal> {
    let (distances, fewest) = site.distances(MOST_DETOUR).ok_or(Refusal::NoWay(None))?;
    let mut lengths = match site.request.ticks {
        Some(ticks) if ticks < fewest => return Err(Refusal::NoWay(Some(fewest))),
        Some(ticks) => ticks..=ticks,
        None => fewest..=fewest + MOST_DETOUR,
    };
    let mut walk = Walk::new(site, &distances);
    lengths
        .find_map(|ticks| walk.find(ticks, &|chain| is_sound(site, chain, ticks)))
        .ok_or(Refusal::NoWay(None))
}

/// The target falls on time, all that fell still falls as it did, and there is no new lock.
fn is_sound(site: &Site, chain: &Changes, ticks: u32) -> bool {
    let after: Simulation = simulate_with(
        &site.request.board.changed(chain),
        site.request.pushes.iter().copied(),
    );
    let falls = falls_of(&after);
    let is_on_time = |fall: &Fall| fall.tick == site.start.tick + ticks;
    falls.get(&site.request.target).is_some_and(is_on_time)
        && site
            .falls
            .iter()
            .all(|(place, fall)| falls.get(place) == Some(fall))
        && after
            .locks()
            .iter()
            .all(|lock| site.before.lock_at(lock.place).is_some())
}
