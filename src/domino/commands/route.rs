//! Joins two dominoes: which way each end should fall, and why there is no route.

use super::patch::{free_cells, patch};
use super::rewritten::Rewritten;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::design::Changes;
use crate::domino::design::route::ends::{arrivals, departures};
use crate::domino::design::route::{self, Link, MOST_SEARCHED_CELLS, MOST_TICKS, Refusal, Request};
use crate::domino::model::{Cell, Direction, Fate, Place};
use crate::domino::render::phrases::{direction_name, place_name};
use crate::monitor::Monitor;
use crate::report::words::{count, list, number};
use itertools::Itertools;

/// A route is laid the same way whatever `@inputs` says, and whether or not its source falls yet.
pub fn route(
    analysis: &Analysis,
    ends: [Place; 2],
    ticks: Option<u32>,
    monitor: &Monitor,
) -> Result<Rewritten, String> {
    let board = analysis.board();
    let is_circuit = analysis.wiring.circuit.is_some();
    let [source, target] = ends;
    let domino_at = |place| {
        let domino = board.get(place).domino();
        domino.ok_or_else(|| format!("there is no domino at {}", place_name(analysis, place)))
    };
    let source_domino = domino_at(source)?;
    let target_domino = domino_at(target)?;
    if source == target {
        return Err("a route needs two different dominoes".into());
    }
    if !is_circuit && !matches!(analysis.simulation.fate(target), Fate::Standing(_)) {
        return Err(format!(
            "the domino at {} already falls or locks",
            place_name(analysis, target)
        ));
    }

    let [source_way, target_way] = ways_seen(analysis, ends);
    let is_start =
        matches!(board.get(source), Cell::Pushed(_)) || analysis.inputs().contains(&source);
    let ways = match source_way {
        Some(way) if is_start || !is_circuit => vec![way],
        _ => departures(board, source, source_domino, source_way),
    };
    let arrivals = arrivals(board, target, target_domino, target_way);
    let pushes = board.pushes().collect_vec();
    let is_free = free_cells(analysis);
    // A chain that goes beyond the first or the last column would take the ports there away.
    let frame = analysis.bounds.filter(|_| is_circuit);
    let is_between_ports = |place: Place| {
        frame.is_none_or(|frame| {
            frame.first.column < place.column && place.column < frame.last.column
        })
    };
    let search = |&way: &Direction| {
        route::route(&Request {
            board,
            source: Link::new(source, way),
            target,
            arrivals: &arrivals,
            ticks,
            only_run: (!is_circuit && source_way.is_some()).then_some(&pushes),
            is_free: &|place| is_free(place) && is_between_ports(place),
            monitor,
        })
    };
    let found = ways.iter().map(search);
    let shortest = found.min_by_key(|found| found.as_ref().map_or(usize::MAX, Changes::len));
    let chain = shortest.expect("a domino has a way");
    let chain = chain.map_err(|refusal| reason(analysis, refusal, ends, &arrivals, ticks))?;
    Rewritten::check(analysis, patch(analysis, &chain)?)
}

/// The way in which each end falls. In a circuit, that is in the first of these runs in which it
/// does: with all inputs on, with none, and with each alone.
fn ways_seen(analysis: &Analysis, ends: [Place; 2]) -> [Option<Direction>; 2] {
    let Some(circuit) = &analysis.wiring.circuit else {
        return ends.map(|end| analysis.simulation.fate(end).fall());
    };
    const MOST_INPUTS_TRIED: usize = 64;
    let inputs = circuit.inputs.len();
    let alone = |on: usize| (0..inputs).map(|input| input == on).collect_vec();
    let all = [vec![true; inputs], vec![false; inputs]];
    let mut seen = [None; 2];
    for bits in all
        .into_iter()
        .chain((0..inputs.min(MOST_INPUTS_TRIED)).map(alone))
    {
        let run = circuit.simulate(analysis.board(), bits);
        seen = [0, 1].map(|end| seen[end].or(run.fate(ends[end]).fall()));
    }
    seen
}

fn reason(
    analysis: &Analysis,
    refusal: Refusal,
    ends: [Place; 2],
    arrivals: &[Direction],
    ticks: Option<u32>,
) -> String {
    let [source, target] = ends.map(|end| place_name(analysis, end));
    let is_port = |end: Place, side| {
        analysis
            .wiring
            .circuit
            .as_ref()
            .is_some_and(|circuit| match side {
                Side::Inputs => circuit.inputs.contains(&end),
                Side::Outputs => circuit.outputs.contains(&end),
            })
    };
    match (refusal, ticks) {
        (Refusal::SourceBlocked | Refusal::NoWay, _) if is_port(ends[0], Side::Outputs) => format!(
            "no chain can start at {source}, since that is an output; first lengthen the outputs that are to stay"
        ),
        (Refusal::TargetBlocked | Refusal::NoWay, _) if is_port(ends[1], Side::Inputs) => format!(
            "no chain can end at {target}, since that is an input; first move its gate to the right"
        ),
        (Refusal::AlreadyJoined, _) => "the two dominoes are already joined".into(),
        (Refusal::SourceBlocked, _) => format!("no chain can start at {source}: it needs a loose end, such as a branch of the `fork` stamp"),
        (Refusal::TargetBlocked, _) => {
            let ways = list(&arrivals.iter().map(|&way| direction_name(way)).collect_vec(), "or");
            format!("no chain can end at {target}: it needs room behind it to be pushed {ways}")
        }
        (Refusal::TooFar, _) => format!(
            "the two are too far apart, since a route searches {} cells; route to a domino half way first",
            number(MOST_SEARCHED_CELLS)
        ),
        (Refusal::TooManyTicks, _) => format!("a route can take up to {} ticks", number(MOST_TICKS)),
        (Refusal::TooFewTicks(fewest), _) => format!("any chain between them takes at least {}", count(fewest, "tick")),
        (Refusal::NoWay, Some(ticks)) => format!("no chain of {} was found that touches nothing else", count(ticks, "tick")),
        (Refusal::NoWay, None) => "no chain was found that touches nothing else; make room, or lead it through the `crossing` stamp".into(),
    }
}
