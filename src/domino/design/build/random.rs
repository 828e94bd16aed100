//! Random choices that a seed makes alike on every machine.

use std::ops::{Deref, DerefMut, RangeBounds};

/// The library draws a `usize` from fewer bits where that type is narrower, as it is in WebAssembly.
/// So all that needs one is drawn here, as a `u64`.
pub struct Rng(fastrand::Rng);

impl Rng {
    pub fn with_seed(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    pub fn fork(&mut self) -> Self {
        Self(self.0.fork())
    }

    pub fn usize(&mut self, range: impl RangeBounds<usize>) -> usize {
        let wide =
            [range.start_bound(), range.end_bound()].map(|bound| bound.map(|&end| end as u64));
        self.0.u64((wide[0], wide[1])) as usize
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
