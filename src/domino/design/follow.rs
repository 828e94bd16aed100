//! Going along a chain to where something happens.

use super::falls::{falls_of, pushers};
use crate::domino::model::{Place, Simulation};

/// The next or previous fork, join, lock or end. `None` if the chain does not go on from `start`.
pub fn follow(simulation: &Simulation, start: Place, is_forwards: bool) -> Option<Place> {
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
    let onwards = |place| {
        if is_forwards {
            after(place)
        } else {
            before(place)
        }
    };

    let mut place = *onwards(start).first()?;
    while before(place).len() == 1 && after(place).len() == 1 {
        place = onwards(place)[0];
    }
    Some(place)
}
