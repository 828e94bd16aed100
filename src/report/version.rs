//! A text as it is handed to a language.

use crate::text::Text;
use std::sync::Arc;

/// One version of a text, and what is known about it from outside.
pub struct Version {
    pub text: Arc<Text>,
    /// The text is open in an editor.
    pub is_open: bool,
    /// The text differs from the file on disk.
    pub is_unsaved: bool,
}

impl Version {
    /// Makes the version of a file as it is on disk.
    pub fn of(text: impl Into<Arc<Text>>) -> Self {
        Self {
            text: text.into(),
            is_open: false,
            is_unsaved: false,
        }
    }
}
