//! Some pieces of a block. A long list is mostly in one stretch, so only the ends of each are kept.

use std::ops::Range;

/// Indices of pieces, which must be added in order.
#[derive(Default)]
pub struct Runs(Vec<Range<usize>>);

impl Runs {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.0.iter().cloned()
    }

    pub fn contains(&self, number: usize) -> bool {
        let next = self.0.partition_point(|run| run.end <= number);
        self.0.get(next).is_some_and(|run| run.contains(&number))
    }

    pub fn push(&mut self, number: usize) {
        self.push_range(number..number + 1);
    }

    pub fn push_range(&mut self, range: Range<usize>) {
        match self.0.last_mut() {
            _ if range.is_empty() => {}
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.0.push(range),
        }
    }

    pub fn append(&mut self, later: &Self) {
        later.ranges().for_each(|range| self.push_range(range));
    }
}

impl FromIterator<usize> for Runs {
    fn from_iter<I: IntoIterator<Item = usize>>(numbers: I) -> Self {
        let mut runs = Self::default();
        numbers.into_iter().for_each(|number| runs.push(number));
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::Runs;
    use crate::testing::for_all;
    use proptest::collection::btree_set;

    #[test]
    fn it_holds_what_a_set_would_in_the_fewest_runs() {
        for_all(
            200,
            (btree_set(0..40usize, 0..30), 0..40usize),
            |(set, cut)| {
                let mut runs: Runs = set.range(..cut).copied().collect();
                runs.push_range(cut..cut);
                runs.append(&set.range(cut..).copied().collect());
                assert!(runs.ranges().flatten().eq(set.iter().copied()));
                assert!((0..41).all(|number| runs.contains(number) == set.contains(&number)));
                let ends = set.iter().filter(|&number| !set.contains(&(number + 1)));
                assert_eq!(runs.ranges().count(), ends.count());
            },
        );
    }
}
