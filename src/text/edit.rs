//! Places in a text, and changes to it.

use std::ops::Range;

/// Byte offsets into a text.
pub type Span = Range<usize>;

#[derive(Clone, Debug, PartialEq)]
pub struct Edit {
    pub span: Span,
    pub text: String,
}

/// How many bytes at the start and at the end two versions of a text have in common.
#[derive(Clone, Copy, Debug)]
pub struct Unchanged {
    pub head: usize,
    pub tail: usize,
}

impl Edit {
    pub fn replace(span: Span, text: impl Into<String>) -> Self {
        Self {
            span,
            text: text.into(),
        }
    }

    pub fn insert(at: usize, text: impl Into<String>) -> Self {
        Self::replace(at..at, text)
    }

    pub fn delete(span: Span) -> Self {
        Self::replace(span, "")
    }
}

impl Unchanged {
    pub const ALL: Self = Self {
        head: usize::MAX,
        tail: usize::MAX,
    };

    /// What is still unchanged after a further edit.
    pub fn and(self, later: Self) -> Self {
        Self {
            head: self.head.min(later.head),
            tail: self.tail.min(later.tail),
        }
    }
}
