//! Work on all cores whose results come out in the order of its inputs.

use rayon::prelude::{ParallelBridge, ParallelIterator};
use std::collections::BTreeMap;
use std::sync::mpsc;
use std::thread;

/// How many results may wait to be taken.
const MOST_WAITING: usize = 1024;

/// Works on all cores, and gives the results to `take` in order. It gives `None` before each wait, so
/// that a record on a pipe can be answered as it comes.
pub fn in_order<I: Send, T: Send, E>(
    inputs: impl Iterator<Item = I> + Send,
    work: impl Fn(I) -> T + Sync,
    mut take: impl FnMut(Option<T>) -> Result<(), E>,
) -> Result<(), E> {
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(MOST_WAITING);
        let work = &work;
        scope.spawn(move || {
            inputs
                .enumerate()
                .par_bridge()
                .try_for_each(|(index, input)| sender.send((index, work(input))).ok())
        });
        let mut early = BTreeMap::new();
        let mut next = 0;
        for first in &results {
            early.extend(
                [first]
                    .into_iter()
                    .chain(results.try_iter().take(MOST_WAITING)),
            );
            while let Some(result) = early.remove(&next) {
                take(Some(result))?;
                next += 1;
            }
            take(None)?;
        }
        Ok(())
    })
}
