//! Places and diagnostics as JSON has them. Lines and columns count characters from 1.

use super::diagnostic::Diagnostic;
use super::features::Features;
use super::rule::Severity;
use super::summary::Summary;
use crate::monitor::Monitor;
use crate::text::{Locator, Span, Unit};
use serde::Serialize;
use serde_json::value::RawValue;

/// Its end is exclusive.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Extent {
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
}

#[derive(Serialize)]
pub struct Located {
    pub code: &'static str,
    pub severity: Severity,
    pub message: String,
    #[serde(flatten)]
    pub extent: Extent,
}

/// All that `topple check` says of a text.
#[derive(Serialize)]
pub struct Checked {
    diagnostics: Vec<Located>,
    summary: Box<RawValue>,
    notes: Vec<String>,
}

impl Checked {
    pub fn of(analysis: &dyn Features) -> Self {
        if analysis.is_unfinished() {
            analysis.finish(&Monitor::default());
        }
        let Summary { figures, notes, .. } = analysis.summary();
        let mut locator = analysis.text().locator(Unit::Char);
        let diagnostics = analysis
            .diagnostics()
            .map(|found| Located::new(found, &mut locator));
        Self {
            diagnostics: diagnostics.collect(),
            summary: figures,
            notes,
        }
    }
}

impl Extent {
    pub fn of(span: &Span, locator: &mut Locator) -> Self {
        let [start, end] = [span.start, span.end].map(|at| locator.position(at));
        Self {
            line: start.line + 1,
            column: start.column + 1,
            end_line: end.line + 1,
            end_column: end.column + 1,
        }
    }
}

impl Located {
    pub fn new(diagnostic: Diagnostic, locator: &mut Locator) -> Self {
        Self {
            code: diagnostic.rule.code,
            severity: diagnostic.severity,
            extent: Extent::of(&diagnostic.span, locator),
            message: diagnostic.message,
        }
    }
}
