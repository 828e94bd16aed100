//! The protocol's methods. Each hands its work to a document before its first `.await`.

use super::convert::code_actions::{self, ActionId, BUILD_STALE, RUN_ACTION};
use super::convert::code_lenses::{self, APPLY_LENS, Click};
use super::convert::{View, capabilities, features, outline};
use super::document::{Document, Job};
use super::editor::Editor;
use super::project::checking;
use super::state::{Server, refusal};
use super::wire::outbox::Outbox;
use crate::languages::Language;
use crate::monitor::Monitor;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::{ClientSocket, LanguageServer, LspService, lsp_types as lsp};

pub fn service(outbox: Outbox) -> (LspService<Server>, ClientSocket) {
    let server = |client| Server::new(Editor::new(client, outbox));
    LspService::build(server)
        .custom_method("topple/timeline", Server::timeline)
        .custom_method("topple/picture", Server::picture)
        .custom_method("topple/focus", Server::focus)
        .custom_method("topple/edit", Server::edit)
        .custom_method("topple/follow", Server::follow)
        .custom_method("topple/toggleTicks", Server::toggle_ticks)
        .custom_method("topple/testPanic", Server::test_panic)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .finish()
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    /// The transport has already shown the parameters to the editor.
    async fn initialize(&self, _: lsp::InitializeParams) -> Result<lsp::InitializeResult> {
        let server_info = lsp::ServerInfo {
            name: "topple".into(),
            version: Some(env!("CARGO_PKG_VERSION").into()),
        };
        Ok(lsp::InitializeResult {
            capabilities: capabilities::capabilities(self.editor.client_capabilities().unit),
            server_info: Some(server_info),
        })
    }

    async fn initialized(&self, _: lsp::InitializedParams) {
        self.editor.subscribe_to_settings();
        checking::start(&self.editor);
    }

    async fn did_change_workspace_folders(&self, params: lsp::DidChangeWorkspaceFoldersParams) {
        let [added, removed] = [params.event.added, params.event.removed]
            .map(|folders| Vec::from_iter(folders.into_iter().map(|folder| folder.uri)));
        self.editor.project.change_folders(&added, &removed);
        checking::start(&self.editor);
    }

    async fn will_rename_files(
        &self,
        params: lsp::RenameFilesParams,
    ) -> Result<Option<lsp::WorkspaceEdit>> {
        self.ask_workspace(move |workspace| workspace.before_renames(&params.files))
            .await
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: lsp::DidChangeConfigurationParams) {
        self.editor.change_settings(&params.settings);
    }

    async fn did_open(&self, params: lsp::DidOpenTextDocumentParams) {
        let item = params.text_document;
        if let Some(document) = self.documents().remove(&item.uri) {
            document.close();
        }
        match Language::by_id(&item.language_id)
            .or_else(|| Language::by_path(Path::new(item.uri.path())))
        {
            Some(language) => {
                _ = self.documents().insert(
                    item.uri.clone(),
                    Document::open(item, language, self.editor.clone()),
                )
            }
            None => tracing::warn!("{} is in no language that Topple knows", item.uri),
        }
    }

    async fn did_change(&self, params: lsp::DidChangeTextDocumentParams) {
        self.send(
            &params.text_document.uri,
            Job::Change(params.text_document.version, params.content_changes),
        );
    }

    async fn did_save(&self, params: lsp::DidSaveTextDocumentParams) {
        self.send(&params.text_document.uri, Job::Save);
    }

    async fn did_close(&self, params: lsp::DidCloseTextDocumentParams) {
        if let Some(document) = self.documents().remove(&params.text_document.uri) {
            document.close();
        }
    }

    async fn hover(&self, params: lsp::HoverParams) -> Result<Option<lsp::Hover>> {
        self.focus(params.text_document_position_params.clone())
            .await;
        Ok(self
            .ask_at(params.text_document_position_params, features::hover)
            .await?
            .flatten())
    }

    async fn inlay_hint(
        &self,
        params: lsp::InlayHintParams,
    ) -> Result<Option<Vec<lsp::InlayHint>>> {
        let settings = *self.editor.settings();
        let hints = move |view: &mut View| {
            settings
                .shows_hints(view.language)
                .then(|| features::inlay_hints(view, params.range))
        };
        Ok(self
            .ask(&params.text_document.uri, hints)
            .await?
            .or(Some(Vec::new())))
    }

    async fn semantic_tokens_full(
        &self,
        params: lsp::SemanticTokensParams,
    ) -> Result<Option<lsp::SemanticTokensResult>> {
        self.ask(&params.text_document.uri, |view| {
            Some(features::semantic_tokens(view, None).into())
        })
        .await
    }

    async fn semantic_tokens_range(
        &self,
        params: lsp::SemanticTokensRangeParams,
    ) -> Result<Option<lsp::SemanticTokensRangeResult>> {
        self.ask(&params.text_document.uri, move |view| {
            Some(features::semantic_tokens(view, Some(params.range)).into())
        })
        .await
    }

    async fn goto_definition(
        &self,
        params: lsp::GotoDefinitionParams,
    ) -> Result<Option<lsp::GotoDefinitionResponse>> {
        self.ask_at(params.text_document_position_params, |view, at| {
            features::definition(view, at).into()
        })
        .await
    }

    async fn references(&self, params: lsp::ReferenceParams) -> Result<Option<Vec<lsp::Location>>> {
        let uri = params.text_document_position.text_document.uri.clone();
        let within_file = move |view: &View, at: lsp::Position| {
            let is_on_part = at.line == 0 && view.grid().is_some();
            (
                features::references(view, at, params.context.include_declaration),
                is_on_part,
            )
        };
        let Some((mut found, is_on_part)) = self
            .ask_at(params.text_document_position, within_file)
            .await?
        else {
            return Ok(None);
        };
        if is_on_part {
            found.extend(
                self.ask_workspace(move |workspace| workspace.users_of(&uri))
                    .await?,
            );
        }
        Ok(Some(found))
    }

    async fn prepare_rename(
        &self,
        params: lsp::TextDocumentPositionParams,
    ) -> Result<Option<lsp::PrepareRenameResponse>> {
        Ok(self
            .ask_at(params, features::prepare_rename)
            .await?
            .flatten())
    }

    async fn rename(&self, params: lsp::RenameParams) -> Result<Option<lsp::WorkspaceEdit>> {
        let rename = move |view: &View, at| features::rename(view, at, &params.new_name);
        self.ask_at(params.text_document_position, rename)
            .await?
            .transpose()
            .map_err(refusal)
    }

    async fn document_highlight(
        &self,
        params: lsp::DocumentHighlightParams,
    ) -> Result<Option<Vec<lsp::DocumentHighlight>>> {
        self.ask_at(
            params.text_document_position_params,
            features::document_highlights,
        )
        .await
    }

    async fn completion(
        &self,
        params: lsp::CompletionParams,
    ) -> Result<Option<lsp::CompletionResponse>> {
        self.ask_at(params.text_document_position, |view, at| {
            features::completion(view, at).into()
        })
        .await
    }

    async fn document_symbol(
        &self,
        params: lsp::DocumentSymbolParams,
    ) -> Result<Option<lsp::DocumentSymbolResponse>> {
        self.ask(&params.text_document.uri, |view| {
            Some(outline::document_symbols(view))
        })
        .await
    }

    async fn folding_range(
        &self,
        params: lsp::FoldingRangeParams,
    ) -> Result<Option<Vec<lsp::FoldingRange>>> {
        self.ask(&params.text_document.uri, |view| {
            Some(outline::folding_ranges(view))
        })
        .await
    }

    async fn formatting(
        &self,
        params: lsp::DocumentFormattingParams,
    ) -> Result<Option<Vec<lsp::TextEdit>>> {
        self.ask(&params.text_document.uri, |view| features::formatting(view))
            .await
    }

    async fn code_action(
        &self,
        params: lsp::CodeActionParams,
    ) -> Result<Option<lsp::CodeActionResponse>> {
        let has_stale_files = self.editor.project.has_stale_files();
        self.ask(&params.text_document.uri, move |view| {
            let mut actions = code_actions::code_actions(view, params.range, &params.context);
            actions.extend(
                code_actions::build_stale(view, &params.context).filter(|_| has_stale_files),
            );
            Some(actions)
        })
        .await
    }

    async fn code_action_resolve(&self, action: lsp::CodeAction) -> Result<lsp::CodeAction> {
        let Ok(id) = ActionId::deserialize(action.data.as_ref().unwrap_or_default()) else {
            return Ok(action);
        };
        let edit = self
            .ask(&id.uri.clone(), move |view| {
                code_actions::run(view, &id, &Monitor::default())
            })
            .await?;
        Ok(lsp::CodeAction {
            edit: Some(
                edit.ok_or_else(Error::content_modified)?
                    .map_err(refusal)?
                    .edit,
            ),
            ..action
        })
    }

    async fn code_lens(&self, params: lsp::CodeLensParams) -> Result<Option<Vec<lsp::CodeLens>>> {
        self.ask(&params.text_document.uri, |view| {
            Some(code_lenses::code_lenses(view))
        })
        .await
    }

    async fn execute_command(&self, params: lsp::ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.first().unwrap_or_default();
        match (
            params.command.as_str(),
            Click::deserialize(argument),
            ActionId::deserialize(argument),
        ) {
            (RUN_ACTION, _, Ok(id)) => {
                self.run_action(id, params.work_done_progress_params.work_done_token)
                    .await?
            }
            (BUILD_STALE, ..) => {
                self.build_stale(params.work_done_progress_params.work_done_token)
                    .await?
            }
            (APPLY_LENS, Ok(click), _) => self.apply_lens(click).await?,
            // A lens that is only a label has no command, but some editors run it anyway.
            ("", ..) => {}
            _ => {
                return Err(Error::invalid_params(
                    "only the command of a lens or of a code action can be run",
                ));
            }
        }
        Ok(None)
    }
}
