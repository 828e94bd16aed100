//! Runs one student's program for each size, and reviews what it prints.

use super::process::{self, Ending, Limits, Ran};
use crate::hanoi::Settings;
use crate::hanoi::grading::{Grade, Review};
use crate::monitor::Monitor;
use crate::report::words::{crop, number, quote};
use crate::text::{MAX_BYTES, Text, decode};
use anyhow::{Context, Error, ensure};
use itertools::Itertools;
use std::ffi::{OsStr, OsString};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

const FILE: &str = "{}";
const DISKS: &str = "{disks}";
/// A run may print so many bytes, and so many more for each move of a shortest solution.
const SPARE_BYTES: usize = 1 << 20;
const BYTES_PER_MOVE: usize = 1 << 10;
const WIDEST_ERROR: usize = 200;
/// From so many disks on, each fault that a diagnosis names shows plainly.
const TELLING_SIZE: u8 = 4;
/// A row of a run that fails has so many of the last lines of its errors as its notes.
const MOST_ERROR_LINES: usize = 4;

const CRASHED: &str = "crashed";
const TIMED_OUT: &str = "timed-out";

pub struct Runner {
    /// The command is split once, so that no file's name is ever taken for more than one word.
    words: Vec<String>,
    pub sizes: RangeInclusive<u64>,
    settings: Settings,
    timeout: Duration,
}

pub struct Marked {
    pub path: PathBuf,
    /// There is one for each size, the smallest first.
    pub reviews: Vec<Review>,
}

impl Runner {
    pub fn new(
        command: &str,
        sizes: RangeInclusive<u64>,
        settings: Settings,
        timeout: Duration,
    ) -> anyhow::Result<Self> {
        let words = shlex::split(command).context("`--run` has a quote that is not closed")?;
        ensure!(
            words.iter().any(|word| word.contains(FILE)),
            "`--run` needs `{FILE}` where the program's file goes, as in 'python3 {FILE}'"
        );
        let runner = Self {
            words,
            sizes,
            settings: Settings {
                diagnose: true,
                ..settings
            },
            timeout,
        };
        for disks in runner.sizes.clone() {
            runner.review(Vec::new(), disks)?;
        }
        Ok(runner)
    }

    /// Fails if the command itself cannot be started, which is no student's fault.
    pub fn mark(&self, path: PathBuf, monitor: &Monitor) -> anyhow::Result<Marked> {
        let sizes = self.sizes.clone().take_while(|_| !monitor.is_cancelled());
        let mut reviews: Vec<Review> = sizes
            .map(|disks| self.run(&path, disks, monitor))
            .try_collect()?;
        if !has_one_fault(&reviews) {
            for review in &mut reviews {
                review.grade.diagnosis = Some(Vec::new());
            }
        }
        Ok(Marked { path, reviews })
    }

    fn run(&self, path: &Path, disks: u64, monitor: &Monitor) -> anyhow::Result<Review> {
        let mut unstarted = self.review(Vec::new(), disks)?;
        let moves = unstarted
            .grade
            .optimal
            .map_or(usize::MAX, |moves| moves.try_into().unwrap_or(usize::MAX));
        let limits = Limits {
            time: self.timeout,
            output_bytes: moves
                .saturating_mul(BYTES_PER_MOVE)
                .saturating_add(SPARE_BYTES)
                .min(MAX_BYTES),
        };
        let mut ran = match process::run(
            self.command(path, disks),
            &format!("{disks}\n"),
            limits,
            monitor,
        ) {
            Ok(ran) => ran,
            Err(error) if self.words[0].contains(FILE) => {
                fail(
                    &mut unstarted.grade,
                    CRASHED,
                    format!("it could not be started: {error}"),
                );
                return Ok(unstarted);
            }
            Err(error) => {
                return Err(error).context(format!("cannot run {}", quote(&self.words[0])));
            }
        };
        ran.output.truncate(limits.output_bytes);
        let (failure, errors) = (failure(&ran, limits), last_errors(&ran));
        let mut review = self.review(ran.output, disks)?;
        if let Some((code, message)) = failure {
            fail(&mut review.grade, code, message);
            review.grade.notes = errors;
        }
        Ok(review)
    }

    fn review(&self, output: Vec<u8>, disks: u64) -> anyhow::Result<Review> {
        let settings = Settings {
            disks: Some(disks),
            ..self.settings.clone()
        };
        Review::new(Text::new(decode(output).0), settings).map_err(Error::msg)
    }

    fn command(&self, path: &Path, disks: u64) -> Command {
        // With `./` before it, a name is taken neither for a flag nor for a program on the `PATH`.
        let path = Path::new(".").join(path);
        let mut words = self.words.iter().map(|word| -> OsString {
            let word = word.replace(DISKS, &disks.to_string());
            Itertools::intersperse(word.split(FILE).map(OsStr::new), path.as_os_str()).collect()
        });
        let mut command = Command::new(words.next().unwrap_or_default());
        command.args(words);
        command
    }
}

/// Whether the run has crashed, or has been stopped.
pub fn has_broken_off(review: &Review) -> bool {
    [CRASHED, TIMED_OUT].contains(&review.grade.verdict)
}

/// Whether the runs agree on their diagnosis. One list alone can match a fault that the program does not have.
fn has_one_fault(reviews: &[Review]) -> bool {
    let grades = || reviews.iter().map(|review| &review.grade);
    let mut faults = grades()
        .filter(|grade| grade.disks >= TELLING_SIZE)
        .map(|grade| {
            grade
                .diagnosis
                .iter()
                .flatten()
                .next()
                .map(|fault| &fault.in_short)
        });
    let ignores_size = reviews.len() > 1 && grades().map(|grade| grade.moves).all_equal();
    faults.all_equal() && !ignores_size && !grades().any(|grade| grade.passed && grade.disks > 2)
}

/// The last lines of what a run has written on standard error.
fn last_errors(ran: &Ran) -> Vec<String> {
    let errors = String::from_utf8_lossy(&ran.errors);
    let lines = errors.lines().filter(|line| !line.trim().is_empty());
    lines
        .tail(MOST_ERROR_LINES)
        .map(|line| crop(line.trim_end(), WIDEST_ERROR))
        .collect()
}

/// The code and the message of a run that has not ended well.
fn failure(ran: &Ran, limits: Limits) -> Option<(&'static str, String)> {
    let (code, what) = match ran.ending {
        Ending::Exited(status) if status.success() => return None,
        Ending::Exited(status) => (CRASHED, format!("it crashed ({status})")),
        Ending::OutOfTime | Ending::Cancelled => (
            TIMED_OUT,
            format!("it was stopped after {} s", limits.time.as_secs_f64()),
        ),
        Ending::TooMuchOutput => (
            TIMED_OUT,
            format!(
                "it was stopped after it had printed {} bytes",
                number(limits.output_bytes)
            ),
        ),
    };
    Some(match last_errors(ran).last().map(|line| line.trim()) {
        Some(line) if code == CRASHED => (code, format!("it crashed: {line}")),
        Some(line) => (code, format!("{what}; its last error was: {line}")),
        None => (code, what),
    })
}

/// What such a run has printed is only a part, so it is not diagnosed.
fn fail(grade: &mut Grade, code: &'static str, message: String) {
    grade.passed = false;
    grade.verdict = code;
    grade.code = Some(code);
    grade.message = Some(message);
    grade.doubt = false;
    grade.diagnosis = Some(Vec::new());
}
