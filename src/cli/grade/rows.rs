//! A row for each answer, as JSON Lines or CSV.

use super::answers::Mark;
use super::record::as_text;
use crate::cli::args::GradeFormat;
use crate::hanoi::grading::Grade;
use crate::text::printable;
use serde::Serialize;
use serde_json::value::RawValue;
use std::io::{self, Write};

const HEADING: &str = "id,passed,verdict,disks,moves,legal_moves,optimal,remaining,first_illegal_move,first_wasted_move,code,message";

#[derive(Serialize)]
struct Row<'a> {
    id: &'a RawValue,
    #[serde(flatten)]
    grade: &'a Grade,
}

pub fn write_csv_heading(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{HEADING}")
}

/// It is empty for the table, which is only written at the end.
pub fn line(mark: &Mark, format: GradeFormat) -> io::Result<Vec<u8>> {
    match format {
        GradeFormat::Table => Ok(Vec::new()),
        GradeFormat::Jsonl => {
            let mut json = serde_json::to_vec(&Row {
                id: &mark.id,
                grade: &mark.grade,
            })?;
            json.push(b'\n');
            Ok(json)
        }
        GradeFormat::Csv => {
            let mut writer = csv::WriterBuilder::new()
                .has_headers(false)
                .from_writer(Vec::new());
            let grade = Grade {
                message: mark.grade.message.as_deref().map(as_cell),
                ..mark.grade.clone()
            };
            writer.serialize((as_cell(&as_text(&mark.id)), grade))?;
            writer.into_inner().map_err(|error| error.into_error())
        }
    }
}

/// A spreadsheet takes a cell that starts with an apostrophe for text, and never for a formula.
fn as_cell(text: &str) -> String {
    let could_run = text.starts_with(['\t', '\r'])
        || text
            .trim_start()
            .starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if could_run { "'" } else { "" }, printable(text))
}
