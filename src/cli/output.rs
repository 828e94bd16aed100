//! One file's diagnostics and summary, in each format.

use super::args::Format;
use super::excerpt;
use super::terminal::BOLD;
use crate::report::words::count;
use crate::report::{Diagnostic, Severity, Summary};
use crate::text::{Locator, Text, Unit, printable};
use serde::Serialize;
use serde_json::json;
use std::io::{self, Write};

const MOST_EXCERPTS: usize = 100;

/// A diagnostic in `--format json`. Lines and columns count characters from 1.
#[derive(Serialize)]
struct Located<'a> {
    code: &'a str,
    severity: &'a str,
    message: &'a str,
    line: usize,
    column: usize,
    end_line: usize,
    end_column: usize,
}

/// In JSON these are the items of an array.
pub fn diagnostics(
    format: Format,
    name: &str,
    text: &Text,
    diagnostics: impl Iterator<Item = Diagnostic>,
    out: &mut dyn Write,
) -> io::Result<()> {
    if format == Format::Full {
        return excerpts(name, text, diagnostics, out);
    }
    let mut locator = text.locator(Unit::Char);
    for (index, diagnostic) in diagnostics.enumerate() {
        let located = locate(&diagnostic, &mut locator);
        let Located { code, severity, message, line, column, end_line, end_column } = located;
        match format {
            Format::Json => {
                out.write_all(if index == 0 { b"" } else { b"," })?;
                serde_json::to_writer(&mut *out, &located)?;
            }
            Format::Github => {
                let level = if diagnostic.severity == Severity::Info { "notice" } else { severity };
                let file = escape(name).replace(':', "%3A").replace(',', "%2C");
                let place = format!("line={line},col={column},endLine={end_line},endColumn={end_column}");
                writeln!(out, "::{level} file={file},{place},title={code}::{}", escape(message))?;
            }
            _ => writeln!(out, "{name}:{line}:{column}: {severity}[{code}]: {}", printable(message))?,
        }
    }
    Ok(())
}

pub fn summary(name: &str, summary: &Summary) -> String {
    let notes = summary.notes.iter().map(|note| format!("\n  {}", printable(note)));
    format!("{BOLD}{name}{BOLD:#}: {}{}", printable(&summary.headline), notes.collect::<String>())
}

/// The keys that follow a file's diagnostics, in the language's order.
pub fn json_summary(summary: &Summary) -> String {
    let values: Vec<_> = summary.values.iter().map(|(key, value)| format!(r#""{key}":{value}"#)).collect();
    let notes = if summary.notes.is_empty() { String::new() } else { format!(r#","notes":{}"#, json!(summary.notes)) };
    format!(r#""summary":{{{}}}{notes}"#, values.join(","))
}

/// If there are too many, errors are shown before anything else is.
fn excerpts(name: &str, text: &Text, all: impl Iterator<Item = Diagnostic>, out: &mut dyn Write) -> io::Result<()> {
    let (shown, rest) = Diagnostic::most_severe(all, MOST_EXCERPTS);
    for diagnostic in shown {
        writeln!(out, "{}\n", excerpt::draw(name, text, &diagnostic))?;
    }
    if rest > 0 {
        writeln!(out, "… and {} in {name}; `--format concise` lists them all\n", count(rest, "more diagnostic"))?;
    }
    Ok(())
}

fn locate<'a>(diagnostic: &'a Diagnostic, locator: &mut Locator) -> Located<'a> {
    let (start, end) = (locator.position(diagnostic.span.start), locator.position(diagnostic.span.end));
    Located {
        code: diagnostic.rule.code,
        severity: diagnostic.severity.name(),
        message: &diagnostic.message,
        line: start.line + 1,
        column: start.column + 1,
        end_line: end.line + 1,
        end_column: end.column + 1,
    }
}

fn escape(text: &str) -> String {
    printable(text).replace('%', "%25")
}
