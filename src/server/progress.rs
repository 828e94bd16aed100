//! A progress bar in the editor, with a button that cancels.

use super::editor::Editor;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use tower_lsp::lsp_types::{
    ProgressParams, ProgressParamsValue, ProgressToken, WorkDoneProgress, WorkDoneProgressBegin,
    WorkDoneProgressCreateParams, WorkDoneProgressEnd, WorkDoneProgressReport, request,
};

static TOKENS: AtomicU64 = AtomicU64::new(0);

pub struct Progress {
    pub token: ProgressToken,
    editor: Arc<Editor>,
    stage: Mutex<Stage>,
}

#[derive(PartialEq)]
enum Stage {
    /// The editor has not agreed to the token yet. The work does not wait for that.
    Asked,
    Shown,
    Ended,
}

impl Progress {
    /// `given` is the token that came with the request, if one did.
    pub fn start(editor: &Arc<Editor>, title: String, given: Option<ProgressToken>) -> Arc<Self> {
        let own =
            || ProgressToken::String(format!("topple/{}", TOKENS.fetch_add(1, Ordering::Relaxed)));
        let progress = Arc::new(Self {
            token: given.clone().unwrap_or_else(own),
            editor: editor.clone(),
            stage: Mutex::new(Stage::Asked),
        });
        let shown = progress.clone();
        let begin = WorkDoneProgressBegin {
            title,
            cancellable: Some(true),
            message: None,
            percentage: Some(0),
        };
        let begin =
            move |()| shown.advance(Stage::Asked, Stage::Shown, WorkDoneProgress::Begin(begin));
        if given.is_some() {
            begin(());
        } else if editor.client_capabilities().shows_progress {
            editor.ask_then::<request::WorkDoneProgressCreate>(
                WorkDoneProgressCreateParams {
                    token: progress.token.clone(),
                },
                begin,
            );
        }
        progress
    }

    pub fn report(&self, done: f64, message: &str) {
        let report = WorkDoneProgressReport {
            cancellable: Some(true),
            message: Some(message.into()),
            percentage: Some((100.0 * done) as u32),
        };
        self.advance(Stage::Shown, Stage::Shown, WorkDoneProgress::Report(report));
    }

    pub fn end(&self) {
        self.advance(
            Stage::Shown,
            Stage::Ended,
            WorkDoneProgress::End(WorkDoneProgressEnd::default()),
        );
        *self.stage.lock().unwrap_or_else(PoisonError::into_inner) = Stage::Ended;
    }

    fn advance(&self, from: Stage, to: Stage, news: WorkDoneProgress) {
        let mut stage = self.stage.lock().unwrap_or_else(PoisonError::into_inner);
        if *stage == from {
            *stage = to;
            self.editor.outbox.notify(
                "$/progress",
                ProgressParams {
                    token: self.token.clone(),
                    value: ProgressParamsValue::WorkDone(news),
                },
            );
        }
    }
}
