//! Random choices that a seed makes alike on every machine.

use std::ops::{Deref, DerefMut, RangeBounds};

/// The library draws a `usize` from fewer bits where that type is narrower, as it is in WebAssembly.
/// This wrapper draws every `usize` as a `u64`, so that the web page builds the same circuit as the command.
pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let start = range.start_bound().map(|&start| start as u64);
        let end = range.end_bound().map(|&end| end as u64);
        self.0.u64((start, end)) as usize
    }

    pub fn choice<Items: IntoIterator<IntoIter: ExactSizeIterator>>(
        &mut self,
        items: Items,
    ) -> Option<Items::Item> {
        let mut items = items.into_iter();
        if items.len() == 0 {
            return None;
        }
        let index = self.usize(..items.len());
        items.nth(index)
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for index in 1..items.len() {
            items.swap(index, self.usize(..=index));
        }
    }
}

impl Deref for Rng {
    type Target = fastrand::Rng;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for Rng {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
