//! Diagnostics in the protocol's terms.

use super::view::{View, range};
use crate::report::words::count;
use crate::report::{Diagnostic, Severity};
use crate::text::{Locator, Span};
use tower_lsp::lsp_types as lsp;

pub const PUBLISH: &str = "textDocument/publishDiagnostics";
const SOURCE: &str = "topple";
const MOST_DIAGNOSTICS: usize = 500;

impl View {
    /// Works out the diagnostics, keeps them for the code actions, and gives what the editor is to be sent.
    pub fn update_diagnostics(&mut self) -> Vec<lsp::Diagnostic> {
        let unlisted;
        (self.diagnostics, unlisted) = if self.is_too_large {
            (vec![Diagnostic::file_too_large()], 0)
        } else {
            Diagnostic::most_severe(self.analysis.diagnostics(), MOST_DIAGNOSTICS)
        };
        published(self, unlisted)
    }
}

/// Converts the diagnostics of a view. `unlisted` counts those that it leaves out. If there are any, the
/// errors come first, and a last diagnostic tells of the rest.
fn published(view: &View, unlisted: usize) -> Vec<lsp::Diagnostic> {
    let mut listed: Vec<_> = view.diagnostics.iter().collect();
    let mut rest = None;
    if unlisted > 0
        && let Some(last) = listed.last()
    {
        rest = Some(lsp::Diagnostic {
            range: view.range(&last.span),
            severity: Some(lsp::DiagnosticSeverity::INFORMATION),
            source: Some(SOURCE.into()),
            message: format!(
                "{} not shown; `topple check --format concise` lists all",
                count(unlisted, "more diagnostic")
            ),
            ..Default::default()
        });
        listed.sort_by_key(|diagnostic| diagnostic.severity);
    }
    let mut locator = view.locator();
    let converted = listed
        .into_iter()
        .map(|found| located(view, &mut locator, found));
    converted.chain(rest).collect()
}

pub fn diagnostic(view: &View, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    located(view, &mut view.locator(), diagnostic)
}

fn located(view: &View, locator: &mut Locator, diagnostic: &Diagnostic) -> lsp::Diagnostic {
    let related = |(span, message): &(Span, String)| lsp::DiagnosticRelatedInformation {
        location: lsp::Location::new(view.uri.clone(), range(locator, span)),
        message: message.clone(),
    };
    let mut related: Vec<_> = diagnostic.related.iter().map(related).collect();
    if let Some(elsewhere) = &diagnostic.elsewhere
        && let Ok(uri) = lsp::Url::from_file_path(&elsewhere.path)
    {
        let range = range(
            &mut elsewhere.text.locator(view.client_capabilities.unit),
            &elsewhere.span,
        );
        related.push(lsp::DiagnosticRelatedInformation {
            location: lsp::Location::new(uri, range),
            message: elsewhere.message.clone(),
        });
    }
    lsp::Diagnostic {
        range: range(locator, &diagnostic.span),
        severity: Some(match diagnostic.severity {
            Severity::Error => lsp::DiagnosticSeverity::ERROR,
            Severity::Warning => lsp::DiagnosticSeverity::WARNING,
            Severity::Info => lsp::DiagnosticSeverity::INFORMATION,
        }),
        code: Some(lsp::NumberOrString::String(diagnostic.rule.code.into())),
        source: Some(SOURCE.into()),
        message: diagnostic.message.clone(),
        related_information: (!related.is_empty()).then_some(related),
        ..Default::default()
    }
}
