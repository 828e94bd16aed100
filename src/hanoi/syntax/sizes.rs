//! Disks that are named by their size, as in `Move the small disk from A to C`.

use super::guess::vocabulary::{is_among, number_in};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Size {
    /// The smallest is 1, and the second smallest 2.
    FromSmallest(u64),
    FromLargest(u64),
    Small,
    Medium,
    Large,
    /// A word such as `smaller`, which does not say which disk it is.
    Relative,
}

impl Size {
    /// The size that some words name: `small`, `largest` or `second smallest`.
    pub fn of(words: &str) -> Option<Self> {
        if !words.ends_with(char::is_alphabetic) {
            return None;
        }
        let (rank, word) = words.rsplit_once([' ', '-']).unwrap_or(("", words));
        let size = [
            ("smallest tiniest tiny", Self::FromSmallest(1)),
            ("largest biggest huge", Self::FromLargest(1)),
            ("small little", Self::Small),
            ("medium middle mid", Self::Medium),
            ("large big", Self::Large),
            ("smaller larger bigger", Self::Relative),
        ]
        .into_iter()
        .find_map(|(names, size)| is_among(word, names).then_some(size))?;
        Some(match (size, rank_in(rank)) {
            _ if rank.is_empty() => size,
            (Self::FromSmallest(_), Some(rank)) => Self::FromSmallest(rank),
            (Self::FromLargest(_), Some(rank)) => Self::FromLargest(rank),
            _ => Self::Relative,
        })
    }

    pub fn of_initial(letter: &str) -> Option<Self> {
        match letter {
            "S" => Some(Self::Small),
            "M" => Some(Self::Medium),
            "L" => Some(Self::Large),
            _ => None,
        }
    }
}

/// Whether a word before a size changes it, as `second`, `next` and `extra` do.
pub fn changes_size(word: &str) -> bool {
    let is_ordinal = word.ends_with(char::is_alphabetic) && rank_in(word).is_some();
    is_ordinal || is_among(word, "next extra very remaining other")
}

fn rank_in(word: &str) -> Option<u64> {
    let spelled = ["first", "second", "third", "fourth", "fifth"]
        .iter()
        .position(|name| name.eq_ignore_ascii_case(word));
    match spelled {
        Some(index) => Some(index as u64 + 1),
        None if word.starts_with(|c: char| c.is_ascii_digit()) => number_in(word),
        None => None,
    }
}
