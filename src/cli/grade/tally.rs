//! What the table and the plot need to know of all the marks.

use super::answers::Mark;
use crate::hanoi::grading::record::as_text;
use crate::report::words::{count, quote};
use crate::text::printable;
use rustc_hash::FxHashSet;
use std::collections::{BTreeMap, BTreeSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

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
    /// A digest of each id with its group, the number of records that repeat one, and the first that does.
    ids: FxHashSet<u64>,
    pub repeated_ids: usize,
    pub first_repeat: Option<String>,

    /// How many records or files could not be graded.
    pub ungraded: usize,
    /// The paths of the flags that some record has.
    pub found_paths: BTreeSet<String>,
}

#[derive(Clone, Copy, Default)]
pub struct Rate {
    pub passed: usize,
    pub answers: usize,
    /// Of those in doubt, how many have passed and how many have failed.
    doubtful_passes: usize,
    doubtful_failures: usize,
}

impl Tally {
    pub fn add(&mut self, mark: Mark, by: Option<&str>) {
        let grade = &mark.grade;
        let group = by.and_then(|path| mark.values.get(path));
        let group = group
            .filter(|value| value.get() != "null")
            .map(|value| as_text(value));
        self.found_paths.extend(mark.values.keys().cloned());
        if !self
            .ids
            .insert(BuildHasherDefault::<DefaultHasher>::new().hash_one((&group, mark.id.get())))
        {
            self.repeated_ids += 1;
            self.first_repeat.get_or_insert_with(|| {
                format!(
                    "{} at {}",
                    quote(&as_text(&mark.id)),
                    printable(&mark.place)
                )
            });
        }

        let by_disks = self.rates.entry(group).or_default();
        for rate in [&mut self.total, by_disks.entry(grade.disks).or_default()] {
            rate.passed += usize::from(grade.passed);
            rate.answers += 1;
            rate.doubtful_passes += usize::from(grade.doubt && grade.passed);
            rate.doubtful_failures += usize::from(grade.doubt && !grade.passed);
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

    pub fn ungraded_note(&self) -> String {
        format!("{} could not be graded", count(self.ungraded, "record"))
    }

    pub fn doubt_note(&self) -> String {
        format!(
            "{} in doubt, since a guess decided, so the pass rate is {}",
            count(self.total.in_doubt(), "answer"),
            self.total.as_range()
        )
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

    pub fn in_doubt(self) -> usize {
        self.doubtful_passes + self.doubtful_failures
    }

    /// The rate if every answer in doubt fails.
    pub fn at_least(self) -> Self {
        Self {
            passed: self.passed - self.doubtful_passes,
            ..self
        }
    }

    /// `75%`, or `50–100%` where some answers are in doubt.
    pub fn as_range(self) -> String {
        let at_most = Self {
            passed: self.passed + self.doubtful_failures,
            ..self
        };
        match self.in_doubt() {
            0 => format!("{}%", self.percent()),
            _ => format!("{}–{}%", self.at_least().percent(), at_most.percent()),
        }
    }

    /// The 95% Wilson score interval of the share.
    pub fn interval(self) -> [f64; 2] {
        const Z: f64 = 1.959_964;
        let answers = self.answers as f64;
        let passed = self.passed as f64;
        let spread = Z * (passed * (1.0 - self.share()) + Z * Z / 4.0).sqrt();
        [-spread, spread]
            .map(|side| ((passed + Z * Z / 2.0 + side) / (answers + Z * Z)).clamp(0.0, 1.0))
    }

    /// Only all is 100, and only none is 0.
    pub fn percent(self) -> usize {
        let least = usize::from(self.passed > 0);
        let most = 100 - usize::from(self.passed < self.answers);
        ((100.0 * self.share()).round() as usize).clamp(least, most)
    }
}
