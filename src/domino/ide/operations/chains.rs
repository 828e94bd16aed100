//! Drawing and routing.

use super::terms::{At, Outcome};
use crate::domino::analysis::Analysis;
use crate::domino::design::route::{MOST_TICKS, Refusal, Request};
use crate::domino::design::{self, Changes, draw};
use crate::domino::ide::patch::{free_cells, in_the_way, patch};
use crate::domino::model::{Cell, Direction, Domino, Fate, Place};
use crate::domino::render::phrases::place_name;
use crate::report::words::{count, number};
use crate::report::{ActionKind, CodeAction, Monitor, Rewrite};
use crate::text::Span;

pub fn draw(analysis: &Analysis, mut stroke: Vec<At>, path: &[At]) -> Result<Outcome, String> {
    let laid = stroke.len();
    stroke.extend(path);
    let places: Vec<Place> = stroke.iter().map(|&at| at.into()).collect();
    let changes =
        draw::draw(analysis.board(), &analysis.simulation, &places, laid).map_err(|refusal| {
            match refusal {
                draw::Refusal::NoPath => "a chain goes from one cell to a neighbour".into(),
                draw::Refusal::Occupied(place) => in_the_way(analysis, place),
                draw::Refusal::TooSharp(place) => format!(
                    "no domino takes so sharp a bend at {}",
                    place_name(analysis, place)
                ),
                draw::Refusal::Tangled => "the chain would run into itself".into(),
            }
        })?;
    // A stroke that has joined another chain must not turn that one's dominoes.
    if places
        .last()
        .is_some_and(|&end| analysis.board().get(end) != Cell::Empty)
    {
        stroke.clear();
    }
    Ok(Outcome {
        stroke,
        ..Outcome::of(patch(analysis, &changes)?)
    })
}

/// From a domino that falls to one that stands.
pub fn route(
    analysis: &Analysis,
    ends: [Place; 2],
    ticks: Option<u32>,
    monitor: &Monitor,
) -> Result<Rewrite, String> {
    patch(analysis, &search(analysis, ends, None, ticks, monitor)?)
}

/// A grid that is being built may have no push yet, so a source that stands is taken to fall either way.
pub fn route_from_any(
    analysis: &Analysis,
    ends: [Place; 2],
    ticks: Option<u32>,
    monitor: &Monitor,
) -> Result<Rewrite, String> {
    let Fate::Standing(domino) = analysis.simulation.fate(ends[0]) else {
        return route(analysis, ends, ticks, monitor);
    };
    let [one, other] =
        Domino::ways(domino).map(|way| search(analysis, ends, Some(way), ticks, monitor));
    let shorter = match (one, other) {
        (Ok(one), Ok(other)) if other.len() < one.len() => other,
        (one, other) => one.or(other)?,
    };
    patch(analysis, &shorter)
}

/// For a selection with a domino that falls at one end, and one that stands at the other.
pub fn route_actions(analysis: &Analysis, selection: Span) -> Option<CodeAction<'_>> {
    let last = analysis.text.floor(selection.clone().last()?);
    let ends = [analysis.place(selection.start)?, analysis.place(last)?];
    let ends = match ends.map(|place| analysis.simulation.fate(place)) {
        [Fate::Fallen(_), Fate::Standing(_)] => ends,
        [Fate::Standing(_), Fate::Fallen(_)] => [ends[1], ends[0]],
        _ => return None,
    };
    let title = format!(
        "Route from {} to {}",
        place_name(analysis, ends[0]),
        place_name(analysis, ends[1])
    );
    Some(CodeAction::search(
        title,
        ActionKind::Rewrite,
        move |monitor| route(analysis, ends, None, monitor),
    ))
}

/// With `assumed`, the source alone is pushed, that way.
fn search(
    analysis: &Analysis,
    [source, target]: [Place; 2],
    assumed: Option<Direction>,
    ticks: Option<u32>,
    monitor: &Monitor,
) -> Result<Changes, String> {
    let (board, wiring) = (analysis.board(), &analysis.wiring);
    let pushes: Vec<_> = match (assumed, &wiring.circuit) {
        (Some(way), _) => vec![(source, way)],
        (None, Some(circuit)) => circuit.pushes(board, wiring.bits.iter().copied()).collect(),
        (None, None) => board.pushes().collect(),
    };
    let request = Request {
        board,
        pushes: &pushes,
        source,
        target,
        ticks,
        has_other_runs: assumed.is_some() || wiring.circuit.is_some(),
        is_free: &free_cells(analysis),
        is_cancelled: &|| monitor.is_cancelled(),
    };
    let name = |place| place_name(analysis, place);
    design::route::route(&request).map_err(|refusal| match (refusal, ticks) {
        (Refusal::NoDomino(place), _) => format!("there is no domino at {}", name(place)),
        (Refusal::SourceStands, _) => format!(
            "the domino at {} does not fall, so no chain can start there",
            name(source)
        ),
        (Refusal::TargetFalls, _) => {
            format!("the domino at {} already falls or locks", name(target))
        }
        (Refusal::TooManyTicks, _) => {
            format!("a route can take up to {} ticks", number(MOST_TICKS))
        }
        (Refusal::NoWay(Some(fewest)), _) => format!(
            "any chain between them takes at least {}",
            count(fewest, "tick")
        ),
        (Refusal::NoWay(None), Some(ticks)) => format!(
            "no chain of {} was found that disturbs nothing",
            count(ticks, "tick")
        ),
        (Refusal::NoWay(None), None) => "no chain was found that disturbs nothing".into(),
    })
}
