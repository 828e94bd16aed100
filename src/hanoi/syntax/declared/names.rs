//! What the grader calls the pegs and the disks.

use super::literal::fold_case;
use crate::hanoi::model::{MAX_DISKS, MAX_PEGS};
use crate::lazy::Lazy;
use compact_str::{CompactString, ToCompactString};
use itertools::Itertools;
use regex::Regex;

const OPENING: [char; 2] = ['[', '('];
const CLOSING: [char; 2] = [']', ')'];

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

    pub fn count(&self) -> u64 {
        self.0.len() as u64
    }

    /// They are parted by commas, or are a list as JSON or Python writes it.
    fn parse(written: &str, fewest: u8, most: u8) -> Result<Self, String> {
        let name = |value| match value {
            serde_json::Value::String(name) => name.into(),
            other => other.to_compact_string(),
        };
        let names = match serde_json::from_str::<Vec<_>>(written) {
            Ok(values) => values.into_iter().map(name).collect_vec(),
            Err(_) => match list_items(written) {
                Some(items) => python_literals(items).unwrap_or_default(),
                None => written.split(',').map(|name| name.trim().into()).collect(),
            },
        };
        let are_good = (fewest.into()..=most.into()).contains(&names.len())
            && names.iter().all(|name| !name.trim().is_empty())
            && !names
                .iter()
                .array_combinations()
                .any(|[one, other]| differ_only_in_case(one, other));
        if are_good {
            Ok(Self(names))
        } else {
            Err(format!(
                "expected {fewest} to {most} different names, such as `A,B,C`"
            ))
        }
    }
}

/// What is between the brackets of a list. In `[a],[b],[c]` they belong to the names.
fn list_items(written: &str) -> Option<&str> {
    let items = written
        .trim()
        .strip_prefix(OPENING)?
        .strip_suffix(CLOSING)?;
    let first = items.split(',').next()?;
    let closes_at_once = first.matches(CLOSING).count() > first.matches(OPENING).count();
    (!closes_at_once).then_some(items)
}

/// A data frame writes a list into a CSV cell as `['A', 'B', 'C']`, and an array as `['A' 'B' 'C']`.
/// `None` unless each item is a plain literal.
fn python_literals(items: &str) -> Option<Vec<CompactString>> {
    static LITERAL: Lazy<Regex> = Lazy::new(|| {
        Regex::new(r#"'([^'\\]*)'|"([^"\\]*)"|(-?[0-9]+)"#).expect("the pattern is valid")
    });
    let is_plain = LITERAL
        .split(items)
        .all(|gap| matches!(gap.trim(), "" | ","));
    let names = LITERAL.captures_iter(items).map(|found| found.extract());
    is_plain.then(|| names.map(|(_, [name])| name.into()).collect())
}

fn differ_only_in_case(one: &str, other: &str) -> bool {
    one.chars().map(fold_case).eq(other.chars().map(fold_case))
}

#[cfg(test)]
mod tests {
    use super::Names;

    #[test]
    fn a_list_is_read_as_its_writer_meant_it_or_is_refused() {
        for (written, meant) in [
            ("A, B ,C", Some("A|B|C")),
            (r#"["A,", "B", 3]"#, Some("A,|B|3")),
            ("['A', 'North Dock', \"Bo's\"]", Some("A|North Dock|Bo's")),
            (" (0, 1, 2) ", Some("0|1|2")),
            ("['[a]', '[b]', '[c]']", Some("[a]|[b]|[c]")),
            ("['A' 'B,1'\n 'C']", Some("A|B,1|C")),
            ("[0 1 2]", Some("0|1|2")),
            ("['red']", Some("red")),
            ("[a],[b],[c]", Some("[a]|[b]|[c]")),
            ("(1), (2), (3)", Some("(1)|(2)|(3)")),
            ("[A, B, C]", None),
            ("[1.5 2.5]", None),
            (r"['A\t', 'B', 'C']", None),
            ("[np.int64(1), np.int64(2), np.int64(3)]", None),
        ] {
            let read = Names::of_disks(written).ok().map(|names| names.0.join("|"));
            assert_eq!(read.as_deref(), meant, "{written}");
        }
    }
}
