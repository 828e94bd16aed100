//! Lines up the signals at a part's inputs, so that the part gives its table.

use super::signals::{self, Signal};
use crate::domino::model::part::Part;
use itertools::Itertools;

/// A signal at one of a part's inputs.
#[derive(Clone, Copy)]
pub struct Feed<'a> {
    pub signal: &'a Signal,
    pub earliness: Earliness,
}

/// When a signal comes, beside those that are on time.
#[derive(Clone, Copy, PartialEq)]
pub enum Earliness {
    /// It comes so many ticks before them.
    By(i32),
    /// It may come at any time before them, since the part remembers it.
    Any,
}

/// The ticks at which a part works. They count from one at which nothing has come yet.
pub struct Timing {
    /// The tick at which the power comes, and the signals that are on time.
    pub start: i32,
    /// For each input, a signal that falls at some tick at its source comes this much sooner at the part.
    pub head_starts: Vec<i32>,
    pub outputs: Vec<Signal>,
}

/// Which tick of a signal with jitter is lined up with the others.
#[derive(Clone, Copy)]
enum Alignment {
    Middle,
    First,
    Last,
}

/// Gives a timing with which the part is right in all runs, if there is one. An input with no feed never falls.
pub fn line_up(part: &Part, feeds: &[Option<Feed>], pages: usize) -> Option<Timing> {
    let fed = || feeds.iter().flatten();
    let most_jitter = fed().map(|feed| feed.signal.jitter()).fold(0, i32::max);
    let start = most_jitter + fed().map(Feed::ticks_early).fold(0, i32::max);
    // A signal that is remembered must have come before the first tick of any other.
    let alignments: &[Alignment] = if fed().any(|feed| feed.earliness == Earliness::Any) {
        &[Alignment::First]
    } else {
        &[Alignment::Middle, Alignment::First, Alignment::Last]
    };
    alignments.iter().find_map(|&alignment| {
        let head_start =
            |feed: &Option<Feed>| feed.map_or(0, |feed| feed.tick_on_time(alignment) - start);
        let head_starts = feeds.iter().map(head_start).collect_vec();
        let delayed = feeds
            .iter()
            .zip(&head_starts)
            .map(|(&feed, head_start)| Some((feed?.signal, -head_start)));
        let outputs = signals::through(part, &delayed.collect_vec(), start, pages)?;
        Some(Timing {
            start,
            head_starts,
            outputs,
        })
    })
}

impl Feed<'_> {
    fn ticks_early(&self) -> i32 {
        match self.earliness {
            Earliness::By(ticks) => ticks,
            Earliness::Any => 0,
        }
    }

    /// The tick at the signal's source that is lined up with the power.
    fn tick_on_time(&self, alignment: Alignment) -> i32 {
        let signal = self.signal;
        let own_tick = match alignment {
            _ if self.earliness == Earliness::Any => signal.latest(),
            Alignment::Middle => signal.earliest() + signal.jitter() / 2,
            Alignment::First => signal.earliest(),
            Alignment::Last => signal.latest(),
        };
        own_tick + self.ticks_early()
    }
}
