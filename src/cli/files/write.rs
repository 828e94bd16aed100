//! Writing without damage.

use crate::languages::Language;
use anyhow::{Context, ensure};
use std::fs::{self, File, Metadata};
use std::io::{self, Write};
use std::path::Path;

/// Replaces a file atomically, at the far end of any symbolic link. It refuses where a new one could not be
/// all that the old one was.
pub fn replace(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let target = fs::canonicalize(path)?;
    let metadata = target.metadata()?;
    ensure!(metadata.is_file(), "it is no ordinary file");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    // A rename only asks whether the folder may be written, so the file is asked here.
    File::options().write(true).open(&target)?;
    let mut draft = tempfile::Builder::new()
        .prefix(".topple")
        .tempfile_in(target.parent().unwrap_or(&target))?;
    take_over_identity(draft.as_file(), &metadata)?;
    draft.as_file_mut().write_all(bytes)?;
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Writes to the file of `-o`, or else to standard output.
pub fn write_output(path: Option<&Path>, bytes: &[u8]) -> anyhow::Result<()> {
    let Some(path) = path.filter(|path| *path != "-") else {
        return Ok(io::stdout().write_all(bytes)?);
    };
    let written = match path.is_file() {
        true => replace(path, bytes),
        false => fs::write(path, bytes).map_err(Into::into),
    };
    written.with_context(|| format!("cannot write {}", path.display()))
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
