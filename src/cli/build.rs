//! `topple build`.

use super::args::Build;
use super::files::{Document, Output, Source, read_limited};
use super::grid::{as_grid, spare_inputs, with_progress, write_grid};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::commands::goal::Goal;
use crate::domino::design::synthesis::RequiredForm;
use crate::domino::formula::blif;
use crate::domino::formula::foreign::Foreign;
use crate::domino::formula::tabular::looks_like_table;
use crate::domino::syntax::table;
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
    /// The netlist or the table that the goal was read from, which the circuit must not replace.
    other_format: Option<PathBuf>,
}

pub fn build(args: &Build) -> anyhow::Result<Status> {
    let output = Output::open_for_grid(args.output.as_deref())?;
    let (file_path, job) = match (&args.file, &args.what[..]) {
        (Some(path), _) => (Some(path), job_of_file(path)?),
        (None, [path]) if is_file_name(path) => (Some(path), job_of_file(path)?),
        (None, [text]) => {
            let text = text.to_string_lossy();
            (
                None,
                job_for_new_file(Path::new("TABLE"), &text, Goal::parse(&text)),
            )
        }
        (None, _) => bail!(
            "one thing is built at a time; put formulas in quotes, or pass `--stale` for many files"
        ),
    };
    let Some(job) = job else {
        return Ok(Status::Failed);
    };
    let form = args.searching.form();
    match job.other_format {
        Some(input) => output.spare([input])?,
        None => spare_inputs(&output, &job.source, &job.document, form)?,
    }
    let file = as_grid(&job.source, &job.document)?;
    let (built, ending) = with_progress("Building", |monitor| {
        commands::build::build(file, job.goal, form, args.searching.effort(), monitor)
    })?;
    let built = built.map_err(|reason| match file_path {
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

/// No table and no formula has a dot.
fn is_file_name(argument: &Path) -> bool {
    let has_extension = argument.extension().is_some_and(|extension| {
        extension
            .as_encoded_bytes()
            .iter()
            .all(u8::is_ascii_alphabetic)
    });
    argument == "-" || has_extension || (argument.is_absolute() && argument.exists())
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
    let is_called = |wanted: &str| extension.eq_ignore_ascii_case(wanted);
    let goal = match Foreign::of(&text) {
        _ if is_called("blif") || blif::looks_like_blif(&text) => Some(Goal::parse_blif(&text)),
        Some(foreign) => bail!("{}: {}", source.name(), foreign.advice()),
        None if is_called("csv") || is_called("tsv") || looks_like_table(&text) => {
            Some(Goal::parse_tabular(&text))
        }
        None if text.contains(',') && table::parse(text.trim()).is_ok() => {
            Some(Goal::parse(text.trim_end()))
        }
        None => None,
    };
    if let Some(goal) = goal {
        let job = job_for_new_file(path, &text, goal);
        return Ok(job.map(|job| Job {
            other_format: Some(path.into()),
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
        other_format: None,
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
                other_format: None,
            })
        }
        Err(fault) => {
            lines::tell_excerpt(&source.name(), &Text::new(text), domino::malformed(&fault));
            None
        }
    }
}
