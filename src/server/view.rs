//! One analysed version of a document, and how its places are written in the protocol.

use super::editor::Abilities;
use crate::report::{Analysis, Diagnostic, Language};
use crate::text::{self, Edit, Locator, Span, Text, Unit};
use std::sync::Arc;
use tower_lsp::lsp_types::*;

/// A request for more lines or bytes than this gets only a window.
const WHOLE: (usize, usize) = (2000, 256 << 10);
/// How many lines and bytes a window may reach to either side of the focus.
const REACH: (usize, usize) = (150, 512 << 10);

pub struct View {
    pub uri: Url,
    pub version: i32,
    pub language: &'static Language,
    pub abilities: Abilities,
    pub text: Arc<Text>,
    pub analysis: Arc<dyn Analysis>,
    /// Those that the editor was sent.
    pub diagnostics: Vec<Diagnostic>,
    /// Where the user last edited or looked.
    pub focus: usize,
}

impl View {
    pub fn offset(&self, position: Position) -> usize {
        let position = text::Position { line: position.line as usize, column: position.character as usize };
        self.text.offset(position, self.abilities.unit).max(self.text.start())
    }

    pub fn span(&self, range: Range) -> Span {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        start.min(end)..start.max(end)
    }

    pub fn range(&self, span: &Span) -> Range {
        range(&mut self.locator(), span)
    }

    pub fn locator(&self) -> Locator<'_> {
        self.text.locator(self.abilities.unit)
    }

    pub fn location(&self, span: &Span) -> Location {
        Location::new(self.uri.clone(), self.range(span))
    }

    pub fn text_edits(&self, edits: Vec<Edit>) -> Vec<TextEdit> {
        let mut locator = self.locator();
        edits.into_iter().map(|edit| TextEdit::new(range(&mut locator, &edit.span), edit.text)).collect()
    }

    pub fn workspace_edit(&self, edits: Vec<Edit>) -> WorkspaceEdit {
        let edits = self.text_edits(edits);
        if !self.abilities.versioned_edits {
            return WorkspaceEdit::new([(self.uri.clone(), edits)].into());
        }
        let text_document = OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.version);
        let edit = TextDocumentEdit { text_document, edits: edits.into_iter().map(OneOf::Left).collect() };
        WorkspaceEdit { document_changes: Some(DocumentChanges::Edits(vec![edit])), ..WorkspaceEdit::default() }
    }

    /// The part of `asked` that is answered. Neovim asks for the whole buffer after every change.
    pub fn window(&self, asked: Span) -> Span {
        if asked.len() <= WHOLE.1 && self.line(asked.end) - self.line(asked.start) <= WHOLE.0 {
            return asked;
        }
        let line_start = |line| self.text.offset(text::Position { line, column: 0 }, Unit::Utf8);
        let centre = self.focus.clamp(asked.start, asked.end);
        // What one side cannot use goes to the other.
        let around = |centre: usize, reach: usize, all: Span| {
            let start = centre.saturating_sub(reach).min(all.end.saturating_sub(2 * reach)).max(all.start);
            start..(start + 2 * reach).min(all.end)
        };
        let lines = around(self.line(centre), REACH.0, self.line(asked.start)..self.line(asked.end) + 1);
        let bytes = around(centre, REACH.1, asked);
        self.text.floor(bytes.start).max(line_start(lines.start))..self.text.floor(bytes.end).min(line_start(lines.end))
    }

    /// Moves the window if `at` has come near its edge, and says whether it moved.
    pub fn refocus(&mut self, at: usize) -> bool {
        let (at, before) = (self.text.floor(at), self.window(self.text.all()));
        if at.abs_diff(self.focus) < before.len() / 8 {
            return false;
        }
        self.focus = at;
        self.window(self.text.all()) != before
    }

    fn line(&self, offset: usize) -> usize {
        self.text.position(offset, Unit::Utf8).line
    }
}

pub fn position(locator: &mut Locator, offset: usize) -> Position {
    let text::Position { line, column } = locator.position(offset);
    Position::new(line as u32, column as u32)
}

pub fn range(locator: &mut Locator, span: &Span) -> Range {
    Range::new(position(locator, span.start), position(locator, span.end))
}
