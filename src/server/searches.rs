//! Long work for a request. It runs beside the documents, shows progress, and can be cancelled.

use super::document::Document;
use super::editor::Editor;
use super::pool;
use super::progress::Progress;
use crate::report::Monitor;
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError, Weak};
use tokio::sync::oneshot;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types::ProgressToken;

/// The searches that are running, by the token of their progress.
#[derive(Default)]
pub struct Searches(Mutex<FxHashMap<ProgressToken, Weak<Monitor>>>);

/// A search, which ends when this is dropped. The library drops a request that is cancelled.
struct Running(Arc<Monitor>, Arc<Progress>);

impl Searches {
    /// Gives `None` if the user cancels the progress, or edits or closes the document.
    pub async fn run<T: Send + 'static>(
        &self,
        (editor, document): (&Arc<Editor>, &Document),
        (title, token): (String, Option<ProgressToken>),
        work: impl FnOnce(&Monitor) -> T + Send + 'static,
    ) -> Result<Option<T>> {
        let progress = Progress::start(editor, title, token);
        let listener = progress.clone();
        let running = Running(
            Arc::new(Monitor::new(move |done, message| {
                listener.report(done, message)
            })),
            progress,
        );
        document.watch_over(&running.0);
        self.remember(&running);
        let (monitor, (reply, answer)) = (running.0.clone(), oneshot::channel());
        pool::spawn_slow(move || drop(reply.send(work(&monitor))));
        let result = answer.await.map_err(|_| Error::internal_error())?;
        Ok((!running.0.is_cancelled()).then_some(result))
    }

    pub fn cancel(&self, token: &ProgressToken) {
        let monitor = self
            .0
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .remove(token);
        monitor
            .and_then(|monitor| monitor.upgrade())
            .into_iter()
            .for_each(|monitor| monitor.cancel());
    }

    fn remember(&self, Running(monitor, progress): &Running) {
        let mut all = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        all.retain(|_, other| other.strong_count() > 0);
        all.insert(progress.token.clone(), Arc::downgrade(monitor));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.0.cancel();
        self.1.end();
    }
}
