//! The names of the ways to write a move.

use itertools::Itertools;
use std::str::FromStr;
use strum::{IntoStaticStr, VariantArray};

/// A way to write moves. Of two that explain as much of a text, the earlier is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Notation {
    Table,
    Pddl,
    #[default]
    Arrow,
    Sentence,
    Keys,
    Bare,
    Pair,
    Wording,
    /// Only printed positions, whose differences are the moves.
    Positions,
    /// The one that the grader declares.
    Template,
}

impl Notation {
    /// Those that are guessed, or that a flag may name.
    pub fn guessed() -> impl Iterator<Item = Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .filter(|&notation| notation != Self::Template)
    }

    pub fn name(self) -> &'static str {
        self.into()
    }
}

impl FromStr for Notation {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let found = Self::guessed().find(|known| known.name().eq_ignore_ascii_case(name));
        let names = || Self::guessed().map(Self::name).join(", ");
        found.ok_or_else(|| format!("the notations are {}", names()))
    }
}
