//! What only reads the text: hovers, hints, tokens, navigation, completion and the outline.

use super::view::{self, View};
use crate::report::{self, Symbol};
use crate::text::{Span, printable};
use itertools::Itertools;
use serde_json::{Value, json};
use tower_lsp::lsp_types::*;

impl View {
    pub fn hover(&self, at: Position) -> Option<Hover> {
        let report::Hover { span, paragraphs, picture } = self.analysis.hover(self.offset(at))?;
        let picture = Some(picture.lines().map(printable).join("\n")).filter(|picture| !picture.is_empty());
        let paragraphs = paragraphs.iter().map(|paragraph| printable(paragraph).into_owned());
        let (kind, value) = if self.abilities.markdown {
            let prose = paragraphs.map(|paragraph| escape(&paragraph));
            (MarkupKind::Markdown, prose.chain(picture.map(|picture| fenced(&picture))).join("\n\n"))
        } else {
            (MarkupKind::PlainText, paragraphs.chain(picture).join("\n\n"))
        };
        Some(Hover { contents: HoverContents::Markup(MarkupContent { kind, value }), range: Some(self.range(&span)) })
    }

    pub fn hints(&self, range: Range) -> Vec<InlayHint> {
        let mut locator = self.locator();
        let mut asked = self.span(range);
        // A range that ends at the very start of an empty line ends where that line's hint is.
        if asked.end == self.text.line_at(asked.end).end() {
            asked.end = self.text.line_at(asked.end).next;
        }
        let convert = |hint: report::Hint| InlayHint {
            position: view::position(&mut locator, hint.at),
            label: InlayHintLabel::String(printable(&hint.label).into()),
            kind: None,
            text_edits: None,
            tooltip: None,
            padding_left: None,
            padding_right: None,
            data: None,
        };
        self.analysis.hints(self.window(asked)).into_iter().map(convert).collect()
    }

    pub fn tokens(&self, range: Option<Range>) -> SemanticTokens {
        let asked = range.map_or(self.text.all(), |range| self.span(range));
        let (mut locator, mut last) = (self.locator(), Position::default());
        let encode = |token: report::Token| {
            let Range { start, end } = view::range(&mut locator, &token.span);
            let delta_line = start.line - last.line;
            let delta_start = start.character - if delta_line == 0 { last.character } else { 0 };
            last = start;
            let (length, token_type) = (end.character - start.character, token.kind as u32);
            SemanticToken { delta_line, delta_start, length, token_type, token_modifiers_bitset: 0 }
        };
        let data = self.analysis.tokens(self.window(asked)).into_iter().map(encode).collect();
        SemanticTokens { result_id: None, data }
    }

    pub fn locations(&self, spans: &[Span]) -> Vec<Location> {
        spans.iter().map(|span| self.location(span)).collect()
    }

    pub fn highlights(&self, at: Position) -> Vec<DocumentHighlight> {
        let highlight = |span| DocumentHighlight { range: self.range(span), kind: Some(DocumentHighlightKind::TEXT) };
        self.analysis.highlights(self.offset(at)).iter().map(highlight).collect()
    }

    pub fn completions(&self, at: Position) -> Vec<CompletionItem> {
        let convert = |(rank, report::Completion { label, detail, span })| CompletionItem {
            text_edit: Some(TextEdit::new(self.range(&span), String::clone(&label)).into()),
            sort_text: Some(format!("{rank:03}")),
            kind: Some(CompletionItemKind::KEYWORD),
            ..CompletionItem::new_simple(label, detail)
        };
        self.analysis.completions(self.offset(at)).into_iter().enumerate().map(convert).collect()
    }

    /// Written as JSON, since the library's types have a deprecated field that must be named.
    pub fn symbols(&self) -> Option<DocumentSymbolResponse> {
        let outline = self.analysis.outline();
        let symbols: Vec<Value> = if self.abilities.nests_symbols {
            outline.iter().map(|symbol| self.nested(symbol)).collect()
        } else {
            let flat = |it: &Symbol| json!({"name": it.name, "kind": kind(it), "location": self.location(&it.span)});
            flatten(&outline).into_iter().map(flat).collect()
        };
        serde_json::from_value(symbols.into()).ok()
    }

    pub fn folds(&self) -> Vec<FoldingRange> {
        let outline = self.analysis.outline();
        let lines = flatten(&outline).into_iter().map(|symbol| self.range(&symbol.span));
        let lines = lines.map(|range| (range.start.line, range.end.line)).filter(|(start, end)| start < end);
        let mut folds: Vec<FoldingRange> = Vec::new();
        for (start_line, end_line) in lines.sorted_by_key(|&(start, end)| (start, !end)).dedup() {
            // Editors cannot show folds that cross.
            if !folds.iter().any(|outer| (start_line..end_line).contains(&outer.end_line)) {
                folds.push(FoldingRange { start_line, end_line, ..FoldingRange::default() });
            }
        }
        folds
    }

    fn nested(&self, symbol: &Symbol) -> Value {
        let (range, children) = (self.range(&symbol.span), symbol.children.iter().map(|child| self.nested(child)));
        let end = if range.start.line == range.end.line { range.end } else { range.start };
        json!({
            "name": symbol.name,
            "detail": symbol.detail,
            "kind": kind(symbol),
            "range": range,
            "selectionRange": Range::new(range.start, end),
            "children": children.collect_vec(),
        })
    }
}

fn kind(symbol: &Symbol) -> SymbolKind {
    if symbol.children.is_empty() { SymbolKind::EVENT } else { SymbolKind::NAMESPACE }
}

fn flatten(symbols: &[Symbol]) -> Vec<&Symbol> {
    symbols.iter().flat_map(|symbol| [symbol].into_iter().chain(flatten(&symbol.children))).collect()
}

/// Keeps `code` as code, and everything else as plain words.
fn escape(paragraph: &str) -> String {
    let mut escaped = String::new();
    let mut in_code = false;
    for c in paragraph.chars() {
        in_code ^= c == '`';
        if !in_code && "\\*_[]<>&~".contains(c) {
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
