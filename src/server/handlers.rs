//! The protocol's methods. Each hands its work to a document before its first `.await`.

use super::actions::{APPLY_LENS, Click, Receipt};
use super::document::{Document, Job};
use super::editor::Editor;
use super::outbox::Outbox;
use super::view::View;
use crate::languages;
use crate::report::TokenKind;
use crate::text::Unit;
use rustc_hash::FxHashMap;
use serde::Deserialize;
use serde_json::{Value, json};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::*;
use tower_lsp::{ClientSocket, LanguageServer, LspService};

pub struct Server {
    editor: Arc<Editor>,
    documents: Mutex<FxHashMap<Url, Document>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct DocumentParams {
    text_document: TextDocumentIdentifier,
}

pub fn service(outbox: Outbox) -> (LspService<Server>, ClientSocket) {
    LspService::build(|client| Server { editor: Editor::new(client, outbox), documents: Mutex::default() })
        .custom_method("topple/timeline", Server::timeline)
        .custom_method("topple/focus", Server::focus)
        .custom_method("topple/testPanic", Server::test_panic)
        .finish()
}

impl Server {
    fn documents(&self) -> MutexGuard<'_, FxHashMap<Url, Document>> {
        self.documents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether the document is open.
    fn send(&self, uri: &Url, job: Job) -> bool {
        self.documents().get(uri).map(|document| document.send(job)).is_some()
    }

    /// A document that is not open has no answer.
    async fn ask<T: Send + 'static>(
        &self,
        uri: &Url,
        question: impl FnOnce(&View) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        let (reply, answer) = oneshot::channel();
        let job = Job::Ask(Box::new(move |view| {
            // Closed if the request was cancelled.
            if !reply.is_closed() {
                let _ = reply.send(view.map(question).ok_or_else(Error::content_modified));
            }
        }));
        if self.send(uri, job) { answer.await.unwrap_or_else(|_| Err(Error::internal_error())) } else { Ok(None) }
    }

    async fn ask_at<T: Send + 'static>(
        &self,
        at: TextDocumentPositionParams,
        question: impl FnOnce(&View, Position) -> Option<T> + Send + 'static,
    ) -> Result<Option<T>> {
        self.ask(&at.text_document.uri, move |view| question(view, at.position)).await
    }

    async fn timeline(&self, params: DocumentParams) -> Result<Option<Value>> {
        let timeline = |view: &View| {
            let mut timeline = view.analysis.timeline()?;
            timeline["version"] = view.version.into();
            timeline["summary"] = view.analysis.summary().headline.into();
            Some(timeline)
        };
        self.ask(&params.text_document.uri, timeline).await
    }

    async fn focus(&self, params: TextDocumentPositionParams) {
        self.send(&params.text_document.uri, Job::Focus(params.position));
    }

    /// Lets the tests see that a bug cannot end the server: on a document's thread, or else here.
    async fn test_panic(&self, params: DocumentParams) -> Result<()> {
        if std::env::var_os("TOPPLE_TEST_PANIC").is_none() {
            return Err(Error::method_not_found());
        }
        self.ask::<()>(&params.text_document.uri, |_| panic!("asked to panic")).await?;
        panic!("asked to panic")
    }
}

#[tower_lsp::async_trait]
impl LanguageServer for Server {
    async fn initialize(&self, params: InitializeParams) -> Result<InitializeResult> {
        let legend = json!({"tokenTypes": TokenKind::NAMES, "tokenModifiers": []});
        let result = json!({
            "serverInfo": {"name": "topple", "version": env!("CARGO_PKG_VERSION")},
            "capabilities": {
                "positionEncoding": if self.editor.meet(params).unit == Unit::Utf8 { "utf-8" } else { "utf-16" },
                "textDocumentSync": {"openClose": true, "change": TextDocumentSyncKind::INCREMENTAL, "save": true},
                "hoverProvider": true,
                "inlayHintProvider": true,
                "semanticTokensProvider": {"legend": legend, "full": true, "range": true},
                "definitionProvider": true,
                "referencesProvider": true,
                "documentHighlightProvider": true,
                "codeActionProvider": {"codeActionKinds": ["quickfix", "refactor.rewrite"], "resolveProvider": true},
                "completionProvider": {"triggerCharacters": ["@"]},
                "codeLensProvider": {"resolveProvider": false},
                "executeCommandProvider": {"commands": [APPLY_LENS]},
                "documentSymbolProvider": true,
                "foldingRangeProvider": true,
                "documentFormattingProvider": true,
            },
        });
        serde_json::from_value(result).map_err(|_| Error::internal_error())
    }

    async fn initialized(&self, _: InitializedParams) {
        self.editor.subscribe_to_settings();
    }

    async fn shutdown(&self) -> Result<()> {
        Ok(())
    }

    async fn did_change_configuration(&self, params: DidChangeConfigurationParams) {
        self.editor.change_settings(params.settings);
    }

    async fn did_open(&self, DidOpenTextDocumentParams { text_document: item }: DidOpenTextDocumentParams) {
        if let Some(document) = self.documents().remove(&item.uri) {
            document.close(item.uri.clone(), &self.editor);
        }
        match languages::by_id(&item.language_id).or_else(|| languages::by_path(Path::new(item.uri.path()))) {
            Some(language) => {
                self.documents().insert(item.uri.clone(), Document::open(item, language, self.editor.clone()));
            }
            None => tracing::warn!("{} is in no language that Topple knows", item.uri),
        }
    }

    async fn did_change(&self, params: DidChangeTextDocumentParams) {
        self.send(&params.text_document.uri, Job::Change(params.text_document.version, params.content_changes));
    }

    async fn did_save(&self, params: DidSaveTextDocumentParams) {
        self.send(&params.text_document.uri, Job::Save);
    }

    async fn did_close(&self, params: DidCloseTextDocumentParams) {
        if let Some(document) = self.documents().remove(&params.text_document.uri) {
            document.close(params.text_document.uri, &self.editor);
        }
    }

    async fn hover(&self, params: HoverParams) -> Result<Option<Hover>> {
        self.focus(params.text_document_position_params.clone()).await;
        self.ask_at(params.text_document_position_params, View::hover).await
    }

    async fn inlay_hint(&self, params: InlayHintParams) -> Result<Option<Vec<InlayHint>>> {
        let editor = self.editor.clone();
        let hints = move |view: &View| editor.shows_hints(view.language.id).then(|| view.hints(params.range));
        Ok(self.ask(&params.text_document.uri, hints).await?.or(Some(Vec::new())))
    }

    async fn semantic_tokens_full(&self, params: SemanticTokensParams) -> Result<Option<SemanticTokensResult>> {
        self.ask(&params.text_document.uri, |view| Some(view.tokens(None).into())).await
    }

    async fn semantic_tokens_range(
        &self,
        params: SemanticTokensRangeParams,
    ) -> Result<Option<SemanticTokensRangeResult>> {
        self.ask(&params.text_document.uri, move |view| Some(view.tokens(Some(params.range)).into())).await
    }

    async fn goto_definition(&self, params: GotoDefinitionParams) -> Result<Option<GotoDefinitionResponse>> {
        let causes = |view: &View, at| Some(view.locations(&view.analysis.definition(view.offset(at))).into());
        self.ask_at(params.text_document_position_params, causes).await
    }

    async fn references(&self, params: ReferenceParams) -> Result<Option<Vec<Location>>> {
        let effects = |view: &View, at| Some(view.locations(&view.analysis.references(view.offset(at))));
        self.ask_at(params.text_document_position, effects).await
    }

    async fn document_highlight(&self, params: DocumentHighlightParams) -> Result<Option<Vec<DocumentHighlight>>> {
        self.ask_at(params.text_document_position_params, |view, at| Some(view.highlights(at))).await
    }

    async fn completion(&self, params: CompletionParams) -> Result<Option<CompletionResponse>> {
        self.ask_at(params.text_document_position, |view, at| Some(view.completions(at).into())).await
    }

    async fn document_symbol(&self, params: DocumentSymbolParams) -> Result<Option<DocumentSymbolResponse>> {
        self.ask(&params.text_document.uri, View::symbols).await
    }

    async fn folding_range(&self, params: FoldingRangeParams) -> Result<Option<Vec<FoldingRange>>> {
        self.ask(&params.text_document.uri, |view| Some(view.folds())).await
    }

    async fn formatting(&self, params: DocumentFormattingParams) -> Result<Option<Vec<TextEdit>>> {
        self.ask(&params.text_document.uri, View::formatting).await
    }

    async fn code_action(&self, params: CodeActionParams) -> Result<Option<CodeActionResponse>> {
        self.ask(&params.text_document.uri, move |view| Some(view.code_actions(params.range, &params.context))).await
    }

    async fn code_action_resolve(&self, action: CodeAction) -> Result<CodeAction> {
        let Ok(receipt) = Receipt::deserialize(action.data.as_ref().unwrap_or_default()) else { return Ok(action) };
        let resolved = self.ask(&receipt.uri.clone(), move |view| view.resolve(action, &receipt)).await?;
        resolved.ok_or_else(Error::content_modified)
    }

    async fn code_lens(&self, params: CodeLensParams) -> Result<Option<Vec<CodeLens>>> {
        self.ask(&params.text_document.uri, |view| Some(view.lenses())).await
    }

    async fn execute_command(&self, params: ExecuteCommandParams) -> Result<Option<Value>> {
        let argument = params.arguments.first().filter(|_| params.command == APPLY_LENS);
        let click = Click::deserialize(argument.unwrap_or_default());
        let click = click.map_err(|_| Error::invalid_params("only the command of a lens can be run"))?;
        let edit = self.ask(&click.uri.clone(), move |view| view.click(&click)).await?;
        self.editor.ask::<request::ApplyWorkspaceEdit>(edit.ok_or_else(Error::content_modified)?);
        Ok(None)
    }
}
