//! `topple solve`.

use super::args::Solve;
use super::files::{Output, Source};
use super::output::terminal::{self, Progress};
use super::show::{is_error, show};
use super::status::Status;
use crate::hanoi::render::print_solution;
use crate::hanoi::{self};
use crate::languages::{Analysis, Language};
use crate::report::{Diagnostic, Features, TOO_LARGE, Version};
use crate::text::Text;
use anyhow::bail;
use itertools::Itertools;
use std::io::Write;

pub fn solve(args: &Solve) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let options = args.hanoi.options();
    let Some(path) = &args.file else {
        return from_flags(options.hanoi, output);
    };
    // What is printed is only the rest of the script, so it must not take the script's place.
    output.spare([path.clone()])?;
    let language = args
        .language
        .named
        .or(Language::by_path(path))
        .unwrap_or(Language::Hanoi);
    show(
        &Source::new(path, Some(language)),
        &options,
        is_obstacle,
        |document, out| {
            let analysis = &document.analysis;
            let Analysis::Hanoi(script) = analysis else {
                bail!("only a Hanoi script can be solved");
            };
            output.stream(out, |out| print_solution(script, out))?;
            Ok(Status::Clean)
        },
    )
}

fn from_flags(mut options: hanoi::Settings, output: Output) -> anyhow::Result<Status> {
    if options.template.is_some() && options.labels.is_none() {
        let letters = ('A'..='I')
            .take(options.pegs.unwrap_or(3) as usize)
            .join(",");
        options
            .set(hanoi::Setting::Labels, &letters)
            .map_err(anyhow::Error::msg)?;
    }
    options.check_format().map_err(anyhow::Error::msg)?;
    let mut out = terminal::stdout(Some(Progress::start("Solving")));
    let analysis = hanoi::Analysis::new(Version::of(Text::new("")), options);
    match analysis.diagnostics().find(is_obstacle) {
        Some(fault) if fault.rule.code == TOO_LARGE.code => {
            terminal::complain(format_args!("{} [{}]", fault.message, TOO_LARGE.code));
            return Ok(Status::Faulty);
        }
        Some(fault) => bail!("{}", fault.message),
        None => output.stream(&mut out, |out| print_solution(&analysis, out))?,
    }
    out.flush()?;
    Ok(Status::Clean)
}

fn is_obstacle(diagnostic: &Diagnostic) -> bool {
    is_error(diagnostic) && diagnostic.rule.code != hanoi::UNFINISHED.code
}
