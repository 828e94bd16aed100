//! What some paths hold: single answers, or records. A collection is never taken for one answer.

use super::csv_records;
use super::record::{Record, as_string, items, standard};
use crate::cli::files::{Ignored, Source, read_limited, walk};
use crate::hanoi::{Settings, grading};
use crate::report::words::quote;
use crate::text::{MAX_BYTES, Text, decode};
use anyhow::{Context, bail};
use bytestring::ByteString;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;
use itertools::Either;
use serde_json::value::RawValue;
use std::io::{BufRead, BufReader, Cursor, Read};
use std::iter;
use std::path::{Path, PathBuf};

/// How some files start that are no text, and how to convert each.
const BINARY: [(&[u8], &str); 6] = [
    (
        b"PK\x03\x04",
        "this is a zip file; unpack it, save a spreadsheet as CSV, or for an Inspect log run `inspect log dump`",
    ),
    (
        b"PAR1",
        "this is a Parquet file; convert it with `pandas.read_parquet(…).to_json(…, orient='records', lines=True)`",
    ),
    (
        b"\x28\xb5\x2f\xfd",
        "this is compressed; unpack it with `zstd -d`",
    ),
    (b"\xfd7zXZ", "this is compressed; unpack it with `xz -d`"),
    (b"BZh91AY", "this is compressed; unpack it with `bzip2 -d`"),
    (
        b"SQLite format 3\0",
        "this is a database; export it with `sqlite3 -json`",
    ),
];

pub enum Input {
    /// A whole file. It has no text if it is too large to read.
    Answer {
        path: String,
        text: Option<ByteString>,
    },
    /// A JSON object, and where it is.
    Record { place: String, json: String },
    /// Why something could not be read.
    Problem(String),
}

type Inputs = Box<dyn Iterator<Item = Input> + Send>;
type Stream = Box<dyn BufRead + Send>;

/// The files that some paths stand for. What `.gitignore` names is graded too, since outputs are often ignored.
pub fn sources(paths: &[PathBuf]) -> impl Iterator<Item = Source> + Send {
    paths.iter().flat_map(|path| {
        if path.is_dir() && path != "-" {
            Either::Left(walk(path, Ignored::Included))
        } else {
            Either::Right(iter::once(Source::new(path, None)))
        }
    })
}

/// All that the files hold, in the order of the paths.
pub fn all(paths: &[PathBuf], text_key: &str) -> impl Iterator<Item = Input> + Send {
    sources(paths).flat_map(move |source| {
        let problem = |error| -> Inputs {
            Box::new(iter::once(Input::Problem(format!(
                "{}: {error:#}",
                source.name()
            ))))
        };
        of_file(&source, text_key).unwrap_or_else(problem)
    })
}

fn of_file(source: &Source, text_key: &str) -> anyhow::Result<Inputs> {
    let name = source.path.to_string_lossy().into_owned();
    let mut stream = text_of(source)?;
    let mut head = Vec::new();
    while head.trim_ascii().is_empty()
        && (&mut stream)
            .take(MAX_BYTES as u64)
            .read_until(b'\n', &mut head)
            .context("cannot read it")?
            > 0
    {}
    let first_line = String::from_utf8_lossy(head.trim_ascii()).into_owned();
    let stream: Stream = Box::new(Cursor::new(head).chain(stream));
    let is_named_so = source.is_stdin() || is_called(&source.path, &[".jsonl"]);
    let first_record = standard(&first_line);
    let is_json_lines = match Record::parse(&first_record) {
        Ok(first) => {
            first.find(text_key).is_some()
                || (is_named_so && listed_records(&first, text_key).is_none())
        }
        Err(_) => is_named_so && first_line != "{" && !first_line.starts_with('['),
    };
    if let Some(delimiter) = csv_records::delimiter(&first_line, text_key) {
        let rows = csv_records::read(stream, delimiter, text_key.into())?;
        return Ok(Box::new(rows.map(move |(line, row)| match row {
            Ok(json) => Input::Record {
                place: format!("{name}:{line}"),
                json,
            },
            Err(cause) => Input::Problem(format!("{name}:{line}: {cause}")),
        })));
    }
    if is_json_lines {
        return Ok(Box::new(json_lines(name, stream)));
    }
    let text = read_limited(stream, 0)?.map(|bytes| decode(bytes).0);
    Ok(
        match text
            .as_deref()
            .map(|text| json_records(&name, text, text_key, is_named_so))
            .transpose()?
            .flatten()
        {
            Some(records) => records,
            None if is_named_so
                || (text.is_none() && first_line.starts_with('[') && name.ends_with(".json")) =>
            {
                bail!("this is no JSON that can be read whole; give one record on each line")
            }
            None if is_called(&source.path, &[".csv", ".tsv"])
                && text
                    .as_deref()
                    .is_some_and(|text| csv_records::has_two_answers(text, has_list)) =>
            {
                bail!(
                    "these seem to be records, but the first line has no heading {}; `--text-key` names another",
                    quote(text_key)
                )
            }
            None => Box::new(iter::once(Input::Answer { path: name, text })),
        },
    )
}

fn is_called(path: &Path, extensions: &[&str]) -> bool {
    let name = path.to_string_lossy().to_lowercase();
    extensions
        .iter()
        .any(|extension| name.trim_end_matches(".gz").ends_with(extension))
}

/// The file unzipped, and in UTF-8.
fn text_of(source: &Source) -> anyhow::Result<Stream> {
    let mut stream: Stream = Box::new(BufReader::with_capacity(1 << 16, source.open()?.0));
    if stream
        .fill_buf()
        .context("cannot read it")?
        .starts_with(b"\x1f\x8b")
    {
        stream = Box::new(BufReader::new(MultiGzDecoder::new(stream)));
    }
    let head = stream.fill_buf().context("cannot read it")?;
    if let Some((_, advice)) = BINARY.iter().find(|(magic, _)| head.starts_with(magic)) {
        bail!("{advice}");
    }
    if encoding_rs::Encoding::for_bom(head).is_none()
        && head.contains(&0)
        && str::from_utf8(head).is_err_and(|error| error.error_len().is_some())
    {
        bail!("this is a binary file; convert it to text, JSON Lines or CSV");
    }
    let decoded = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(stream);
    Ok(Box::new(BufReader::with_capacity(1 << 16, decoded)))
}

fn json_lines(name: String, mut stream: impl BufRead) -> impl Iterator<Item = Input> {
    let mut has_failed = false;
    let lines = (1..).map_while(move |number: usize| {
        let mut line = Vec::new();
        let place = format!("{name}:{number}");
        match (!has_failed).then(|| {
            (&mut stream)
                .take(MAX_BYTES as u64)
                .read_until(b'\n', &mut line)
        })? {
            Ok(0) => None,
            Ok(MAX_BYTES) if !line.ends_with(b"\n") => {
                has_failed = stream.skip_until(b'\n').is_err();
                Some(Input::Problem(format!(
                    "{place}: the record is larger than the limit of {} MiB",
                    MAX_BYTES >> 20
                )))
            }
            Ok(_) => Some(Input::Record {
                place,
                json: String::from_utf8_lossy(&line).into(),
            }),
            Err(error) => {
                has_failed = true;
                Some(Input::Problem(format!("{place}: cannot read it: {error}")))
            }
        }
    });
    lines.filter(|input| !matches!(input, Input::Record { json, .. } if json.trim().is_empty()))
}

/// The records of a text that is JSON as a whole: an array, an object with one in it, or objects in a row.
fn json_records(
    name: &str,
    text: &str,
    text_key: &str,
    must_be_records: bool,
) -> anyhow::Result<Option<Inputs>> {
    let json = standard(if text.trim_start().starts_with(['[', '{']) {
        text
    } else {
        ""
    });
    let parsed: Result<Vec<&RawValue>, _> = serde_json::Deserializer::from_str(&json)
        .into_iter()
        .collect();
    let values = match parsed {
        Ok(values) => values,
        Err(_) if text.lines().any(|line| has_key(line, text_key)) && text.starts_with('{') => {
            return Ok(Some(Box::new(json_lines(
                name.into(),
                Cursor::new(text.to_string()),
            ))));
        }
        Err(error) if json.matches(&format!("\"{text_key}\":")).nth(1).is_some() => {
            bail!("these seem to be records, but are no whole JSON: {error}")
        }
        Err(_) => return Ok(None),
    };
    let unpacked = |value: &'_ RawValue| -> Vec<String> {
        let listed = items(value.get())
            .or_else(|| listed_records(&Record::parse(value.get()).ok()?, text_key));
        listed
            .unwrap_or(vec![value])
            .iter()
            .map(|record| record.get().into())
            .collect()
    };
    let records: Vec<String> = values.into_iter().flat_map(unpacked).collect();
    if !must_be_records && !records.iter().any(|record| has_key(record, text_key)) {
        return match records
            .iter()
            .filter_map(|record| key_of_answer(record))
            .nth(1)
        {
            Some(key) => bail!(
                "these seem to be records with no {}; `--text-key` names another key, such as {}",
                quote(text_key),
                quote(&key)
            ),
            None => Ok(None),
        };
    }
    let name = name.to_string();
    Ok(Some(Box::new((1..).zip(records).map(
        move |(number, json): (usize, _)| Input::Record {
            place: format!("{name}:{number}"),
            json,
        },
    ))))
}

fn has_key(json: &str, key: &str) -> bool {
    Record::parse(json).is_ok_and(|record| record.find(key).is_some())
}

/// The array of records within an object that is none itself, such as the `samples` of a log.
fn listed_records<'a>(object: &Record<'a>, text_key: &str) -> Option<Vec<&'a RawValue>> {
    let mut arrays = object.entries().filter_map(|(_, value)| items(value.get()));
    arrays.find(|items| {
        object.find(text_key).is_none() && items.iter().any(|item| has_key(item.get(), text_key))
    })
}

/// The key of a string that holds several moves. A single answer may be JSON too, but has at most one such.
fn key_of_answer(json: &str) -> Option<String> {
    let record = Record::parse(json).ok()?;
    let found = record
        .entries()
        .find(|(_, value)| as_string(value).is_some_and(|text| has_list(&text)));
    found.map(|(key, _)| key.into())
}

fn has_list(text: &str) -> bool {
    let settings = Settings {
        disks: Some(1),
        extract: true,
        ..Settings::default()
    };
    grading::grade(Text::new(text), settings).is_ok_and(|grade| grade.moves > 1)
}
