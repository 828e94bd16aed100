//! Domino grids (`.dom`). Knows nothing of files, the terminal, the protocol or other languages.

mod analysis;
pub mod commands;
pub mod design;
mod diagnostics;
pub mod formula;
pub mod ide;
pub mod model;
pub mod render;

pub mod syntax;
#[cfg(test)]
mod tests;

pub use analysis::{
    Analysis, Files, Home, Library, Options, Side, Snapshot, TextsInMemory, beside, normalised,
    uses_in,
};
pub use diagnostics::conflict_lock::RULE as CONFLICT_LOCK;
pub use diagnostics::panel_check::{PanelCheck, panel_check};
pub use diagnostics::verdict::{Verdict, verdict};
pub use diagnostics::{RULES, malformed};
pub use syntax::GRAMMAR;

use crate::monitor::Monitor;
use crate::report::{
    CodeAction, CodeLens, Completion, Diagnostics, Features, Hover, InlayHint, Meaning, Rewrite,
    SemanticToken, Summary, Symbol, Version,
};
use crate::text::{Edit, Span, Text};
use std::io::{self, Write};
use std::sync::Arc;

impl Features for Analysis {
    fn text(&self) -> &Arc<Text> {
        &self.text
    }

    fn reanalyze(&self, text: Arc<Text>) -> Self {
        Self::new(Version::of(text), self.options.clone())
    }
    fn meaning(&self) -> Meaning {
        commands::meaning::meaning(self)
    }
    fn diagnostics(&self) -> Diagnostics<'_> {
        diagnostics::diagnostics(self)
    }
    fn unreadable(&self) -> Diagnostics<'_> {
        diagnostics::unreadable(self)
    }
    fn syntax_errors(&self) -> Diagnostics<'_> {
        diagnostics::syntax_errors(self)
    }
    fn summary(&self) -> Summary {
        render::summary(
            self,
            verdict(self).and_then(|verdict| verdict.for_summary()),
        )
    }
    fn print_result(&self, tick: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        render::print_result(self, tick, out)
    }
    fn is_unfinished(&self) -> bool {
        self.has_work_due()
    }
    fn finish(&self, monitor: &Monitor) {
        self.work_out_what_is_due(monitor)
    }
    fn fix_as_a_whole(&self) -> Option<Rewrite> {
        ide::fix_picture(self)
    }
    fn formatting(&self) -> Vec<Edit> {
        ide::formatting(self)
    }
    fn hover(&self, at: usize) -> Option<Hover> {
        ide::hover(self, at)
    }
    fn inlay_hints(&self, within: Span) -> Vec<InlayHint> {
        ide::inlay_hints(self, within)
    }
    fn semantic_tokens(&self, within: Span) -> Vec<SemanticToken> {
        ide::semantic_tokens(self, within)
    }
    fn completion(&self, at: usize) -> Vec<Completion> {
        ide::completion(self, at)
    }
    fn document_symbols(&self) -> Vec<Symbol> {
        ide::document_symbols(self)
    }
    fn definition(&self, at: usize) -> Vec<Span> {
        ide::definition(self, at)
    }
    fn declaration(&self, at: usize) -> Option<Span> {
        ide::declaration(self, at)
    }
    fn references(&self, at: usize) -> Vec<Span> {
        ide::references(self, at)
    }
    fn document_highlights(&self, at: usize) -> Vec<Span> {
        ide::document_highlights(self, at)
    }
    fn code_actions(&self, selection: Span) -> Vec<CodeAction<'_>> {
        ide::code_actions(self, selection)
    }
    fn code_lenses(&self) -> Vec<CodeLens> {
        ide::code_lenses(self)
    }
}
