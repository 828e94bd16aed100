//! What the grader calls the pegs and the disks.

use super::literal::fold_case;
use crate::hanoi::model::{MAX_DISKS, MAX_PEGS};
use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;

/// The names of the pegs in order, or of the disks from the smallest.
#[derive(Clone, Debug, PartialEq)]
pub struct Names(pub Vec<CompactString>);

impl Names {
    pub fn of_pegs(written: &str) -> Result<Self, String> {
        Self::parse(written, 3, MAX_PEGS)
    }

    pub fn of_disks(written: &str) -> Result<Self, String> {
        Self::parse(written, 1, MAX_DISKS)
    }

    /// They are parted by commas, or are a JSON array.
    fn parse(written: &str, fewest: u8, most: u8) -> Result<Self, String> {
        let name = |value| match value {
            serde_json::Value::String(name) => name.into(),
            other => other.to_compact_string(),
        };
        let names = match serde_json::from_str::<Vec<_>>(written) {
            Ok(values) => values.into_iter().map(name).collect_vec(),
            Err(_) => written.split(',').map(|name| name.trim().into()).collect(),
        };
        let are_good = (fewest.into()..=most.into()).contains(&names.len())
            && names.iter().all(|name| !name.trim().is_empty())
            && !names
                .iter()
                .array_combinations()
                .any(|[one, other]| differ_only_in_case(one, other));
        match are_good {
            true => Ok(Self(names)),
            false => Err(format!(
                "expected {fewest} to {most} different names, such as `A,B,C`"
            )),
        }
    }
}

fn differ_only_in_case(one: &str, other: &str) -> bool {
    one.chars().map(fold_case).eq(other.chars().map(fold_case))
}
