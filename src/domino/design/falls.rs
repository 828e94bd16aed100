//! When and how each domino of a run fell, for searches that ask this again and again.

use crate::domino::model::{Direction, Domino, Place, Push, Simulation};
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimedFall {
    pub tick: u32,
    pub way: Direction,
}

pub type Falls = FxHashMap<Place, TimedFall>;

pub fn falls_of(simulation: &Simulation) -> Falls {
    let waves = simulation.waves().zip(0..);
    waves
        .flat_map(|(wave, tick)| wave.map(move |(place, way)| (place, TimedFall { tick, way })))
        .collect()
}

/// Lists the falls whose push a `domino` at `place` could follow, each with its place.
pub fn strikers(
    falls: &Falls,
    place: Place,
    domino: Domino,
) -> impl Iterator<Item = (Place, TimedFall)> {
    Direction::ALL.into_iter().filter_map(move |towards| {
        let neighbour = place.towards(towards.opposite());
        let fall = *falls.get(&neighbour)?;
        let push = Push {
            falling: fall.way,
            towards,
        };
        push.topples(domino)?;
        Some((neighbour, fall))
    })
}

/// The dominoes that toppled the one at `place`.
pub fn pushers(falls: &Falls, place: Place) -> Vec<Place> {
    let Some(own) = falls.get(&place) else {
        return Vec::new();
    };
    let in_time = strikers(falls, place, Domino::that_falls(own.way))
        .filter(|(_, fall)| fall.tick + 1 == own.tick);
    in_time.map(|(pusher, _)| pusher).collect()
}
