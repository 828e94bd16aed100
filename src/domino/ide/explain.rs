//! What a hover adds about a domino: its port, when it falls, its slack, and the race that it decides.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::blame::{Blame, Cause, blame};
use crate::domino::model::timing::{MOST_SLACK, Slack, slack};
use crate::domino::model::{Fate, Machine, Place, proof};
use crate::domino::render::phrases::place_name;
use crate::report::words::count;
use itertools::Itertools;

/// A hover must not be waited for. These bound the dominoes for a condition, and dominoes × passes for slack.
const MOST_DOMINOES: usize = 50_000;
const MOST_WORK_FOR_SLACK: usize = 40_000;
/// A condition with more literals than this explains nothing.
const MOST_LITERALS: usize = 12;

/// `place` must have a domino.
pub fn explanations(analysis: &Analysis, place: Place) -> Vec<String> {
    let circuit = analysis
        .wiring
        .circuit
        .as_ref()
        .filter(|_| analysis.board().domino_count() <= MOST_DOMINOES);
    let machine = circuit.map(|circuit| Machine::new(analysis.board(), circuit));
    let of_circuit = machine.and_then(|machine| match analysis.inputs().binary_search(&place) {
        Ok(input) => timing(analysis, &machine, input),
        Err(_) => condition(analysis, &machine, place),
    });
    let part = analysis
        .named_copies()
        .find(|(copy, _)| copy.area.contains(place))
        .map(|(_, name)| format!("It is in the part `{name}`."));
    [
        port(analysis, place),
        race(analysis, place),
        of_circuit,
        part,
    ]
    .into_iter()
    .flatten()
    .collect()
}

fn port(analysis: &Analysis, place: Place) -> Option<String> {
    [(Side::Inputs, "input"), (Side::Outputs, "output")]
        .into_iter()
        .find_map(|(side, noun)| {
            let index = analysis.wiring.ports(side).binary_search(&place).ok()?;
            let names = analysis.wiring.names(side)?;
            let (name, word, _) = names.word_of(index);
            Some(format!(
                "This is the {noun} `{}`. In this run, `{name}` is {}.",
                names.name(index),
                word.value(&analysis.bits(side))
            ))
        })
}

/// Inputs without names are `in1`, `in2` and so on from the top.
fn condition(analysis: &Analysis, machine: &Machine, place: Place) -> Option<String> {
    let cubes = proof::condition(machine, place)
        .filter(|cubes| cubes.iter().map(Vec::len).sum::<usize>() <= MOST_LITERALS)?;
    let name = |input: usize| {
        analysis
            .wiring
            .names(Side::Inputs)
            .map_or(format!("in{}", input + 1), |names| names.name(input))
    };
    let literal = |&(input, is_on): &(usize, bool)| {
        format!("{}{}", if is_on { "" } else { "!" }, name(input))
    };
    let mut products = cubes
        .iter()
        .sorted()
        .map(|cube| cube.iter().map(literal).join(" & "));
    Some(match products.join(" | ") {
        _ if cubes.is_empty() => "It falls for no inputs.".into(),
        sum if sum.is_empty() => "It falls for all inputs.".into(),
        sum => format!("It falls when `{sum}`."),
    })
}

fn timing(analysis: &Analysis, machine: &Machine, input: usize) -> Option<String> {
    analysis
        .table_work()
        .filter(|&work| work <= MOST_WORK_FOR_SLACK)?;
    let ticks = |ticks: usize| {
        if ticks == MOST_SLACK {
            format!("{ticks} ticks or more")
        } else {
            count(ticks, "tick")
        }
    };
    Some(match slack(machine, input) {
        Slack { early: 0, late: 0 } => {
            "It has no slack: a tick early or late changes the table.".into()
        }
        Slack { early, late } => format!(
            "With the same table, it may come {} early, or {} late.",
            ticks(early),
            ticks(late)
        ),
    })
}

/// A race is decided at the domino that two pushes would topple in opposite ways.
fn race(analysis: &Analysis, place: Place) -> Option<String> {
    let simulation = &analysis.simulation;
    let meeting = match simulation.fate(place) {
        Fate::Standing(_) => match blame(simulation, place, analysis.inputs()) {
            Blame::Found(stop) if matches!(stop.cause, Cause::FellOtherWay(_)) => stop.place,
            _ => return None,
        },
        _ => place,
    };
    let fate = simulation.fate(meeting);
    let way = fate.fall()?;
    let domino = fate.domino()?;
    let (loser, _) = simulation
        .strikers(meeting)
        .find(|(_, push)| push.topples(domino) == Some(way.opposite()))?;
    let margin = (simulation.tick(loser)? + 1).checked_sub(simulation.tick(meeting)?)?;
    let winner = simulation
        .pushers(meeting)
        .first()
        .map_or("the start".into(), |&winner| place_name(analysis, winner));
    Some(format!(
        "The push from {} loses a race to that from {winner}, by {}.",
        place_name(analysis, loser),
        count(margin, "tick")
    ))
}
