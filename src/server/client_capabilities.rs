//! What the editor says that it can do.

use crate::text::Unit;
use serde_json::Value;
use tower_lsp::lsp_types::SymbolKind;

/// The kinds that every client knows.
const FIRST_SYMBOL_KINDS: std::ops::RangeInclusive<u64> = 1..=18;

#[derive(Clone, Copy)]
pub struct ClientCapabilities {
    pub unit: Unit,
    pub shows_markdown: bool,
    pub takes_versioned_edits: bool,
    pub applies_edits: bool,
    /// Without this, a code action must be a command.
    pub takes_action_literals: bool,
    pub resolves_edits: bool,
    pub shows_disabled_actions: bool,
    pub shows_progress: bool,
    pub nests_symbols: bool,
    pub group_symbol: SymbolKind,
    pub leaf_symbol: SymbolKind,
    pub most_folds: usize,
    /// The client sorts the lenses of a line by their columns, and shuffles those that have the same.
    pub shuffles_lenses: bool,
    pub plays: bool,
    /// The client has the command `topple.transform`.
    pub draws: bool,
    pub gives_settings: bool,
    pub registers_for_settings: bool,
    pub refreshes_hints: bool,
    pub refreshes_tokens: bool,
    pub refreshes_lenses: bool,
}

impl ClientCapabilities {
    /// From the parameters of `initialize`. Each is looked up alone, since the protocol lets a
    /// client send values that a server does not know, and the library's types refuse those.
    pub fn of(params: &Value) -> Self {
        let get = |path: &str| params["capabilities"].pointer(path).unwrap_or(&Value::Null);
        let can = |path| *get(path) == true;
        let lists = |path, item: &str| {
            get(path)
                .as_array()
                .is_some_and(|items| items.contains(&item.into()))
        };
        let kinds: Vec<u64> = match get("/textDocument/documentSymbol/symbolKind/valueSet")
            .as_array()
        {
            Some(kinds) if !kinds.is_empty() => kinds.iter().filter_map(Value::as_u64).collect(),
            _ => FIRST_SYMBOL_KINDS.collect(),
        };
        let symbol = |wishes: [SymbolKind; 2]| {
            let known = kinds
                .iter()
                .filter_map(|&kind| serde_json::from_value(kind.into()).ok());
            let wished = wishes
                .into_iter()
                .find(|wish| known.clone().any(|kind: SymbolKind| kind == *wish));
            wished.or(known.clone().next()).unwrap_or(wishes[1])
        };
        Self {
            unit: if lists("/general/positionEncodings", "utf-8") {
                Unit::Utf8
            } else {
                Unit::Utf16
            },
            shows_markdown: lists("/textDocument/hover/contentFormat", "markdown"),
            takes_versioned_edits: can("/workspace/workspaceEdit/documentChanges"),
            applies_edits: can("/workspace/applyEdit"),
            takes_action_literals: ["codeActionLiteralSupport", "resolveSupport"]
                .iter()
                .any(|key| get("/textDocument/codeAction")[key].is_object()),
            resolves_edits: lists("/textDocument/codeAction/resolveSupport/properties", "edit"),
            shows_disabled_actions: can("/textDocument/codeAction/disabledSupport"),
            shows_progress: can("/window/workDoneProgress"),
            nests_symbols: can("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            group_symbol: symbol([SymbolKind::NAMESPACE, SymbolKind::MODULE]),
            leaf_symbol: symbol([SymbolKind::EVENT, SymbolKind::CONSTANT]),
            most_folds: get("/textDocument/foldingRange/rangeLimit")
                .as_u64()
                .map_or(usize::MAX, |limit| limit as usize),
            shuffles_lenses: params["clientInfo"]["name"] == "Neovim",
            plays: params["initializationOptions"]["player"] == true,
            draws: params["initializationOptions"]["drawing"] == true,
            gives_settings: can("/workspace/configuration"),
            registers_for_settings: can("/workspace/didChangeConfiguration/dynamicRegistration"),
            refreshes_hints: can("/workspace/inlayHint/refreshSupport"),
            refreshes_tokens: can("/workspace/semanticTokens/refreshSupport"),
            refreshes_lenses: can("/workspace/codeLens/refreshSupport"),
        }
    }
}
