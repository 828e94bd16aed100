//! What some paths hold: single answers, or records. A collection is never taken for one answer.

use super::csv_records::{self, Heading, MOST_TITLE_ROWS};
use crate::cli::files::{Ignored, Source, read_limited, walk};
use crate::hanoi::grading::record::{Record, as_string, items, standard};
use crate::hanoi::{Settings, grading};
use crate::report::words::quote;
use crate::text::{MAX_BYTES, Text, decode};
use anyhow::{Context, bail, ensure};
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

const NO_WHOLE_JSON: &str = "this is no JSON that can be read whole; give one record on each line";
/// No heading is looked for after so many bytes of other text.
const LONGEST_HEAD: usize = 1 << 16;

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
    let first_line = next_line_with_text(&mut stream, &mut head)?;
    let first_record = standard(&first_line);
    let is_named_json_lines = is_called(&source.path, &[".jsonl"]);
    // On standard input, JSON is records unless it is the moves of one answer.
    let are_records = |json: &str| {
        is_named_json_lines
            || (source.is_stdin()
                && json.contains("\":")
                && json.trim_start().starts_with(['{', '['])
                && !has_only_moves(json))
    };
    let is_json_lines = match Record::parse(&first_record) {
        Ok(first) => {
            first.find(text_key).is_some()
                || (are_records(&first_line) && listed_records(&first, text_key).is_none())
        }
        Err(_) => are_records(&first_line) && first_line != "{" && !first_line.starts_with('['),
    };
    let is_named_csv = is_called(&source.path, &[".csv", ".tsv"]);

    if !first_line.starts_with(['{', '['])
        && let Some(heading) = csv_heading(&mut stream, &mut head, text_key, is_named_csv)?
    {
        let from_heading = Cursor::new(head.split_off(heading.start)).chain(stream);
        let rows = csv_records::read(from_heading, &heading, text_key.into())?;
        return Ok(Box::new(rows.map(move |(line, row)| match row {
            Ok(json) => Input::Record {
                place: format!("{name}:{line}"),
                json,
            },
            Err(cause) => Input::Problem(format!("{name}:{line}: {cause}")),
        })));
    }
    // Lines that end in a lone CR have all come as one, and are read below as objects in a row.
    if is_json_lines && !first_line.contains("}\r{") {
        return Ok(Box::new(json_lines(name, Cursor::new(head).chain(stream))));
    }

    let Some(text) = read_limited(Cursor::new(head).chain(stream), 0)?.map(|bytes| decode(bytes).0)
    else {
        let is_json_array = first_line.starts_with('[') && name.ends_with(".json");
        ensure!(!are_records(&first_line) && !is_json_array, NO_WHOLE_JSON);
        return Ok(Box::new(iter::once(Input::Answer {
            path: name,
            text: None,
        })));
    };
    if source.is_stdin() && first_line.is_empty() {
        return Ok(Box::new(iter::empty()));
    }
    let must_be_records = are_records(&text);
    if let Some(records) = json_records(&name, &text, text_key, must_be_records)? {
        return Ok(records);
    }
    ensure!(!must_be_records || first_line.is_empty(), NO_WHOLE_JSON);
    if let Some(column) = csv_records::column_of_answers(&first_line).filter(|_| is_named_csv) {
        bail!(
            "these seem to be records, but no heading has {}; `--text-key` names another, such as {}",
            quote(text_key),
            quote(column)
        );
    }
    ensure!(
        !((is_named_csv || source.is_stdin())
            && csv_records::has_answers(&text, if is_named_csv { 1 } else { 2 }, has_list)),
        "these seem to be records, but no heading has {}; `--text-key` names another",
        quote(text_key)
    );
    Ok(if must_be_records {
        Box::new(iter::empty())
    } else {
        Box::new(iter::once(Input::Answer {
            path: name,
            text: Some(text),
        }))
    })
}

/// Adds lines to `head` until it has a heading, if it is to have one.
fn csv_heading(
    stream: &mut Stream,
    head: &mut Vec<u8>,
    text_key: &str,
    is_named_csv: bool,
) -> anyhow::Result<Option<Heading>> {
    for _ in 0..=MOST_TITLE_ROWS {
        // Each byte that is no UTF-8 becomes one other, so that the heading's offset holds for the bytes.
        let chunks = head
            .utf8_chunks()
            .map(|chunk| chunk.valid().to_string() + &"?".repeat(chunk.invalid().len()));
        let heading =
            csv_records::find_heading(&chunks.collect::<String>(), text_key, is_named_csv);
        if heading.is_some()
            || head.len() > LONGEST_HEAD
            || next_line_with_text(stream, head)?.is_empty()
        {
            return Ok(heading);
        }
    }
    Ok(None)
}

/// Adds to `head` up to the next line that is not blank, and gives that line. At the end it is empty.
fn next_line_with_text(stream: &mut Stream, head: &mut Vec<u8>) -> anyhow::Result<String> {
    loop {
        let start = head.len();
        let room = (MAX_BYTES + 1).saturating_sub(start) as u64;
        let length = stream
            .take(room)
            .read_until(b'\n', head)
            .context("cannot read it")?;
        let line = head[start..].trim_ascii();
        if length == 0 || !line.is_empty() {
            return Ok(String::from_utf8_lossy(line).into());
        }
    }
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
    lines.filter(|input| !matches!(input, Input::Record { json, .. } if json.trim().is_empty() || json.starts_with("```")))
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

/// The records in the arrays of an object that is none itself, such as the `samples` of a log.
fn listed_records<'a>(object: &Record<'a>, text_key: &str) -> Option<Vec<&'a RawValue>> {
    let arrays = object.entries().filter_map(|(_, value)| items(value.get()));
    let of_records = arrays.filter(|items| {
        object.find(text_key).is_none() && items.iter().any(|item| has_key(item.get(), text_key))
    });
    of_records.reduce(|all, more| [all, more].concat())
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

/// Whether some JSON is moves such as `{"from": 0, "to": 2}`. No string in those is more than a word.
fn has_only_moves(json: &str) -> bool {
    let mut strings = json.split('"').skip(1).step_by(2);
    let settings = Settings {
        disks: Some(1),
        ..Settings::default()
    };
    strings.all(|string| string.chars().all(|c| c.is_alphanumeric() || c == '_'))
        && grading::grade(Text::new(json), settings).is_ok_and(|grade| grade.moves > 0)
}
