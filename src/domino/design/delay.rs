//! Makes a push arrive later, by laying the last stretch of its chain again along a longer way.

use super::Changes;
use super::falls::{Falls, falls_of, pushers};
use super::links::Link;
use super::route::{Request, route};
use crate::domino::model::{Board, Cell, Place, Simulation};
use crate::monitor::Monitor;

/// At most this many dominoes are taken up.
const LONGEST_STRETCH: usize = 12;

/// Lists ways to topple `last` so many ticks later. Each is only checked for this chain, so the caller must
/// try it on the whole board.
pub fn delays<'a>(
    board: &'a Board,
    simulation: &Simulation,
    last: Place,
    ticks: u32,
    is_free: &'a dyn Fn(Place) -> bool,
    monitor: &'a Monitor,
) -> impl Iterator<Item = Changes> + use<'a> {
    let falls = falls_of(simulation);
    let chain = unbranched(&falls, last);
    (2..chain.len()).rev().filter_map(move |length| {
        let lifted: Changes = chain[1..length]
            .iter()
            .map(|&place| (place, Cell::Empty))
            .collect();
        let source = Link::new(chain[length], falls[&chain[length]].way);
        let request = Request {
            board: &board.changed(&lifted),
            source,
            target: last,
            arrivals: &[falls[&last].way],
            ticks: Some(length as u32 + ticks),
            only_run: Some(&[(source.place, source.way)]),
            is_free,
            monitor,
        };
        Some([lifted, route(&request).ok()?].concat())
    })
}

/// Lists the chain from `last` back to a join, a fork or the start.
fn unbranched(falls: &Falls, last: Place) -> Vec<Place> {
    let mut chain = vec![last];
    while let [pusher] = pushers(falls, chain[chain.len() - 1])[..] {
        chain.push(pusher);
        let pushed = pusher
            .neighbours()
            .into_iter()
            .filter(|&other| pushers(falls, other).contains(&pusher));
        if pushed.count() > 1 || chain.len() > LONGEST_STRETCH {
            break;
        }
    }
    chain
}
