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

/// A search, which ends when this is dropped. The library drops a request that is cancelled.
struct Running(Arc<Monitor>, Arc<Progress>);

impl Searches {
    /// Gives the cause if it is stopped: the user cancels it, or edits or closes the document.
    pub async fn run<T: Send + 'static>(
        &self,
        (editor, document): (&Arc<Editor>, &Document),
        (title, token): (String, Option<ProgressToken>),
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
    ) -> Result<std::result::Result<T, &'static str>> {
        let progress = Progress::start(editor, title, token);
        let listener = progress.clone();
        let running = Running(
            Arc::new(Monitor::new(move |done, activity| {
                listener.report(done, &words::activity(activity))
            })),
            progress,
        );
        document.watch_over(&running.0);
        self.remember(&running);
        let monitor = running.0.clone();
        let (reply, answer) = oneshot::channel();
        pool::spawn_slow(move || drop(reply.send(work(&monitor))));
        let result = answer.await.map_err(|_| Error::internal_error())?;
        let is_remembered = self.all().contains_key(&running.1.token);
        Ok(match running.0.is_cancelled() {
            false => Ok(result),
            true if !is_remembered => Err("stopped, since it was cancelled"),
            true if document.is_open() => Err("stopped, since the text has changed"),
            true => Err("stopped, since the file was closed"),
        })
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
