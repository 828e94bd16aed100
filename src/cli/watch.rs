//! `topple check --watch`.

use super::args::{Check, Format};
use super::{Status, check, terminal};
use crate::languages;
use anyhow::{Context, ensure};
use notify::{Event, EventKind, RecursiveMode, Watcher};
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::{sync::mpsc, time::Duration};

/// An editor's save is often several events.
const SETTLING: Duration = Duration::from_millis(50);

pub fn watch(args: &Check) -> anyhow::Result<Status> {
    ensure!(args.paths.paths.iter().all(|path| path != "-"), "standard input cannot be watched");
    let (mut folders, mut files) = (Vec::new(), Vec::new());
    for path in &args.paths.paths {
        // A file may change under its own name, or at the far end of a link.
        let real = path.canonicalize().or_else(|_| path::absolute(path))?;
        if real.is_dir() { folders.push(real) } else { files.extend([real, in_real_folder(path)?]) }
    }
    let (sender, events) = mpsc::channel();
    let mut watcher = notify::recommended_watcher(sender)?;
    // Editors save by replacing a file, so it is its folder that is watched.
    let parents = files.iter().filter_map(|file| Some((file.parent()?, RecursiveMode::NonRecursive)));
    for (folder, mode) in parents.chain(folders.iter().map(|folder| (&**folder, RecursiveMode::Recursive))) {
        watcher.watch(folder, mode).with_context(|| format!("cannot watch {}", folder.display()))?;
    }
    let matters = |path: &PathBuf| {
        let may_be_checked = languages::by_path(path).is_some() || path.is_dir() || path.ends_with(".gitignore");
        files.contains(path) || (may_be_checked && folders.iter().any(|folder| path.starts_with(folder)))
    };
    let is_change = |event: Event| !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(matters);
    loop {
        if args.format == Format::Full && io::stdout().is_terminal() {
            terminal::tell("\x1b[2J\x1b[H");
        }
        check::check(args)?;
        terminal::tell("Watching for changes. Ctrl-C stops.");
        while !events.recv()?.map_or(true, is_change) {}
        while events.recv_timeout(SETTLING).is_ok_and(|event| event.is_ok_and(is_change)) {}
    }
}

fn in_real_folder(path: &Path) -> io::Result<PathBuf> {
    let path = path::absolute(path)?;
    let real = path.parent().and_then(|folder| Some(folder.canonicalize().ok()?.join(path.file_name()?)));
    Ok(real.unwrap_or(path))
}
