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
use crate::hanoi::grading::grade as grade_text;
use crate::text::Text;
use answers::Answer;
use anyhow::{Context, anyhow};
use rayon::prelude::{ParallelBridge, ParallelIterator};
use std::fs;
use std::io::Write;
use tally::Tally;

/// The cores wait for each other only at the end of a batch.
const BATCH_ANSWERS: usize = 1024;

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

    let mut answers = answers::all(&args.paths).fuse();
    let (mut tally, mut status) = (Tally::default(), Status::Clean);
    let mark_with_row = |answer: Answer| {
        let mark = answer.grade(args, &options)?;
        Ok::<_, String>((rows::line(&mark, args.format), mark))
    };
    while let Some(batch) = next_batch(&mut answers, mark_with_row) {
        for marked in batch {
            match marked {
                Ok((row, mark)) => {
                    out.write_all(&row?)?;
                    tally.add(mark);
                }
                Err(problem) => {
                    progress.interrupt(|| terminal::complain(problem));
                    status = Status::Failed;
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

/// In the order of the answers, or `None` after the last. Each core reads an answer only when it is
/// free for one, so a batch holds just its marks.
fn next_batch<T: Send>(
    answers: &mut (impl Iterator<Item = Answer> + Send),
    mark: impl Fn(Answer) -> T + Sync,
) -> Option<Vec<T>> {
    let batch = answers.take(BATCH_ANSWERS).enumerate().par_bridge();
    let mut marks: Vec<_> = batch
        .map(|(number, answer)| (number, mark(answer)))
        .collect();
    marks.sort_unstable_by_key(|&(number, _)| number);
    (!marks.is_empty()).then(|| marks.into_iter().map(|(_, mark)| mark).collect())
}
