//! Reads the rows of a CSV file as records.

use super::csv_guard::{Fault, Guard};
use crate::text::line_length;
use csv::{ByteRecord, ReaderBuilder, StringRecord, Trim};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::io::Read;

const DELIMITERS: [u8; 3] = *b",\t;";

/// A spreadsheet may have so many lines with text above its heading.
pub const MOST_TITLE_ROWS: usize = 10;

/// The row that names the columns.
pub struct Heading {
    /// The offset of its line in the file, and that line's number.
    pub start: usize,
    line: u64,
    delimiter: u8,
}

/// Finds the heading with the text's key among the first lines of a file. In a file that is not
/// `known_as_csv`, one below other text must also have the key `id` or `disks`.
pub fn find_heading(head: &str, text_key: &str, known_as_csv: bool) -> Option<Heading> {
    let mut delimiters = DELIMITERS.to_vec();
    let mut is_sure = true;
    let mut start = 0;
    let mut titles = 0;
    for line in 1.. {
        let (length, with_end) = line_length(&head[start..]);
        let row = head[start..start + length].trim_matches(' ');
        if with_end == 0 || titles > MOST_TITLE_ROWS || row.starts_with(['{', '[']) {
            break;
        }
        let has = |delimiter: u8, key: &str| {
            row.split(char::from(delimiter))
                .any(|cell| cell.trim().trim_matches('"').eq_ignore_ascii_case(key))
        };
        let heads = |&delimiter: &u8| {
            let has_columns = row.contains(char::from(delimiter))
                || (titles == 0 && row.trim_matches('"') == text_key);
            has_columns
                && has(delimiter, text_key)
                && (is_sure || known_as_csv || has(delimiter, "id") || has(delimiter, "disks"))
        };
        if let Some(delimiter) = delimiters.iter().copied().find(heads) {
            return Some(Heading {
                start,
                line,
                delimiter,
            });
        }
        match row.trim_matches('"').as_bytes() {
            [] | [b'`', b'`', b'`', ..] => {}
            // Excel reads a first line such as `sep=;`.
            [b's', b'e', b'p', b'=', delimiter] if titles == 0 => delimiters = vec![*delimiter],
            _ => {
                titles += 1;
                is_sure = false;
            }
        }
        start += with_end;
    }
    None
}

/// Reads a stream that starts at its heading. Gives the line of each row that is not blank, and its JSON
/// object or what is wrong with it.
pub fn read<R: Read>(
    stream: R,
    heading: &Heading,
    text_key: String,
) -> csv::Result<impl Iterator<Item = (u64, Result<String, String>)> + use<R>> {
    let lines_above = heading.line - 1;
    let mut reader = ReaderBuilder::new()
        .delimiter(heading.delimiter)
        .trim(Trim::Headers)
        .flexible(true)
        .from_reader(Guard::new(stream, heading.delimiter, heading.line));
    let heading = StringRecord::from_byte_record_lossy(reader.byte_headers()?.clone());
    // Under a heading of one cell, a blank row is an empty answer.
    let has_columns = heading.len() > 1;
    let text_column = heading
        .iter()
        .position(|key| key.eq_ignore_ascii_case(&text_key));
    let is_blank = move |row: &ByteRecord| {
        let is_empty = has_columns && row.as_slice().trim_ascii().is_empty();
        // A spreadsheet may end with a row of totals, and a pasted table with a code fence.
        let is_total = row[0].eq_ignore_ascii_case(b"total")
            && text_column.and_then(|column| row.get(column)) == Some(b"");
        is_empty || is_total || row.as_slice() == b"```"
    };
    let rows = reader
        .into_byte_records()
        .filter(move |row| !row.as_ref().is_ok_and(is_blank));
    let line_of = move |position: Option<&csv::Position>| {
        lines_above + position.map_or(0, csv::Position::line)
    };
    Ok(rows.map(move |row| match row {
        Ok(row) => (line_of(row.position()), object(&heading, &row, &text_key)),
        Err(error) => (
            fault_in(&error).map_or(line_of(error.position()), |fault| fault.line),
            Err(error.to_string()),
        ),
    }))
}

fn fault_in(error: &csv::Error) -> Option<&Fault> {
    match error.kind() {
        csv::ErrorKind::Io(error) => error.get_ref()?.downcast_ref(),
        _ => None,
    }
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
    let mut object = BTreeMap::new();
    for (key, cell) in heading.iter().zip(row) {
        let cell = String::from_utf8_lossy(cell);
        if key.eq_ignore_ascii_case(text_key)
            && (key == text_key || !heading.iter().any(|other| other == text_key))
        {
            object.insert(text_key.to_string(), Some(cell));
            continue;
        }
        let value = Some(cell.trim())
            .filter(|value| !value.is_empty())
            .map(|value| Cow::Owned(value.into()));
        object.entry(key.to_lowercase()).or_insert(value.clone());
        object.insert(key.into(), value);
    }
    serde_json::to_string(&object).map_err(|error| error.to_string())
}

/// Whether at least so many rows each have a cell that `is_answer`, as those of a data set do.
pub fn has_answers(text: &str, fewest: usize, is_answer: impl Fn(&str) -> bool) -> bool {
    DELIMITERS.into_iter().any(|delimiter| {
        let reader = ReaderBuilder::new()
            .delimiter(delimiter)
            .flexible(true)
            .from_reader(text.as_bytes());
        let rows = reader.into_records().flatten();
        rows.filter(|row| row.len() > 1 && row.iter().any(&is_answer))
            .nth(fewest - 1)
            .is_some()
    })
}

/// The heading of a column of answers, such as `Your answer`, in the first line of a table.
pub fn column_of_answers(first_line: &str) -> Option<&str> {
    let mut cells = first_line.split(|c| DELIMITERS.map(char::from).contains(&c));
    let is_of_answers = |cell: &&str| {
        let words = [
            "answer",
            "response",
            "reply",
            "completion",
            "output",
            "text",
        ];
        words.iter().any(|word| cell.to_lowercase().contains(word))
    };
    Some(cells.find(is_of_answers)?.trim_matches(['"', ' ']))
}
