//! `topple generate`.

use super::args::Generate;
use super::files::Output;
use super::output::terminal::{self, Progress};
use super::status::Status;
use crate::hanoi::Settings;
use crate::hanoi::grading::Generator;
use anyhow::Error;
use std::io::{self, Write};

pub fn generate(args: &Generate) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let generator = |disks| {
        let settings = Settings {
            disks: Some(disks),
            ..args.puzzle.0.clone()
        };
        Generator::new(&settings, args.seed, args.scramble).map_err(Error::msg)
    };
    // A size that cannot be made is refused before anything is printed. The largest fails soonest.
    let mut generators: Vec<_> = args
        .disks
        .clone()
        .rev()
        .map(generator)
        .collect::<Result<_, _>>()?;
    let mut stdout = terminal::stdout(Some(Progress::start("Generating")));
    let mut shortages = Vec::new();
    output.stream(&mut stdout, |out| {
        for generator in generators.iter_mut().rev() {
            for _ in 0..args.count {
                let task = generator.next_task().map_err(io::Error::other)?;
                writeln!(out, "{}", serde_json::to_string(&task)?)?;
            }
            shortages.extend(generator.shortage());
        }
        Ok(())
    })?;
    stdout.flush()?;
    drop(stdout);
    for shortage in shortages {
        terminal::tell(format_args!("warning: {shortage}"));
    }
    Ok(Status::Clean)
}
