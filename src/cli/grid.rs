//! What the commands share that change a grid.

use super::files::{Document, Source};
use super::output::lines;
use super::output::terminal::Progress;
use crate::domino::Analysis;
use crate::languages::Options;
use crate::report::Monitor;
use anyhow::Context;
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

pub fn as_grid<'a>(source: &Source, document: &'a Document) -> anyhow::Result<&'a Analysis> {
    let grid = document.analysis.as_language();
    grid.with_context(|| format!("{}: this command is for domino grids", source.name()))
}

/// Ctrl-C ends the search, and not the program.
pub fn with_progress<T>(
    task: &'static str,
    search: impl FnOnce(&Monitor) -> T,
) -> anyhow::Result<T> {
    let progress = Arc::new(Progress::start(task));
    let monitor = Arc::new(Monitor::new(move |done, best| {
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
