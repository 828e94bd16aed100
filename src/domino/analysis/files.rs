//! How the core reaches other files. It has no disk of its own, so each shell gives it one of these.

use crate::text::Text;
use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

pub trait Files: Send + Sync {
    /// The one name that a file has, through whatever links or `..` its folder is reached. The other
    /// methods take such a name.
    fn identity(&self, path: &Path) -> PathBuf;

    /// A number that changes whenever the file does.
    fn version(&self, file: &Path) -> u64;

    /// The file's text, or why it cannot be read.
    fn read(&self, file: &Path) -> Result<Arc<Text>, String>;

    /// The grids that a user who edits this file may want to name. A shell with no editor knows none.
    fn grids_near(&self, _file: &Path) -> Vec<PathBuf> {
        Vec::new()
    }
}

/// Files that are on no disk, as those of the web page are.
#[derive(Clone, Default)]
pub struct TextsInMemory(pub BTreeMap<PathBuf, Arc<Text>>);

impl Files for TextsInMemory {
    fn identity(&self, path: &Path) -> PathBuf {
        normalised(path)
    }

    /// An analysis keeps its text alive, so no later text can have the same address.
    fn version(&self, file: &Path) -> u64 {
        self.0
            .get(file)
            .map_or(0, |text| Arc::as_ptr(text).addr() as u64)
    }

    fn read(&self, file: &Path) -> Result<Arc<Text>, String> {
        self.0
            .get(file)
            .cloned()
            .ok_or("there is no such file".into())
    }

    fn grids_near(&self, _: &Path) -> Vec<PathBuf> {
        self.0.keys().cloned().collect()
    }
}

/// The path that a `@use` in `file` means. One that was written on Windows means the same everywhere.
pub fn beside(file: &Path, written: &str) -> PathBuf {
    file.with_file_name(written.replace('\\', "/"))
}

/// A path without `.`, and without `..` where a name stands before that.
pub fn normalised(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => _ = plain.pop(),
            _ => plain.push(component),
        }
    }
    plain
}
