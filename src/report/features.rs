//! The features that every language has.

use super::diagnostic::Diagnostics;
use super::editor::{CodeAction, CodeLens, Completion, Hover, InlayHint, SemanticToken, Symbol};
use super::rewrite::{Meaning, Rewrite};
use super::summary::Summary;
use crate::monitor::Monitor;
use crate::text::{Edit, Span, Text};

use std::io::{self, Write};
use std::sync::Arc;

/// What the terminal and the editors ask of an analysis in any language. Each method only calls that
/// language's function of the same name. Places are byte offsets, and lists come in order of position.
pub trait Features: Send + Sync {
    fn text(&self) -> &Arc<Text>;
    /// Analyses another text with the same options.
    fn reanalyze(&self, text: Arc<Text>) -> Self
    where
        Self: Sized;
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
    /// The unreadable diagnostics that are faults of the text itself, and not of a drawing that is
    /// unfinished. No rewrite may add one.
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

    /// The edits that give the canonical form. Only a text that could be read is formatted.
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
