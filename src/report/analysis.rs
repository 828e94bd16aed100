//! The one interface through which the terminal and the editor ask any language.

use super::diagnostic::Diagnostics;
use super::editor::{CodeAction, CodeLens, Completion, Hover, InlayHint, SemanticToken, Symbol};
use super::monitor::Monitor;
use super::rewrite::{Intent, Meaning, Rewrite};
use crate::text::{Edit, MAX_BYTES, Span, Text, Unchanged};
use serde::Serialize;
use serde_json::value::RawValue;
use std::any::Any;
use std::io::{self, Write};
use std::sync::Arc;

/// How many old errors a new one is told apart from, for the message of a refusal.
const MOST_COMPARED: usize = 100;

/// One version of a text, and what is known about it from outside.
pub struct Version {
    pub text: Arc<Text>,
    /// The text is open in an editor.
    pub is_open: bool,
    /// The text differs from the file on disk.
    pub is_unsaved: bool,
    /// The analysis of an earlier version. Reusing it may save time, but never changes an answer.
    pub earlier: Option<(Arc<dyn AnyAnalysis>, Unchanged)>,
}

pub struct Summary {
    /// The language's own struct, as JSON.
    pub figures: Box<RawValue>,
    pub headline: String,
    /// What was inferred, where the file did not say.
    pub notes: Vec<String>,
}

/// An analysis in any language. Each method only calls that language's function of the same name.
/// Places are byte offsets, and lists come in their order.
pub trait AnyAnalysis: Any + Send + Sync {
    fn text(&self) -> &Arc<Text>;
    /// Analyses another text with the same options.
    fn reanalyze(&self, text: Arc<Text>) -> Arc<dyn AnyAnalysis>;
    fn meaning(&self) -> Meaning;

    /// The diagnostics are made as they are asked for, since a huge file can have millions.
    fn diagnostics(&self) -> Diagnostics<'_>;
    /// The diagnostics that leave the text without a result.
    fn unreadable(&self) -> Diagnostics<'_> {
        Box::new(
            self.diagnostics()
                .filter(|diagnostic| diagnostic.rule.is_unreadable),
        )
    }
    /// Those among them that are faults of the text itself, and not of work that is unfinished.
    /// No rewrite may add one.
    fn syntax_errors(&self) -> Diagnostics<'_> {
        self.unreadable()
    }
    fn summary(&self) -> Summary;
    /// Prints the outcome, or the state at `tick`.
    fn print_result(&self, tick: Option<usize>, out: &mut dyn Write) -> io::Result<()>;

    /// Whether some diagnostics wait for `finish`, because they are too slow for a keystroke.
    fn is_unfinished(&self) -> bool {
        false
    }
    fn finish(&self, _monitor: &Monitor) {}

    /// A fix that needs the whole text, and must come before those of single diagnostics.
    fn fix_as_a_whole(&self) -> Option<Rewrite> {
        None
    }

    /// The edits that give the canonical form. They are only asked of a text that could be read.
    fn formatting(&self) -> Vec<Edit>;
    fn hover(&self, at: usize) -> Option<Hover>;
    fn inlay_hints(&self, within: Span) -> Vec<InlayHint>;
    fn semantic_tokens(&self, within: Span) -> Vec<SemanticToken>;
    fn completion(&self, at: usize) -> Vec<Completion>;
    fn document_symbols(&self) -> Vec<Symbol>;
    fn definition(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    /// The place that `references` starts from, which a client may want among them.
    fn declaration(&self, _at: usize) -> Option<Span> {
        None
    }
    fn references(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    fn document_highlights(&self, _at: usize) -> Vec<Span> {
        Vec::new()
    }
    /// What can be done here, besides the fixes that diagnostics carry.
    fn code_actions(&self, _selection: Span) -> Vec<CodeAction<'_>> {
        Vec::new()
    }
    fn code_lenses(&self) -> Vec<CodeLens> {
        Vec::new()
    }
}

impl Version {
    /// A file as it is on disk.
    pub fn of(text: impl Into<Arc<Text>>) -> Self {
        Self {
            text: text.into(),
            is_open: false,
            is_unsaved: false,
            earlier: None,
        }
    }
}

impl Summary {
    pub fn new(figures: &impl Serialize, headline: String) -> Self {
        let figures = serde_json::value::to_raw_value(figures).expect("figures are plain data");
        Self {
            figures,
            headline,
            notes: Vec::new(),
        }
    }
}

impl dyn AnyAnalysis {
    /// The language's own analysis, for what only that language can do.
    pub fn as_language<T: AnyAnalysis>(&self) -> Option<&T> {
        (self as &dyn Any).downcast_ref()
    }

    /// Analyses the rewritten text, and gives that analysis if it means what it should.
    /// Every rewrite passes through here before it is written or offered.
    pub fn verify(&self, rewrite: &Rewrite) -> Result<Arc<dyn AnyAnalysis>, String> {
        let text = self.text().edited(&rewrite.edits);
        if text.end() > MAX_BYTES {
            return Err("the result could be too large".into());
        }
        let rewritten = self.reanalyze(Arc::new(text));
        let before = self.meaning();
        let after = rewritten.meaning();
        let is_as_meant = match rewrite.intent {
            Intent::Restate => (before.content, before.setup) == (after.content, after.setup),
            Intent::Fix => true,
            Intent::Become(content) => after.content == content,
        };
        let faults = rewritten.syntax_errors().count();
        if faults > 0 && faults > self.syntax_errors().count() {
            let known: Vec<String> = self
                .syntax_errors()
                .take(MOST_COMPARED)
                .map(|fault| fault.message)
                .collect();
            let mut messages = rewritten.syntax_errors().map(|fault| fault.message);
            let new = messages.find(|message| !known.contains(message));
            Err(format!(
                "it would make some text unreadable: {}",
                new.or(known.into_iter().next()).unwrap_or_default()
            ))
        } else if !is_as_meant {
            Err("it would change how the text around it is read".into())
        } else if !before.remarks.are_kept_in(&after.remarks) {
            Err("some words would be lost".into())
        } else {
            Ok(rewritten)
        }
    }

    /// What `topple run` prints. A text that cannot be read has no result.
    pub fn result(&self) -> String {
        let mut printed = Vec::new();
        if self.unreadable().next().is_none() {
            self.print_result(None, &mut printed)
                .expect("memory can be written");
        }
        String::from_utf8_lossy(&printed).into()
    }

    /// The edits that give the canonical form. There are none if they would change the meaning.
    pub fn verified_formatting(&self) -> Vec<Edit> {
        let rewrite = Rewrite::restate(self.formatting());
        let is_sound = rewrite.edits.is_empty() || self.verify(&rewrite).is_ok();
        if is_sound { rewrite.edits } else { Vec::new() }
    }
}
