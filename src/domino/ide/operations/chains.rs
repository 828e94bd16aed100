//! Drawing a chain by hand.

use super::terms::{At, Outcome};
use crate::domino::analysis::Analysis;
use crate::domino::commands::patch::{in_the_way, patch};
use crate::domino::design::draw;
use crate::domino::model::{Cell, Place};
use crate::domino::render::phrases::place_name;

pub fn draw(analysis: &Analysis, mut stroke: Vec<At>, path: &[At]) -> Result<Outcome, String> {
    let laid = stroke.len();
    stroke.extend(path);
    let places: Vec<Place> = stroke
        .iter()
        .map(|at| at.place())
        .collect::<Result<_, _>>()?;
    let along = |places: &[Place]| draw::draw(analysis.board(), &analysis.simulation, places, laid);
    let drawn = match along(&places) {
        // A whole stroke comes from a pointer, and a hand shakes.
        Err(refusal @ (draw::Refusal::TooSharp(_) | draw::Refusal::Tangled)) if laid == 0 => {
            let smooth = draw::smoothed(&places);
            stroke = smooth.iter().map(|&place| place.into()).collect();
            along(&smooth).map_err(|_| refusal)
        }
        drawn => drawn,
    };
    let changes = drawn.map_err(|refusal| match refusal {
        draw::Refusal::NoPath => "a chain goes from one cell to a neighbour".into(),
        draw::Refusal::Occupied(place) => in_the_way(analysis, place),
        draw::Refusal::CannotJoin(place) => format!(
            "{}; to join it, stop short of it and route from there",
            in_the_way(analysis, place)
        ),
        draw::Refusal::TooSharp(place) => format!(
            "no domino takes so sharp a bend at {}",
            place_name(analysis, place)
        ),
        draw::Refusal::Tangled => "the chain would run into itself".into(),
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
