//! `topple repair`.

use super::args::GridInOut;
use super::grid::{Needed, rewrite};
use super::output::terminal::{self, Progress};
use super::status::Status;
use crate::domino::commands;
use crate::domino::render::phrases::change;
use crate::monitor::Monitor;

pub fn repair(args: &GridInOut) -> anyhow::Result<Status> {
    rewrite(args, Needed::CellsAndSettings, |grid| {
        let progress = Progress::start("Searching");
        let repaired = commands::repair::repair(grid, &Monitor::default())?;
        drop(progress);
        if repaired.changes.is_empty() {
            terminal::tell("There is nothing to repair.");
        }
        for &one in &repaired.changes {
            terminal::tell(change(grid, one, None));
        }
        Ok(repaired.rewritten)
    })
}
