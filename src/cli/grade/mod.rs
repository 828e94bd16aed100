//! `topple grade`. Answers stream through, so memory does not grow with their number.

mod answers;
mod class;
mod csv_guard;
mod csv_records;
mod explain;
mod in_order;
mod inputs;
mod plot;
mod rows;
mod table;
mod tally;

use super::args::{Grade, GradeFormat};
use super::files::Output;
use super::output::terminal::{self, Progress, Unfailing};
use super::status::Status;
use crate::hanoi::grading::record::as_text;
use crate::hanoi::{Settings, grading};
use crate::report::words::{count, quote};
use crate::text::printable;
use answers::{Answer, Mark, named_paths};
use anyhow::{Error, ensure};
use in_order::in_order;
use itertools::Itertools;
use std::io::Write;
use tally::Tally;

pub fn grade(args: &Grade) -> anyhow::Result<Status> {
    if let Some(command) = &args.run {
        return class::mark_class(command, args);
    }
    let mut settings = args.hanoi.0.clone();
    if let Some(sizes) = &args.disks {
        ensure!(
            sizes.start() == sizes.end(),
            "`--disks` takes a range only with `--run`"
        );
        settings.disks = Some(*sizes.start());
    }
    let keep = settings
        .diagnose
        .then(|| "diagnosis".into())
        .into_iter()
        .chain(args.keep.clone())
        .collect_vec();
    check_flags(&settings)?;
    let inputs = inputs::all(&args.paths, &args.text_key);
    if let Some(id) = &args.explain {
        return explain::explain(id, inputs.map(|input| Answer::of(input, args, &settings)));
    }
    let plot = Output::open_for_picture(
        args.plot.as_deref(),
        inputs::sources(&args.paths).map(|source| source.path),
    )?;
    let progress = Progress::start("Grading");
    let mut out = Unfailing::new(match args.format {
        GradeFormat::Table => Box::new(terminal::styled_stdout(None)),
        _ => Box::new(terminal::stdout(None)),
    });
    out.write_all(&rows::heading(args.format, &keep)?)?;
    let mut tally = Tally::default();
    let mark_with_row = |input| {
        let mark = Answer::of(input, args, &settings)?.mark()?;
        Ok::<_, String>((rows::line(&mark, args.format, &keep), mark))
    };
    in_order(inputs, mark_with_row, |marked| match marked {
        Some(Ok((row, mark))) => {
            if mark.grade.doubt {
                progress.interrupt(|| tell_doubt(&mark));
            }
            tally.add(mark, args.by.as_deref());
            out.write_all(&row?)
        }
        Some(Err(problem)) => {
            tally.ungraded += 1;
            progress.interrupt(|| terminal::complain(problem));
            Ok(())
        }
        None => {
            progress.set_detail(count(tally.total.answers, "answer"));
            out.flush()
        }
    })?;
    drop(progress);
    conclude(args, &tally, plot, &mut out)
}

fn tell_doubt(mark: &Mark) {
    let reason = mark.grade.notes.last().map_or("", String::as_str);
    terminal::tell(format_args!(
        "warning: The grade of {} is in doubt: {}.",
        quote(&as_text(&mark.id)),
        printable(reason)
    ));
}

/// A fault in the flags is told once, and not for every answer. Records may give what is missing.
fn check_flags(settings: &Settings) -> anyhow::Result<()> {
    let is_whole = settings.disk_count().is_some()
        && (settings.template.is_none() || settings.labels.is_some());
    if is_whole {
        grading::check_puzzle(settings).map_err(Error::msg)?;
    }
    Ok(())
}

fn conclude(
    args: &Grade,
    tally: &Tally,
    plot: Output,
    out: &mut dyn Write,
) -> anyhow::Result<Status> {
    let has_table = args.format == GradeFormat::Table && tally.total.answers > 0;
    if has_table {
        table::write(tally, out)?;
    }
    out.flush()?;
    let is_missing = |path: &&String| {
        let is_of_row = args.keep.contains(path) && rows::is_key_of_row(path);
        !tally.found_paths.contains(*path) && !is_of_row
    };
    // The paths of a record that was refused are not looked up.
    let record = if tally.ungraded > 0 {
        "graded record"
    } else {
        "record"
    };
    for path in named_paths(args).unique().filter(is_missing) {
        terminal::tell(format_args!("warning: No {record} has {}.", quote(path)));
    }
    if let Some(first) = &tally.first_repeat {
        let records = count(tally.repeated_ids, "answer");
        terminal::tell(format_args!(
            "warning: An id is repeated by {records}, first {first}. Each is counted."
        ));
    }
    if tally.total.in_doubt() > 0 && !has_table {
        terminal::tell(tally.doubt_note());
    }
    match (tally.total.answers, tally.ungraded) {
        (0, 0) => terminal::tell("warning: No answers were found, so nothing was graded."),
        (_, 1..) if !has_table => terminal::tell(tally.ungraded_note()),
        _ => {}
    }
    if args.plot.is_some() {
        plot.stream(out, |out| plot::write(tally, out))?;
        out.flush()?;
    }
    let is_short = args
        .fail_under
        .is_some_and(|least| tally.total.at_least().share() < least);
    Ok(if tally.ungraded > 0 {
        Status::Failed
    } else {
        Status::faulty_if(is_short)
    })
}
