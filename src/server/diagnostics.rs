//! Diagnostics in the protocol's terms.

use super::view::View;
use crate::report::words::count;
use crate::report::{self, Severity};
use crate::text::Span;
use tower_lsp::lsp_types::*;

impl View {
    pub fn published(&self, unlisted: usize) -> Vec<Diagnostic> {
        let mut listed: Vec<_> = self.diagnostics.iter().collect();
        if unlisted > 0 {
            listed.sort_by_key(|diagnostic| diagnostic.severity);
        }
        let rest = self.diagnostics.last().filter(|_| unlisted > 0).map(|last| Diagnostic {
            range: self.range(&last.span),
            severity: Some(DiagnosticSeverity::INFORMATION),
            source: Some("topple".into()),
            message: format!(
                "{} not shown; `topple check --format concise` lists all",
                count(unlisted, "more diagnostic")
            ),
            ..Diagnostic::default()
        });
        listed.into_iter().map(|diagnostic| self.diagnostic(diagnostic)).chain(rest).collect()
    }

    pub fn diagnostic(&self, diagnostic: &report::Diagnostic) -> Diagnostic {
        let related = |(span, message): &(Span, String)| DiagnosticRelatedInformation {
            location: self.location(span),
            message: message.clone(),
        };
        let related: Vec<_> = diagnostic.related.iter().map(related).collect();
        Diagnostic {
            range: self.range(&diagnostic.span),
            severity: Some(match diagnostic.severity {
                Severity::Error => DiagnosticSeverity::ERROR,
                Severity::Warning => DiagnosticSeverity::WARNING,
                Severity::Info => DiagnosticSeverity::INFORMATION,
            }),
            code: Some(NumberOrString::String(diagnostic.rule.code.into())),
            source: Some("topple".into()),
            message: diagnostic.message.clone(),
            related_information: (!related.is_empty()).then_some(related),
            ..Diagnostic::default()
        }
    }
}
