//! The answers that some paths hold, and the puzzle that each is graded against.

use super::record::{Record, as_text};
use crate::cli::args::Grade as Args;
use crate::cli::files::{Source, read_limited, walk};
use crate::hanoi::Options;
use crate::hanoi::grading::{Grade, grade};
use crate::report::words::quote;
use crate::text::{MAX_BYTES, Text, decode};
use anyhow::anyhow;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde_json::value::RawValue;
use std::io::{BufRead, BufReader, Read};
use std::iter;
use std::path::{Path, PathBuf};

pub enum Answer {
    File(Source),
    /// A line of JSON, and where it is.
    Record {
        place: String,
        json: Vec<u8>,
    },
    /// Why reading stopped.
    Problem(String),
}

pub struct Mark {
    /// As JSON, since a record's own may be a number.
    pub id: Box<RawValue>,
    pub group: Option<String>,
    pub grade: Grade,
}

pub fn holds_records(path: &Path) -> bool {
    path == "-"
        || path
            .extension()
            .is_some_and(|extension| extension.eq_ignore_ascii_case("jsonl"))
}

/// In the order of the paths. What `.gitignore` names is graded too, since outputs are often ignored.
pub fn all(paths: &[PathBuf]) -> impl Iterator<Item = Answer> + Send {
    let sources = paths
        .iter()
        .flat_map(|path| -> Box<dyn Iterator<Item = Source> + Send> {
            if path.is_dir() && path != "-" {
                Box::new(walk(path, false))
            } else {
                Box::new(iter::once(Source::new(path, None)))
            }
        });
    sources.flat_map(|source| -> Box<dyn Iterator<Item = Answer> + Send> {
        match holds_records(&source.path).then(|| source.open()) {
            None => Box::new(iter::once(Answer::File(source))),
            Some(Ok((input, _))) => Box::new(records(source.path.to_string_lossy().into(), input)),
            Some(Err(error)) => Box::new(iter::once(Answer::Problem(format!(
                "{}: {error:#}",
                source.name()
            )))),
        }
    })
}

fn records(name: String, input: impl Read) -> impl Iterator<Item = Answer> {
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    let (mut input, mut has_failed) = (BufReader::with_capacity(1 << 16, decoded), false);
    let lines = (1..).map_while(move |number: usize| {
        let (mut json, place) = (Vec::new(), format!("{name}:{number}"));
        let read = (&mut input)
            .take(MAX_BYTES as u64)
            .read_until(b'\n', &mut json);
        match read {
            _ if has_failed => None,
            Ok(0) => None,
            Ok(MAX_BYTES) if !json.ends_with(b"\n") => {
                has_failed = input.skip_until(b'\n').is_err();
                Some(Answer::Problem(format!(
                    "{place}: the record is larger than the limit of {} MiB",
                    MAX_BYTES >> 20
                )))
            }
            Ok(_) => Some(Answer::Record { place, json }),
            Err(error) => {
                has_failed = true;
                Some(Answer::Problem(format!("{place}: cannot read it: {error}")))
            }
        }
    });
    lines.filter(
        |answer| !matches!(answer, Answer::Record { json, .. } if json.trim_ascii().is_empty()),
    )
}

impl Answer {
    /// Gives a message with the answer's place if it cannot be graded.
    pub fn grade(self, args: &Args, options: &Options) -> Result<Mark, String> {
        match self {
            Self::File(source) => grade_file(&source, options)
                .map_err(|error| format!("{}: {error:#}", source.name())),
            Self::Record { place, json } => grade_record(&place, json, args, options)
                .map_err(|error| format!("{place}: {error:#}")),
            Self::Problem(problem) => Err(problem),
        }
    }
}

fn grade_file(source: &Source, options: &Options) -> anyhow::Result<Mark> {
    let (input, size) = source.open()?;
    let bytes = read_limited(input, size)?;
    let is_too_large = bytes.is_none();
    let mut grade = grade(Text::new(decode(bytes.unwrap_or_default()).0), options)
        .map_err(|message| anyhow!(message))?;
    if is_too_large {
        grade = grade.too_large();
    }
    Ok(Mark {
        id: serde_json::value::to_raw_value(&source.path.to_string_lossy())?,
        group: None,
        grade,
    })
}

fn grade_record(
    place: &str,
    json: Vec<u8>,
    args: &Args,
    options: &Options,
) -> anyhow::Result<Mark> {
    let json = decode(json).0;
    let record = Record::parse(&json, &args.text_key)?;
    let options = overridden(options, &record)?;
    let id = record.get("id").map_or_else(
        || serde_json::value::to_raw_value(place),
        |id| Ok(id.to_owned()),
    )?;
    let group = match &args.by {
        Some(key) if *key == args.text_key => Some(record.text.to_string()),
        Some(key) => record.get(key).map(as_text),
        None => None,
    };
    let grade = grade(Text::new(record.text), &options).map_err(|message| anyhow!(message))?;
    Ok(Mark { id, group, grade })
}

/// The flags, with whatever the record says in their place.
fn overridden(flags: &Options, record: &Record) -> anyhow::Result<Options> {
    let mut options = flags.clone();
    for key in Options::KEYS {
        if let Some(value) = record.get(key).map(as_text) {
            let refusal = |error| anyhow!("the record's `{key}` is {}: {error}", quote(&value));
            options.set(key, &value).map_err(refusal)?;
        }
    }
    Ok(options)
}
