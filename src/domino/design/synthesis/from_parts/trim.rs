//! Shortens and straightens the wires of a circuit that works. The wiring makes every signal come on the
//! tick, and most parts have more slack than that.

use super::chain::Chain;
use super::wired::Wired;
use crate::domino::design::links::{Link, changes};
use crate::domino::design::route::{Site, Style, Survey, Walk};
use crate::domino::model::{Board, Cell, Rectangle};
use crate::monitor::Monitor;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::iter;

/// A wire that has become shorter may leave room, or time, for those that were tried before it.
const PASSES: usize = 2;

/// Each change is kept if the circuit `is_right` with it.
pub fn trim(wired: &Wired, is_right: &dyn Fn(&Board) -> bool, monitor: &Monitor) -> Board {
    let mut board = wired.board.clone();
    let mut stretches = stretches(wired);
    for _ in 0..PASSES {
        for stretch in stretches
            .iter_mut()
            .rev()
            .take_while(|_| !monitor.is_cancelled())
        {
            let lifted = stretch.links.iter().map(|link| (link.place, Cell::Empty));
            let without = board.changed(&lifted.collect_vec());
            let site = Site {
                board: &without,
                only_source: Some(stretch.source.place),
                target: stretch.target.place,
                arrivals: &[stretch.target.way],
                is_free: &|place| wired.is_free(place),
                run: None,
            };
            let with = |links: &[Link]| without.changed(&changes(links));
            if let Some(links) = better_way(site, stretch, &|links| is_right(&with(links)), monitor)
            {
                board = with(&links);
                stretch.links = links;
            }
        }
    }
    board
}

/// Tries the shortest way for a stretch, then some longer ones, and last a straighter one of its own length.
fn better_way(
    site: Site,
    stretch: &Chain,
    is_right: &dyn Fn(&[Link]) -> bool,
    monitor: &Monitor,
) -> Option<Vec<Link>> {
    let ticks = stretch.ticks() as u32;
    let mut survey = Survey::new(site, Rectangle::around(stretch.source.place));
    survey.extend_to(ticks, monitor);
    let spare = ticks.checked_sub(survey.ticks_from(stretch.source)?)?;
    let savings = [spare, spare / 2, spare.min(2), spare.min(1), 0];
    let mut walk = Walk::new(&survey, Style::Straight, 0, monitor);
    let most_first = savings.into_iter().sorted().rev().dedup();
    let mut ways = most_first
        .filter_map(|saving| walk.find_quickly(stretch.source, ticks - saving, &|_| true));
    ways.find(|links| is_right(links))
}

/// Gives the wires from fork to fork, since the forks must stay where they are. So must the dominoes of a
/// block, which a wire runs through if the block is one column wide.
fn stretches(wired: &Wired) -> Vec<Chain> {
    let steps = wired
        .chains
        .iter()
        .flat_map(|chain| chain.all_links().copied().tuple_windows::<(Link, Link)>())
        .collect_vec();
    let next = steps.iter().copied().into_group_map();
    let pushed: FxHashSet<Link> = steps.iter().map(|&(_, link)| link).collect();
    let only_next = |link: &Link| {
        next.get(link)?
            .iter()
            .copied()
            .exactly_one()
            .ok()
            .filter(|_| wired.is_free(link.place))
    };
    let firsts = steps
        .into_iter()
        .filter(|(link, _)| !pushed.contains(link) || only_next(link).is_none());
    let stretches = firsts.filter_map(|(first, second)| {
        Chain::of(
            &iter::once(first)
                .chain(iter::successors(Some(second), only_next))
                .collect_vec(),
        )
    });
    stretches
        .filter(|stretch| !stretch.links.is_empty())
        .collect()
}
