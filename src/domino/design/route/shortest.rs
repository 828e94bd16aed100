//! The shortest chain for a request. It tries chains of one length after another, and a simulation has the last word.

use super::ends::approaches;
use super::request::{Refusal, Request};
use super::site::{OnlyRun, Site};
use super::survey::Survey;
use super::walk::{Style, Walk};
use crate::domino::design::Changes;
use crate::domino::design::falls::falls_of;
use crate::domino::design::links::{Link, changes};
use crate::domino::model::{Board, Cell, Rectangle, simulate_with};
use rustc_hash::FxHashSet;
use std::ops::RangeInclusive;

/// A chain may be this many ticks longer than its distance, which does not know that a chain must avoid itself.
const MOST_DETOUR: u32 = 48;
/// A chain may go this far outside the board's bounds, and further if it has ticks to use up.
const MARGIN: u32 = 12;
const MOST_EXTRA_MARGIN: u32 = 60;
/// A source from which more links can be reached counts as being in the open.
const MOST_LINKS_IN_ENCLOSURE: usize = 10_000;

/// Finds the shortest chain. It leaves room at other loose ends if it can, and brushes past other dominoes
/// only if it must.
pub fn shortest(request: &Request) -> Result<Changes, Refusal> {
    let extra_margin = request
        .ticks
        .map_or(0, |ticks| MOST_EXTRA_MARGIN.min(ticks / 2));
    let bounds = request.board.bounds().expect("the ends are dominoes");
    let area = bounds.widened(MARGIN + extra_margin);
    let site = Site {
        board: request.board,
        only_source: Some(request.source.place),
        target: request.target,
        arrivals: request.arrivals,
        is_free: &|place| area.contains(place) && (request.is_free)(place),
        run: None,
    };
    let kept_clear = approaches(request.board, [request.source.place, request.target]);
    let considerate = Site {
        is_free: &|place| !kept_clear.contains(&place) && (site.is_free)(place),
        ..site
    };
    let mut found = search(considerate, request);
    if found == Err(Refusal::TooFar) {
        return found;
    }
    if found.is_err() && !kept_clear.is_empty() {
        found = search(site, request);
    }
    if found.is_err()
        && let Some(pushes) = request.only_run
    {
        let run = OnlyRun::of(request.board, pushes, request.source.place);
        found = search(
            Site {
                run: Some(&run),
                ..site
            },
            request,
        );
    }
    found
}

fn search(site: Site, request: &Request) -> Result<Changes, Refusal> {
    check_ends(&site, request.source)?;
    let mut survey = Survey::new(site, Rectangle::around(request.source.place));
    let fewest = fewest_ticks(&mut survey, request)?;
    let mut lay = |lengths: RangeInclusive<u32>| {
        survey.extend_to(*lengths.end(), request.monitor);
        let mut walk = Walk::new(&survey, Style::Direct, 0, request.monitor);
        let is_sound = |links: &[Link]| {
            let chain = changes(links);
            arrives(request, &chain) && leaves_run_alone(&site, &chain)
        };
        lengths
            .into_iter()
            .find_map(|ticks| walk.find(request.source, ticks, &is_sound))
    };
    let found = match request.ticks {
        Some(ticks) if ticks < fewest => return Err(Refusal::TooFewTicks(fewest)),
        Some(ticks) => lay(ticks..=ticks),
        // The shortest chain that could exist nearly always does, and takes far less to find.
        None => lay(fewest..=fewest).or_else(|| lay(fewest + 1..=fewest + MOST_DETOUR)),
    };
    found.map(|links| changes(&links)).ok_or(Refusal::NoWay)
}

fn check_ends(site: &Site, source: Link) -> Result<(), Refusal> {
    let may_stand = |link: Link| {
        let earliest = source.place.distance(link.place);
        site.is_vacant(link.place) && site.admits(link, Some(source.place), earliest..=u32::MAX)
    };
    if !source.successors().any(may_stand) {
        return Err(Refusal::SourceBlocked);
    }
    let arrivals = site.arrivals.iter().map(|&way| Link::new(site.target, way));
    if !arrivals.flat_map(Link::predecessors).any(may_stand) {
        return Err(Refusal::TargetBlocked);
    }
    // The survey starts at the target, so it would look at the whole board before it gave up on a source that is walled in.
    let mut reached = FxHashSet::default();
    let mut waiting = vec![source];
    while let Some(link) = waiting.pop() {
        if site.topples_target(link) || reached.len() > MOST_LINKS_IN_ENCLOSURE {
            return Ok(());
        }
        waiting.extend(
            link.successors()
                .filter(|&next| may_stand(next) && reached.insert(next)),
        );
    }
    Err(Refusal::NoWay)
}

/// Extends a survey until it has the shortest chain that could exist.
fn fewest_ticks(survey: &mut Survey, request: &Request) -> Result<u32, Refusal> {
    while let Some(bound) = survey.bound() {
        survey.extend_to(bound, request.monitor);
        match survey.ticks_from(request.source) {
            Some(fewest) if fewest <= bound + 1 => return Ok(fewest),
            _ if survey.is_full() => return Err(Refusal::TooFar),
            _ if request.monitor.is_cancelled() => break,
            _ => {}
        }
    }
    Err(Refusal::NoWay)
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
    let Some(before) = site.run else {
        return true;
    };
    let board = site
        .board
        .changed(&[&chain[..], &[(site.target, Cell::Empty)]].concat());
    let after = simulate_with(&board, before.pushes.iter().copied());
    let falls = falls_of(&after);
    let is_in_step = |(&(place, _), tick)| falls.get(&place).is_some_and(|fall| fall.tick == tick);
    falls.len() == before.falls.len() + chain.len()
        && before
            .falls
            .iter()
            .all(|(place, fall)| falls.get(place) == Some(fall))
        && chain.iter().zip(before.start_tick + 1..).all(is_in_step)
        && after.locks() == before.simulation.locks()
}
