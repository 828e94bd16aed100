//! Reads the rows of a CSV file as records.

use csv::{ByteRecord, ReaderBuilder, StringRecord, Trim};
use serde_json::{Map, Value};
use std::io::Read;

const DELIMITERS: [char; 3] = [',', '\t', ';'];

/// `None` unless the line is a heading with the text's key.
pub fn delimiter(line: &str, text_key: &str) -> Option<char> {
    let line = line.split('\r').next().unwrap_or_default();
    let is_key = |cell: &str| cell.trim().trim_matches('"').eq_ignore_ascii_case(text_key);
    let heads = |&delimiter: &char| line.contains(delimiter) && line.split(delimiter).any(is_key);
    DELIMITERS
        .into_iter()
        .find(heads)
        .or((line == text_key).then_some(','))
        .filter(|_| !line.starts_with(['{', '[']))
}

/// Gives the line of each row that is not blank, and its JSON object or what is wrong with it.
pub fn read(
    stream: impl Read,
    delimiter: char,
    text_key: String,
) -> csv::Result<impl Iterator<Item = (u64, Result<String, String>)>> {
    let mut reader = ReaderBuilder::new()
        .delimiter(delimiter as u8)
        .trim(Trim::Headers)
        .flexible(true)
        .from_reader(stream);
    let heading = StringRecord::from_byte_record_lossy(reader.byte_headers()?.clone());
    // Under a heading of one cell, a blank row is an empty answer.
    let has_columns = heading.len() > 1;
    let is_blank = move |row: &ByteRecord| has_columns && row.as_slice().trim_ascii().is_empty();
    let rows = reader
        .into_byte_records()
        .filter(move |row| !row.as_ref().is_ok_and(is_blank));
    Ok(rows.map(move |row| {
        let position = row
            .as_ref()
            .map_or_else(csv::Error::position, ByteRecord::position);
        let line = position.map_or(0, csv::Position::line);
        (
            line,
            row.map_err(|error| error.to_string())
                .and_then(|row| object(&heading, &row, &text_key)),
        )
    }))
}

/// The values are strings, or `null` for an empty cell. A heading such as `Disks` also counts in lower case.
fn object(heading: &StringRecord, row: &ByteRecord, text_key: &str) -> Result<String, String> {
    if row.len() != heading.len() {
        return Err(format!(
            "the heading has {} cells, and this row has {}",
            heading.len(),
            row.len()
        ));
    }
    let mut object = Map::new();
    for (key, cell) in heading.iter().zip(row) {
        let cell = String::from_utf8_lossy(cell);
        let value = match cell.trim() {
            _ if key.eq_ignore_ascii_case(text_key) => {
                object.entry(text_key).or_insert(cell.as_ref().into());
                cell.into()
            }
            "" => Value::Null,
            trimmed => trimmed.into(),
        };
        object.entry(key.to_lowercase()).or_insert(value.clone());
        object.insert(key.into(), value);
    }
    Ok(Value::Object(object).to_string())
}

/// Whether two rows each have a cell that `is_answer`, as those of a data set do.
pub fn has_two_answers(text: &str, is_answer: impl Fn(&str) -> bool) -> bool {
    DELIMITERS.into_iter().any(|delimiter| {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter as u8)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows = reader.into_records().flatten();
        rows.filter(|row| row.len() > 1 && row.iter().any(&is_answer))
            .nth(1)
            .is_some()
    })
}
