//! Definition, references and highlights, which in the grid follow cause and effect.

use super::names;
use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::faulty_cell::faulty_cell;
use crate::domino::model::blame::{Blame, blame};
use crate::domino::model::{Cell, Fate, Place};
use crate::report::MOST_PLACES;
use crate::text::Span;
use itertools::Itertools;

/// The pushers of a domino, or for one that stands, the next step towards the reason.
pub fn definition(analysis: &Analysis, at: usize) -> Vec<Span> {
    if let Some(spans) = names::definition(analysis, at) {
        return spans;
    }
    spans_from(analysis, at, |place| {
        if analysis.is_wrong_output(place)
            && let Some(fault) = faulty_cell(analysis, &analysis.wiring.bits)
        {
            return vec![fault];
        }
        if !matches!(analysis.simulation.fate(place), Fate::Standing(_)) {
            return analysis.simulation.pushers(place);
        }
        match blame(&analysis.simulation, place, analysis.inputs()) {
            Blame::Found(stop) if stop.place == place => {
                stop.cause.last_fallen().into_iter().collect()
            }
            Blame::Found(stop) => vec![stop.place],
            Blame::Nothing | Blame::GaveUp => Vec::new(),
        }
    })
}

pub fn declaration(analysis: &Analysis, at: usize) -> Option<Span> {
    if let Some(places) = names::places(analysis, at) {
        return places.into_iter().next();
    }
    let place = analysis
        .place(at)
        .filter(|&place| analysis.board().get(place) != Cell::Empty)?;
    Some(analysis.span(place))
}

pub fn references(analysis: &Analysis, at: usize) -> Vec<Span> {
    spans_from(analysis, at, |place| {
        analysis.simulation.pushed_neighbours(place)
    })
}

pub fn document_highlights(analysis: &Analysis, at: usize) -> Vec<Span> {
    spans_from(analysis, at, |place| {
        analysis.simulation.chain(place, MOST_PLACES)
    })
}

/// On a name, it gives the places of that name instead.
fn spans_from(analysis: &Analysis, at: usize, find: impl FnOnce(Place) -> Vec<Place>) -> Vec<Span> {
    if let Some(places) = names::places(analysis, at) {
        return places
            .into_iter()
            .sorted_by_key(|span| span.start)
            .collect();
    }
    let mut places = analysis.place(at).map(find).unwrap_or_default();
    places.sort_unstable();
    places
        .into_iter()
        .map(|place| analysis.span(place))
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::testing::Doc;

    #[test]
    fn it_follows_cause_and_effect() {
        let doc = Doc::grid("D|/|\n   -\n\nD|A\n");
        assert_eq!(doc.places(doc.analysis.definition(doc.at(2, 4))), "1:3");
        assert_eq!(doc.places(doc.analysis.definition(doc.at(4, 2))), "4:1 4:3");
        assert_eq!(doc.places(doc.analysis.references(doc.at(1, 3))), "1:4 2:4");
        assert_eq!(
            doc.places(doc.analysis.document_highlights(doc.at(2, 4))),
            "1:1 1:2 1:3 2:4"
        );
    }
}
