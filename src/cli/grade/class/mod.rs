//! `topple grade --run`, which runs the programs of a class.

mod feedback;
mod process;
mod reason;
mod runs;

use super::answers::Mark;
use super::in_order::in_order;
use super::{inputs, rows};
use crate::cli::args::{Grade, GradeFormat};
use crate::cli::interrupt::{self, INTERRUPTED};
use crate::cli::output::terminal::{self, BOLD, GREEN, Progress, RED, Unfailing};
use crate::cli::status::Status;
use crate::monitor::Monitor;
use crate::report::words::count;
use crate::text::printable;
use anyhow::{Context, bail, ensure};
use feedback::Feedback;
use itertools::Itertools;
use runs::{Marked, Runner};
use std::io::{self, Write};
use std::path::PathBuf;
use unicode_width::UnicodeWidthStr;

const HEADING: &str = "program";

pub fn mark_class(command: &str, args: &Grade) -> anyhow::Result<Status> {
    let sizes = args
        .disks
        .clone()
        .context("`--run` needs `--disks`, as in `--disks 1..6`")?;
    let runner = Runner::new(command, sizes, args.hanoi.0.clone(), args.timeout)?;
    let programs = programs(args)?;
    let feedback = args
        .feedback
        .as_ref()
        .map(|folder| Feedback::new(folder, &programs))
        .transpose()?;
    let name_width = programs
        .iter()
        .map(|path| printable(&path.to_string_lossy()).width())
        .fold(HEADING.len(), usize::max);
    let keep = [&["diagnosis".into()], &args.keep[..]].concat();

    let mut out = Unfailing::new(Box::new(terminal::styled_stdout(None)));
    if args.format == GradeFormat::Table {
        writeln!(
            out,
            "{BOLD}{HEADING:name_width$}  {}{BOLD:#}",
            runner.sizes.clone().format(" ")
        )?;
    }
    out.write_all(&rows::heading(args.format, &keep)?)?;
    let (progress, monitor) = (Progress::start("Marking"), Monitor::default());
    interrupt::cancel_on_termination(&monitor)?;
    let mut passes = Vec::new();
    let mut report = |marked: anyhow::Result<Marked>| {
        let marked = marked?;
        ensure!(!monitor.is_cancelled(), "it was stopped");
        passes.push(marked.first_failure().is_none());
        progress.set_detail(format!("{} of {}", passes.len(), programs.len()));
        feedback
            .iter()
            .try_for_each(|feedback| feedback.write(&marked))?;
        let lines = match args.format {
            GradeFormat::Table => table_line(&marked, name_width).into_bytes(),
            format => rows_of(marked, format, &keep)?,
        };
        Ok(progress.interrupt(|| out.write_all(&lines).and_then(|()| out.flush()))?)
    };
    let work = |path: &PathBuf| runner.mark(path.clone(), &monitor);
    let outcome = interrupt::cancelling(&monitor, || {
        in_order(programs.iter(), work, |marked| {
            marked.map_or(Ok(()), &mut report)
        })
    })?;
    drop(progress);
    if monitor.is_cancelled() {
        std::process::exit(INTERRUPTED);
    }
    outcome?;

    let right = passes.iter().filter(|&&passes| passes).count();
    if args.format == GradeFormat::Table {
        writeln!(
            out,
            "\nRight for every size: {right} of {}.",
            count(passes.len(), "program")
        )?;
    }
    out.flush()?;
    Ok(Status::faulty_if(args.fail_under.is_some_and(|least| {
        (right as f64) < least * passes.len() as f64
    })))
}

/// The files that the paths stand for, without the feedback of an earlier marking.
fn programs(args: &Grade) -> anyhow::Result<Vec<PathBuf>> {
    let mut programs = Vec::new();
    for source in inputs::sources(&args.paths) {
        if let Some(obstacle) = &source.obstacle {
            bail!("{}: {obstacle}", source.name());
        }
        source.path.metadata().with_context(|| source.name())?;
        if feedback::subject_of(&source.path).is_none() {
            programs.push(source.path);
        }
    }
    ensure!(!programs.is_empty(), "no programs were found");
    Ok(programs)
}

fn table_line(marked: &Marked, name_width: usize) -> String {
    let name = marked.path.to_string_lossy();
    let name = printable(&name);
    let marks = marked.reviews.iter().map(|review| {
        let (style, mark) = if review.grade.passed {
            (GREEN, '✓')
        } else {
            (RED, '✗')
        };
        format!(
            "{style}{mark:>0$}{style:#}",
            review.grade.disks.to_string().len()
        )
    });
    format!(
        "{name}{}  {}  {}\n",
        " ".repeat(name_width - name.width()),
        marks.format(" "),
        printable(&marked.reason())
    )
}

fn rows_of(marked: Marked, format: GradeFormat, keep: &[String]) -> io::Result<Vec<u8>> {
    let id = marked.path.to_string_lossy();
    let marks = marked
        .reviews
        .into_iter()
        .map(|review| Mark::of_file(&id, review.grade));
    marks
        .map(|mark| rows::line(&mark, format, keep))
        .flatten_ok()
        .collect()
}
