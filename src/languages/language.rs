//! The list of languages.

use crate::report::words::{list, quote};
use crate::report::{Rule, TOO_LARGE};
use crate::{cards, domino, hanoi};
use std::path::Path;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Language {
    Domino,
    Hanoi,
    Cards,
}

impl Language {
    pub const ALL: [Self; 3] = [Self::Domino, Self::Hanoi, Self::Cards];

    pub fn by_id(id: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|language| language.id() == id)
    }

    pub fn by_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?;
        Self::ALL
            .into_iter()
            .find(|language| extension.eq_ignore_ascii_case(language.extension()))
    }

    pub fn id(self) -> &'static str {
        match self {
            Self::Domino => "domino",
            Self::Hanoi => "hanoi",
            Self::Cards => "cards",
        }
    }

    pub fn extension(self) -> &'static str {
        match self {
            Self::Domino => "dom",
            Self::Hanoi => "hanoi",
            Self::Cards => "cards",
        }
    }

    pub fn rules(self) -> &'static [&'static Rule] {
        match self {
            Self::Domino => domino::RULES,
            Self::Hanoi => hanoi::RULES,
            Self::Cards => cards::RULES,
        }
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(id: &str) -> Result<Self, String> {
        Self::by_id(id).ok_or_else(|| {
            format!(
                "`language` is {}: expected {}",
                quote(id),
                list(&Self::ALL.map(Self::id), "or")
            )
        })
    }
}

/// Every rule. Two languages may each have one with the same code.
pub fn all_rules() -> Vec<&'static Rule> {
    let own = Language::ALL.into_iter().flat_map(Language::rules).copied();
    own.chain([&TOO_LARGE]).collect()
}
