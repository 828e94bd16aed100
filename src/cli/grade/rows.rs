//! A row for each answer, as JSON Lines or CSV.

use super::answers::Mark;
use super::record::as_text;
use crate::cli::args::GradeFormat;
use crate::text::printable;
use serde::Serialize;
use std::io::{self, Write};

const HEADING: &str = "id,passed,verdict,disks,moves,legal_moves,optimal,remaining,first_illegal_move,first_wasted_move,code,message";

#[derive(Serialize)]
struct Row<Id> {
    id: Id,
    passed: bool,
    verdict: &'static str,
    disks: u8,
    moves: usize,
    legal_moves: usize,
    optimal: Option<u128>,
    remaining: Option<u128>,
    first_illegal_move: Option<usize>,
    first_wasted_move: Option<usize>,
    code: Option<&'static str>,
    message: Option<String>,
}

pub fn write_csv_heading(out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "{HEADING}")
}

/// It is empty for the table, which is only written at the end.
pub fn line(mark: &Mark, format: GradeFormat) -> io::Result<Vec<u8>> {
    match format {
        GradeFormat::Table => Ok(Vec::new()),
        GradeFormat::Jsonl => {
            let mut json = serde_json::to_vec(&row(mark, &mark.id, |message| message.into()))?;
            json.push(b'\n');
            Ok(json)
        }
        GradeFormat::Csv => {
            let mut writer = csv::WriterBuilder::new()
                .has_headers(false)
                .buffer_capacity(512)
                .from_writer(Vec::new());
            writer.serialize(row(mark, as_cell(&as_text(&mark.id)), as_cell))?;
            writer.into_inner().map_err(|error| error.into_error())
        }
    }
}

fn row<Id>(mark: &Mark, id: Id, as_message: fn(&str) -> String) -> Row<Id> {
    let grade = &mark.grade;
    Row {
        id,
        passed: grade.passed(),
        verdict: grade.verdict_name(),
        disks: grade.disks,
        moves: grade.moves,
        legal_moves: grade.legal_moves,
        optimal: grade.optimal,
        remaining: grade.remaining,
        first_illegal_move: grade.first_illegal_move,
        first_wasted_move: grade.first_wasted_move,
        code: grade.error.as_ref().map(|(code, _)| *code),
        message: grade.error.as_ref().map(|(_, message)| as_message(message)),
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
