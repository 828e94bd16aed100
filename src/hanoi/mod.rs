//! Tower of Hanoi scripts (`.hanoi`). Knows nothing of files, the terminal, the protocol or other languages.

mod analysis;
mod diagnostics;
pub mod grading;
mod ide;
pub mod model;
pub mod render;
pub mod syntax;
#[cfg(test)]
mod tests;

pub use analysis::{Analysis, GivenPuzzle};
pub use diagnostics::{RULES, UNFINISHED};
pub use ide::play;
pub use syntax::{GRAMMAR, Setting, Settings};

use crate::report::{
    CodeAction, CodeLens, Completion, Diagnostics, Features, Hover, InlayHint, Meaning,
    SemanticToken, Summary, Symbol,
};
use crate::text::{Edit, Span, Text};
use std::io::{self, Write};
use std::sync::Arc;

impl Features for Analysis {
    fn text(&self) -> &Arc<Text> {
        &self.text
    }
    fn reanalyze(&self, text: Arc<Text>) -> Self {
        self.with_text(text)
    }
    fn meaning(&self) -> Meaning {
        ide::meaning(self)
    }
    fn diagnostics(&self) -> Diagnostics<'_> {
        diagnostics::diagnostics(self)
    }
    fn summary(&self) -> Summary {
        render::summary(self)
    }
    fn print_result(&self, tick: Option<usize>, out: &mut dyn Write) -> io::Result<()> {
        render::print_result(self, tick, out)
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
