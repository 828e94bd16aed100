//! A regular expression over English words, which is compiled when it is first used.

use once_cell::race::OnceBox;
use regex::bytes::{Regex, RegexBuilder};
use std::ops::Range;

/// It ignores letter case, and the white space in its source. Its classes are ASCII's, since those of
/// Unicode take milliseconds to compile.
pub struct Pattern {
    source: &'static str,
    compiled: OnceBox<Regex>,
}

impl Pattern {
    pub const fn new(source: &'static str) -> Self {
        Self {
            source,
            compiled: OnceBox::new(),
        }
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.regex().is_match(text.as_bytes())
    }

    /// For each match, the spans of the groups that took part in it. The first is that of the whole match.
    pub fn matches(&self, text: &str) -> impl Iterator<Item = Vec<Range<usize>>> {
        let all = self.regex().captures_iter(text.as_bytes());
        all.map(|groups| groups.iter().flatten().map(|group| group.range()).collect())
    }

    fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let mut builder = RegexBuilder::new(self.source);
            builder
                .unicode(false)
                .case_insensitive(true)
                .ignore_whitespace(true);
            Box::new(builder.build().expect("the pattern is valid"))
        })
    }
}
