//! What the server says that it can do.

use super::code_actions::{BUILD_STALE, RUN_ACTION};
use super::code_lenses::APPLY_LENS;
use crate::report::SemanticKind;
use crate::text::Unit;
use tower_lsp::lsp_types as lsp;

pub fn capabilities(unit: Unit) -> lsp::ServerCapabilities {
    let yes = || Some(lsp::OneOf::Left(true));
    let legend = lsp::SemanticTokensLegend {
        token_types: SemanticKind::NAMES.map(lsp::SemanticTokenType::new).into(),
        token_modifiers: Vec::new(),
    };
    let sync = lsp::TextDocumentSyncOptions {
        open_close: Some(true),
        change: Some(lsp::TextDocumentSyncKind::INCREMENTAL),
        save: Some(true.into()),
        ..Default::default()
    };
    let tokens = lsp::SemanticTokensOptions {
        legend,
        range: Some(true),
        full: Some(lsp::SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    };
    let kinds = [
        lsp::CodeActionKind::QUICKFIX,
        lsp::CodeActionKind::REFACTOR_REWRITE,
        lsp::CodeActionKind::SOURCE_FIX_ALL,
    ];
    let actions = lsp::CodeActionOptions {
        code_action_kinds: Some(kinds.into()),
        resolve_provider: Some(true),
        ..Default::default()
    };
    lsp::ServerCapabilities {
        position_encoding: Some(if unit == Unit::Utf8 {
            lsp::PositionEncodingKind::UTF8
        } else {
            lsp::PositionEncodingKind::UTF16
        }),
        text_document_sync: Some(sync.into()),
        hover_provider: Some(true.into()),
        inlay_hint_provider: Some(lsp::OneOf::Left(true)),
        semantic_tokens_provider: Some(tokens.into()),
        definition_provider: Some(lsp::OneOf::Left(true)),
        references_provider: Some(lsp::OneOf::Left(true)),
        rename_provider: Some(lsp::OneOf::Right(lsp::RenameOptions {
            prepare_provider: Some(true),
            work_done_progress_options: Default::default(),
        })),
        document_highlight_provider: Some(lsp::OneOf::Left(true)),
        code_action_provider: Some(actions.into()),
        completion_provider: Some(lsp::CompletionOptions {
            trigger_characters: Some(vec!["@".into()]),
            ..Default::default()
        }),
        code_lens_provider: Some(lsp::CodeLensOptions {
            resolve_provider: Some(false),
        }),
        execute_command_provider: Some(lsp::ExecuteCommandOptions {
            commands: vec![APPLY_LENS.into(), RUN_ACTION.into(), BUILD_STALE.into()],
            ..Default::default()
        }),
        document_symbol_provider: Some(lsp::OneOf::Left(true)),
        folding_range_provider: Some(true.into()),
        document_formatting_provider: yes(),
        workspace: Some(workspace()),
        ..Default::default()
    }
}

fn workspace() -> lsp::WorkspaceServerCapabilities {
    let filter = |glob: &str, kind| lsp::FileOperationFilter {
        scheme: Some("file".into()),
        pattern: lsp::FileOperationPattern {
            glob: glob.into(),
            matches: Some(kind),
            options: None,
        },
    };
    let filters = vec![
        filter("**/*.[dD][oO][mM]", lsp::FileOperationPatternKind::File),
        filter("**", lsp::FileOperationPatternKind::Folder),
    ];
    lsp::WorkspaceServerCapabilities {
        workspace_folders: Some(lsp::WorkspaceFoldersServerCapabilities {
            supported: Some(true),
            change_notifications: Some(lsp::OneOf::Left(true)),
        }),
        file_operations: Some(lsp::WorkspaceFileOperationsServerCapabilities {
            will_rename: Some(lsp::FileOperationRegistrationOptions { filters }),
            ..Default::default()
        }),
    }
}
