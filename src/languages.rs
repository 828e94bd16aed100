//! The list of languages: the only way from `cli` and `server` to any of them.

use crate::report::{Language, Rule, TOO_LARGE};
use std::path::Path;

pub static ALL: &[&Language] = &[&crate::domino::LANGUAGE, &crate::hanoi::LANGUAGE, &crate::cards::LANGUAGE];

pub fn by_id(id: &str) -> Option<&'static Language> {
    ALL.iter().copied().find(|language| language.id == id)
}

pub fn by_path(path: &Path) -> Option<&'static Language> {
    let extension = path.extension()?;
    ALL.iter().copied().find(|language| extension.eq_ignore_ascii_case(language.extension))
}

/// Every rule. Two languages may each have one with the same code.
pub fn rules() -> Vec<&'static Rule> {
    ALL.iter().flat_map(|language| language.rules).copied().chain([&TOO_LARGE]).collect()
}
