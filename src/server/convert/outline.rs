//! Document symbols, and the folds that follow them.

use super::view::View;
use crate::report::Symbol;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use tower_lsp::lsp_types::{self as lsp, Range};

#[expect(
    deprecated,
    reason = "the library's types have a field that must be named"
)]
pub fn document_symbols(view: &View) -> lsp::DocumentSymbolResponse {
    let symbols = view.analysis.document_symbols();
    if view.client_capabilities.nests_symbols {
        return symbols
            .iter()
            .map(|symbol| nested(view, symbol))
            .collect::<Vec<_>>()
            .into();
    }
    let flat = |symbol: &Symbol| lsp::SymbolInformation {
        name: symbol.name.clone(),
        kind: kind(view, symbol),
        location: view.location(&symbol.span),
        tags: None,
        deprecated: None,
        container_name: None,
    };
    flattened(&symbols)
        .into_iter()
        .map(flat)
        .collect::<Vec<_>>()
        .into()
}

/// An editor shows one fold for each first line, so one that starts with its parent starts a line
/// later. If there are too many, the outermost are kept.
pub fn folding_ranges(view: &View) -> Vec<lsp::FoldingRange> {
    let symbols = view.analysis.document_symbols();
    let mut folds: Vec<RangeInclusive<u32>> = Vec::new();
    let mut queue: VecDeque<(&Symbol, u32)> = symbols.iter().map(|symbol| (symbol, 0)).collect();
    while let Some((symbol, first_free)) = queue.pop_front() {
        let Range { start, end } = view.range(&symbol.span);
        let first = start.line.max(first_free);
        let last = end.line;
        let clashes = |other: &RangeInclusive<u32>| {
            let is_nested = (*other.start() < first && last <= *other.end())
                || (first < *other.start() && *other.end() <= last);
            !is_nested && first <= *other.end() && *other.start() <= last
        };
        if first < last && !folds.iter().any(clashes) {
            folds.push(first..=last);
            queue.extend(symbol.children.iter().map(|child| (child, first + 1)));
        }
    }
    folds.truncate(view.client_capabilities.most_folds);
    folds.sort_by_key(|fold| *fold.start());
    folds
        .iter()
        .map(|fold| lsp::FoldingRange {
            start_line: *fold.start(),
            end_line: *fold.end(),
            ..Default::default()
        })
        .collect()
}

#[expect(
    deprecated,
    reason = "the library's types have a field that must be named"
)]
fn nested(view: &View, symbol: &Symbol) -> lsp::DocumentSymbol {
    let range = view.range(&symbol.span);
    let end = if range.start.line == range.end.line {
        range.end
    } else {
        range.start
    };
    lsp::DocumentSymbol {
        name: symbol.name.clone(),
        detail: Some(symbol.detail.clone()),
        kind: kind(view, symbol),
        range,
        selection_range: Range::new(range.start, end),
        children: Some(
            symbol
                .children
                .iter()
                .map(|child| nested(view, child))
                .collect(),
        ),
        tags: None,
        deprecated: None,
    }
}

fn kind(view: &View, symbol: &Symbol) -> lsp::SymbolKind {
    if symbol.children.is_empty() {
        view.client_capabilities.leaf_symbol
    } else {
        view.client_capabilities.group_symbol
    }
}

fn flattened(symbols: &[Symbol]) -> Vec<&Symbol> {
    symbols
        .iter()
        .flat_map(|symbol| [symbol].into_iter().chain(flattened(&symbol.children)))
        .collect()
}
