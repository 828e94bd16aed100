//! An open document. It takes edits and questions in order, on whichever thread of the pool is
//! free, and analyses only the versions that somebody is still waiting for.

use super::convert::{PUBLISH, View};
use super::disk::Disk;
use super::editor::Editor;
use super::parts::locked;
use super::pool;
use crate::domino::Files;
use crate::languages::{Analysis, Language, Options};
use crate::monitor::Monitor;
use crate::report::Version;
use crate::text::{self, Edit, MAX_BYTES, Text, Unchanged};
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};
use std::time::Duration;
use tower_lsp::lsp_types::{
    self as lsp, PublishDiagnosticsParams, TextDocumentContentChangeEvent, TextDocumentItem,
};

/// The other diagnostics wait this long for a proof, so that a quick one causes no flicker.
const PATIENCE_WITH_PROOF: Duration = Duration::from_millis(250);

/// In a larger text, a question about a version that is already replaced is not worth answering.
const CHEAP_BYTES: usize = 256 << 10;

pub struct Document {
    uri: lsp::Url,
    /// The path of a grid that has a file, and the identity of that file.
    file: Option<(PathBuf, PathBuf)>,
    language: Language,
    editor: Arc<Editor>,
    queue: Mutex<Queue>,
    /// `None` until the first turn.
    state: Mutex<Option<State>>,
    /// The searches in the current text, which an edit makes pointless.
    searches: Running,
    /// The slow part of the current analysis, which a save starts afresh.
    finishing: Running,
    /// It is held while publishing, so that nothing follows the empty list that closing sends.
    is_open: Mutex<bool>,
}

/// Work on other threads, which can be cancelled.
#[derive(Default)]
struct Running(Mutex<Vec<Weak<Monitor>>>);

pub enum Job {
    Open(i32, String),
    Change(i32, Vec<TextDocumentContentChangeEvent>),
    Save,
    /// The user is looking here.
    Focus(lsp::Position),
    /// The file of a part has changed.
    PartChanged,
    /// The slow part of the analysis with this number is done, or is no longer waited for.
    Finished(u64),
    Ask(Question),
}

/// A request that waits for its turn. It is given `None` if a newer version is already waiting.
type Question = Box<dyn FnOnce(Option<&mut View>) + Send>;

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    /// The document is waiting for a thread, or has one.
    has_turn: bool,
}

struct State {
    version: i32,
    text: Arc<Text>,
    disk: Disk,
    focus: usize,
    shows_ticks: bool,
    /// How many times the document has been analysed, which numbers the current analysis.
    analyses: u64,
    /// There is no view from a change until the next analysis.
    view: Option<View>,
    earlier: Option<(Analysis, Unchanged)>,
}

impl Document {
    pub fn open(item: TextDocumentItem, language: Language, editor: Arc<Editor>) -> Arc<Self> {
        let is_grid_file = item.uri.scheme() == "file" && language == Language::Domino;
        let path = item.uri.to_file_path().ok().filter(|_| is_grid_file);
        let document = Arc::new(Self {
            uri: item.uri,
            file: path.map(|path| (path.clone(), editor.parts.files.identity(&path))),
            language,
            editor,
            queue: Mutex::default(),
            state: Mutex::default(),
            searches: Running::default(),
            finishing: Running::default(),
            is_open: Mutex::new(true),
        });
        document.send(Job::Open(item.version, item.text));
        document
    }

    pub fn send(self: &Arc<Self>, job: Job) {
        if let Job::Change(..) = job {
            self.searches.cancel();
            self.finishing.cancel();
            self.editor.project.note_typing();
        }
        let mut queue = locked(&self.queue);
        queue.jobs.push_back(job);
        if !std::mem::replace(&mut queue.has_turn, true) {
            let document = self.clone();
            pool::spawn(move || document.take_turn());
        }
    }

    /// Closes the document, and takes back its diagnostics.
    pub fn close(&self) {
        let mut is_open = locked(&self.is_open);
        *is_open = false;
        self.searches.cancel();
        self.finishing.cancel();
        self.editor.outbox.notify_newest(
            self.uri.as_str(),
            PUBLISH,
            PublishDiagnosticsParams::new(self.uri.clone(), Vec::new(), None),
        );
        if let Some((_, identity)) = &self.file {
            self.editor.parts.files.set_open(identity, None);
            self.editor.project.note_closed(identity);
        }
    }

    /// Has the next edit cancel this search.
    pub fn watch_over(&self, monitor: &Arc<Monitor>) {
        self.searches.add(monitor);
    }

    /// Whether it is a grid that has a file, and so may use or be a part.
    pub fn is_of_project(&self) -> bool {
        self.file.is_some()
    }

    pub fn is_open(&self) -> bool {
        *locked(&self.is_open)
    }

    fn take_turn(self: &Arc<Self>) {
        let mut state = locked(&self.state);
        let mut is_current = false;
        loop {
            let mut queue = locked(&self.queue);
            let job = queue.jobs.pop_front();
            if job.is_none() && is_current {
                queue.has_turn = false;
                return;
            }
            let is_changing = matches!(job, Some(Job::Ask(_)))
                && queue.jobs.iter().any(|job| matches!(job, Job::Change(..)));
            drop(queue);
            is_current = job.is_none();
            // A question that is dropped by a panic gets an error reply.
            if panic::catch_unwind(AssertUnwindSafe(|| self.work(&mut state, job, is_changing)))
                .is_err()
            {
                tracing::error!("recovered from a bug while working on {}", self.uri);
            }
        }
    }

    /// Does one job. With none, it analyses the text.
    fn work(self: &Arc<Self>, state: &mut Option<State>, job: Option<Job>, is_changing: bool) {
        let unit = self.editor.client_capabilities().unit;
        match (job, state.as_mut()) {
            (Some(Job::Open(version, whole)), _) => {
                *state = Some(State::new(&self.uri, version, whole))
            }
            (_, None) => {}
            (None, Some(state)) if self.is_open() => _ = self.view(state),
            (None, Some(_)) => {}
            (Some(Job::Change(version, changes)), Some(state)) => {
                state.change(version, changes, unit)
            }
            (Some(Job::Save), Some(state)) => {
                state.disk.note_save(&state.text);
                state.outdate();
            }
            (Some(Job::PartChanged), Some(state)) => state.outdate(),
            (Some(Job::Focus(position)), Some(state)) => {
                state.focus = state.offset(position, unit);
                if state
                    .view
                    .as_mut()
                    .is_some_and(|view| view.refocus(state.focus))
                {
                    self.editor.refresh_hints();
                    self.editor.refresh_tokens();
                }
            }
            (Some(Job::Finished(number)), Some(state)) => {
                if let Some(view) = &mut state.view
                    && number == state.analyses
                {
                    self.publish(view);
                    self.editor.refresh_lenses();
                }
            }
            (Some(Job::Ask(answer)), Some(state))
                if is_changing && state.view.is_none() && state.text.end() > CHEAP_BYTES =>
            {
                answer(None)
            }
            (Some(Job::Ask(answer)), Some(state)) => answer(Some(self.view(state))),
        }
    }

    fn view<'a>(self: &Arc<Self>, state: &'a mut State) -> &'a mut View {
        let view = state.view.take().unwrap_or_else(|| self.analyze(state));
        state.view.insert(view)
    }

    /// Also publishes the diagnostics, or starts the work that they wait for.
    fn analyze(self: &Arc<Self>, state: &mut State) -> View {
        self.finishing.cancel();
        let is_too_large = state.text.end() > MAX_BYTES;
        let text = if is_too_large {
            Arc::new(Text::editable(""))
        } else {
            state.text.clone()
        };
        // An editor that asked for the lenses while the text was changing may not ask again.
        if state.earlier.is_some() {
            self.editor.refresh_lenses();
        }
        let earlier = state.earlier.take().filter(|_| !is_too_large);
        let version = Version {
            text: text.clone(),
            is_open: true,
            is_unsaved: state.disk.differs_from(&state.text),
        };
        let options = self.options(&text);
        let analysis = match earlier {
            Some((earlier, unchanged)) => earlier.after_edit(version, unchanged, &options),
            None => Analysis::new(self.language, version, &options),
        };
        state.analyses += 1;
        let mut view = View {
            uri: self.uri.clone(),
            version: state.version,
            language: self.language,
            client_capabilities: self.editor.client_capabilities(),
            analysis,
            diagnostics: Vec::new(),
            is_too_large,
            shows_ticks: state.shows_ticks,
            is_lens_clicked: false,
            focus: text.floor(state.focus),
        };
        if view.analysis.is_unfinished() {
            self.finish_later(view.analysis.clone(), state.analyses);
        } else {
            self.publish(&mut view);
        }
        view
    }

    /// Also lets other documents see this text, as that of a part.
    fn options(self: &Arc<Self>, text: &Arc<Text>) -> Options {
        let mut options = Options::default();
        let document = Arc::downgrade(self);
        // The lock keeps a text from being noted after its document has been closed.
        let is_open = locked(&self.is_open);
        if *is_open && let Some((path, identity)) = &self.file {
            self.editor.parts.files.set_open(identity, Some(text));
            let on_change = move || {
                if let Some(document) = document.upgrade() {
                    document.send(Job::PartChanged);
                }
            };
            options.domino.home = Some(self.editor.parts.home(path.clone(), on_change));
        }
        options
    }

    fn finish_later(self: &Arc<Self>, analysis: Analysis, number: u64) {
        let monitor = Arc::<Monitor>::default();
        self.finishing.add(&monitor);
        if let Analysis::Domino(grid) = &analysis
            && (grid.is_proof_due() || !grid.is_table_due())
        {
            let document = self.clone();
            let running = Arc::downgrade(&monitor);
            self.editor.after(PATIENCE_WITH_PROOF, move || {
                if running.strong_count() > 0 {
                    document.send(Job::Finished(number));
                }
            });
        }
        let document = self.clone();
        pool::spawn_slow(move || {
            analysis.finish(&monitor);
            if !monitor.is_cancelled() {
                document.send(Job::Finished(number));
            }
        });
    }

    fn publish(&self, view: &mut View) {
        let params = PublishDiagnosticsParams::new(
            self.uri.clone(),
            view.update_diagnostics(),
            Some(view.version),
        );
        let is_open = locked(&self.is_open);
        if *is_open {
            self.editor
                .outbox
                .notify_newest(self.uri.as_str(), PUBLISH, params);
        }
    }
}

impl Running {
    fn add(&self, monitor: &Arc<Monitor>) {
        let mut running = locked(&self.0);
        running.retain(|other| other.strong_count() > 0);
        running.push(Arc::downgrade(monitor));
    }

    fn cancel(&self) {
        for monitor in locked(&self.0)
            .drain(..)
            .filter_map(|monitor| monitor.upgrade())
        {
            monitor.cancel();
        }
    }
}

impl State {
    fn new(uri: &lsp::Url, version: i32, whole: String) -> Self {
        let text = Arc::new(Text::editable(&whole));
        Self {
            version,
            disk: Disk::new(uri, &text),
            text,
            focus: 0,
            shows_ticks: false,
            analyses: 0,
            view: None,
            earlier: None,
        }
    }

    fn change(
        &mut self,
        version: i32,
        changes: Vec<TextDocumentContentChangeEvent>,
        unit: text::Unit,
    ) {
        self.version = version;
        self.outdate();
        for change in changes {
            let span = change.range.map_or(0..self.text.end(), |range| {
                let start = self.offset(range.start, unit);
                let end = self.offset(range.end, unit);
                start.min(end)..start.max(end)
            });
            if change.range.is_some() {
                self.focus = span.start;
            }
            let unchanged = Arc::make_mut(&mut self.text).apply(&Edit::replace(span, change.text));
            self.disk.note_edit(unchanged);
            if let Some((_, so_far)) = &mut self.earlier {
                *so_far = so_far.and(unchanged);
            }
        }
    }

    fn outdate(&mut self) {
        if let Some(view) = self.view.take() {
            self.shows_ticks = view.shows_ticks;
            self.earlier = Some((view.analysis, Unchanged::ALL));
        }
    }

    fn offset(&self, position: lsp::Position, unit: text::Unit) -> usize {
        self.text.offset(
            text::Position {
                line: position.line as usize,
                column: position.character as usize,
            },
            unit,
        )
    }
}
