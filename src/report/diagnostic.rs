//! Diagnostics, their fixes, and the rules that explain them.

use super::words::{did_you_mean, quote};
use crate::text::{Edit, MAX_BYTES, Span};
use itertools::Itertools;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    Error,
    Warning,
    Info,
}

/// A kind of diagnostic. `topple explain` and the manual's page are made from these.
#[derive(Debug)]
pub struct Rule {
    pub code: &'static str,
    pub severity: Severity,
    /// The text could not be read, so it has no result and is not formatted.
    pub unreadable: bool,
    pub explanation: &'static str,
    /// A text that has this diagnostic, and one like it that has none.
    pub example: Option<(&'static str, &'static str)>,
}

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<(Span, String)>,
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub edits: Vec<Edit>,
    /// `--fix` may apply it: it loses no words, and makes no choice that is the author's.
    pub safe: bool,
}

/// In order of position.
pub type Diagnostics<'a> = Box<dyn Iterator<Item = Diagnostic> + 'a>;

/// The codes that are silenced.
#[derive(Clone, Debug, Default)]
pub struct Allowed(Vec<&'static str>);

pub static TOO_LARGE: Rule = Rule::unreadable(
    "too-large",
    "The input is past a limit, which the message names: 256 MiB for a file, 8 levels of \
     brackets, 20 inputs for a truth table, or 64 disks.",
)
.example("disks 65\n", "disks 1\nA -> C\n");

/// Merges lists that are each in order of position.
pub fn in_order<'a>(lists: impl IntoIterator<Item = Diagnostics<'a>>) -> Diagnostics<'a> {
    Box::new(lists.into_iter().kmerge_by(|a: &Diagnostic, b: &Diagnostic| a.span.start < b.span.start))
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Info => "info",
        }
    }
}

impl Rule {
    pub const fn new(code: &'static str, severity: Severity, explanation: &'static str) -> Self {
        Self { code, severity, unreadable: false, explanation, example: None }
    }

    pub const fn unreadable(code: &'static str, explanation: &'static str) -> Self {
        Self { unreadable: true, ..Self::new(code, Severity::Error, explanation) }
    }

    pub const fn example(self, bad: &'static str, good: &'static str) -> Self {
        Self { example: Some((bad, good)), ..self }
    }

    pub fn at(&'static self, span: Span, message: impl Into<String>) -> Diagnostic {
        let (message, related, fixes) = (message.into(), Vec::new(), Vec::new());
        Diagnostic { rule: self, severity: self.severity, span, message, related, fixes }
    }

    /// The rule with this code, or a message that suggests one.
    pub fn find(code: &str, rules: &[&'static Self]) -> Result<&'static Self, String> {
        rules.iter().copied().find(|rule| rule.code.eq_ignore_ascii_case(code)).ok_or_else(|| {
            let hint = did_you_mean(code, rules.iter().map(|rule| rule.code));
            format!("{} is not a diagnostic code{hint}", quote(code))
        })
    }
}

impl Diagnostic {
    pub fn file_too_large() -> Self {
        TOO_LARGE.at(0..0, format!("the file is larger than the limit of {} MiB", MAX_BYTES >> 20))
    }

    /// At most `most`, the most severe chosen first but in order of position, and a count of the rest.
    pub fn most_severe(all: impl Iterator<Item = Self>, most: usize) -> (Vec<Self>, usize) {
        let (mut by_severity, mut total) = ([const { Vec::new() }; 3], 0usize);
        for diagnostic in all {
            total += 1;
            let kept = &mut by_severity[diagnostic.severity as usize];
            if kept.len() < most {
                kept.push(diagnostic);
            }
        }
        let kept = by_severity.into_iter().flatten().take(most).sorted_by_key(|kept| kept.span.start);
        (kept.collect(), total.saturating_sub(most))
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    pub fn fix(self, title: impl Into<String>, edit: Edit) -> Self {
        self.with(Fix { title: title.into(), edits: vec![edit], safe: false })
    }

    pub fn safe_fix(self, title: impl Into<String>, edit: Edit) -> Self {
        self.with(Fix { title: title.into(), edits: vec![edit], safe: true })
    }

    pub fn with(mut self, fix: Fix) -> Self {
        self.fixes.push(fix);
        self
    }

    pub fn info_if(self, condition: bool) -> Self {
        if condition { Self { severity: Severity::Info, ..self } } else { self }
    }
}

impl Allowed {
    pub fn add(&mut self, code: &str, rules: &[&'static Rule]) -> Result<(), String> {
        let rule = Rule::find(code, rules)?;
        if rule.severity == Severity::Error {
            return Err(format!("`{}` is an error, and errors cannot be silenced", rule.code));
        }
        self.0.push(rule.code);
        Ok(())
    }

    pub fn filter<'a>(&'a self, diagnostics: Diagnostics<'a>) -> Diagnostics<'a> {
        Box::new(diagnostics.filter(|diagnostic| !self.0.contains(&diagnostic.rule.code)))
    }
}
