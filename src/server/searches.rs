//! Long work for a request. It runs beside the documents, shows progress, and can be cancelled.

use super::document::Document;
use super::editor::Editor;
use super::pool;
use super::progress::Progress;
use crate::monitor::Monitor;
use crate::report::words;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::ProgressToken;

/// The searches that are running, by the token of their progress.
#[derive(Default)]
pub struct Searches(Mutex<FxHashMap<ProgressToken, Weak<Monitor>>>);

/// Why a search has ended early.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Cancelled,
    TextChanged,
    Closed,
}

impl Stop {
    pub fn message(self, title: &str) -> String {
        let cause = match self {
            Self::Cancelled => "it was cancelled",
            Self::TextChanged => "the text has changed",
            Self::Closed => "the file was closed",
        };
        format!("{title}: stopped, since {cause}")
    }
}

/// A search, which ends when this is dropped. The library drops a request that is cancelled.
struct Running(Arc<Monitor>, Arc<Progress>);

impl Searches {
    /// An edit of the `document` stops the work. Gives what the work gave, and why it was stopped if it was.
    pub async fn run<T: Send + 'static>(
        &self,
        (editor, document): (&Arc<Editor>, Option<&Document>),
        (title, token): (String, Option<ProgressToken>),
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
    ) -> Result<(T, Option<Stop>)> {
        let progress = Progress::start(editor, title, token);
        let listener = progress.clone();
        let running = Running(
            Arc::new(Monitor::new(move |done, activity| {
                listener.report(done, &words::activity(activity))
            })),
            progress,
        );
        if let Some(document) = document {
            document.watch_over(&running.0);
        }
        self.remember(&running);
        let monitor = running.0.clone();
        let (reply, answer) = oneshot::channel();
        pool::spawn_slow(move || drop(reply.send(work(&monitor))));
        let result = answer.await.map_err(|_| Error::internal_error())?;
        let is_remembered = self.all().contains_key(&running.1.token);
        let stop = if !running.0.is_cancelled() {
            None
        } else if !is_remembered {
            Some(Stop::Cancelled)
        } else if document.is_none_or(Document::is_open) {
            Some(Stop::TextChanged)
        } else {
            Some(Stop::Closed)
        };
        Ok((result, stop))
    }

    pub fn cancel(&self, token: &ProgressToken) {
        let monitor = self.all().remove(token);
        if let Some(monitor) = monitor.and_then(|monitor| monitor.upgrade()) {
            monitor.cancel();
        }
    }

    fn remember(&self, Running(monitor, progress): &Running) {
        let mut all = self.all();
        all.retain(|_, other| other.strong_count() > 0);
        all.insert(progress.token.clone(), Arc::downgrade(monitor));
    }

    fn all(&self) -> MutexGuard<'_, FxHashMap<ProgressToken, Weak<Monitor>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.cancel();
        self.1.end();
    }
}
