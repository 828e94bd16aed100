//! Why a piece of text, such as a table or a formula, cannot be read, and where.

use crate::text::{Edit, Span};
use std::{error, fmt};

#[derive(Clone, Debug, PartialEq)]
pub struct Malformed {
    pub span: Span,
    pub message: String,
    pub flaw: Flaw,
    /// Each has a title, and the edits of the text that make it.
    pub fixes: Vec<(String, Vec<Edit>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Flaw {
    Unreadable,
    /// The text is well formed, but past a limit.
    TooLarge,
    /// The text is well formed, but does not mean what it looks like.
    Misleading,
}

impl Malformed {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            flaw: Flaw::Unreadable,
            fixes: Vec::new(),
        }
    }

    pub fn too_large(span: Span, message: impl Into<String>) -> Self {
        Self {
            flaw: Flaw::TooLarge,
            ..Self::new(span, message)
        }
    }

    pub fn misleading(span: Span, message: impl Into<String>) -> Self {
        Self {
            flaw: Flaw::Misleading,
            ..Self::new(span, message)
        }
    }

    pub fn fix(mut self, title: impl Into<String>, edits: Vec<Edit>) -> Self {
        self.fixes.push((title.into(), edits));
        self
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for Malformed {}
