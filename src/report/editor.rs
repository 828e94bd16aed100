//! What an editor shows, apart from diagnostics.

use super::{Rule, Severity};
use crate::text::{Edit, Span};

pub struct Hover {
    pub span: Span,
    /// Plain sentences, with `code` in backticks.
    pub paragraphs: Vec<String>,
    /// Shown below them in a fixed-width font.
    pub picture: String,
}

pub struct Hint {
    pub at: usize,
    pub label: String,
}

/// Never spans a line end.
pub struct Token {
    pub span: Span,
    pub kind: TokenKind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TokenKind {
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
    /// The text that the label replaces.
    pub span: Span,
}

pub struct Symbol {
    pub name: String,
    pub detail: String,
    pub span: Span,
    pub children: Vec<Symbol>,
}

pub struct Lens {
    pub at: usize,
    pub title: String,
    pub action: LensAction,
}

pub enum LensAction {
    None,
    Play,
    Apply(Edit),
}

pub struct Action<'a> {
    pub title: String,
    pub kind: ActionKind,
    /// Why it cannot be done, or else its edits. They are made on demand, since editors ask for
    /// actions whenever the cursor moves.
    pub edits: Result<Box<dyn FnOnce() -> Vec<Edit> + 'a>, String>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ActionKind {
    Fix,
    Rewrite,
}

impl TokenKind {
    /// In the order of the variants.
    pub const NAMES: [&str; 11] =
        ["fallen", "standing", "locked", "pushed", "peg", "disk", "wasted", "keyword", "number", "operator", "comment"];

    pub fn at(self, span: Span) -> Token {
        Token { span, kind: self }
    }
}

impl Completion {
    pub fn new(label: impl Into<String>, detail: impl Into<String>, span: &Span) -> Self {
        Self { label: label.into(), detail: detail.into(), span: span.clone() }
    }

    pub fn each(choices: &[(&str, &str)], span: &Span) -> Vec<Self> {
        choices.iter().map(|&(label, detail)| Self::new(label, detail, span)).collect()
    }

    /// The codes that can be silenced.
    pub fn codes(rules: &[&Rule], span: &Span) -> Vec<Self> {
        let rules = rules.iter().filter(|rule| rule.severity != Severity::Error);
        rules.map(|rule| Self::new(rule.code, rule.severity.name(), span)).collect()
    }

    /// The word being typed at the end of `before`, a text that ends at offset `at`.
    pub fn last_word(before: &str, at: usize) -> Span {
        let is_part = |c: char| c.is_alphanumeric() || c == '-' || c == '@';
        at - (before.len() - before.trim_end_matches(is_part).len())..at
    }
}

impl Symbol {
    pub fn new(name: impl Into<String>, detail: impl Into<String>, span: Span) -> Self {
        Self { name: name.into(), detail: detail.into(), span, children: Vec::new() }
    }
}

impl<'a> Action<'a> {
    pub fn new(title: impl Into<String>, kind: ActionKind, edit: impl FnOnce() -> Edit + 'a) -> Self {
        Self { title: title.into(), kind, edits: Ok(Box::new(|| vec![edit()])) }
    }
}
