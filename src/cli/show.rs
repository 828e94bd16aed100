//! What the commands share that print one file's result.

use super::files::{Document, Source};
use super::output::lines;
use super::output::terminal::{self, Progress};
use super::status::Status;
use crate::languages::{Analysis, Options};
use crate::report::{Diagnostic, Severity};
use anyhow::{Context, bail};
use std::io::Write;

pub fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

/// Prints the result unless the text could not be read, and then the diagnostics that `is_reported` picks.
pub fn show(
    source: &Source,
    options: &Options,
    is_reported: impl Fn(&Diagnostic) -> bool,
    print: impl FnOnce(&Document, &mut dyn Write) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let mut out = terminal::stdout(Some(Progress::start("Working")));
    let document = source.read(options).with_context(|| source.name())?;
    if let Analysis::Domino(grid) = &document.analysis
        && let Some(fault) = &grid.wiring.fault_of_flag
    {
        bail!("{fault}");
    }
    let mut report = Vec::new();
    let mut is_readable = true;
    let errors = document
        .diagnostics()
        .filter(is_reported)
        .inspect(|error| is_readable &= !error.rule.is_unreadable);
    lines::excerpts(&source.name(), document.text(), errors, &mut report)?;

    let printed = if is_readable {
        print(&document, &mut out)
    } else {
        Ok(Status::Faulty)
    };
    let printed = printed.and_then(|status| Ok(out.flush().map(|()| status)?));
    drop(out);
    if !report.is_empty() {
        terminal::tell(String::from_utf8_lossy(&report).trim_end());
    }
    match printed {
        Err(error) if !error.downcast_ref().is_some_and(terminal::is_closed_pipe) => {
            Err(error.context(source.name()))
        }
        printed => Ok(printed
            .unwrap_or_default()
            .max(Status::faulty_if(!report.is_empty()))),
    }
}
