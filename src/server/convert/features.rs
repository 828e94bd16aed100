//! Hovers, hints, tokens, navigation, completion and formatting.

use super::view::{self, View};
use crate::domino::ide::{names, tick_hints};
use crate::report::{Completion, Hover, InlayHint, SemanticToken};
use crate::text::{Span, printable};
use itertools::Itertools;
use tower_lsp::lsp_types::{self as lsp, Position, Range};

pub fn hover(view: &View, at: Position) -> Option<lsp::Hover> {
    let Hover {
        span,
        paragraphs,
        picture,
    } = view.analysis.hover(view.offset(at))?;
    let picture =
        Some(picture.lines().map(printable).join("\n")).filter(|picture| !picture.is_empty());
    let paragraphs = paragraphs
        .iter()
        .map(|paragraph| printable(paragraph).into_owned());
    let (kind, value) = if view.client_capabilities.shows_markdown {
        let prose = paragraphs.map(|paragraph| escape(&paragraph));
        (
            lsp::MarkupKind::Markdown,
            prose
                .chain(picture.map(|picture| fenced(&picture)))
                .join("\n\n"),
        )
    } else {
        (
            lsp::MarkupKind::PlainText,
            paragraphs.chain(picture).join("\n\n"),
        )
    };
    Some(lsp::Hover {
        contents: lsp::HoverContents::Markup(lsp::MarkupContent { kind, value }),
        range: Some(view.range(&span)),
    })
}

pub fn inlay_hints(view: &View, range: Range) -> Vec<lsp::InlayHint> {
    let mut asked = view.span(range);
    // A range that ends at the very start of an empty line ends where that line's hint is.
    let last_line = view.text().line_at(asked.end);
    if asked.end == last_line.end() {
        asked.end = last_line.next;
    }
    let mut locator = view.locator();
    let convert = |hint: InlayHint| lsp::InlayHint {
        position: view::position(&mut locator, hint.at),
        label: lsp::InlayHintLabel::String(printable(&hint.label).into()),
        kind: None,
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    };
    let hints = match view.grid().filter(|_| view.shows_ticks) {
        Some(grid) => tick_hints(grid, view.window(asked)),
        None => view.analysis.inlay_hints(view.window(asked)),
    };
    hints.into_iter().map(convert).collect()
}

pub fn semantic_tokens(view: &View, range: Option<Range>) -> lsp::SemanticTokens {
    let asked = range.map_or(view.text().all(), |range| view.span(range));
    let mut locator = view.locator();
    let mut last = Position::default();
    let encode = |token: SemanticToken| {
        let Range { start, end } = view::range(&mut locator, &token.span);
        let delta_line = start.line - last.line;
        let delta_start = start.character - if delta_line == 0 { last.character } else { 0 };
        last = start;
        lsp::SemanticToken {
            delta_line,
            delta_start,
            length: end.character - start.character,
            token_type: token.kind as u32,
            token_modifiers_bitset: 0,
        }
    };
    let data = view
        .analysis
        .semantic_tokens(view.window(asked))
        .into_iter()
        .map(encode)
        .collect();
    lsp::SemanticTokens {
        result_id: None,
        data,
    }
}

pub fn definition(view: &View, at: Position) -> Vec<lsp::Location> {
    let part = view
        .grid()
        .and_then(|grid| names::part_file(grid, view.offset(at)));
    match part
        .filter(|path| path.is_file())
        .and_then(|path| lsp::Url::from_file_path(path).ok())
    {
        Some(uri) => vec![lsp::Location::new(uri, Range::default())],
        None => locations(view, &view.analysis.definition(view.offset(at))),
    }
}

pub fn prepare_rename(view: &View, at: Position) -> Option<lsp::PrepareRenameResponse> {
    let (_, span) = names::name_at(view.grid()?, view.offset(at))?;
    Some(lsp::PrepareRenameResponse::Range(view.range(&span)))
}

pub fn rename(view: &View, at: Position, name: &str) -> Result<lsp::WorkspaceEdit, String> {
    let grid = view
        .grid()
        .ok_or("only a name in a grid's settings can be renamed")?;
    let rewrite = names::rename(grid, view.offset(at), name.trim())?;
    view.analysis.verify(&rewrite)?;
    Ok(view.workspace_edit(rewrite.edits))
}

pub fn references(view: &View, at: Position, includes_declaration: bool) -> Vec<lsp::Location> {
    let mut spans = view.analysis.references(view.offset(at));
    let declaration = view.analysis.declaration(view.offset(at));
    spans.retain(|span| Some(span) != declaration.as_ref());
    spans.extend(declaration.filter(|_| includes_declaration));
    spans.sort_by_key(|span| span.start);
    locations(view, &spans)
}

pub fn document_highlights(view: &View, at: Position) -> Vec<lsp::DocumentHighlight> {
    let highlight = |span| lsp::DocumentHighlight {
        range: view.range(span),
        kind: Some(lsp::DocumentHighlightKind::TEXT),
    };
    view.analysis
        .document_highlights(view.offset(at))
        .iter()
        .map(highlight)
        .collect()
}

pub fn completion(view: &View, at: Position) -> Vec<lsp::CompletionItem> {
    let convert = |(
        rank,
        Completion {
            label,
            detail,
            edit,
        },
    )| lsp::CompletionItem {
        text_edit: Some(lsp::TextEdit::new(view.range(&edit.span), edit.text).into()),
        sort_text: Some(format!("{rank:03}")),
        kind: Some(lsp::CompletionItemKind::KEYWORD),
        ..lsp::CompletionItem::new_simple(label, detail)
    };
    view.analysis
        .completion(view.offset(at))
        .into_iter()
        .enumerate()
        .map(convert)
        .collect()
}

pub fn formatting(view: &View) -> Option<Vec<lsp::TextEdit>> {
    let is_readable = view.analysis.unreadable().next().is_none() && !view.is_too_large;
    is_readable.then(|| view.text_edits(view.analysis.verified_formatting()))
}

fn locations(view: &View, spans: &[Span]) -> Vec<lsp::Location> {
    spans.iter().map(|span| view.location(span)).collect()
}

/// Keeps `code` as code, and everything else as plain words.
fn escape(paragraph: &str) -> String {
    let mut escaped = String::new();
    let mut is_in_code = false;
    for c in paragraph.chars() {
        is_in_code ^= c == '`';
        if !is_in_code && "\\*_[]<>&~".contains(c) {
            escaped.push('\\');
        }
        escaped.push(c);
    }
    escaped
}

fn fenced(picture: &str) -> String {
    let longest_run = picture.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest_run.max(2) + 1);
    format!("{fence}text\n{picture}\n{fence}")
}
