//! A row for each answer, as JSON Lines or CSV.

use super::answers::Mark;
use crate::cli::args::GradeFormat;
use crate::hanoi::grading::Grade;
use crate::hanoi::grading::record::{Record, as_string};
use crate::text::printable;
use itertools::Itertools;
use serde::Serialize;
use serde_json::value::RawValue;
use std::io;

const COLUMNS: &str = "id,passed,verdict,disks,moves,legal_moves,optimal,remaining,first_illegal_move,first_wasted_move,code,message";
/// The keys that a row of JSON has besides, which CSV has only if they are kept.
const FURTHER_KEYS: &str = "judged,rule,notation,notes,doubt,diagnosis";

#[derive(Serialize)]
struct Row<'a> {
    id: &'a RawValue,
    #[serde(flatten)]
    grade: &'a Grade,
}

pub fn is_key_of_row(path: &str) -> bool {
    let key = path.strip_prefix("judged.").map_or(path, |_| "judged");
    COLUMNS
        .split(',')
        .chain(FURTHER_KEYS.split(','))
        .contains(&key)
}

fn columns(keep: &[String]) -> impl Iterator<Item = &str> {
    COLUMNS
        .split(',')
        .chain(keep.iter().map(String::as_str))
        .unique()
}

pub fn heading(format: GradeFormat, keep: &[String]) -> io::Result<Vec<u8>> {
    match format {
        GradeFormat::Csv => csv_line(columns(keep).map(as_cell)),
        _ => Ok(Vec::new()),
    }
}

/// It is empty for the table, which is only written at the end.
pub fn line(mark: &Mark, format: GradeFormat, keep: &[String]) -> io::Result<Vec<u8>> {
    if format == GradeFormat::Table {
        return Ok(Vec::new());
    }
    let json = serde_json::to_string(&Row {
        id: &mark.id,
        grade: &mark.grade,
    })?;
    let row = Record::parse(&json)?;
    if format == GradeFormat::Csv {
        let cell = |key| {
            mark.value(key, &row)
                .map_or(String::new(), |value| cell_of(&value))
        };
        return csv_line(columns(keep).map(cell));
    }
    let kept = keep
        .iter()
        .unique()
        .filter(|key| row.entries().all(|(own, _)| own != *key))
        .map(|key| {
            let value = mark.value(key, &row);
            // A record of a JSON array may be spread over several lines.
            format!(
                ",{}:{}",
                serde_json::Value::from(key.as_str()),
                value
                    .as_deref()
                    .map_or("null", RawValue::get)
                    .replace(['\n', '\r'], " ")
            )
        });
    Ok(format!("{}{}}}\n", &json[..json.len() - 1], kept.format("")).into_bytes())
}

fn csv_line(cells: impl Iterator<Item = String>) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(cells)?;
    writer.into_inner().map_err(|error| error.into_error())
}

fn cell_of(value: &RawValue) -> String {
    match (as_string(value), value.get()) {
        (Some(text), _) => as_cell(&text),
        (None, "null") => String::new(),
        (None, json) if json.starts_with(['[', '{']) => as_cell(json),
        (None, json) => json.into(),
    }
}

/// A spreadsheet takes a cell that starts with an apostrophe for text, and never for a formula.
/// Some split a line on `;` or a tab, so a cell may start there too.
fn as_cell(text: &str) -> String {
    let guarded = |part: &str| {
        let could_run = part.starts_with(['\t', '\r'])
            || part
                .trim_start_matches(|c: char| c.is_whitespace() || c == '"')
                .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{}", if could_run { "'" } else { "" }, printable(part))
    };
    text.split_inclusive([';', '\t']).map(guarded).collect()
}
