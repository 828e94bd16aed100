//! The kinds of diagnostic.

use super::words::{did_you_mean, quote};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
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
    pub is_unreadable: bool,
    pub explanation: &'static str,
    /// A text that has this diagnostic.
    pub bad: &'static str,
    /// A text like it that has none.
    pub good: &'static str,
}

pub static TOO_LARGE: Rule = Rule::unreadable(
    "too-large",
    "The input is past a limit, which the message names: 256 MiB for a file, 8 levels of \
     brackets in a script and 100 in a formula, 20 inputs or 2²⁸ bits for a truth table, 1,024 bits for \
     a value, or 64 disks.",
)
.example("disks 65\n", "disks 1\nA -> C\n");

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
        Self {
            code,
            severity,
            is_unreadable: false,
            explanation,
            bad: "",
            good: "",
        }
    }

    pub const fn unreadable(code: &'static str, explanation: &'static str) -> Self {
        Self {
            is_unreadable: true,
            ..Self::new(code, Severity::Error, explanation)
        }
    }

    pub const fn example(self, bad: &'static str, good: &'static str) -> Self {
        Self { bad, good, ..self }
    }

    /// The rule with this code, or a message that suggests one.
    pub fn find(code: &str, rules: &[&'static Self]) -> Result<&'static Self, String> {
        let found = rules
            .iter()
            .find(|rule| rule.code.eq_ignore_ascii_case(code));
        found.copied().ok_or_else(|| {
            let hint = did_you_mean(code, rules.iter().map(|rule| rule.code));
            format!("{} is not a diagnostic code{hint}", quote(code))
        })
    }
}
