//! Why a piece of text, such as a table or a formula, cannot be read, and where.

use crate::text::Span;
use std::{error, fmt};

#[derive(Clone, Debug)]
pub struct Malformed {
    pub span: Span,
    pub message: String,
    /// The text is well formed, but past a limit.
    pub is_too_large: bool,
}

impl Malformed {
    pub fn new(span: Span, message: impl Into<String>) -> Self {
        Self {
            span,
            message: message.into(),
            is_too_large: false,
        }
    }

    pub fn too_large(span: Span, message: impl Into<String>) -> Self {
        Self {
            is_too_large: true,
            ..Self::new(span, message)
        }
    }
}

impl fmt::Display for Malformed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl error::Error for Malformed {}
