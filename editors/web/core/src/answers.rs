//! What the core says, as JSON with lines and columns in place of offsets.

use crate::session::{Change, Point, Session};
use serde_json::{Value, json};
use topple::languages::{Analysis, Offer};
use topple::report::{ActionKind, Completion, Diagnostic, Effect, Hover, Rewrite, SemanticKind};
use topple::text::{Edit, Locator, Span, Unit, printable};

pub struct Places<'a>(Locator<'a>);

impl<'a> Places<'a> {
    pub fn of(analysis: &'a Analysis) -> Self {
        Self(analysis.text().locator(Unit::Utf16))
    }

    fn point(&mut self, at: usize) -> Point {
        let position = self.0.position(at);
        [position.line, position.column]
    }

    fn range(&mut self, span: &Span) -> [Point; 2] {
        [self.point(span.start), self.point(span.end)]
    }

    pub fn changes(&mut self, edits: Vec<Edit>) -> Vec<Change> {
        let change = |Edit { span, text }| Change {
            from: self.point(span.start),
            to: self.point(span.end),
            text,
        };
        edits.into_iter().map(change).collect()
    }

    pub fn hover(
        &mut self,
        Hover {
            span,
            paragraphs,
            picture,
        }: Hover,
    ) -> Value {
        json!({"range": self.range(&span), "paragraphs": paragraphs, "picture": picture})
    }

    pub fn completion(
        &mut self,
        Completion {
            label,
            detail,
            edit,
        }: Completion,
    ) -> Value {
        json!({"label": label, "detail": detail, "change": self.changes(vec![edit])[0]})
    }

    fn diagnostic(&mut self, found: &Diagnostic) -> Value {
        let related: Vec<Value> = found
            .related
            .iter()
            .map(|(span, message)| json!({"range": self.range(span), "message": message}))
            .collect();
        json!({"range": self.range(&found.span), "severity": found.severity, "code": found.rule.code, "message": found.message, "related": related})
    }
}

/// All that is shown of the text, with the hints and colours of the part that is `visible`.
pub fn report(session: &Session, visible: Span) -> Value {
    let analysis = &session.analysis;
    let mut places = Places::of(analysis);
    let hints = analysis.inlay_hints(visible.clone()).into_iter();
    let hints: Vec<Value> = hints
        .map(|hint| json!([places.point(hint.at), printable(&hint.label)]))
        .collect();
    let tokens = analysis.semantic_tokens(visible).into_iter();
    let tokens: Vec<Value> = tokens
        .map(|token| {
            json!([
                places.range(&token.span),
                SemanticKind::NAMES[token.kind as usize]
            ])
        })
        .collect();
    let diagnostics: Vec<Value> = session
        .diagnostics
        .iter()
        .map(|found| places.diagnostic(found))
        .collect();
    let summary = analysis.summary();
    json!({
        "hints": hints,
        "tokens": tokens,
        "diagnostics": diagnostics,
        "summary": summary.headline,
        "notes": summary.notes,
        "isUnfinished": analysis.is_unfinished(),
    })
}

pub fn offer(Offer { action, .. }: &Offer) -> Value {
    let refusal = if let Effect::Disabled(reason) = &action.effect {
        Some(reason)
    } else {
        None
    };
    json!({
        "title": action.title,
        "isFix": action.kind != ActionKind::Rewrite,
        "isSearch": matches!(action.effect, Effect::Search(_)),
        "refusal": refusal,
    })
}

/// No edit leaves here unless it has been verified.
pub fn verified(analysis: &Analysis, rewrite: Rewrite) -> Result<Vec<Change>, String> {
    analysis.verify(&rewrite)?;
    Ok(Places::of(analysis).changes(rewrite.edits))
}
