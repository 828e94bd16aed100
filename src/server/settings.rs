//! The `topple` section of the editor's settings.

use crate::languages::Language;
use serde_json::Value;

#[derive(Clone, Copy, PartialEq)]
pub struct Settings {
    /// Whether each language of `Language::ALL` shows hints.
    inlay_hints: [bool; 3],
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            inlay_hints: [true; 3],
        }
    }
}

impl Settings {
    /// These settings, with whatever `sent` says in their place. It may be the section or hold it.
    pub fn with(self, sent: &Value) -> Self {
        let section = sent.get("topple").unwrap_or(sent);
        let hints = |language: Language| {
            section["inlayHints"][language.id()]
                .as_bool()
                .unwrap_or(self.shows_hints(language))
        };
        Self {
            inlay_hints: Language::ALL.map(hints),
        }
    }

    pub fn shows_hints(self, language: Language) -> bool {
        self.inlay_hints[language as usize]
    }
}
