//! Diagnostics and their fixes.

use super::rewrite::Rewrite;
use super::rule::{Rule, Severity, TOO_LARGE};
use crate::text::{Edit, MAX_BYTES, Span, Text};
use itertools::Itertools;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Diagnostic {
    pub rule: &'static Rule,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    pub related: Vec<(Span, String)>,
    /// The place in another file at which the cause lies.
    pub elsewhere: Option<Box<Elsewhere>>,
    /// The fixes, with the best first.
    pub fixes: Vec<Fix>,
}

#[derive(Clone, Debug)]
pub struct Elsewhere {
    pub path: PathBuf,
    pub text: Arc<Text>,
    pub span: Span,
    pub message: String,
}

#[derive(Clone, Debug)]
pub struct Fix {
    pub title: String,
    pub rewrite: Rewrite,
    pub safety: Safety,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Safety {
    /// `--fix` may apply the fix, since it makes no choice that is the author's.
    Safe,
    AuthorChooses,
    /// The fix only silences the diagnostic, so an editor lists it after everything else.
    LastResort,
}

impl Fix {
    pub fn is_safe(&self) -> bool {
        self.safety == Safety::Safe
    }
}

/// Some diagnostics, in order of position.
pub type Diagnostics<'a> = Box<dyn Iterator<Item = Diagnostic> + 'a>;

/// The codes that are silenced.
#[derive(Clone, Debug, Default)]
pub struct Allowed(BTreeSet<&'static str>);

/// Merges lists that are each in order of position. At one place, the earlier list comes first.
pub fn in_order<'a>(lists: impl IntoIterator<Item = Diagnostics<'a>>) -> Diagnostics<'a> {
    let ranked = lists.into_iter().enumerate().map(|(rank, list)| {
        list.map(move |diagnostic| ((diagnostic.span.start, rank), diagnostic))
    });
    Box::new(
        ranked
            .kmerge_by(|a, b| a.0 < b.0)
            .map(|(_, diagnostic)| diagnostic),
    )
}

impl Diagnostic {
    pub fn new(rule: &'static Rule, span: Span, message: impl Into<String>) -> Self {
        Self {
            rule,
            severity: rule.severity,
            span,
            message: message.into(),
            related: Vec::new(),
            elsewhere: None,
            fixes: Vec::new(),
        }
    }

    pub fn file_too_large() -> Self {
        let message = format!(
            "the file is larger than the limit of {} MiB",
            MAX_BYTES >> 20
        );
        Self::new(&TOO_LARGE, 0..0, message)
    }

    /// Keeps at most `most`, by preference the most severe, in order of position. Also counts the rest.
    pub fn most_severe(all: impl Iterator<Item = Self>, most: usize) -> (Vec<Self>, usize) {
        let mut by_severity = [const { Vec::new() }; 3];
        let mut total = 0usize;
        for diagnostic in all {
            total += 1;
            let kept = &mut by_severity[diagnostic.severity as usize];
            if kept.len() < most {
                kept.push(diagnostic);
            }
        }
        let mut kept: Vec<Self> = by_severity.into_iter().flatten().take(most).collect();
        kept.sort_by_key(|diagnostic| diagnostic.span.start);
        (kept, total.saturating_sub(most))
    }

    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.related.push((span, message.into()));
        self
    }

    /// Adds a fix that the author must choose.
    pub fn fix(self, title: impl Into<String>, edit: Edit) -> Self {
        self.with_fix(title, Rewrite::fix(edit), Safety::AuthorChooses)
    }

    /// Adds a fix that says the same in a better way.
    pub fn safe_fix(self, title: impl Into<String>, edit: Edit) -> Self {
        self.with_fix(title, Rewrite::restate(vec![edit]), Safety::Safe)
    }

    pub fn with_fix(mut self, title: impl Into<String>, rewrite: Rewrite, safety: Safety) -> Self {
        self.fixes.push(Fix {
            title: title.into(),
            rewrite,
            safety,
        });
        self
    }

    pub fn last_resort(self, title: impl Into<String>, edit: Edit) -> Self {
        self.with_fix(title, Rewrite::fix(edit), Safety::LastResort)
    }

    /// Leaves every fix to the author.
    pub fn without_safe_fixes(mut self) -> Self {
        for fix in &mut self.fixes {
            if fix.is_safe() {
                fix.safety = Safety::AuthorChooses;
            }
        }
        self
    }

    pub fn info_if(self, condition: bool) -> Self {
        if condition {
            Self {
                severity: Severity::Info,
                ..self
            }
        } else {
            self
        }
    }
}

impl Allowed {
    pub fn silences(&self, rule: &Rule) -> bool {
        self.0.contains(rule.code)
    }

    pub fn add(&mut self, code: &str, rules: &[&'static Rule]) -> Result<(), String> {
        let rule = Rule::find(code, rules)?;
        if rule.severity == Severity::Error {
            return Err(format!(
                "`{}` is an error, and errors cannot be silenced",
                rule.code
            ));
        }
        self.0.insert(rule.code);
        Ok(())
    }

    pub fn filter(self, diagnostics: Diagnostics<'_>) -> Diagnostics<'_> {
        Box::new(diagnostics.filter(move |diagnostic| !self.0.contains(diagnostic.rule.code)))
    }
}
