//! The analyses of the files that are used as parts. Each is made once, however many files use it, and
//! is kept until it or one of its own parts changes.

use super::files::{Files, beside, normalised};
use super::grid::{Analysis, Home, Options, PartFile};
use crate::domino::formula::{Declarations, Use};
use crate::domino::syntax::as_declaration;
use crate::report::Version;
use crate::report::words::{number, quote};
use crate::text::Text;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const MOST_USES: usize = 64;
/// How many files one circuit may be made of, at all depths together.
const MOST_FILES: usize = 256;

#[derive(Default)]
pub struct Library(Mutex<Shelf>);

/// The entries by the identity of their files.
type Shelf = FxHashMap<PathBuf, Entry>;

struct Entry {
    version: u64,
    analysis: Arc<Analysis>,
}

/// The search for all the parts of one text.
struct Search<'a> {
    files: &'a dyn Files,
    shelf: &'a mut Shelf,
    /// The files that lead to the one that is being read.
    chain: Vec<PathBuf>,
    /// The files that this search has been through.
    done: FxHashMap<PathBuf, Result<Arc<Analysis>, String>>,
}

/// A cycle, or too many files. It is the fault of every file on the way, and ends the search.
struct Endless(String);

impl Library {
    /// The home of a text at `path`, whose parts come from these files.
    pub fn home(self: &Arc<Self>, path: PathBuf, files: Arc<dyn Files>) -> Home {
        let library = self.clone();
        let user = path.clone();
        let find_parts = move |uses: &[Use]| {
            let mut shelf = library.shelf();
            let mut search = Search {
                files: &*files,
                shelf: &mut shelf,
                chain: Vec::new(),
                done: FxHashMap::default(),
            };
            let part_for = |(index, used)| {
                search.chain = vec![files.identity(&user)];
                search
                    .part(&user, index, used)
                    .unwrap_or_else(|Endless(cause)| PartFile {
                        path: plain_path(&*files, &user, used),
                        analysis: Err(cause),
                    })
            };
            uses.iter().enumerate().map(part_for).collect()
        };
        Home {
            path,
            find_parts: Arc::new(find_parts),
        }
    }

    /// Drops the analyses that no other holds any more.
    pub fn forget_unused(&self) {
        let mut shelf = self.shelf();
        // Dropping a part may leave its own parts unused.
        while shelf
            .extract_if(|_, entry| Arc::strong_count(&entry.analysis) == 1)
            .count()
            > 0
        {}
    }

    fn shelf(&self) -> MutexGuard<'_, Shelf> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Search<'_> {
    /// The part of the `@use` with this index in the file `user`.
    fn part(&mut self, user: &Path, index: usize, used: &Use) -> Result<PartFile, Endless> {
        let path = plain_path(self.files, user, used);
        let file = self.files.identity(&path);
        if index >= MOST_USES {
            let analysis = Err(format!(
                "is one too many: a file can use at most {MOST_USES} parts"
            ));
            return Ok(PartFile { path, analysis });
        }
        if let Some(start) = self.chain.iter().position(|earlier| *earlier == file) {
            let name =
                |path: &PathBuf| quote(&path.file_name().unwrap_or_default().to_string_lossy());
            let cycle = self.chain[start..]
                .iter()
                .chain([&file])
                .map(name)
                .join(" uses ");
            return Err(Endless(format!("is in a cycle: {cycle}")));
        }
        if !self.done.contains_key(&file) {
            if self.done.len() + self.chain.len() > MOST_FILES {
                return Err(Endless(format!(
                    "leads to more than {} files",
                    number(MOST_FILES)
                )));
            }
            self.chain.push(file.clone());
            let analysis = self.current_analysis(&path, &file)?;
            self.chain.pop();
            self.done.insert(file.clone(), analysis);
        }
        Ok(PartFile {
            path,
            analysis: self.done[&file].clone(),
        })
    }

    /// The analysis on the shelf if that still holds, and otherwise a new one.
    fn current_analysis(
        &mut self,
        path: &Path,
        file: &Path,
    ) -> Result<Result<Arc<Analysis>, String>, Endless> {
        let version = self.files.version(file);
        let entry = self
            .shelf
            .get(file)
            .filter(|entry| entry.version == version);
        let known = entry.map(|entry| entry.analysis.clone());
        let (text, uses) = match &known {
            Some(known) => (known.text.clone(), known.declarations.uses.clone()),
            None => match self.files.read(file) {
                Ok(text) => (text.clone(), uses_in(&text)),
                Err(cause) => return Ok(Err(format!("cannot be read: {cause}"))),
            },
        };
        let mut parts = Vec::new();
        for (index, used) in uses.iter().enumerate() {
            parts.push(self.part(path, index, used)?);
        }
        if let Some(known) = known.filter(|known| known.part_files == parts) {
            return Ok(Ok(known));
        }
        let options = Options {
            home: Some(home_with(path, uses, parts)),
            ..Options::default()
        };
        let analysis = Arc::new(Analysis::new(Version::of(text), options));
        self.shelf.insert(
            file.into(),
            Entry {
                version,
                analysis: analysis.clone(),
            },
        );
        Ok(Ok(analysis))
    }
}

/// The home of a text whose parts have been found already.
fn home_with(path: &Path, uses: Vec<Use>, parts: Vec<PartFile>) -> Home {
    let by_path: FxHashMap<String, PartFile> =
        uses.into_iter().map(|used| used.path).zip(parts).collect();
    let find_parts = move |uses: &[Use]| {
        uses.iter()
            .filter_map(|used| by_path.get(&used.path).cloned())
            .collect()
    };
    Home {
        path: path.into(),
        find_parts: Arc::new(find_parts),
    }
}

/// The path of a part as a user would write it. `..` is taken out, unless it leaves a linked folder.
fn plain_path(files: &dyn Files, user: &Path, used: &Use) -> PathBuf {
    let joined = beside(user, &used.path);
    let plain = normalised(&joined);
    let identity = files.identity(&joined);
    if files.identity(&plain) == identity {
        plain
    } else {
        identity
    }
}

/// The `@use` lines of a text, found without reading its grid.
pub fn uses_in(text: &Text) -> Vec<Use> {
    let lines = text
        .lines(text.all())
        .filter(|line| line.text.trim_start().starts_with('@'));
    let settings = lines.filter_map(|line| as_declaration(&line));
    let uses = settings.filter(|setting| {
        text.slice(setting.name.clone())
            .eq_ignore_ascii_case("@use")
    });
    Declarations::read(text, uses.map(|setting| (setting.name, setting.value))).uses
}
