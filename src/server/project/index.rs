//! Which grid uses which. Only the `@use` lines of a file are read for that, and only when it has changed.

use crate::domino::{Files, beside, uses_in};
use crate::languages::Language;
use crate::server::parts::EditorFiles;
use crate::text::Span;
use ignore::WalkBuilder;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The search of the folders ends after so many files and folders, or so many grids.
const MOST_ENTRIES: usize = 50_000;
const MOST_GRIDS: usize = 5_000;

pub struct Grid {
    pub identity: PathBuf,
    /// The path by which the editor knows it.
    pub path: PathBuf,
    /// It was found in one of the folders. Otherwise it is only open, or a part.
    pub is_in_workspace: bool,
    pub version: u64,
    /// The identity of each part, and where its `@use` is.
    pub uses: Vec<(PathBuf, Span)>,
}

#[derive(Default)]
pub struct Index(FxHashMap<PathBuf, Arc<Grid>>);

impl Index {
    /// Gives the grids of the folders, the open ones, and all their parts, whether or not those are there.
    pub fn refresh(&mut self, folders: &[PathBuf], files: &EditorFiles) -> Vec<Arc<Grid>> {
        let earlier = std::mem::take(&mut self.0);
        let mut grids = Vec::new();
        let mut add =
            |path: &Path, identity: PathBuf, is_in_workspace: bool, grids: &mut Vec<Arc<Grid>>| {
                self.0.entry(identity).or_insert_with_key(|identity| {
                    let version = files.version(identity);
                    let known = earlier.get(identity).filter(|grid| {
                        (grid.version, grid.is_in_workspace) == (version, is_in_workspace)
                    });
                    let grid = known.cloned().unwrap_or_else(|| {
                        let uses = uses_of(identity, files);
                        Arc::new(Grid {
                            identity: identity.clone(),
                            path: path.into(),
                            is_in_workspace,
                            version,
                            uses,
                        })
                    });
                    grids.push(grid.clone());
                    grid
                });
            };
        for folder in folders {
            // The walk follows no links, so only the folder itself can have another name.
            let real = dunce::canonicalize(folder).unwrap_or(folder.clone());
            for path in grids_below(folder) {
                let identity = real.join(path.strip_prefix(folder).unwrap_or(&path));
                add(&path, identity, true, &mut grids);
            }
        }
        for identity in files.open_files() {
            add(&identity, identity.clone(), false, &mut grids);
        }
        let mut next = 0;
        while let Some(grid) = grids.get(next).filter(|_| next < 2 * MOST_GRIDS).cloned() {
            for (part, _) in &grid.uses {
                add(part, part.clone(), false, &mut grids);
            }
            next += 1;
        }
        grids
    }
}

/// As for `topple check`, hidden files and what `.gitignore` names are left out.
fn grids_below(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let entries = WalkBuilder::new(folder)
        .require_git(false)
        .build()
        .take(MOST_ENTRIES);
    let paths = entries.flatten().map(ignore::DirEntry::into_path);
    paths
        .filter(|path| Language::by_path(path) == Some(Language::Domino) && !path.is_dir())
        .take(MOST_GRIDS)
}

fn uses_of(identity: &Path, files: &EditorFiles) -> Vec<(PathBuf, Span)> {
    let uses = files
        .read(identity)
        .map(|text| uses_in(&text))
        .unwrap_or_default();
    uses.iter()
        .map(|used| (files.identity(&beside(identity, &used.path)), used.span()))
        .collect()
}
