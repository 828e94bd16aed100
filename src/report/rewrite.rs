//! Changes that Topple makes to a text, and what they must leave as it was.

use crate::text::Edit;
use rustc_hash::FxHashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Edits, with what they are meant to do. `verify` holds them to it.
#[derive(Clone, Debug)]
pub struct Rewrite {
    pub edits: Vec<Edit>,
    pub intent: Intent,
}

/// Whatever the intent, no remark may be lost and nothing more may become unreadable.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    /// Says the same thing in another way.
    Restate,
    /// Changes the fault at which it is made.
    Fix,
    /// Gives the text this content.
    Become(Digest),
}

/// What a text means, in a form that can be compared.
#[derive(Debug, PartialEq)]
pub struct Meaning {
    /// The dominoes, moves or operations.
    pub content: Digest,
    /// The settings, and what follows from them.
    pub setup: Digest,
    pub remarks: Remarks,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Digest(u64);

/// How often each word stands in comments and other prose.
#[derive(Debug, Default, PartialEq)]
pub struct Remarks(FxHashMap<u64, usize>);

impl Rewrite {
    pub fn restate(edits: Vec<Edit>) -> Self {
        Self {
            edits,
            intent: Intent::Restate,
        }
    }

    pub fn fix(edit: Edit) -> Self {
        Self {
            edits: vec![edit],
            intent: Intent::Fix,
        }
    }
}

impl Digest {
    pub fn of(items: impl IntoIterator<Item: Hash>) -> Self {
        let mut hasher = DefaultHasher::new();
        for item in items {
            item.hash(&mut hasher);
        }
        Self(hasher.finish())
    }
}

impl Remarks {
    /// Numbers are left out, since fixes correct totals and step numbers.
    pub fn add(&mut self, prose: &str) {
        for word in prose
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
        {
            *self.0.entry(Digest::of([word]).0).or_default() += 1;
        }
    }

    pub fn are_kept_in(&self, later: &Self) -> bool {
        self.0
            .iter()
            .all(|(word, count)| later.0.get(word) >= Some(count))
    }
}
