use crate::domino::analysis::Analysis;
use crate::domino::model::Place;
use crate::domino::render::phrases::{place_name, way_name};
use crate::report::Symbol;
use crate::report::words::number;
use itertools::Itertools;

const MOST_IN_GROUP: usize = 200;

pub fn document_symbols(analysis: &Analysis) -> Vec<Symbol> {
    let simulation = &analysis.simulation;
    let starts = simulation.waves().take(1).flatten().sorted();
    let pushes = starts.map(|(place, way)| (place, format!("Push {}", way_name(way))));
    let locks = simulation
        .locks()
        .iter()
        .map(|lock| (lock.place, format!("Lock at tick {}", lock.tick)));
    let mut groups = vec![
        group(analysis, "Pushes", pushes),
        group(analysis, "Locks", locks),
    ];
    if let Some(circuit) = &analysis.wiring.circuit {
        let port = |name: &str, index: usize, is_on: bool| {
            format!("{name} {} = {}", index + 1, u8::from(is_on))
        };
        let inputs = circuit
            .inputs
            .iter()
            .enumerate()
            .map(|(index, &place)| (place, port("Input", index, analysis.wiring.bits[index])));
        let outputs =
            circuit.outputs.iter().enumerate().map(|(index, &place)| {
                (place, port("Output", index, simulation.has_fallen(place)))
            });
        groups.extend([
            group(analysis, "Inputs", inputs),
            group(analysis, "Outputs", outputs),
        ]);
    }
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
