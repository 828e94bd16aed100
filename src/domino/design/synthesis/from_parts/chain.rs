//! A wire that has been laid.

use crate::domino::design::links::Link;
use itertools::Itertools;
use std::iter;

/// A chain between two dominoes, which are not among its links.
#[derive(Clone)]
pub struct Chain {
    pub source: Link,
    pub links: Vec<Link>,
    pub target: Link,
}

impl Chain {
    /// The chain from the first of these links to the last.
    pub fn of(all: &[Link]) -> Option<Self> {
        let [source, ref links @ .., target] = *all else {
            return None;
        };
        Some(Self {
            source,
            links: links.into(),
            target,
        })
    }

    pub fn ticks(&self) -> i32 {
        self.links.len() as i32 + 1
    }

    /// Its links, with both ends.
    pub fn all_links(&self) -> impl Iterator<Item = &Link> {
        iter::once(&self.source)
            .chain(&self.links)
            .chain([&self.target])
    }

    /// Whether a push from its target would stop on the way back.
    pub fn is_one_way(&self) -> bool {
        self.all_links()
            .tuple_windows()
            .any(|(before, after)| !after.reversed().successors().contains(&before.reversed()))
    }
}
