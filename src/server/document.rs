//! An open document. Its own thread takes edits and questions in order, so a huge file delays no
//! other, and it analyses only the versions that somebody is still waiting for.

use super::editor::Editor;
use super::view::View;
use crate::report::{Analysis, Diagnostic, Input, Language, Options};
use crate::text::{self, Edit, MAX_BYTES, Text, Unchanged};
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;
use tower_lsp::lsp_types::{self as lsp, PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem};

const PUBLISH: &str = "textDocument/publishDiagnostics";
const MOST_DIAGNOSTICS: usize = 500;
/// In a larger text, a question about a version that is already replaced is not worth answering.
const CHEAP_BYTES: usize = 256 << 10;

pub struct Document {
    jobs: mpsc::Sender<Job>,
    /// Held while publishing, so that nothing follows the empty list that closing sends.
    is_open: Arc<Mutex<bool>>,
}

pub enum Job {
    Change(i32, Vec<TextDocumentContentChangeEvent>),
    Save,
    /// The user is looking here.
    Focus(lsp::Position),
    Ask(Question),
}

/// Gets `None` if it is out of date.
type Question = Box<dyn FnOnce(Option<&View>) + Send>;

struct Worker {
    editor: Arc<Editor>,
    is_open: Arc<Mutex<bool>>,
    uri: lsp::Url,
    language: &'static Language,
    version: i32,
    text: Arc<Text>,
    /// The text as it is on disk, and how much of it is untouched.
    saved: Option<(Arc<Text>, Unchanged)>,
    focus: usize,
    /// `None` from a change until the next analysis.
    view: Option<View>,
    earlier: Option<(Arc<dyn Analysis>, Unchanged)>,
}

impl Document {
    pub fn open(item: TextDocumentItem, language: &'static Language, editor: Arc<Editor>) -> Self {
        let (jobs, queue) = mpsc::channel();
        let document = Self { jobs, is_open: Arc::new(Mutex::new(true)) };
        let is_open = document.is_open.clone();
        thread::spawn(move || {
            let TextDocumentItem { uri, version, text: whole, .. } = item;
            let text = Arc::new(Text::editable(&whole));
            drop(whole);
            let saved = (uri.scheme() != "untitled").then(|| (text.clone(), Unchanged::ALL));
            let (focus, view, earlier) = Default::default();
            Worker { editor, is_open, uri, language, version, text, saved, focus, view, earlier }.work(&queue);
        });
        document
    }

    pub fn send(&self, job: Job) {
        if self.jobs.send(job).is_err() {
            tracing::error!("a document's thread has ended");
        }
    }

    /// Also takes back its diagnostics.
    pub fn close(self, uri: lsp::Url, editor: &Editor) {
        *self.is_open.lock().unwrap_or_else(PoisonError::into_inner) = false;
        editor.outbox.notify(PUBLISH, PublishDiagnosticsParams::new(uri, Vec::new(), None));
    }
}

impl Worker {
    fn work(mut self, queue: &mpsc::Receiver<Job>) {
        let mut jobs = VecDeque::new();
        loop {
            jobs.extend(queue.try_iter());
            let job = jobs.pop_front().or_else(|| {
                self.guarded(|worker| _ = worker.current());
                queue.recv().ok()
            });
            let Some(job) = job else { return };
            let is_changing = || jobs.iter().any(|job| matches!(job, Job::Change(..)));
            self.guarded(|worker| match job {
                Job::Change(version, changes) => worker.change(version, changes),
                Job::Save => worker.save(),
                Job::Focus(position) => worker.look_at(position),
                Job::Ask(answer) if worker.view.is_none() && worker.text.end() > CHEAP_BYTES && is_changing() => {
                    answer(None)
                }
                Job::Ask(answer) => answer(Some(worker.current())),
            });
        }
    }

    /// A question that is dropped by a panic gets an error reply.
    fn guarded(&mut self, step: impl FnOnce(&mut Self)) {
        if panic::catch_unwind(AssertUnwindSafe(|| step(self))).is_err() {
            tracing::error!("recovered from a bug while working on {}", self.uri);
        }
    }

    fn change(&mut self, version: i32, changes: Vec<TextDocumentContentChangeEvent>) {
        self.version = version;
        self.outdate();
        for change in changes {
            let span = change.range.map_or(0..self.text.end(), |range| {
                let (start, end) = (self.offset(range.start), self.offset(range.end));
                start.min(end)..start.max(end)
            });
            self.focus = if change.range.is_some() { span.start } else { self.focus };
            let unchanged = Arc::make_mut(&mut self.text).apply(&Edit::replace(span, change.text));
            let (earlier, saved) = (self.earlier.as_mut().map(|it| &mut it.1), self.saved.as_mut().map(|it| &mut it.1));
            earlier.into_iter().chain(saved).for_each(|so_far| *so_far = so_far.and(unchanged));
        }
    }

    fn save(&mut self) {
        self.saved = Some((self.text.clone(), Unchanged::ALL));
        self.outdate();
        self.editor.refresh_lenses();
    }

    fn outdate(&mut self) {
        if let Some(view) = self.view.take() {
            self.earlier = Some((view.analysis, Unchanged::ALL));
        }
    }

    fn look_at(&mut self, position: lsp::Position) {
        self.focus = self.offset(position);
        if self.view.as_mut().is_some_and(|view| view.refocus(self.focus)) {
            self.editor.refresh_decorations();
        }
    }

    fn offset(&self, position: lsp::Position) -> usize {
        let position = text::Position { line: position.line as usize, column: position.character as usize };
        self.text.offset(position, self.editor.abilities().unit)
    }

    fn current(&mut self) -> &View {
        let view = self.view.take().unwrap_or_else(|| self.analyze());
        self.view.insert(view)
    }

    /// Also publishes the diagnostics.
    fn analyze(&mut self) -> View {
        let is_saved = self.saved.as_ref().is_some_and(|(saved, unchanged)| self.text.equals(saved, *unchanged));
        let options = Options { unsaved: !is_saved, ..Options::default() };
        let is_too_large = self.text.end() > MAX_BYTES;
        let text = if is_too_large { Arc::new(Text::editable("")) } else { self.text.clone() };
        let earlier = self.earlier.take().filter(|_| !is_too_large);
        let analysis = (self.language.analyze)(Input { text: text.clone(), options, earlier });
        let (diagnostics, unlisted) = match is_too_large {
            true => (vec![Diagnostic::file_too_large()], 0),
            false => Diagnostic::most_severe(analysis.diagnostics(), MOST_DIAGNOSTICS),
        };
        let view = View {
            uri: self.uri.clone(),
            version: self.version,
            language: self.language,
            abilities: self.editor.abilities(),
            focus: text.floor(self.focus),
            text,
            analysis,
            diagnostics,
        };
        let params = PublishDiagnosticsParams::new(self.uri.clone(), view.published(unlisted), Some(self.version));
        let is_open = self.is_open.lock().unwrap_or_else(PoisonError::into_inner);
        if *is_open {
            self.editor.outbox.notify(PUBLISH, params);
        }
        view
    }
}
