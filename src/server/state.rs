//! The open documents and the running searches, and the ways in which a request reaches them.

use super::convert::View;
use super::document::{Document, Job};
use super::editor::Editor;
use super::pool;
use super::project::edits::Workspace;
use super::searches::{Searches, Stop};
use crate::monitor::Monitor;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, ErrorCode, Result};
use tower_lsp::lsp_types::{self as lsp, Url};

/// The protocol's code for a request that was understood, and cannot be done.
const REQUEST_FAILED: i64 = -32803;

pub struct Server {
    pub editor: Arc<Editor>,
    documents: Mutex<FxHashMap<Url, Arc<Document>>>,
    pub searches: Searches,
}

pub fn refusal(reason: String) -> Error {
    Error {
        code: ErrorCode::ServerError(REQUEST_FAILED),
        message: reason.into(),
        data: None,
    }
}

impl Server {
    pub fn new(editor: Editor) -> Self {
        Self {
            editor: Arc::new(editor),
            documents: Mutex::default(),
            searches: Searches::default(),
        }
    }

    pub fn documents(&self) -> MutexGuard<'_, FxHashMap<Url, Arc<Document>>> {
        self.documents
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    /// Says whether the document is open.
    pub fn send(&self, uri: &Url, job: Job) -> bool {
        self.documents()
            .get(uri)
            .map(|document| document.send(job))
            .is_some()
    }

    /// A document that is not open has no answer.
    pub async fn ask<T: Send + 'static>(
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

    pub async fn ask_at<T: Send + 'static>(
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
    pub async fn search<T: Send + 'static>(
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
            .run((&self.editor, Some(&document)), progress, move |monitor| {
                work(&view, monitor)
            });
        search.await.map(Some)
    }

    /// The newest view of each open grid that has a file.
    pub async fn open_grids(&self) -> Vec<View> {
        let documents = self.documents().clone();
        let mut views = Vec::new();
        for (uri, _) in documents
            .iter()
            .filter(|(_, document)| document.is_of_project())
        {
            views.extend(
                self.ask(uri, |view| Some(view.clone()))
                    .await
                    .ok()
                    .flatten(),
            );
        }
        views
    }

    /// For a question about all the files, which must look at the disk.
    pub async fn ask_workspace<T: Send + 'static>(
        &self,
        question: impl FnOnce(&Workspace) -> T + Send + 'static,
    ) -> Result<T> {
        let (editor, views) = (self.editor.clone(), self.open_grids().await);
        let (reply, answer) = oneshot::channel();
        pool::spawn(move || drop(reply.send(question(&Workspace::new(editor, views)))));
        answer.await.map_err(|_| Error::internal_error())
    }
}
