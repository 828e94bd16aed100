//! `topple build`.

use super::args::Build;
use super::files::{Document, Output, Source, read_limited};
use super::grid::{as_grid, spare_inputs, with_progress, write_grid};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::commands::goal::Goal;
use crate::domino::design::synthesis::RequiredForm;
use crate::domino::formula::blif;
use crate::domino::{self, Side, commands};
use crate::languages::{Language, Options};
use crate::report::words::count;
use crate::report::{Diagnostic, Malformed};
use crate::text::{Text, decode, printable};
use anyhow::{Context, anyhow, bail};
use std::path::{Path, PathBuf};

/// A goal, and the file into which its circuit is built.
struct Job {
    goal: Goal,
    source: Source,
    document: Document,
    /// The netlist that the goal was read from, which the circuit must not replace.
    netlist: Option<PathBuf>,
}

pub fn build(args: &Build) -> anyhow::Result<Status> {
    let output = Output::open_for_grid(args.output.as_deref())?;
    let job = match &args.file {
        Some(path) => job_of_file(path)?,
        None => job_of_argument(args.table.as_deref().unwrap_or_default())?,
    };
    let Some(job) = job else {
        return Ok(Status::Failed);
    };
    let form = args.searching.form();
    match job.netlist {
        Some(netlist) => output.spare([netlist])?,
        None => spare_inputs(&output, &job.source, &job.document, form)?,
    }
    let file = as_grid(&job.source, &job.document)?;
    let (built, ending) = with_progress("Building", |monitor| {
        commands::build::build(file, job.goal, form, args.searching.effort(), monitor)
    })?;
    let built = built.map_err(|reason| match args.file {
        Some(_) => anyhow!("{}: {reason}", job.source.name()),
        None => anyhow!(reason),
    })?;
    let Some(built) = built else {
        write_grid(output, &job.document, file, form, ending)?;
        let size = count(file.board().domino_count(), "domino");
        terminal::tell(format_args!(
            "Stopped. The circuit of {size} is kept, since it is right and no smaller one was found."
        ));
        return Ok(Status::Clean);
    };
    let grid = &built.rewritten.grid;
    write_grid(output, &job.document, grid, form, ending)?;
    terminal::tell(format_args!(
        "Built with {}.",
        count(grid.board().domino_count(), "domino")
    ));
    if form == RequiredForm::Contest {
        tell_port_order(grid);
    }
    for warning in &built.warnings {
        terminal::tell(format_args!("warning: {}", printable(warning)));
    }
    Ok(Status::Clean)
}

/// The bare grid does not say which row has which name.
fn tell_port_order(grid: &domino::Analysis) {
    for (side, noun) in [(Side::Inputs, "inputs"), (Side::Outputs, "outputs")] {
        if let Some(names) = grid.wiring.names(side) {
            let order: Vec<usize> = (0..names.count()).collect();
            terminal::tell(format_args!(
                "The {noun}, from the top: {}",
                names.runs(&order).join(" ")
            ));
        }
    }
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
        let job = job_for_new_file(path, &text, Goal::parse_blif(&text));
        return Ok(job.map(|job| Job {
            netlist: Some(path.into()),
            ..job
        }));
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
        netlist: None,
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
                netlist: None,
            })
        }
        Err(fault) => {
            lines::tell_excerpt(&source.name(), &Text::new(text), domino::malformed(&fault));
            None
        }
    }
}
