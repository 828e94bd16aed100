//! `topple check --watch`.

use super::args::{Check, Format};
use super::check::check;
use super::output::terminal;
use super::status::Status;
use crate::languages::Language;
use anyhow::{Context, ensure};
use notify::{Event, EventKind, RecursiveMode, Watcher};
use same_file::Handle;
use std::env;
use std::io::{self, IsTerminal};
use std::path::{self, Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

/// An editor's save is often several events.
const SETTLING: Duration = Duration::from_millis(50);

pub fn watch(args: &Check) -> anyhow::Result<Status> {
    ensure!(
        args.paths.paths.iter().all(|path| path != "-"),
        "standard input cannot be watched"
    );
    let home = env::current_dir()?;
    let named: Vec<PathBuf> = args
        .paths
        .paths
        .iter()
        .map(path::absolute)
        .collect::<io::Result<_>>()?;
    loop {
        // A folder that was deleted and made again is a new one, so each round starts afresh.
        let targets: Vec<PathBuf> = named
            .iter()
            .flat_map(|path| {
                [
                    in_real_folder(path),
                    path.canonicalize().unwrap_or(path.clone()),
                ]
            })
            .collect();
        let (sender, events) = mpsc::channel();
        let mut watcher = notify::recommended_watcher(sender)?;
        targets
            .iter()
            .try_for_each(|target| arm(&mut watcher, target))?;
        if args.format == Format::Full && io::stdout().is_terminal() {
            terminal::tell("\x1b[2J\x1b[H");
        }
        match env::set_current_dir(&home) {
            Ok(()) => _ = check(args)?,
            Err(error) => terminal::complain(format_args!("{}: {error}", home.display())),
        }
        terminal::tell("Watching for changes. Ctrl-C stops.");

        let matters = |path: &PathBuf| {
            let may_be_checked = args.paths.language.named.is_some()
                || Language::by_path(path).is_some()
                || path.extension().is_none()
                || path.is_dir();
            targets.iter().any(|target| {
                target.starts_with(path)
                    || (may_be_checked
                        && path.starts_with(target)
                        && !is_in_git(path)
                        && !is_own_output(path))
            })
        };
        let is_change = |event: Event| {
            !matches!(event.kind, EventKind::Access(_)) && event.paths.iter().any(matters)
        };
        while !events.recv()?.map_or(true, is_change) {}
        while events
            .recv_timeout(SETTLING)
            .is_ok_and(|event| event.is_ok_and(is_change))
        {}
    }
}

/// Editors save by replacing a file, and any folder above it may be replaced too, so each of those
/// is watched. From the top down, none can appear unseen.
fn arm(watcher: &mut impl Watcher, target: &Path) -> anyhow::Result<()> {
    let folders: Vec<&Path> = target.ancestors().collect();
    for folder in folders.into_iter().rev().filter(|folder| folder.is_dir()) {
        let mode = if folder == target {
            RecursiveMode::Recursive
        } else {
            RecursiveMode::NonRecursive
        };
        let is_needed = folder == target || (Some(folder) == target.parent() && !target.is_dir());
        match watcher.watch(folder, mode) {
            Err(error) if is_needed && folder.is_dir() => {
                return Err(error).with_context(|| format!("cannot watch {}", folder.display()));
            }
            _ => {}
        }
    }
    Ok(())
}

/// In `topple check --watch > log`, each round changes the log.
fn is_own_output(path: &Path) -> bool {
    // Opening a named pipe would block.
    let file = path
        .is_file()
        .then(|| Handle::from_path(path).ok())
        .flatten();
    file.is_some() && [Handle::stdout().ok(), Handle::stderr().ok()].contains(&file)
}

fn is_in_git(path: &Path) -> bool {
    path.components().any(|part| part.as_os_str() == ".git")
}

fn in_real_folder(path: &Path) -> PathBuf {
    let real = path
        .parent()
        .and_then(|folder| Some(folder.canonicalize().ok()?.join(path.file_name()?)));
    real.unwrap_or(path.into())
}
