//! `topple fmt`.

use super::args::Fmt;
use super::files::{self, Source};
use super::output::lines;
use super::output::terminal::{self, GREEN, Progress, RED};
use super::status::Status;
use crate::languages::Options;
use crate::report::words::count;
use crate::text::{Text, printable};
use similar::{ChangeTag, TextDiff};
use std::io::{self, Write};
use std::time::Duration;

/// After this long, a diff settles for one that is not the shortest.
const DIFF_PATIENCE: Duration = Duration::from_secs(2);

enum Outcome {
    Unchanged,
    Changed,
    Unreadable,
}

pub fn fmt(args: &Fmt) -> anyhow::Result<Status> {
    let sources = files::find(&args.paths);
    let only_looks = args.check || args.diff;
    let mut status = Status::Clean;
    let mut changed = 0;
    let mut unchanged = 0;
    for source in &sources {
        match file(args, source) {
            Ok(Outcome::Unchanged) => unchanged += 1,
            Ok(Outcome::Changed) => changed += 1,
            Ok(Outcome::Unreadable) => status = status.max(Status::Faulty),
            Err(error) if error.downcast_ref().is_some_and(terminal::is_closed_pipe) => {
                return Ok(status.max(Status::faulty_if(only_looks)));
            }
            Err(error) => {
                terminal::complain(format_args!("{}: {error:#}", source.name()));
                status = Status::Failed;
            }
        }
    }
    if sources.is_empty() {
        terminal::tell(files::nothing_found());
    } else if !sources.iter().any(Source::is_stdin) {
        let verb = if only_looks {
            "would be formatted"
        } else {
            "formatted"
        };
        terminal::tell(format_args!(
            "{} {verb}, {unchanged} already tidy",
            count(changed, "file")
        ));
    }
    Ok(status.max(Status::faulty_if(only_looks && changed > 0)))
}

fn file(args: &Fmt, source: &Source) -> anyhow::Result<Outcome> {
    let progress = Progress::start("Formatting");
    let document = source.read(&Options::default())?;
    let name = source.name();
    let text = document.text();
    let obstacle = document.obstacle();
    let edits = if obstacle.is_none() {
        document.analysis.verified_formatting()
    } else {
        Vec::new()
    };
    drop(progress);

    // As a filter it prints even a text that it leaves alone, or the editor would lose it.
    let is_filter = source.is_stdin() && !document.is_too_large();
    if args.diff {
        diff(&name, text, &text.edited(&edits))?;
    } else if args.check && !edits.is_empty() {
        writeln!(io::stdout(), "Would format {name}")?;
    } else if !args.check && (!edits.is_empty() || is_filter) {
        source.write(&document, &text.edited(&edits))?;
    }
    if obstacle.is_some() {
        lines::concise(&name, text, obstacle.into_iter(), &mut io::stderr())?;
        terminal::tell(format_args!("{name} is left alone until it can be read"));
        return Ok(Outcome::Unreadable);
    }
    Ok(if edits.is_empty() {
        Outcome::Unchanged
    } else {
        Outcome::Changed
    })
}

fn diff(name: &str, before: &Text, after: &Text) -> io::Result<()> {
    let before = before.slice(before.all());
    let after = after.slice(after.all());
    let diff = TextDiff::configure()
        .timeout(DIFF_PATIENCE)
        .diff_lines(&*before, &*after);
    let mut out = terminal::styled_stdout(None);
    for (index, hunk) in diff.unified_diff().iter_hunks().enumerate() {
        if index == 0 {
            writeln!(out, "--- {name}\n+++ {name}")?;
        }
        writeln!(out, "{}", hunk.header())?;
        for change in hunk.iter_changes() {
            let style = match change.tag() {
                ChangeTag::Delete => RED,
                ChangeTag::Insert => GREEN,
                ChangeTag::Equal => Default::default(),
            };
            let line = printable(change.value().trim_end_matches(['\r', '\n']));
            writeln!(out, "{style}{}{line}{style:#}", change.tag())?;
            if change.missing_newline() {
                writeln!(out, "\\ No newline at end of file")?;
            }
        }
    }
    out.flush()
}
