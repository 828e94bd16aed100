//! `topple grade --explain`: one answer's diagnostics, under exactly the settings of its grade.

use super::answers::Answer;
use crate::cli::output::{lines, terminal};
use crate::cli::status::Status;
use crate::hanoi::grading::record::as_text;
use crate::hanoi::grading::{Grade, analyze};
use crate::report::words::quote;
use crate::report::{Features, Summary};
use crate::text::printable;
use anyhow::{Context, Error, ensure};
use std::io::Write;

pub fn explain(
    id: &str,
    answers: impl Iterator<Item = Result<Answer, String>>,
) -> anyhow::Result<Status> {
    let mut out = terminal::styled_stdout(None);
    let mut is_found = false;
    for answer in answers {
        match answer {
            Ok(answer) if as_text(&answer.id) == id || answer.place == id => {
                write(answer, &mut out)?
            }
            Ok(_) => continue,
            Err(problem) => {
                terminal::complain(problem);
                continue;
            }
        }
        is_found = true;
    }
    ensure!(is_found, "no answer has the id {}", quote(id));
    out.flush()?;
    Ok(Status::Clean)
}

fn write(answer: Answer, out: &mut dyn Write) -> anyhow::Result<()> {
    let name = format!(
        "answer {}",
        printable(&as_text(&answer.id)).replace("##[", "## [")
    );
    let analysis = analyze(
        answer.text.context("it is too large to read")?,
        answer.settings,
    )
    .map_err(Error::msg)?;
    let grade = Grade::of(&analysis);
    let summary = analysis.summary();
    lines::excerpts(&name, &analysis.text, analysis.diagnostics(), out)?;
    let rule = grade
        .rule
        .map(|rule| format!("chosen by the rule `{rule}`"));
    let doubt = grade.doubt.then(|| "the grade is in doubt".into());
    let summary = Summary {
        headline: if summary.headline.starts_with(grade.verdict) {
            summary.headline
        } else {
            grade.verdict.into()
        },
        notes: grade.notes.into_iter().chain(rule).chain(doubt).collect(),
        ..summary
    };
    Ok(writeln!(out, "{}", lines::summary(&name, &summary))?)
}
