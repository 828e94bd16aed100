//! The protocol's methods. Each hands its work to a document before its first `.await`.

use super::convert::code_actions::{self, ActionId, RUN_ACTION};
use super::convert::code_lenses::{self, APPLY_LENS, Click};
use super::convert::drawing::{self, EditParams, FollowParams};
use super::convert::{View, capabilities, features, outline};
use super::document::{Document, Job};
use super::editor::Editor;
use super::searches::{Searches, Stop};
use super::wire::outbox::Outbox;
use crate::domino::design::follow::Heading;
use crate::domino::ide::operations::Operation;
use crate::languages::{Language, playback};
use crate::monitor::Monitor;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::Value;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{self as lsp, Url};
use tower_lsp::{ClientSocket, LanguageServer, LspService};

/// The protocol's code for a request that was understood, and cannot be done.
const REQUEST_FAILED: i64 = -32803;

pub struct Server {
    pub editor: Arc<Editor>,
    documents: Mutex<FxHashMap<Url, Arc<Document>>>,
    searches: Searches,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: lsp::TextDocumentIdentifier,
}

pub fn service(outbox: Outbox) -> (LspService<Server>, ClientSocket) {
    let server = |client| Server {
        editor: Arc::new(Editor::new(client, outbox)),
        documents: Mutex::default(),
        searches: Searches::default(),
    };
    LspService::build(server)
        .custom_method("topple/timeline", Server::timeline)
        .custom_method("topple/focus", Server::focus)
        .custom_method("topple/edit", Server::edit)
        .custom_method("topple/follow", Server::follow)
        .custom_method("topple/toggleTicks", Server::toggle_ticks)
        .custom_method("topple/testPanic", Server::test_panic)
        .custom_method("window/workDoneProgress/cancel", Server::cancel_progress)
        .finish()
}

fn refusal(reason: String) -> Error {
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: reason.into(),
        data: None,
    }
}

impl Server {
    fn documents(&self) -> MutexGuard<'_, FxHashMap<Url, Arc<Document>>> {
        self.documents
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether the document is open.
    fn send(&self, uri: &Url, job: Job) -> bool {
        self.documents()
            .get(uri)
            .map(|document| document.send(job))
            .is_some()
    }

    /// A document that is not open has no answer.
    async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        question: impl FnOnce(&mut View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (reply, answer) = oneshot::channel();
        let job = Job::Ask(Box::new(move |view| {
            // It is closed if the request was cancelled.
            if !reply.is_closed() {
                let _ = reply.send(view.map(question).ok_or_else(Error::content_modified));
            }
        }));
        if self.send(uri, job) {
            answer
                .await
                .unwrap_or_else(|_| Err(Error::internal_error()))
        } else {
            Ok(None)
        }
    }

    async fn ask_at<T: Send + 'static>(
        &self,
        at: lsp::TextDocumentPositionParams,
        question: impl FnOnce(&View, lsp::Position) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask(&at.text_document.uri, move |view| {
            Some(question(view, at.position))
        })
        .await
    }

    /// For work that may take long. It gives `None` if the document is not open.
    async fn search<T: Send + 'static>(
        &self,
        uri: &Url,
        progress: (String, Option<lsp::ProgressToken>),
        work: impl FnOnce(&View, &Monitor) -> T + Send + 'static,
    ) -> Result<Option<(T, Option<Stop>)>> {
        let view = self.ask(uri, |view| Some(view.clone())).await?;
        let Some((view, document)) = view.zip(self.documents().get(uri).cloned()) else {
            return Ok(None);
        };
        let search = self
            .searches
            .run((&self.editor, &document), progress, move |monitor| {
                work(&view, monitor)
            });
        search.await.map(Some)
    }

    async fn run_action(&self, id: ActionId, token: Option<lsp::ProgressToken>) -> Result<()> {
        let uri = id.uri.clone();
        let title = id.title.clone();
        let version = id.version;
        let work = move |view: &View, monitor: &Monitor| code_actions::run(view, &id, monitor);
        let Some((outcome, stop)) = self.search(&uri, (title.clone(), token), work).await? else {
            return Ok(());
        };
        match (outcome.ok_or_else(Error::content_modified)?, stop) {
            (Ok(outcome), None) => self.editor.apply_outcome(title, outcome),
            (Ok(outcome), Some(Stop::Cancelled))
                if let Some(best) = outcome.best_so_far.clone() =>
            {
                let message = format!("{title}: cancelled. The best so far is {best}.");
                let editor = self.editor.clone();
                let document = self.documents().get(&uri).cloned();
                // The offer may stay on the screen while the user types on.
                let apply = move |view: Option<&mut View>| match view {
                    Some(view) if view.version == version => editor.apply_outcome(title, outcome),
                    _ => editor.warn(Stop::TextChanged.message(&title)),
                };
                self.editor
                    .offer(message, ["Use it", "Discard it"], move || {
                        if let Some(document) = document.filter(|document| document.is_open()) {
                            document.send(Job::Ask(Box::new(apply)));
                        }
                    });
            }
            (_, Some(stop)) => self.editor.warn(stop.message(&title)),
            (Err(reason), None) => self.editor.warn(format!("{title}: {reason}")),
        }
        Ok(())
    }

    /// A double click is one click, since both edits would be made for the same text.
    async fn apply_lens(&self, click: Click) -> Result<()> {
        let uri = click.uri.clone();
        let title = click.title.clone();
        let first_click = move |view: &mut View| {
            let edit = code_lenses::click(view, &click)?;
            Some((!std::mem::replace(&mut view.is_lens_clicked, true)).then_some(edit))
        };
        let edit = self
            .ask(&uri, first_click)
            .await?
            .ok_or_else(Error::content_modified)?;
        if let Some((edit, document)) = edit.zip(self.documents().get(&uri).cloned()) {
            let allow_another = |view: Option<&mut View>| {
                if let Some(view) = view {
                    view.is_lens_clicked = false;
                }
            };
            self.editor.apply(title, edit, move || {
                document.send(Job::Ask(Box::new(allow_another)))
            });
        }
        Ok(())
    }

    async fn timeline(&self, params: DocumentParams) -> Result<Option<playback::Timeline>> {
        self.ask(&params.text_document.uri, |view| {
            playback::timeline(&view.analysis, view.version).transpose()
        })
        .await?
        .transpose()
        .map_err(refusal)
    }

    async fn edit(&self, params: EditParams) -> Result<Option<drawing::Edited>> {
        let uri = params.text_document.uri;
        let operation = params.operation;
        let edited = if matches!(operation, Operation::Route { .. }) {
            let route = |view: &View, monitor: &Monitor| drawing::edit(view, operation, monitor);
            match self.search(&uri, ("Route".into(), None), route).await? {
                Some((_, Some(stop))) => {
                    self.editor.warn(stop.message("Route"));
                    None
                }
                finished => finished.map(|(edited, _)| edited),
            }
        } else {
            self.ask(&uri, |view| {
                Some(drawing::edit(view, operation, &Monitor::default()))
            })
            .await?
        };
        edited.transpose().map_err(refusal)
    }

    async fn follow(&self, params: FollowParams) -> Result<Option<lsp::Position>> {
        let heading = if params.is_forwards {
            Heading::Forwards
        } else {
            Heading::Backwards
        };
        let next = move |view: &View, at| drawing::next_stop(view, at, heading);
        Ok(self.ask_at(params.at, next).await?.flatten())
    }

    /// Says whether the ticks are now shown.
    async fn toggle_ticks(&self, params: DocumentParams) -> Result<Option<bool>> {
        let toggle = |view: &mut View| {
            view.shows_ticks = !view.shows_ticks;
            Some(view.shows_ticks)
        };
        let shows_ticks = self.ask(&params.text_document.uri, toggle).await?;
        self.editor.refresh_hints();
        Ok(shows_ticks)
    }

    async fn focus(&self, params: lsp::TextDocumentPositionParams) {
        self.send(&params.text_document.uri, Job::Focus(params.position));
    }

    async fn cancel_progress(&self, params: lsp::WorkDoneProgressCancelParams) {
        self.searches.cancel(&params.token);
    }

    /// Lets the tests see that a bug cannot end the server: in a document's turn, or else here.
    async fn test_panic(&self, params: DocumentParams) -> Result<()> {
        if std::env::var_os("TOPPLE_TEST_PANIC").is_none() {
            return Err(Error::method_not_found());
        }
        self.ask::<()>(&params.text_document.uri, |_| panic!("asked to panic"))
            .await?;
        panic!("asked to panic")
    }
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
        self.ask_at(params.text_document_position, move |view, at| {
            features::references(view, at, params.context.include_declaration)
        })
        .await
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
        self.ask(&params.text_document.uri, move |view| {
            Some(code_actions::code_actions(
                view,
                params.range,
                &params.context,
            ))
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
