//! One file's diagnostics and summary, for people and for workflows.

use super::excerpt;

use super::terminal::{self, BOLD};
use crate::report::words::count;
use crate::report::{Diagnostic, Extent, Located, Severity, Summary};
use crate::text::{Text, Unit, printable};
use std::env;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

const MOST_EXCERPTS: usize = 100;

/// If there are too many, errors are shown before anything else is.
pub fn excerpts(
    name: &str,
    text: &Text,
    all: impl Iterator<Item = Diagnostic>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (shown, rest) = Diagnostic::most_severe(all, MOST_EXCERPTS);
    for diagnostic in shown {
        writeln!(out, "{}\n", excerpt::draw(name, text, &diagnostic))?;
    }
    if rest > 0 {
        writeln!(
            out,
            "… and {} in {name}; `--format concise` lists them all\n",
            count(rest, "more diagnostic")
        )?;
    }
    Ok(())
}

/// Prints one diagnostic on standard error.
pub fn tell_excerpt(name: &str, text: &Text, diagnostic: Diagnostic) {
    terminal::tell(excerpt::draw(name, text, &diagnostic));
}

pub fn concise(
    name: &str,
    text: &Text,
    all: impl Iterator<Item = Diagnostic>,
    out: &mut dyn Write,
) -> io::Result<()> {
    for Located {
        code,
        severity,
        message,
        extent: Extent { line, column, .. },
    } in located(text, all)
    {
        writeln!(
            out,
            "{name}:{line}:{column}: {}[{code}]: {}",
            severity.name(),
            printable(&message)
        )?;
    }
    Ok(())
}

/// GitHub shows only ten annotations, and the log only their messages, so each message has its place.
pub fn github(
    path: &Path,
    text: &Text,
    all: impl Iterator<Item = Diagnostic>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let escape = |text: &str| printable(text).replace('%', "%25");
    let name = escape(
        &in_workspace(path)
            .to_string_lossy()
            .replace(std::path::MAIN_SEPARATOR, "/"),
    );
    let file = name.replace(':', "%3A").replace(',', "%2C");
    for Located {
        code,
        severity,
        message,
        extent:
            Extent {
                line,
                column,
                end_line,
                end_column,
            },
    } in located(text, all)
    {
        let level = if severity == Severity::Info {
            "notice"
        } else {
            severity.name()
        };
        // GitHub takes columns only within one line.
        let place = if line == end_line {
            format!("line={line},col={column},endLine={end_line},endColumn={end_column}")
        } else {
            format!("line={line},endLine={end_line}")
        };
        writeln!(
            out,
            "::{level} file={file},{place},title={code}::{name}:{line}:{column}: {}",
            escape(&message)
        )?;
    }
    Ok(())
}

pub fn summary(name: &str, summary: &Summary) -> String {
    let notes: String = summary
        .notes
        .iter()
        .map(|note| format!("\n  {}", printable(note)))
        .collect();
    format!(
        "{BOLD}{name}{BOLD:#}: {}{notes}",
        printable(&summary.headline)
    )
}

pub fn located(
    text: &Text,
    all: impl Iterator<Item = Diagnostic>,
) -> impl Iterator<Item = Located> {
    let mut locator = text.locator(Unit::Char);
    all.map(move |diagnostic| Located::new(diagnostic, &mut locator))
}

/// Relative to the workspace, which outside a workflow is the current folder.
fn in_workspace(path: &Path) -> PathBuf {
    let relative = || {
        let workspace = Path::new(&env::var_os("GITHUB_WORKSPACE").unwrap_or(".".into()))
            .canonicalize()
            .ok()?;
        let folder = std::path::absolute(path)
            .ok()?
            .parent()?
            .canonicalize()
            .ok()?;
        Some(folder.strip_prefix(workspace).ok()?.join(path.file_name()?))
    };
    relative().filter(|_| path != "-").unwrap_or(path.into())
}
