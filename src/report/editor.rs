//! What an editor shows, apart from diagnostics.

use super::rewrite::Rewrite;
use super::rule::{Rule, Severity};
use crate::monitor::Monitor;
use crate::text::{Edit, Line, Span, Text};

/// About how many references or highlights one answer may have.
pub const MOST_PLACES: usize = 4096;

pub struct Hover {
    pub span: Span,
    /// Plain sentences, with `code` in backticks.
    pub paragraphs: Vec<String>,
    /// Shown below them in a fixed-width font.
    pub picture: String,
}

pub struct InlayHint {
    pub at: usize,
    pub label: String,
}

/// A stretch of text that is coloured for what it means. It never spans a line end.
pub struct SemanticToken {
    pub span: Span,
    pub kind: SemanticKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum SemanticKind {
    Fallen,
    Standing,
    Locked,
    Pushed,
    Peg,
    Disk,
    Wasted,
    Keyword,
    Number,
    Operator,
    Comment,
}

pub struct Completion {
    pub label: String,
    pub detail: String,
    pub edit: Edit,
}

pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub span: Span,
    pub children: Vec<Symbol>,
}

/// Every lens stands on the first line, since one between two rows of a grid would part them.
pub struct CodeLens {
    pub title: String,
    pub action: LensAction,
}

pub enum LensAction {
    None,
    Play,
    Apply(Edit),
}

pub struct CodeAction<'a> {
    pub title: String,
    pub kind: ActionKind,
    pub effect: Effect<'a>,
    /// It is listed before the fixes of diagnostics.
    pub comes_first: bool,
    /// The name of its rotation or mirroring, which an editor that draws applies to its own selection.
    pub transform: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionKind {
    QuickFix,
    Rewrite,
    FixAll,
}

/// Editors ask for code actions whenever the cursor moves, so edits are only made on demand.
pub enum Effect<'a> {
    Rewrite {
        /// About how many bytes it writes.
        size: usize,
        make: Box<dyn FnOnce() -> Result<Rewrite, String> + 'a>,
    },
    /// Long work, which shows progress and can be cancelled.
    Search(Search<'a>),
    /// Why it cannot be done.
    Disabled(String),
}

/// Long work that gives a rewrite, or says why it found none.
pub type Search<'a> = Box<dyn FnOnce(&Monitor) -> Result<Found, String> + 'a>;

/// What an action has come to.
pub struct Found {
    pub rewrite: Rewrite,
    /// What the user should be told of it, in whole sentences.
    pub warnings: Vec<String>,
    /// What a search that was cancelled has to offer, as in "a circuit of 298 dominoes".
    pub best_so_far: Option<String>,
}

impl From<Rewrite> for Found {
    fn from(rewrite: Rewrite) -> Self {
        Self {
            rewrite,
            warnings: Vec::new(),
            best_so_far: None,
        }
    }
}

impl Effect<'_> {
    pub fn carry_out(self, monitor: &Monitor) -> Result<Found, String> {
        match self {
            Self::Rewrite { make, .. } => make().map(Found::from),
            Self::Search(search) => search(monitor),
            Self::Disabled(reason) => Err(reason),
        }
    }
}

impl SemanticKind {
    /// The protocol's names for the variants, in their order.
    pub const NAMES: [&str; 11] = [
        "fallen", "standing", "locked", "pushed", "peg", "disk", "wasted", "keyword", "number",
        "operator", "comment",
    ];

    pub fn at(self, span: Span) -> SemanticToken {
        SemanticToken { span, kind: self }
    }
}

impl Completion {
    /// Makes a completion that writes its label over `span`.
    pub fn new(label: impl Into<String>, detail: impl Into<String>, span: &Span) -> Self {
        let label = label.into();
        Self {
            edit: Edit::replace(span.clone(), &label),
            label,
            detail: detail.into(),
        }
    }

    pub fn each(choices: &[(&str, &str)], span: &Span) -> Vec<Self> {
        choices
            .iter()
            .map(|&(label, detail)| Self::new(label, detail, span))
            .collect()
    }

    /// For a whole statement that is completed in front of another: it gets a line of its own.
    pub fn above_rest_of(mut self, line: &Line, text: &Text) -> Self {
        let (before, rest) = line.text.split_at(line.before(self.edit.span.end).len());
        let is_in_front = before.trim().is_empty() || !rest.starts_with(char::is_whitespace);
        let rest = rest.trim_start();
        if is_in_front && !rest.is_empty() && !rest.starts_with(['#', ';']) {
            self.edit.text += &text.newline();
        }
        self
    }

    /// The codes that can be silenced.
    pub fn codes(rules: &[&Rule], span: &Span) -> Vec<Self> {
        let rules = rules.iter().filter(|rule| rule.severity != Severity::Error);
        rules
            .map(|rule| Self::new(rule.code, rule.severity.name(), span))
            .collect()
    }

    /// The word being typed at the end of `before`, a text that ends at offset `at`.
    pub fn last_word(before: &str, at: usize) -> Span {
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '@';
        at - (before.len() - before.trim_end_matches(is_part).len())..at
    }
}

impl Symbol {
    pub fn new(name: impl Into<String>, detail: impl Into<String>, span: Span) -> Self {
        Self {
            name: name.into(),
            detail: detail.into(),
            span,
            children: Vec::new(),
        }
    }
}

impl CodeLens {
    pub fn label(title: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            action: LensAction::None,
        }
    }

    pub fn play() -> Self {
        Self {
            title: "Play".into(),
            action: LensAction::Play,
        }
    }
}

impl<'a> CodeAction<'a> {
    pub fn new(
        title: impl Into<String>,
        kind: ActionKind,
        size: usize,
        make: impl FnOnce() -> Result<Rewrite, String> + 'a,
    ) -> Self {
        Self {
            title: title.into(),
            kind,
            effect: Effect::Rewrite {
                size,
                make: Box::new(make),
            },
            comes_first: false,
            transform: None,
        }
    }

    /// Makes an action that writes only a few bytes.
    pub fn quick_fix(
        title: impl Into<String>,
        make: impl FnOnce() -> Result<Rewrite, String> + 'a,
    ) -> Self {
        Self::new(title, ActionKind::QuickFix, 0, make)
    }

    pub fn search(
        title: impl Into<String>,
        kind: ActionKind,
        search: impl FnOnce(&Monitor) -> Result<Found, String> + 'a,
    ) -> Self {
        Self {
            title: title.into(),
            kind,
            effect: Effect::Search(Box::new(search)),
            comes_first: false,
            transform: None,
        }
    }

    pub fn disabled(title: impl Into<String>, kind: ActionKind, reason: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            kind,
            effect: Effect::Disabled(reason.into()),
            comes_first: false,
            transform: None,
        }
    }
}
