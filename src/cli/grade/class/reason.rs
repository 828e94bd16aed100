//! What all the runs of one program come to, in one line.

use super::runs::{Marked, has_broken_off};
use crate::hanoi::grading::{Review, Unread};
use crate::hanoi::render::ProgramFault;
use crate::report::words::count;
use itertools::Itertools;

impl Marked {
    pub fn first_failure(&self) -> Option<&Review> {
        self.reviews.iter().find(|review| !review.grade.passed)
    }

    /// The diagnosis of the largest size that has one, since a longer list rules out more programs.
    pub fn faults(&self) -> &[ProgramFault] {
        let diagnoses = self
            .reviews
            .iter()
            .filter_map(|review| review.grade.diagnosis.as_deref());
        diagnoses
            .rev()
            .find(|faults| !faults.is_empty())
            .unwrap_or_default()
    }

    /// The largest size at which it passes with more moves than it needs.
    pub fn most_wasteful(&self) -> Option<&Review> {
        self.reviews
            .iter()
            .rfind(|Review { grade, .. }| grade.passed && grade.first_wasted_move.is_some())
    }

    pub fn first_with_warnings(&self) -> Option<&Review> {
        self.reviews
            .iter()
            .find(|review| review.grade.passed && !review.warnings.is_empty())
    }

    pub fn reason(&self) -> String {
        let Some(first) = self.first_failure() else {
            return self
                .reservation()
                .map_or("right".into(), |but| format!("right, but {but}"));
        };
        if let Some(habit) = self.ignoring_size() {
            return habit;
        }
        if !self.faults().is_empty() {
            return self
                .faults()
                .iter()
                .filter_map(|fault| fault.in_short.as_ref())
                .join(", and ");
        }
        let (right, wrong): (Vec<&Review>, Vec<&Review>) =
            self.reviews.iter().partition(|review| review.grade.passed);
        let is_always_so = wrong.iter().map(|review| cause(review)).all_equal();
        let at_first = format!("for {}, {}", count(first.grade.disks, "disk"), cause(first));
        let parity = |reviews: &[&Review]| {
            reviews
                .iter()
                .map(|review| usize::from(review.grade.disks % 2))
                .all_equal_value()
                .ok()
        };
        match (right.last(), parity(&right).zip(parity(&wrong))) {
            (None, _) if is_always_so => cause(first),
            (None, _) => at_first,
            (_, Some((good, bad))) if good != bad && self.reviews.len() > 2 => {
                let [good, bad] = [good, bad].map(|parity| ["even", "odd"][parity]);
                if is_always_so {
                    format!("right for {good} sizes; {} for {bad} ones", cause(first))
                } else {
                    format!("right for {good} sizes; {at_first}")
                }
            }
            (Some(last), _) if (2..first.grade.disks).contains(&last.grade.disks) => {
                format!(
                    "right up to {}; {at_first}",
                    count(last.grade.disks, "disk")
                )
            }
            _ => at_first,
        }
    }

    /// Says so if it prints the same number of moves for each of several sizes.
    pub fn ignoring_size(&self) -> Option<String> {
        let moves = self
            .reviews
            .iter()
            .map(|review| review.grade.moves)
            .all_equal_value()
            .ok()?;
        let has_run = self.reviews.iter().all(|review| !has_broken_off(review));
        (self.reviews.len() > 1 && moves > 2 && has_run).then(|| {
            format!(
                "it prints {}, whatever the number of disks",
                count(moves, "move")
            )
        })
    }

    /// What is amiss with a program that passes.
    fn reservation(&self) -> Option<String> {
        let waste = self.most_wasteful().map(|Review { grade, .. }| {
            format!(
                "it takes {} for {}",
                count(grade.moves, "move"),
                count(grade.disks, "disk")
            )
        });
        let doubt = || {
            self.reviews
                .iter()
                .find(|review| review.grade.doubt)?
                .grade
                .notes
                .last()
                .cloned()
        };
        waste
            .or_else(|| Some(format!("see {}", self.first_with_warnings()?.warnings[0])))
            .or_else(doubt)
    }
}

/// Why one run fails.
pub fn cause(review: &Review) -> String {
    let message = review.grade.message.as_deref();
    match (&review.unread, &review.wrong_peg, message) {
        (_, _, Some(message)) if has_broken_off(review) => message.into(),
        (Some(Unread::Line(number, line)), ..) => {
            format!("line {number} of its output could not be read: `{line}`")
        }
        (Some(Unread::Whole(_)), ..) => "no move could be read with certainty in its output".into(),
        (_, Some(peg), _) => format!("ends on {peg}"),
        (_, _, Some(message)) => message.into(),
        (_, _, None) => "it prints nothing".into(),
    }
}
