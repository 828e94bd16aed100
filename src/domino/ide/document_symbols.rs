use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::Place;
use crate::domino::render::phrases::{direction_name, place_name};
use crate::report::Symbol;
use crate::report::words::number;
use itertools::Itertools;

const MOST_IN_GROUP: usize = 200;

pub fn document_symbols(analysis: &Analysis) -> Vec<Symbol> {
    let simulation = &analysis.simulation;
    let starts = simulation.waves().take(1).flatten().sorted();
    let pushes = starts.map(|(place, way)| (place, format!("Push {}", direction_name(way))));
    let locks = simulation
        .locks()
        .iter()
        .map(|lock| (lock.place, format!("Lock at tick {}", lock.tick)));
    let mut groups = vec![
        group(analysis, "Pushes", pushes),
        group(analysis, "Locks", locks),
    ];
    for (side, heading, noun) in [
        (Side::Inputs, "Inputs", "Input"),
        (Side::Outputs, "Outputs", "Output"),
    ] {
        let ports = analysis
            .wiring
            .ports(side)
            .iter()
            .zip(analysis.bits(side))
            .enumerate();
        let port = |(index, (&place, is_on)): (usize, (&Place, bool))| {
            let name = analysis
                .wiring
                .names(side)
                .map_or(format!("{noun} {}", index + 1), |names| names.name(index));
            (place, format!("{name} = {}", u8::from(is_on)))
        };
        groups.push(group(analysis, heading, ports.map(port)));
    }
    let copies = analysis
        .named_copies()
        .map(|(copy, name)| (copy.area.first, name.clone()));
    groups.push(group(analysis, "Parts", copies.sorted()));
    groups.into_iter().flatten().collect()
}

fn group(
    analysis: &Analysis,
    name: &str,
    members: impl ExactSizeIterator<Item = (Place, String)>,
) -> Option<Symbol> {
    let detail = number(members.len());
    let symbol =
        |(place, name)| Symbol::new(name, place_name(analysis, place), analysis.span(place));
    let children = members.take(MOST_IN_GROUP).map(symbol).collect_vec();
    let span = children.first()?.span.start..children.last()?.span.end;
    Some(Symbol {
        children,
        ..Symbol::new(name, detail, span)
    })
}
