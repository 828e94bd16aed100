//! The analyses of the files that are used as parts. Each is made once, however many files use it, and
//! is kept until it or one of its own parts changes.

use super::files::{Files, beside, normalised};
use super::grid::{Analysis, Home, Options, PartFile, all_parts_of};
use crate::domino::formula::{Declarations, Use};
use crate::domino::syntax::as_declaration;
use crate::report::Version;
use crate::report::words::{number, quote};
use crate::text::Text;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

const MOST_USES: usize = 64;
/// How many files one circuit may be made of, at all depths together.
const MOST_FILES: usize = 256;
/// A larger file is only kept once another has used it, so that a folder of them does not fill the memory.
const MOST_BYTES_KEPT_AHEAD: usize = 1 << 20;

/// The analyses that outlive a snapshot, by the identity of their files.
#[derive(Default)]
pub struct Library(Mutex<FxHashMap<PathBuf, Entry>>);

struct Entry {
    version: u64,
    analysis: Arc<Analysis>,
}

/// The files as one run of a command, or one analysis in an editor, sees them. A snapshot looks at a file
/// once, and takes it to stay as it was.
pub struct Snapshot {
    library: Arc<Library>,
    files: Arc<dyn Files>,
    /// By the identity of the files. A thread that finds another analysing a file waits for the result.
    seen: Mutex<FxHashMap<PathBuf, Arc<OnceLock<Outcome>>>>,
}

/// The analysis of a file, or why it has none.
type Outcome = Result<Arc<Analysis>, String>;

/// The search for all the parts of one text.
struct Search<'a> {
    snapshot: &'a Snapshot,
    /// The files that lead to the one that is being read.
    chain: Vec<PathBuf>,
}

/// A cycle, or too many files. It is the fault of every file on the way, and ends the search.
struct Endless(String);

impl Library {
    /// Drops the analyses that no other holds any more.
    pub fn forget_unused(&self) {
        let mut entries = locked(&self.0);
        // Dropping a part may leave its own parts unused.
        while entries
            .extract_if(|_, entry| Arc::strong_count(&entry.analysis) == 1)
            .count()
            > 0
        {}
    }

    fn analysis(&self, file: &Path, version: u64) -> Option<Arc<Analysis>> {
        let entries = locked(&self.0);
        let entry = entries.get(file).filter(|entry| entry.version == version)?;
        Some(entry.analysis.clone())
    }
}

impl Snapshot {
    /// A snapshot that starts with no analysis.
    pub fn of(files: impl Files + 'static) -> Arc<Self> {
        Self::with_library(Arc::default(), Arc::new(files))
    }

    /// A snapshot that reuses what earlier ones have left in the library, and adds to that.
    pub fn with_library(library: Arc<Library>, files: Arc<dyn Files>) -> Arc<Self> {
        Arc::new(Self {
            library,
            files,
            seen: Mutex::default(),
        })
    }

    /// The home of a text at `path`, whose parts come from this snapshot.
    pub fn home(self: &Arc<Self>, path: PathBuf) -> Home {
        let snapshot = self.clone();
        let user = path.clone();
        Home {
            path,
            find_parts: Arc::new(move |uses| snapshot.parts(&user, uses)),
            files: Some(self.files.clone()),
        }
    }

    /// Reads and analyses a file, or says why it cannot be read.
    pub fn load(self: &Arc<Self>, path: &Path) -> Result<Arc<Analysis>, String> {
        let text = self.files.read(&self.files.identity(path))?;
        Ok(self.analyse(path, Arc::unwrap_or_clone(text)))
    }

    /// Analyses one of many files. A file in a project may be a part of the others, and is analysed
    /// once for both roles.
    pub fn analyse(self: &Arc<Self>, path: &Path, text: Text) -> Arc<Analysis> {
        let uses = uses_in(&text);
        let mut options = Options {
            home: Some(self.home(path.into())),
            ..Options::default()
        };
        if uses.is_empty() || text.end() > MOST_BYTES_KEPT_AHEAD {
            return Analysis::new(Version::of(text), options).into();
        }
        let outcome = self.outcome(self.files.identity(path));
        if let Some(Ok(known)) = outcome.get()
            && known.text.contents() == text.contents()
        {
            return known.clone();
        }
        let parts = self.parts(path, &uses);
        if parts.iter().any(|part| part.analysis.is_err()) {
            return Analysis::new(Version::of(text), options).into();
        }
        options.home = Some(home_with(path, uses, parts));
        let analysis = Arc::new(Analysis::new(Version::of(text), options));
        outcome.get_or_init(|| Ok(analysis.clone()));
        analysis
    }

    fn outcome(&self, file: PathBuf) -> Arc<OnceLock<Outcome>> {
        locked(&self.seen).entry(file).or_default().clone()
    }

    fn parts(&self, user: &Path, uses: &[Use]) -> Vec<PartFile> {
        let file = self.files.identity(user);
        let mut search = Search {
            snapshot: self,
            chain: Vec::new(),
        };
        let part_for = |(index, used)| {
            search.chain = vec![file.clone()];
            search
                .part(user, index, used)
                .unwrap_or_else(|Endless(cause)| PartFile {
                    path: plain_path(&*self.files, user, used),
                    analysis: Err(cause),
                })
        };
        uses.iter().enumerate().map(part_for).collect()
    }
}

impl Search<'_> {
    /// The part of the `@use` with this index in the file `user`.
    fn part(&mut self, user: &Path, index: usize, used: &Use) -> Result<PartFile, Endless> {
        let files = &*self.snapshot.files;
        let path = plain_path(files, user, used);
        if index >= MOST_USES {
            let analysis = Err(format!(
                "is one too many: a file can use at most {MOST_USES} parts"
            ));
            return Ok(PartFile { path, analysis });
        }
        let file = files.identity(&path);
        if let Some(start) = self
            .chain
            .iter()
            .position(|earlier| earlier.as_os_str() == file.as_os_str())
        {
            let name =
                |path: &PathBuf| quote(&path.file_name().unwrap_or_default().to_string_lossy());
            let cycle = self.chain[start..]
                .iter()
                .chain([&file])
                .map(name)
                .join(" uses ");
            return Err(Endless(format!("is in a cycle: {cycle}")));
        }
        let analysis = self.analysis(&path, file)?;
        let part = PartFile { path, analysis };
        if all_parts_of(std::slice::from_ref(&part)).len() > MOST_FILES {
            return Err(Endless::too_many_files());
        }
        Ok(part)
    }

    /// The analysis that the snapshot has seen, or else the library's if that still holds, or else a new one.
    fn analysis(&mut self, path: &Path, file: PathBuf) -> Result<Outcome, Endless> {
        let Snapshot { library, files, .. } = self.snapshot;
        let outcome = self.snapshot.outcome(file.clone());
        if let Some(seen) = outcome.get() {
            return Ok(seen.clone());
        }
        if self.chain.len() > MOST_FILES {
            return Err(Endless::too_many_files());
        }
        let version = files.version(&file);
        let known = library.analysis(&file, version);
        let (text, uses) = match &known {
            Some(known) => (known.text.clone(), known.declarations.uses.clone()),
            None => match files.read(&file) {
                Ok(text) => (text.clone(), uses_in(&text)),
                Err(cause) => {
                    return Ok(outcome
                        .get_or_init(|| Err(format!("cannot be read: {cause}")))
                        .clone());
                }
            },
        };
        self.chain.push(file.clone());
        let mut parts = Vec::new();
        for (index, used) in uses.iter().enumerate() {
            parts.push(self.part(path, index, used)?);
        }
        self.chain.pop();
        let current = || {
            if let Some(known) = known.filter(|known| known.part_files == parts) {
                return Ok(known);
            }
            let options = Options {
                home: Some(home_with(path, uses, parts)),
                ..Options::default()
            };
            let analysis = Arc::new(Analysis::new(Version::of(text), options));
            locked(&library.0).insert(
                file,
                Entry {
                    version,
                    analysis: analysis.clone(),
                },
            );
            Ok(analysis)
        };
        Ok(outcome.get_or_init(current).clone())
    }
}

impl Endless {
    fn too_many_files() -> Self {
        Self(format!("leads to more than {} files", number(MOST_FILES)))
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
        files: None,
    }
}

/// The path of a part as a user would write it. `..` is taken out, unless it leaves a linked folder.
fn plain_path(files: &dyn Files, user: &Path, used: &Use) -> PathBuf {
    let joined = beside(user, &used.path);
    let plain = normalised(&joined);
    if !joined.components().contains(&Component::ParentDir) {
        return plain;
    }
    let identity = files.identity(&joined);
    if files.identity(&plain) == identity {
        plain
    } else {
        identity
    }
}

/// The `@use` lines of a text, found without reading its grid.
pub fn uses_in(text: &Text) -> Vec<Use> {
    let is_use = |line: &str| {
        line.trim_start()
            .get(..4)
            .is_some_and(|start| start.eq_ignore_ascii_case("@use"))
    };
    let lines = text.lines(text.all()).filter(|line| is_use(&line.text));
    let settings = lines.filter_map(|line| as_declaration(&line));
    let uses = settings.filter(|setting| {
        text.slice(setting.name.clone())
            .eq_ignore_ascii_case("@use")
    });
    Declarations::read(text, uses.map(|setting| (setting.name, setting.value))).uses
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
