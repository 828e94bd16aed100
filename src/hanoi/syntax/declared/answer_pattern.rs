//! The regular expression that finds the answer in a longer text.

use crate::text::Span;
use regex::{Regex, RegexBuilder};
use std::cell::RefCell;
use std::str::FromStr;
use std::sync::Arc;

/// Its first group, in its last match, is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Arc<Regex>);

impl FromStr for AnswerPattern {
    type Err = String;

    /// Records repeat one pattern, which takes several times longer to compile than an answer to grade.
    fn from_str(source: &str) -> Result<Self, String> {
        thread_local!(static LAST: RefCell<Option<AnswerPattern>> = const { RefCell::new(None) });
        if let Some(last) = LAST
            .with_borrow(Clone::clone)
            .filter(|last| last.0.as_str() == source)
        {
            return Ok(last);
        }
        let regex = RegexBuilder::new(source).dot_matches_new_line(true).build();
        let regex = regex.map_err(|error| {
            format!(
                "expected a regular expression: {}",
                error.to_string().lines().last().unwrap_or_default()
            )
        })?;
        if regex.captures_len() < 2 {
            return Err("expected a group in brackets around the answer".into());
        }
        let pattern = Self(Arc::new(regex));
        LAST.set(Some(pattern.clone()));
        Ok(pattern)
    }
}

impl AnswerPattern {
    pub fn find(&self, text: &str) -> Option<Span> {
        Some(self.0.captures_iter(text).last()?.get(1)?.range())
    }
}

impl PartialEq for AnswerPattern {
    fn eq(&self, other: &Self) -> bool {
        self.0.as_str() == other.0.as_str()
    }
}
