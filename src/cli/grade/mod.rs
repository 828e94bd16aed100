//! `topple grade`. Answers stream through in batches, so memory does not grow with their number.

mod answers;
mod plot;
mod record;
mod rows;
mod table;
mod tally;

use super::args::{Grade, GradeFormat};
use super::files::refuse_to_overwrite;
use super::output::terminal::{self, Progress, Unfailing};
use super::status::Status;
use crate::hanoi::grade::grade as grade_text;
use crate::text::Text;
use answers::Answer;
use anyhow::{Context, anyhow};
use rayon::prelude::{IntoParallelIterator, ParallelIterator};
use std::fs;
use std::io::Write;
use tally::Tally;

/// A batch ends with the answer that takes it past either of these.
const BATCH_ANSWERS: usize = 256;
const BATCH_BYTES: usize = 1 << 20;

pub fn grade(args: &Grade) -> anyhow::Result<Status> {
    let options = args.hanoi.options().hanoi;
    check_puzzle(args, &options)?;
    if let Some(plot) = &args.plot {
        refuse_to_overwrite(plot, &args.paths)?;
    }
    let progress = Progress::start("Grading");
    let mut out = Unfailing::new(match args.format {
        GradeFormat::Table => Box::new(terminal::styled_stdout(None)),
        _ => Box::new(terminal::stdout(None)),
    });
    if args.format == GradeFormat::Csv {
        rows::write_csv_heading(&mut out)?;
    }

    let (mut answers, mut tally, mut status) =
        (answers::all(&args.paths), Tally::default(), Status::Clean);
    let mut batch = next_batch(&mut answers);
    while !batch.is_empty() {
        let grade_all = || {
            batch
                .into_par_iter()
                .map(|answer| answer.grade(args, &options))
                .collect::<Vec<_>>()
        };
        let marks;
        (marks, batch) = rayon::join(grade_all, || next_batch(&mut answers));
        for mark in marks {
            match (mark, args.format) {
                (Err(problem), _) => {
                    progress.interrupt(|| terminal::complain(problem));
                    status = Status::Failed;
                }
                (Ok(mark), format) => {
                    rows::write(&mark, format, &mut out)?;
                    tally.add(mark);
                }
            }
        }
        progress.set_detail(crate::report::words::count(tally.total.answers, "answer"));
    }
    drop(progress);

    if tally.total.answers == 0 && status == Status::Clean {
        terminal::tell("warning: No answers were found, so nothing was graded.");
    } else if args.format == GradeFormat::Table && tally.total.answers > 0 {
        table::write(&tally, &mut out)?;
    }
    out.flush()?;
    if let Some(path) = &args.plot {
        let mut svg = Vec::new();
        plot::write(&tally, &mut svg)?;
        fs::write(path, svg).with_context(|| format!("cannot write {}", path.display()))?;
    }
    Ok(status)
}

/// A fault in the flags is told once, and not for every answer. Records may still give the disks.
fn check_puzzle(args: &Grade, options: &crate::hanoi::Options) -> anyhow::Result<()> {
    let has_records = args
        .paths
        .iter()
        .any(|path| answers::holds_records(path) || path.is_dir());
    let has_disks = options.disks.is_some() || options.start.is_some() || options.goal.is_some();
    if has_disks || !has_records {
        grade_text(Text::new(""), options).map_err(|message| anyhow!(message))?;
    }
    Ok(())
}

fn next_batch(answers: &mut impl Iterator<Item = Answer>) -> Vec<Answer> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < BATCH_ANSWERS
        && bytes < BATCH_BYTES
        && let Some(answer) = answers.next()
    {
        bytes += answer.size();
        batch.push(answer);
    }
    batch
}
