//! Builds again each file whose copies are out of date, its parts first.

use super::build::build;
use super::goal::Goal;
use super::obstacles::check_declarations;
use crate::domino::analysis::{Analysis, Files, Library, Snapshot};
use crate::domino::design::synthesis::{Effort, RequiredForm};
use crate::domino::diagnostics::{RULES, invalid_setting, stale_part};
use crate::domino::render::phrases::file_name;
use crate::monitor::Monitor;
use crate::text::{Edit, Text};
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Rebuilt {
    pub path: PathBuf,
    pub before: Arc<Text>,
    pub edits: Vec<Edit>,
    pub after: Arc<Text>,
    pub dominoes: usize,
    pub warnings: Vec<String>,
}

/// The work on some files, of which each step builds one. Nothing is written: later steps see the new texts.
pub struct Rebuilding {
    /// The files that are still to be looked at, with the next one last.
    pending: Vec<PathBuf>,
    files: WithNewTexts,
    library: Arc<Library>,
    effort: Effort,
}

#[derive(Clone)]
struct WithNewTexts {
    files: Arc<dyn Files>,
    new_texts: FxHashMap<PathBuf, Arc<Text>>,
}

/// Whether the copies of a file, or of any part below it, are out of date.
pub fn needs_building(file: &Analysis) -> bool {
    deepest_stale(file).is_some()
}

/// A file of a project that has settings and no grid yet counts as stale, so that a project can start from formulas.
fn deepest_stale(file: &Analysis) -> Option<&Analysis> {
    let is_unbuilt = |file: &Analysis| {
        let has_goal =
            file.declarations.specs().next().is_some() || file.source.settings.table.is_some();
        file.bounds.is_none() && has_goal
    };
    let is_in_project = !file.declarations.uses.is_empty();
    let mut files = file
        .all_parts()
        .into_iter()
        .chain(is_in_project.then_some(file));
    files.find(|file| is_unbuilt(file) || has_stale_copies(file))
}

/// A drawing that calls its parts only to say what it computes silences the warning, and is left alone.
fn has_stale_copies(file: &Analysis) -> bool {
    let is_silenced = || {
        invalid_setting::check(file, RULES)
            .0
            .silences(&stale_part::RULE)
    };
    file.first_stale_use().is_some() && !is_silenced()
}

impl Rebuilding {
    pub fn new(mut paths: Vec<PathBuf>, files: Arc<dyn Files>, effort: Effort) -> Self {
        paths.reverse();
        Self {
            pending: paths,
            files: WithNewTexts {
                files,
                new_texts: FxHashMap::default(),
            },
            library: Arc::default(),
            effort,
        }
    }

    /// Builds the next file, or gives `None` once none is stale. An error names the file that stops the work.
    pub fn step(&mut self, monitor: &Monitor) -> Result<Option<Rebuilt>, String> {
        let snapshot = Snapshot::with_library(self.library.clone(), Arc::new(self.files.clone()));
        while let Some(path) = self.pending.last() {
            let file = snapshot
                .load(path)
                .map_err(|cause| format!("`{}` cannot be read: {cause}", path.display()))?;
            if let Some(stale) = deepest_stale(&file) {
                let built = self.build_again(stale, monitor);
                return built
                    .map(Some)
                    .map_err(|reason| format!("{}: {reason}", file_name(stale)));
            }
            // Nobody can tell whether a file is stale whose parts or calls cannot be read.
            if !file.declarations.uses.is_empty() {
                check_declarations(&file)
                    .map_err(|reason| format!("{}: {reason}", file_name(&file)))?;
            }
            self.pending.pop();
        }
        Ok(None)
    }

    fn build_again(&mut self, stale: &Analysis, monitor: &Monitor) -> Result<Rebuilt, String> {
        let identity = self.files.identity(stale.path());
        if self.files.new_texts.contains_key(&identity) {
            return Err(
                "it is still stale after it was built; was a part changed meanwhile?".into(),
            );
        }
        let built = build(
            stale,
            Goal::of_file(stale)?,
            RequiredForm::Any,
            self.effort,
            monitor,
        )?;
        let built = built
            .filter(|_| !monitor.is_cancelled())
            .ok_or("the build was stopped")?;
        let grid = built.rewritten.grid;
        self.files.new_texts.insert(identity, grid.text.clone());
        Ok(Rebuilt {
            path: stale.path().into(),
            before: stale.text.clone(),
            edits: built.rewritten.rewrite.edits,
            dominoes: grid.board().domino_count(),
            after: grid.text,
            warnings: built.warnings,
        })
    }
}

impl Files for WithNewTexts {
    fn identity(&self, path: &Path) -> PathBuf {
        self.files.identity(path)
    }

    /// A file gets only one new text, so its version only needs to differ from the old one.
    fn version(&self, file: &Path) -> u64 {
        self.files.version(file) ^ (u64::from(self.new_texts.contains_key(file)) << 63)
    }

    fn read(&self, file: &Path) -> Result<Arc<Text>, String> {
        self.new_texts
            .get(file)
            .map_or_else(|| self.files.read(file), |text| Ok(text.clone()))
    }
}
