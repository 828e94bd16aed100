//! What the table and the plot need to know of all the marks.

use super::answers::Mark;
use std::collections::BTreeMap;

/// With more answers than this, the table has no row for each.
pub const MOST_LISTED: usize = 50;

#[derive(Default)]
pub struct Tally {
    pub total: Rate,
    /// By group, and then by the number of disks. Answers with no group are under `None`.
    pub rates: BTreeMap<Option<String>, BTreeMap<u8, Rate>>,
    /// How many answers failed with each code or verdict.
    pub faults: BTreeMap<&'static str, usize>,
    /// The first marks.
    pub listed: Vec<Mark>,
}

#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub passed: usize,
    pub answers: usize,
}

impl Tally {
    pub fn add(&mut self, mark: Mark) {
        let grade = &mark.grade;
        let by_disks = self.rates.entry(mark.group.clone()).or_default();
        for rate in [&mut self.total, by_disks.entry(grade.disks).or_default()] {
            rate.passed += usize::from(grade.passed);
            rate.answers += 1;
        }
        if !grade.passed {
            *self
                .faults
                .entry(grade.code.unwrap_or(grade.verdict))
                .or_default() += 1;
        }
        if self.listed.len() < MOST_LISTED {
            self.listed.push(mark);
        }
    }

    /// What a group is called. There is no need for a name if nothing is grouped.
    pub fn name_of<'a>(&self, group: &'a Option<String>) -> Option<&'a str> {
        group
            .as_deref()
            .or((self.rates.len() > 1).then_some("(none)"))
    }
}

impl Rate {
    pub fn share(self) -> f64 {
        self.passed as f64 / self.answers.max(1) as f64
    }

    /// Only all is 100, and only none is 0.
    pub fn percent(self) -> usize {
        let (least, most) = (
            usize::from(self.passed > 0),
            100 - usize::from(self.passed < self.answers),
        );
        ((100.0 * self.share()).round() as usize).clamp(least, most)
    }
}
