//! Shortens and straightens the wires of a circuit that works. The wiring makes every signal come on the
//! tick, and most parts have more slack than that.

use super::router::{Chain, Style, Survey};
use super::wired::Wired;
use crate::domino::design::links::Link;
use crate::domino::design::synthesis::random::Rng;
use crate::domino::model::Board;
use crate::monitor::Monitor;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::iter;

/// A wire that has become shorter may leave room, or time, for those that were tried before it.
const PASSES: usize = 2;

/// Each change is kept if the circuit `is_right` with it.
pub fn trim(wired: &Wired, is_right: &dyn Fn(&Board) -> bool, monitor: &Monitor) -> Board {
    let mut sheet = wired.sheet.clone();
    let mut stretches = stretches(wired);
    let rng = &mut Rng::with_seed(0);
    for _ in 0..PASSES {
        for stretch in stretches
            .iter_mut()
            .rev()
            .take_while(|_| !monitor.is_cancelled())
        {
            sheet.lift(&stretch.links);
            let mut survey = Survey::new(&sheet, stretch.target, stretch.ticks() as u32);
            let spare = survey
                .ticks_from(&sheet, stretch.source)
                .map_or(0, |fewest| stretch.ticks() - fewest);
            for saving in [spare, spare / 2, spare.min(2), spare.min(1), 0]
                .into_iter()
                .sorted()
                .rev()
                .dedup()
            {
                if let Some(chain) = survey.lay(
                    &mut sheet,
                    stretch.source,
                    stretch.ticks() - saving,
                    Style::Straight,
                    rng,
                ) {
                    let is_kept = is_right(&sheet.board());
                    sheet.lift(&chain.links);
                    if is_kept {
                        *stretch = chain;
                        break;
                    }
                }
            }
            sheet.lay(&stretch.links);
        }
    }
    sheet.board()
}

/// Gives the wires from fork to fork, since the forks must stay where they are. So must the dominoes of a
/// block, which a wire runs through if the block is one column wide.
fn stretches(Wired { chains, sheet, .. }: &Wired) -> Vec<Chain> {
    let steps = chains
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
            .filter(|_| !sheet.is_barred(link.place))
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
