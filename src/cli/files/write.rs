//! Writing without damage.

use crate::cli::output::terminal;
use crate::languages::Language;
use crate::text::printable;
use anyhow::{Context, anyhow, ensure};
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;
use tempfile::NamedTempFile;

/// Replaces a file atomically, at the far end of any symbolic link. It refuses where a new one could not be
/// all that the old one was.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let target = fs::canonicalize(path)?;
    let mut draft = draft_for(&target)?;
    draft.as_file_mut().write_all(bytes)?;
    draft
        .as_file()
        .set_permissions(target.metadata()?.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// An empty file beside the target, which can take its place.
fn draft_for(target: &Path) -> anyhow::Result<NamedTempFile> {
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "it is no ordinary file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    // A rename only asks whether the folder may be written, so the file is asked here.
    File::options().write(true).open(target)?;
    let draft = tempfile::Builder::new()
        .prefix(".topple")
        .tempfile_in(target.parent().unwrap_or(target))?;
    take_over_identity(draft.as_file(), &metadata)?;
    Ok(draft)
}

/// Where the result of a search goes: the file of `-o`, or else standard output.
pub struct Output<'a> {
    path: Option<&'a Path>,
    /// What the file held before the search.
    before: Option<Vec<u8>>,
}

impl<'a> Output<'a> {
    /// Fails at once if the file cannot be written, so that no search is spent on it.
    pub fn open(path: Option<&'a Path>) -> anyhow::Result<Self> {
        let path = path.filter(|path| *path != "-");
        if let Some(path) = path {
            check_writable(path).with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(Self {
            path,
            before: path.and_then(contents),
        })
    }

    /// A result that cannot go to its file is printed, so that it is not lost.
    pub fn write(self, bytes: &[u8]) -> anyhow::Result<()> {
        let Some(path) = self.path else {
            return Ok(io::stdout().write_all(bytes)?);
        };
        let written = match path.is_file() {
            true if contents(path) != self.before => Err(anyhow!("it was saved in the meantime")),
            true => replace(path, bytes),
            false => fs::write(path, bytes).map_err(Into::into),
        };
        if written.is_err() {
            io::stdout().write_all(bytes)?;
        }
        written
            .with_context(|| format!("cannot write {}, so the result is printed", path.display()))
    }
}

fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| fs::read(path).ok()).flatten()
}

fn check_writable(path: &Path) -> anyhow::Result<()> {
    ensure!(!path.is_dir(), "it is a folder");
    if path.is_file() {
        draft_for(&fs::canonicalize(path)?)?;
    } else if !path.exists() {
        let folder = path.parent().filter(|folder| *folder != "");
        tempfile::tempfile_in(folder.unwrap_or(Path::new(".")))?;
    }
    Ok(())
}

/// For an output that is of another kind than the `sources`, under whatever name or link.
pub fn refuse_to_overwrite(output: &Path, sources: &[impl AsRef<Path>]) -> anyhow::Result<()> {
    let is_source = |source: &_| same_file::is_same_file(output, source).unwrap_or(false);
    let is_stdin = || {
        same_file::Handle::stdin()
            .ok()
            .is_some_and(|stdin| same_file::Handle::from_path(output).ok() == Some(stdin))
    };
    let has_known_name =
        Language::by_path(&output.canonicalize().unwrap_or(output.into())).is_some();
    let would_overwrite = output.is_file() && (sources.iter().any(is_source) || is_stdin());
    ensure!(
        !has_known_name && !would_overwrite,
        "the picture would overwrite a source file; give it a name such as picture.svg"
    );
    Ok(())
}

/// Every picture is SVG, whatever its file is called.
pub fn warn_unless_svg(path: &Path) {
    if path
        .extension()
        .is_some_and(|extension| !extension.eq_ignore_ascii_case("svg"))
    {
        let name = printable(&path.to_string_lossy()).to_string();
        terminal::tell(format_args!(
            "warning: {name} is written as SVG, which its name does not say."
        ));
    }
}

#[cfg(unix)]
fn take_over_identity(draft: &File, old: &Metadata) -> anyhow::Result<()> {
    use std::os::unix::fs::{MetadataExt, fchown};
    ensure!(
        old.nlink() == 1,
        "it has another hard link, which would keep the old text"
    );
    let new = draft.metadata()?;
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        fchown(draft, Some(old.uid()), Some(old.gid()))
            .context("it would lose its owner or its group")?;
    }
    Ok(())
}

#[cfg(not(unix))]
fn take_over_identity(_: &File, _: &Metadata) -> anyhow::Result<()> {
    Ok(())
}
