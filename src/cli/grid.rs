//! What the commands share that change a grid.

use super::args::GridInOut;
use super::files::{Document, Output, Source};
use super::output::terminal::Progress;
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino;
use crate::domino::commands::Rewritten;
use crate::languages::{Analysis, Options};
use crate::monitor::Monitor;
use crate::report::words;
use anyhow::{Context, bail};
use std::sync::Arc;

/// What a command cannot do without.
pub enum Needed {
    /// A `@table` that does not fit yet is no obstacle.
    Cells,
    CellsAndSettings,
}

/// `None` if its text cannot be read, which is then reported.
pub fn read_grid(source: &Source, needed: Needed) -> anyhow::Result<Option<Document>> {
    let document = source
        .read(&Options::default())
        .with_context(|| source.name())?;
    let obstacle = match needed {
        Needed::Cells if !document.is_too_large() => document.analysis.syntax_errors().next(),
        _ => document.obstacle(),
    };
    let Some(obstacle) = obstacle else {
        return Ok(Some(document));
    };
    lines::tell_excerpt(&source.name(), document.text(), obstacle);
    Ok(None)
}

pub fn as_grid<'a>(
    source: &Source,
    document: &'a Document,
) -> anyhow::Result<&'a domino::Analysis> {
    match &document.analysis {
        Analysis::Domino(grid) => Ok(grid),
        _ => bail!("{}: this command is for domino grids", source.name()),
    }
}

/// Ctrl-C ends the search, and not the program.
pub fn with_progress<T>(
    task: &'static str,
    search: impl FnOnce(&Monitor) -> T,
) -> anyhow::Result<T> {
    let progress = Arc::new(Progress::start(task));
    let monitor = Arc::new(Monitor::new(move |done, activity| {
        let best = words::activity(activity);
        progress.set_detail(format!("{:.0}%, {best}; Ctrl-C stops here", 100.0 * done))
    }));
    let running = Arc::downgrade(&monitor);
    ctrlc::set_handler(move || {
        running
            .upgrade()
            .iter()
            .for_each(|monitor| monitor.cancel())
    })
    .context("cannot listen for Ctrl-C")?;
    Ok(search(&monitor))
}

/// Runs a command that prints a changed grid, or writes it to the file of `-o`.
pub fn rewrite(
    args: &GridInOut,
    needed: Needed,
    search: impl FnOnce(&domino::Analysis) -> Result<Rewritten, String>,
) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let source = Source::new(&args.file.path, args.file.language.named);
    let Some(document) = read_grid(&source, needed)? else {
        return Ok(Status::Faulty);
    };
    let grid = as_grid(&source, &document)?;
    let rewritten = match search(grid) {
        Ok(rewritten) => rewritten,
        Err(reason) => {
            terminal::complain(format_args!("{}: {reason}", source.name()));
            return Ok(Status::Faulty);
        }
    };
    let bytes = document
        .encode(&rewritten.grid.text)
        .with_context(|| source.name())?;
    output.write(&bytes)?;
    Ok(Status::Clean)
}
