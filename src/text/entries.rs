//! The entries of a list that a user has typed.

use super::edit::Span;

/// Finds each entry of a list whose entries are kept apart by commas or white space.
pub fn entries(text: &str) -> impl Iterator<Item = Span> {
    text.split(|c: char| c == ',' || c.is_whitespace())
        .filter(|entry| !entry.is_empty())
        .map(|entry| span_within(text, entry))
}

/// Says where `part` lies in `whole`, of which it must be a slice.
pub fn span_within(whole: &str, part: &str) -> Span {
    let start = part.as_ptr().addr() - whole.as_ptr().addr();
    start..start + part.len()
}
