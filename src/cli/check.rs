//! `topple check`.

use super::args::{Check, Format};
use super::files::{self, Document, Source};
use super::terminal::{self, GREEN, Progress, RED};
use super::{Status, output};
use crate::languages;
use crate::report::words::count;
use crate::report::{Allowed, Diagnostic, Severity, Summary};
use crate::text::Edit;
use anyhow::{Context, anyhow};
use rayon::prelude::*;
use serde_json::json;
use std::io::{self, Write};
use std::sync::Arc;

/// One fix can uncover the next.
const MOST_FIX_PASSES: usize = 8;

#[derive(Default)]
struct Tally {
    errors: usize,
    warnings: usize,
    fixed: usize,
    failures: usize,
    /// Lines for standard error, which wait until the spinner is gone.
    asides: Vec<String>,
}

struct Checker<'a> {
    args: &'a Check,
    allowed: Allowed,
}

/// A closed pipe must not turn a failed check into a pass, so the work goes on unseen.
struct Unfailing<W>(Option<W>);

pub fn check(args: &Check) -> anyhow::Result<Status> {
    let mut checker = Checker { args, allowed: Allowed::default() };
    for code in &args.allow {
        checker.allowed.add(code, &languages::rules()).map_err(|message| anyhow!(message)).context("--allow")?;
    }
    let sources = files::find(&args.paths);
    let progress = Some(Progress::start("Checking"));
    let mut out = Unfailing(Some::<Box<dyn Write>>(match args.format {
        // The fixed text takes standard output.
        _ if args.fix && sources.iter().any(Source::is_stdin) => Box::new(anstream::stderr()),
        Format::Full => Box::new(terminal::styled_stdout(progress)),
        _ => Box::new(terminal::stdout(progress)),
    }));

    let [opening, between, closing] =
        if args.format == Format::Json { ["{\"files\":[", ",\n", "]}\n"] } else { [""; 3] };
    let mut tally = Tally::default();
    write!(out, "{opening}")?;
    if let [source] = &sources[..] {
        tally = checker.file(source, &mut out)?;
    } else {
        let buffered = |source| {
            let mut buffer = Vec::new();
            checker.file(source, &mut buffer).map(|tally| (tally, buffer))
        };
        for (index, report) in sources.par_iter().map(buffered).collect::<Vec<_>>().into_iter().enumerate() {
            let (more, buffer) = report?;
            write!(out, "{}", if index == 0 { "" } else { between })?;
            out.write_all(&buffer)?;
            tally.add(more);
        }
    }
    write!(out, "{closing}")?;

    let status = match tally.failures {
        0 => Status::faulty_if(tally.errors > 0 || (args.deny_warnings && tally.warnings > 0)),
        _ => Status::Failed,
    };
    if sources.is_empty() {
        let extensions: Vec<_> = languages::ALL.iter().map(|language| format!(".{}", language.extension)).collect();
        tally.asides.push(format!("No {} files were found.", crate::report::words::list(&extensions, "or")));
    } else if args.format == Format::Full {
        writeln!(out, "{}", tally.total(sources.len(), status))?;
    }
    out.flush()?;
    tally.asides.iter().for_each(terminal::tell);
    Ok(status)
}

impl Checker<'_> {
    fn file(&self, source: &Source, out: &mut dyn Write) -> io::Result<Tally> {
        let (format, name, mut tally) = (self.args.format, source.name(), Tally::default());
        if format == Format::Json {
            let (path, language) = (json!(source.path.to_string_lossy()), json!(source.language.map(|it| it.id)));
            write!(out, r#"{{"path":{path},"language":{language},"#)?;
        }
        let mut document = match source.read() {
            Ok(document) => document,
            Err(error) => {
                if format == Format::Json {
                    write!(out, r#""error":{}}}"#, json!(format!("{error:#}")))?;
                }
                tally.fail(&name, &error);
                return Ok(tally);
            }
        };
        if self.args.fix {
            tally.fixed = self.fix(source, &mut document).inspect_err(|error| tally.fail(&name, error)).unwrap_or(0);
        }

        let (text, analysis) = document.analyze(&self.args.hanoi.options());
        let diagnostics = self.allowed.filter(document.diagnostics(&*analysis)).inspect(|found| tally.count(found));
        write!(out, "{}", if format == Format::Json { r#""diagnostics":["# } else { "" })?;
        output::diagnostics(format, &name, &text, diagnostics, out)?;
        let summary = if document.text.is_some() { analysis.summary() } else { unknown(analysis.summary()) };
        match format {
            Format::Json => write!(out, "],{}}}", output::json_summary(&summary))?,
            Format::Full => writeln!(out, "{}", output::summary(&name, &summary))?,
            Format::Concise | Format::Github => tally.asides.push(output::summary(&name, &summary)),
        }
        Ok(tally)
    }

    /// Says how many diagnostics were fixed.
    fn fix(&self, source: &Source, document: &mut Document) -> anyhow::Result<usize> {
        let (mut draft, mut fixed) = (document.clone(), 0);
        for _ in 0..MOST_FIX_PASSES {
            let (text, analysis) = draft.analyze(&self.args.hanoi.options());
            let found = self.allowed.filter(draft.diagnostics(&*analysis));
            let fixes = found.filter_map(|diagnostic| diagnostic.fixes.into_iter().find(|fix| fix.safe));
            let edits: Vec<Edit> = fixes.inspect(|_| fixed += 1).flat_map(|fix| fix.edits).collect();
            if edits.is_empty() {
                break;
            }
            draft.text = Some(Arc::new(text.edited(&edits)));
        }
        if let Some(text) = draft.text.as_ref().filter(|_| fixed > 0 || source.is_stdin()) {
            source.write(document, text)?;
        }
        *document = draft;
        Ok(fixed)
    }
}

fn unknown(summary: Summary) -> Summary {
    let values = summary.values.into_iter().map(|(key, _)| (key, json!(null))).collect();
    Summary { values, headline: "not read".into(), notes: Vec::new() }
}

impl Tally {
    fn count(&mut self, diagnostic: &Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.warnings += usize::from(diagnostic.severity == Severity::Warning);
    }

    fn fail(&mut self, name: &str, error: &anyhow::Error) {
        self.failures += 1;
        self.asides.push(terminal::complaint(format_args!("{name}: {error:#}")));
    }

    fn add(&mut self, other: Self) {
        self.errors += other.errors;
        self.warnings += other.warnings;
        self.fixed += other.fixed;
        self.failures += other.failures;
        self.asides.extend(other.asides);
    }

    fn total(&self, files: usize, status: Status) -> String {
        let style = if status == Status::Clean { GREEN } else { RED };
        let mut parts = vec![count(self.errors, "error"), count(self.warnings, "warning")];
        parts.extend((self.fixed > 0).then(|| format!("{} fixed", self.fixed)));
        parts.extend((self.failures > 0).then(|| format!("{} failed", count(self.failures, "file"))));
        format!("{style}Checked {}{style:#}: {}", count(files, "file"), parts.join(", "))
    }
}

impl<W: Write> Unfailing<W> {
    fn attempt(&mut self, action: impl FnOnce(&mut W) -> io::Result<()>) -> io::Result<()> {
        match self.0.as_mut().map_or(Ok(()), action) {
            Err(error) if terminal::is_closed_pipe(&error) => self.0 = None,
            result => result?,
        }
        Ok(())
    }
}

impl<W: Write> Write for Unfailing<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|out| out.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(W::flush)
    }
}
