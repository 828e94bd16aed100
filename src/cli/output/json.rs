//! `--format json`.

use crate::report::{Diagnostic, Severity};
use crate::text::Locator;
use serde::{Serialize, Serializer};
use serde_json::value::RawValue;
use std::borrow::Cow;
use std::cell::RefCell;

#[derive(Serialize)]
pub struct File<'a> {
    pub path: Cow<'a, str>,
    pub language: Option<&'static str>,
    #[serde(flatten)]
    pub outcome: Outcome<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
pub enum Outcome<'a> {
    Failed {
        error: String,
    },
    Checked {
        diagnostics: Streamed<'a>,
        summary: &'a RawValue,
        #[serde(skip_serializing_if = "<[_]>::is_empty")]
        notes: &'a [String],
    },
}

/// Lines and columns count characters from 1.
#[derive(Serialize)]
pub struct Located {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

/// A list that is written as it is made, since a huge file can have millions of diagnostics.
pub struct Streamed<'a>(pub RefCell<Box<dyn Iterator<Item = Located> + 'a>>);

impl Located {
    pub fn new(diagnostic: Diagnostic, locator: &mut Locator) -> Self {
        let (start, end) = (
            locator.position(diagnostic.span.start),
            locator.position(diagnostic.span.end),
        );
        Self {
            code: diagnostic.rule.code,
            severity: diagnostic.severity,
            message: diagnostic.message,
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

impl Serialize for Streamed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}
