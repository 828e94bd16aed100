//! The analysis of a text in any language.

use super::language::Language;
use crate::report::{Features, Rewrite, Version, verify};
use crate::text::{Edit, Unchanged};
use crate::{cards, domino, hanoi};
use std::ops::Deref;
use std::sync::Arc;

/// One version of one text, understood. It has the `Features` that all languages share. A shell
/// matches on it for what only one language can do.
#[derive(Clone)]
pub enum Analysis {
    Domino(Arc<domino::Analysis>),
    Hanoi(Arc<hanoi::Analysis>),
    Cards(Arc<cards::Analysis>),
}

/// What a shell adds to a text. Each language takes its own part.
#[derive(Clone, Default)]
pub struct Options {
    pub domino: domino::Options,
    pub hanoi: hanoi::Settings,
}

impl Analysis {
    pub fn new(language: Language, version: Version, options: &Options) -> Self {
        match language {
            Language::Domino => {
                Self::Domino(domino::Analysis::new(version, options.domino.clone()).into())
            }
            Language::Hanoi => {
                Self::Hanoi(hanoi::Analysis::new(version, options.hanoi.clone()).into())
            }
            Language::Cards => Self::Cards(cards::Analysis::new(version.text).into()),
        }
    }

    /// Analyses a later version of this text. Reusing this analysis saves time, and never changes an answer.
    pub fn after_edit(&self, version: Version, unchanged: Unchanged, options: &Options) -> Self {
        match self {
            Self::Domino(grid) => Self::Domino(
                grid.after_edit(version, unchanged, options.domino.clone())
                    .into(),
            ),
            Self::Hanoi(script) => Self::Hanoi(
                script
                    .after_edit(version, unchanged, options.hanoi.clone())
                    .into(),
            ),
            Self::Cards(_) => Self::new(Language::Cards, version, options),
        }
    }

    /// Gives the analysis of the rewritten text, or the reason why the rewrite would do harm.
    pub fn verify(&self, rewrite: &Rewrite) -> Result<Self, String> {
        Ok(match self {
            Self::Domino(grid) => Self::Domino(verify(&**grid, rewrite)?.into()),
            Self::Hanoi(script) => Self::Hanoi(verify(&**script, rewrite)?.into()),
            Self::Cards(stack) => Self::Cards(verify(&**stack, rewrite)?.into()),
        })
    }

    /// Gives the edits that lead to the canonical form, or none if they would change the meaning.
    pub fn verified_formatting(&self) -> Vec<Edit> {
        let rewrite = Rewrite::restate(self.formatting());
        if rewrite.edits.is_empty() || self.verify(&rewrite).is_err() {
            return Vec::new();
        }
        rewrite.edits
    }

    /// Gives what `topple run` prints. A text that cannot be read has no result.
    pub fn result(&self) -> String {
        let mut printed = Vec::new();
        if self.unreadable().next().is_none() {
            self.print_result(None, &mut printed)
                .expect("memory can be written");
        }
        String::from_utf8_lossy(&printed).into()
    }
}

impl Deref for Analysis {
    type Target = dyn Features;

    fn deref(&self) -> &Self::Target {
        match self {
            Self::Domino(grid) => &**grid,
            Self::Hanoi(script) => &**script,
            Self::Cards(stack) => &**stack,
        }
    }
}
