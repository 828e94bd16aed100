//! The files that a circuit uses as parts, whether they are open or on the disk, and a watch on them.

use crate::domino::{Files, Home, Library, Snapshot};
use crate::languages::Language;
use crate::part_files::DiskFiles;
use crate::text::Text;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, Once, PoisonError, Weak};
use std::thread;
use std::time::Duration;

/// Not every editor can watch files for the server, and there are few, so it looks at them this often.
const LOOK_EVERY: Duration = Duration::from_millis(200);

const MOST_LISTED_BESIDE: usize = 2000;

/// The files as the user sees them: the editor's text of one that is open, and the disk's of any other.
#[derive(Default)]
pub struct EditorFiles {
    /// The version and the text of each open file, by its identity.
    open: Mutex<FxHashMap<PathBuf, (u64, Arc<Text>)>>,
    last_version: AtomicU64,
    /// The grids of the workspace, as they were last found.
    grids: Mutex<Vec<PathBuf>>,
}

pub struct Parts {
    pub files: Arc<EditorFiles>,
    library: Arc<Library>,
    watches: Mutex<Vec<Weak<Watch>>>,
    watcher: Once,
}

/// The files that one analysis has read, as they were then. It lives as long as that analysis.
struct Watch {
    parts: Arc<Parts>,
    versions: Mutex<FxHashMap<PathBuf, u64>>,
    on_change: Box<dyn Fn() + Send + Sync>,
    this: Weak<Self>,
}

impl EditorFiles {
    /// Notes the text that the editor has of a file, or with `None` that it has closed the file.
    pub fn set_open(&self, file: &Path, text: Option<&Arc<Text>>) {
        let mut open = locked(&self.open);
        match text {
            Some(text)
                if open
                    .get(file)
                    .is_some_and(|(_, known)| Arc::ptr_eq(known, text)) => {}
            Some(text) => {
                _ = open.insert(
                    file.into(),
                    (
                        self.last_version.fetch_add(1, Ordering::Relaxed),
                        text.clone(),
                    ),
                )
            }
            None => _ = open.remove(file),
        }
    }

    pub fn set_grids(&self, grids: Vec<PathBuf>) {
        *locked(&self.grids) = grids;
    }

    pub fn open_files(&self) -> Vec<PathBuf> {
        locked(&self.open).keys().cloned().collect()
    }

    pub fn is_open(&self, file: &Path) -> bool {
        self.open_text(file).is_some()
    }

    /// The file cannot be opened until `work` is done.
    pub fn unless_open(&self, file: &Path, work: impl FnOnce()) {
        let open = locked(&self.open);
        if !open.contains_key(file) {
            work();
        }
    }

    fn open_text(&self, file: &Path) -> Option<(u64, Arc<Text>)> {
        locked(&self.open).get(file).cloned()
    }
}

impl Files for EditorFiles {
    fn identity(&self, path: &Path) -> PathBuf {
        DiskFiles.identity(path)
    }

    fn version(&self, file: &Path) -> u64 {
        self.open_text(file)
            .map_or_else(|| DiskFiles.version(file), |(version, _)| version)
    }

    fn read(&self, file: &Path) -> Result<Arc<Text>, String> {
        self.open_text(file)
            .map_or_else(|| DiskFiles.read(file), |(_, text)| Ok(text))
    }

    /// Those beside the file count too, since the editor may have opened no folder.
    fn grids_near(&self, file: &Path) -> Vec<PathBuf> {
        let entries = file
            .parent()
            .and_then(|folder| folder.read_dir().ok())
            .into_iter()
            .flatten()
            .flatten();
        let beside = entries.take(MOST_LISTED_BESIDE).map(|entry| entry.path());
        let mut grids = locked(&self.grids).clone();
        grids.extend(beside.filter(|path| Language::by_path(path) == Some(Language::Domino)));
        grids
    }
}

impl Files for Watch {
    fn identity(&self, path: &Path) -> PathBuf {
        self.parts.files.identity(path)
    }

    /// The library asks this of every part before it reads or reuses it.
    fn version(&self, file: &Path) -> u64 {
        let version = self.parts.files.version(file);
        let mut versions = locked(&self.versions);
        let is_first = versions.is_empty();
        versions.entry(file.into()).or_insert(version);
        drop(versions);
        if is_first {
            self.parts.start(self.this.clone());
        }
        version
    }

    fn read(&self, file: &Path) -> Result<Arc<Text>, String> {
        self.parts.files.read(file)
    }

    fn grids_near(&self, file: &Path) -> Vec<PathBuf> {
        self.parts.files.grids_near(file)
    }
}

impl Parts {
    pub fn new() -> Self {
        Self {
            files: Arc::default(),
            library: Arc::default(),
            watches: Mutex::default(),
            watcher: Once::new(),
        }
    }

    /// The home for one analysis. `on_change` is called once if a file that it has read changes.
    pub fn home(
        self: &Arc<Self>,
        path: PathBuf,
        on_change: impl Fn() + Send + Sync + 'static,
    ) -> Home {
        let watch = Arc::new_cyclic(|this| Watch {
            parts: self.clone(),
            versions: Mutex::default(),
            on_change: Box::new(on_change),
            this: this.clone(),
        });
        Snapshot::with_library(self.library.clone(), watch).home(path)
    }

    fn start(self: &Arc<Self>, watch: Weak<Watch>) {
        locked(&self.watches).push(watch);
        let parts = Arc::downgrade(self);
        self.watcher.call_once(|| {
            thread::spawn(move || {
                while let Some(parts) = parts.upgrade() {
                    parts.tell_of_changes();
                    parts.library.forget_unused();
                    drop(parts);
                    thread::sleep(LOOK_EVERY);
                }
            });
        });
    }

    fn tell_of_changes(&self) {
        locked(&self.watches).retain(|watch| {
            let Some(watch) = watch.upgrade() else {
                return false;
            };
            let has_changed = locked(&watch.versions)
                .iter()
                .any(|(file, version)| self.files.version(file) != *version);
            if has_changed {
                (watch.on_change)();
            }
            !has_changed
        });
    }
}

pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
