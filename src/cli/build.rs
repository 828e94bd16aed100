//! `topple build`.

use super::args::Build;
use super::files::{Document, Output, Source, read_limited};
use super::grid::{as_grid, with_progress};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::commands::goal::Goal;
use crate::domino::formula::blif;
use crate::domino::render::circuit::padded;
use crate::domino::{self, commands};
use crate::languages::{Language, Options};
use crate::report::words::count;
use crate::report::{Diagnostic, Malformed};
use crate::text::{Text, decode};
use anyhow::{Context, anyhow, bail};
use std::path::Path;

/// A goal, and the file into which its circuit is built.
struct Job {
    goal: Goal,
    source: Source,
    document: Document,
}

pub fn build(args: &Build) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let job = match &args.file {
        Some(path) => job_of_file(path)?,
        None => job_of_argument(args.table.as_deref().unwrap_or_default())?,
    };
    let Some(Job {
        goal,
        source,
        document,
    }) = job
    else {
        return Ok(Status::Failed);
    };
    let file = as_grid(&source, &document)?;
    let built = with_progress("Building", |monitor| {
        commands::build::build(file, &goal, args.searching.effort(), monitor)
    })?;
    let built = built.map_err(|reason| match args.file {
        Some(_) => anyhow!("{}: {reason}", source.name()),
        None => anyhow!(reason),
    })?;
    let grid = &built.rewritten.grid;
    if args.searching.contest {
        output.write(padded(&grid.board().cropped()).as_bytes())?;
    } else {
        output.write(&document.encode(&grid.text).with_context(|| source.name())?)?;
    }
    terminal::tell(format_args!(
        "Built with {}.",
        count(grid.board().domino_count(), "domino")
    ));
    for warning in &built.warnings {
        terminal::tell(format_args!("warning: {warning}"));
    }
    Ok(Status::Clean)
}

/// Gives `None` for a fault that it has reported.
fn job_of_argument(text: &str) -> anyhow::Result<Option<Job>> {
    let extension = Path::new(text).extension().unwrap_or_default();
    if extension == "dom" || extension == "blif" {
        bail!("to build from a file, write `topple build --file FILE`");
    }
    Ok(job_for_new_file(
        Path::new("TABLE"),
        text,
        Goal::parse(text),
    ))
}

/// Gives `None` for a fault that it has reported.
fn job_of_file(path: &Path) -> anyhow::Result<Option<Job>> {
    let source = Source::new(path, Some(Language::Domino));
    let (input, size) = source.open().with_context(|| source.name())?;
    let Some(bytes) = read_limited(input, size).with_context(|| source.name())? else {
        lines::tell_excerpt(&source.name(), &Text::new(""), Diagnostic::file_too_large());
        return Ok(None);
    };
    let (text, encoding) = decode(bytes);
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("blif") || blif::looks_like_blif(&text) {
        return Ok(job_for_new_file(path, &text, Goal::parse_blif(&text)));
    }
    let document = source.analyze(
        Language::Domino,
        Some((text, encoding)),
        &Options::default(),
    );
    let grid = as_grid(&source, &document)?;
    let bad_setting = grid.wiring.malformed().next().map(domino::malformed);
    if let Some(fault) = document.analysis.syntax_errors().next().or(bad_setting) {
        lines::tell_excerpt(&source.name(), document.text(), fault);
        return Ok(None);
    }
    let goal = Goal::of_file(grid).map_err(|reason| anyhow!("{}: {reason}", source.name()))?;
    Ok(Some(Job {
        goal,
        source,
        document,
    }))
}

/// Reports the fault if the `text` of this name gave no goal.
fn job_for_new_file(name: &Path, text: &str, goal: Result<Goal, Malformed>) -> Option<Job> {
    let source = Source::new(name, Some(Language::Domino));
    match goal {
        Ok(goal) => {
            let document = source.analyze(Language::Domino, Some(decode("")), &Options::default());
            Some(Job {
                goal,
                source,
                document,
            })
        }
        Err(fault) => {
            lines::tell_excerpt(&source.name(), &Text::new(text), domino::malformed(&fault));
            None
        }
    }
}
