//! The grids of the workspace, open or not, as one project.
//!
//! The `index` knows which grid uses which. `checking` gives the closed ones their diagnostics, and `edits`
//! are the changes that reach several files.

pub mod checking;
pub mod edits;
mod index;

use super::parts::{EditorFiles, locked};
use crate::monitor::Monitor;
pub use index::Grid;
use index::Index;
use rustc_hash::{FxHashMap, FxHashSet};
use serde_json::Value;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};
use tower_lsp::lsp_types::Url;

pub struct Project {
    files: Arc<EditorFiles>,
    folders: Mutex<Vec<PathBuf>>,
    index: Mutex<Index>,
    started: OnceLock<()>,
    /// The monitor of the checks that are under way or about to start, which a key cancels.
    monitor: Mutex<Monitor>,
    /// The path of each file that has been checked, and a digest of its version and of all its parts' then.
    checked: Mutex<FxHashMap<PathBuf, (PathBuf, u64)>>,
    /// The grids whose copies, or whose parts' copies, were out of date when they were last checked.
    stale: Mutex<FxHashSet<PathBuf>>,
}

impl Project {
    pub fn new(files: Arc<EditorFiles>) -> Self {
        Self {
            files,
            folders: Mutex::default(),
            index: Mutex::default(),
            started: OnceLock::new(),
            monitor: Mutex::default(),
            checked: Mutex::default(),
            stale: Mutex::default(),
        }
    }

    /// Takes the folders from the parameters of `initialize`.
    pub fn meet(&self, params: &Value) {
        let listed = params["workspaceFolders"]
            .as_array()
            .into_iter()
            .flatten()
            .map(|folder| &folder["uri"]);
        let uris = listed
            .chain([&params["rootUri"]])
            .filter_map(|uri| Url::parse(uri.as_str()?).ok());
        self.change_folders(&Vec::from_iter(uris), &[]);
    }

    pub fn change_folders(&self, added: &[Url], removed: &[Url]) {
        let paths = |uris: &[Url]| {
            Vec::from_iter(
                uris.iter()
                    .filter(|uri| uri.scheme() == "file")
                    .filter_map(|uri| uri.to_file_path().ok()),
            )
        };
        let mut folders = locked(&self.folders);
        folders.retain(|folder| !paths(removed).contains(folder));
        folders.extend(paths(added));
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(outer));
    }

    /// The user is typing, so any other work can wait.
    pub fn note_typing(&self) {
        locked(&self.monitor).cancel();
    }

    /// The editor has dropped the diagnostics of a file, so they are due again.
    pub fn note_closed(&self, identity: &Path) {
        locked(&self.monitor).cancel();
        if let Some((_, digest)) = locked(&self.checked).get_mut(identity) {
            *digest = 0;
        }
    }

    /// All the grids as they are now. This looks at the disk, so it may take a moment.
    pub fn grids(&self) -> Vec<Arc<Grid>> {
        let folders = locked(&self.folders).clone();
        let grids = locked(&self.index).refresh(&folders, &self.files);
        self.files.set_grids(
            grids
                .iter()
                .filter(|grid| grid.is_in_workspace)
                .map(|grid| grid.identity.clone())
                .collect(),
        );
        grids
    }

    pub fn has_stale_files(&self) -> bool {
        !locked(&self.stale).is_empty()
    }
}
