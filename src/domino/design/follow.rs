//! Going along a chain to where something happens.

use super::falls::{falls_of, pushers};
use crate::domino::model::{Place, Simulation};

#[derive(Clone, Copy)]
pub enum Heading {
    Forwards,
    Backwards,
}

/// Finds the next fork, join, lock or end, unless the chain does not go on from `start`.
pub fn follow(simulation: &Simulation, start: Place, heading: Heading) -> Option<Place> {
    let falls = falls_of(simulation);
    let before = |place: Place| match simulation.lock_at(place) {
        Some(_) => simulation.pushers(place),
        None => pushers(&falls, place),
    };
    let after = |place: Place| -> Vec<Place> {
        let neighbours = place.neighbours().into_iter();
        neighbours
            .filter(|&other| before(other).contains(&place))
            .collect()
    };
    let onwards = |place| match heading {
        Heading::Forwards => after(place),
        Heading::Backwards => before(place),
    };

    let mut place = *onwards(start).first()?;
    while before(place).len() == 1 && after(place).len() == 1 {
        place = onwards(place)[0];
    }
    Some(place)
}
