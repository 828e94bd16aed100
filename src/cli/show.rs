//! The commands that print one file's result: `run`, `table`, `solve` and `render`.

use super::args::{File, Format, Render, Run, Solve, TableFormat, TruthTable};
use super::files::Source;
use super::terminal::{self, Progress};
use super::{Status, output};
use crate::languages;
use crate::report::{Analysis, Diagnostic, Input, Options, Severity};
use crate::text::Text;
use anyhow::{Context, bail};
use std::io::Write;
use std::{fs, sync::Arc};

pub fn run(args: &Run) -> anyhow::Result<Status> {
    show(&source(&args.file), args.moment.options(&args.hanoi), is_error, |analysis, out| {
        analysis.run(args.moment.tick, out)?;
        Ok(Status::Clean)
    })
}

pub fn table(args: &TruthTable) -> anyhow::Result<Status> {
    show(&source(&args.file), Options { circuit: true, ..Options::default() }, is_error, |analysis, out| {
        let table = analysis.table()?;
        match args.format {
            TableFormat::Full => table.lines().try_for_each(|line| writeln!(out, "{line}"))?,
            TableFormat::Compact => writeln!(out, "{table}")?,
        }
        out.flush()?;
        let difference = args.expect.as_ref().and_then(|expected| {
            let misfit = expected.misfit(table.rows().ilog2() as usize, table.outputs);
            misfit.or_else(|| table.mismatch(expected).map(|(_, message)| message))
        });
        difference.iter().for_each(|message| terminal::complain(format_args!("--expect: {message}")));
        Ok(Status::faulty_if(difference.is_some()))
    })
}

pub fn render(args: &Render) -> anyhow::Result<Status> {
    show(&source(&args.file), args.moment.options(&args.hanoi), is_error, |analysis, out| {
        let svg = analysis.render(args.moment.tick, args.animate)?;
        match args.output.as_ref().filter(|path| *path != "-") {
            Some(path) if languages::by_path(path).is_some() || is_same_file(path, &args.file.path) => {
                bail!("the picture would overwrite a source file; give `-o` a name such as picture.svg")
            }
            Some(path) => {
                fs::write(path, svg.to_string()).with_context(|| format!("cannot write {}", path.display()))?
            }
            None => write!(out, "{svg}")?,
        }
        Ok(Status::Clean)
    })
}

pub fn solve(args: &Solve) -> anyhow::Result<Status> {
    let hanoi = languages::by_id("hanoi").context("no language can be solved")?;
    let is_obstacle = |diagnostic: &Diagnostic| is_error(diagnostic) && diagnostic.rule.code != "unfinished";
    let options = args.hanoi.options();
    let Some(path) = &args.file else {
        let analysis = (hanoi.analyze)(Input { text: Arc::new(Text::new("")), options, earlier: None });
        let mut out = terminal::stdout(Some(Progress::start("Solving")));
        if let Some(fault) = analysis.diagnostics().find(is_obstacle) {
            if fault.rule.code != "too-large" {
                bail!("{}", fault.message);
            }
            terminal::complain(format_args!("{} [too-large]", fault.message));
            return Ok(Status::Faulty);
        }
        analysis.solve(&mut out)?;
        out.flush()?;
        return Ok(Status::Clean);
    };
    let language = args.language.named.or(languages::by_path(path)).unwrap_or(hanoi);
    show(&Source::new(path, Some(language)), options, is_obstacle, |analysis, out| {
        analysis.solve(out)?;
        Ok(Status::Clean)
    })
}

/// Reports the errors, and prints the result unless the text could not be read.
fn show(
    source: &Source,
    options: Options,
    is_reported: impl Fn(&Diagnostic) -> bool,
    print: impl FnOnce(&dyn Analysis, &mut dyn Write) -> anyhow::Result<Status>,
) -> anyhow::Result<Status> {
    let mut out = terminal::stdout(Some(Progress::start("Working")));
    let document = source.read().with_context(|| source.name())?;
    let (text, analysis) = document.analyze(&options);
    let (mut report, mut is_readable) = (Vec::new(), true);
    let errors =
        document.diagnostics(&*analysis).filter(is_reported).inspect(|error| is_readable &= !error.rule.unreadable);
    output::diagnostics(Format::Full, &source.name(), &text, errors, &mut report)?;

    let printed = if is_readable { print(&*analysis, &mut out) } else { Ok(Status::Faulty) };
    let printed = printed.and_then(|status| Ok(out.flush().map(|()| status)?));
    drop(out);
    if !report.is_empty() {
        terminal::tell(String::from_utf8_lossy(&report).trim_end());
    }
    match printed {
        Err(error) if !error.downcast_ref().is_some_and(terminal::is_closed_pipe) => Err(error.context(source.name())),
        printed => Ok(printed.unwrap_or_default().max(Status::faulty_if(!report.is_empty()))),
    }
}

fn source(file: &File) -> Source {
    Source::new(&file.path, file.language.named)
}

fn is_error(diagnostic: &Diagnostic) -> bool {
    diagnostic.severity == Severity::Error
}

fn is_same_file(one: &std::path::Path, other: &std::path::Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}
