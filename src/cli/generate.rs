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
    for generator in generators.iter().rev() {
        for index in 0..args.count {
            writeln!(
                out,
                "{}",
                serde_json::to_string(&generator.task(index).map_err(Error::msg)?)?
            )?;
        }
    }
    out.flush()?;
    Ok(Status::Clean)
}
