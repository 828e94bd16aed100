//! `topple generate`.

use super::args::Generate;
use super::output::terminal::{self, Progress};
use super::status::Status;
use crate::hanoi::Settings;
use crate::hanoi::grading::Generator;
use anyhow::Error;
use std::io::Write;

pub fn generate(args: &Generate) -> anyhow::Result<Status> {
    let generator = |disks| {
        let settings = Settings {
            disks: Some(disks),
            ..args.puzzle.0.clone()
        };
        Generator::new(&settings, args.seed, args.scramble).map_err(Error::msg)
    };
    // A size that cannot be made is refused before anything is printed. The largest fails soonest.
    let generators: Vec<_> = args
        .disks
        .clone()
        .rev()
        .map(generator)
        .collect::<Result<_, _>>()?;
    let mut out = terminal::stdout(Some(Progress::start("Generating")));
    let mut shortages = Vec::new();
    for mut generator in generators.into_iter().rev() {
        for _ in 0..args.count {
            let task = generator.next_task().map_err(Error::msg)?;
            writeln!(out, "{}", serde_json::to_string(&task)?)?;
        }
        shortages.extend(generator.shortage());
    }
    out.flush()?;
    drop(out);
    for shortage in shortages {
        terminal::tell(format_args!("warning: {shortage}"));
    }
    Ok(Status::Clean)
}
