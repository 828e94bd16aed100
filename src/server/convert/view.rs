//! One analysed version of a document, and how its places are written in the protocol.

use crate::domino;
use crate::languages::{Analysis, Language};
use crate::report::Diagnostic;
use crate::server::client_capabilities::ClientCapabilities;
use crate::text::{self, Edit, Locator, Span, Text, Unit};
use tower_lsp::lsp_types::{self as lsp, Position, Range};

/// A request for more lines or bytes than this gets only a window.
const WHOLE_LINES: usize = 2000;
const WHOLE_BYTES: usize = 256 << 10;
/// How far a window may reach to either side of the focus.
const REACH_LINES: usize = 150;
/// An editor takes a while over each long line, after every key. This still fills a tall screen.
const REACH_LONG_LINES: usize = 60;
const LONG_LINE_BYTES: usize = 400;
const REACH_BYTES: usize = 512 << 10;

#[derive(Clone)]
pub struct View {
    pub uri: lsp::Url,
    pub version: i32,
    pub language: Language,
    pub client_capabilities: ClientCapabilities,
    pub analysis: Analysis,
    /// The diagnostics that the editor was sent.
    pub diagnostics: Vec<Diagnostic>,
    /// The text is past the limit, and so is analysed as an empty one.
    pub is_too_large: bool,
    /// A grid's hints show when each domino falls.
    pub shows_ticks: bool,
    /// A lens has sent the editor an edit of this version, which it has not yet applied or refused.
    pub is_lens_clicked: bool,
    /// Where the user last edited or looked.
    pub focus: usize,
}

impl View {
    /// A view of a grid that the editor has not opened.
    pub fn of_closed(
        uri: lsp::Url,
        analysis: Analysis,
        client_capabilities: ClientCapabilities,
    ) -> Self {
        Self {
            uri,
            version: 0,
            language: Language::Domino,
            client_capabilities,
            analysis,
            diagnostics: Vec::new(),
            is_too_large: false,
            shows_ticks: false,
            is_lens_clicked: false,
            focus: 0,
        }
    }

    pub fn text(&self) -> &Text {
        self.analysis.text()
    }

    /// Gives the analysis if the document is a grid that could be read.
    pub fn grid(&self) -> Option<&domino::Analysis> {
        match &self.analysis {
            Analysis::Domino(grid) if !self.is_too_large => Some(grid),
            _ => None,
        }
    }

    pub fn offset(&self, position: Position) -> usize {
        let position = text::Position {
            line: position.line as usize,
            column: position.character as usize,
        };
        self.text()
            .offset(position, self.client_capabilities.unit)
            .max(self.text().start())
    }

    pub fn span(&self, range: Range) -> Span {
        let start = self.offset(range.start);
        let end = self.offset(range.end);
        start.min(end)..start.max(end)
    }

    pub fn range(&self, span: &Span) -> Range {
        range(&mut self.locator(), span)
    }

    pub fn locator(&self) -> Locator<'_> {
        self.text().locator(self.client_capabilities.unit)
    }

    pub fn location(&self, span: &Span) -> lsp::Location {
        lsp::Location::new(self.uri.clone(), self.range(span))
    }

    pub fn text_edits(&self, edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
        text_edits(&mut self.locator(), edits)
    }

    pub fn workspace_edit(&self, edits: Vec<Edit>) -> lsp::WorkspaceEdit {
        let document =
            lsp::OptionalVersionedTextDocumentIdentifier::new(self.uri.clone(), self.version);
        workspace_edit(
            self.client_capabilities,
            [(document, self.text_edits(edits))].into_iter(),
        )
    }

    /// The part of `asked` that is answered. Neovim asks for the whole buffer after every change.
    pub fn window(&self, asked: Span) -> Span {
        let text = self.text();
        let line = |offset| text.position(offset, Unit::Utf8).line;
        if asked.len() <= WHOLE_BYTES && line(asked.end) - line(asked.start) <= WHOLE_LINES {
            return asked;
        }
        let line_start = |line| text.offset(text::Position { line, column: 0 }, Unit::Utf8);
        let centre = self.focus.clamp(asked.start, asked.end);
        let all_lines = line(asked.start)..line(asked.end) + 1;
        let has_long_lines = asked.len() / all_lines.len() > LONG_LINE_BYTES;
        let reach = if has_long_lines {
            REACH_LONG_LINES
        } else {
            REACH_LINES
        };
        let lines = around(line(centre), reach, all_lines);
        let bytes = around(centre, REACH_BYTES, asked);
        text.floor(bytes.start).max(line_start(lines.start))
            ..text.floor(bytes.end).min(line_start(lines.end))
    }

    /// Moves the window if `at` has come near its edge, and says whether it moved.
    pub fn refocus(&mut self, at: usize) -> bool {
        let at = self.text().floor(at);
        let before = self.window(self.text().all());
        if at.abs_diff(self.focus) < before.len() / 8 {
            return false;
        }
        self.focus = at;
        self.window(self.text().all()) != before
    }
}

/// What one side cannot use goes to the other.
fn around(centre: usize, reach: usize, all: Span) -> Span {
    let start = centre
        .saturating_sub(reach)
        .min(all.end.saturating_sub(2 * reach))
        .max(all.start);
    start..(start + 2 * reach).min(all.end)
}

pub fn position(locator: &mut Locator, offset: usize) -> Position {
    let text::Position { line, column } = locator.position(offset);
    Position::new(line as u32, column as u32)
}

pub fn range(locator: &mut Locator, span: &Span) -> Range {
    Range::new(position(locator, span.start), position(locator, span.end))
}

pub fn text_edits(locator: &mut Locator, edits: Vec<Edit>) -> Vec<lsp::TextEdit> {
    edits
        .into_iter()
        .map(|edit| lsp::TextEdit::new(range(locator, &edit.span), edit.text))
        .collect()
}

pub fn workspace_edit(
    client_capabilities: ClientCapabilities,
    documents: impl Iterator<
        Item = (
            lsp::OptionalVersionedTextDocumentIdentifier,
            Vec<lsp::TextEdit>,
        ),
    >,
) -> lsp::WorkspaceEdit {
    if !client_capabilities.takes_versioned_edits {
        return lsp::WorkspaceEdit::new(
            documents
                .map(|(document, edits)| (document.uri, edits))
                .collect(),
        );
    }
    let versioned = documents.map(|(text_document, edits)| lsp::TextDocumentEdit {
        text_document,
        edits: edits.into_iter().map(lsp::OneOf::Left).collect(),
    });
    lsp::WorkspaceEdit {
        document_changes: Some(lsp::DocumentChanges::Edits(versioned.collect())),
        ..Default::default()
    }
}
