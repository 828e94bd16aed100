//! The one function that writes a file.

use anyhow::{Context, ensure};
use std::fs::{self, File, Metadata};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

/// Writes a file atomically, at the far end of any symbolic link: whatever goes wrong, the old contents stay.
/// It refuses where a new file could not be all that the old one was.
pub fn write_file(
    path: &Path,
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let write_to = |file: &File| {
        let mut out = BufWriter::new(file);
        write(&mut out)?;
        out.flush()
    };
    if is_stream(path) {
        return Ok(write_to(&File::options().write(true).open(path)?)?);
    }
    let target = end_of_links(path)?;
    let draft = draft_for(&target)?;
    write_to(draft.as_file())?;
    if let Ok(old) = target.metadata() {
        draft.as_file().set_permissions(old.permissions())?;
    }
    draft.as_file().sync_all()?;
    draft.persist(&target)?;
    Ok(())
}

/// Says why `write_file` would fail, as far as that can be seen before.
pub fn check_writable(path: &Path) -> anyhow::Result<()> {
    if !is_stream(path) {
        draft_for(&end_of_links(path)?)?;
    }
    Ok(())
}

/// A pipe or a device has no contents to lose, and cannot be replaced.
fn is_stream(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// The file that a path leads to, which need not exist yet.
fn end_of_links(path: &Path) -> io::Result<PathBuf> {
    match (fs::canonicalize(path), fs::read_link(path)) {
        (Err(error), Ok(link)) if error.kind() == io::ErrorKind::NotFound => {
            end_of_links(&path.with_file_name(link))
        }
        (Err(error), Err(_)) if error.kind() == io::ErrorKind::NotFound => {
            std::path::absolute(path)
        }
        (found, _) => found,
    }
}

/// An empty file beside the target, which can take its place.
fn draft_for(target: &Path) -> anyhow::Result<NamedTempFile> {
    let folder = target.parent().unwrap_or(target);
    let mut builder = tempfile::Builder::new();
    builder.prefix(".topple");
    let Ok(metadata) = target.metadata() else {
        // A temporary file is private, and a new file should have the permissions of any other.
        return Ok(builder.make_in(folder, |path| File::create_new(path))?);
    };
    ensure!(!metadata.is_dir(), "it is a folder");
    ensure!(!metadata.permissions().readonly(), "it is read-only");
    // A rename only asks whether the folder may be written, so the file is asked here.
    File::options().write(true).open(target)?;
    let draft = builder.tempfile_in(folder)?;
    take_over_identity(draft.as_file(), &metadata)?;
    Ok(draft)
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
