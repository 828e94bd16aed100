//! `topple check`.

use super::args::{Check, Format};
use super::files::{self, Document, Source};
use super::output::terminal::{self, GREEN, Progress, RED, Unfailing};
use super::output::{json, lines};
use super::side_by_side::side_by_side;
use super::status::Status;
use crate::domino::{CONFLICT_LOCK, Snapshot, verdict};
use crate::languages::{self, Analysis, Language, fix_all};
use crate::part_files::DiskFiles;
use crate::report::words::count;
use crate::report::{Allowed, Diagnostic, Severity, Summary};
use anyhow::{Context, anyhow};
use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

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
    snapshot: Arc<Snapshot>,
}

pub fn check(args: &Check) -> anyhow::Result<Status> {
    let mut checker = Checker {
        args,
        allowed: Allowed::default(),
        snapshot: Snapshot::of(DiskFiles),
    };
    for code in &args.allow {
        checker
            .allowed
            .add(code, &languages::all_rules())
            .map_err(|message| anyhow!(message))
            .context("--allow")?;
    }
    let sources = files::find(&args.paths);
    let progress = Some(Progress::start("Checking"));
    let mut out = Unfailing::new(match args.format {
        // The fixed text takes standard output.
        _ if args.fix && sources.iter().any(Source::is_stdin) => Box::new(anstream::stderr()),
        Format::Full => Box::new(terminal::styled_stdout(progress)),
        _ => Box::new(terminal::stdout(progress)),
    });

    let mut tally = checker.all(&sources, &mut out)?;
    let status = match tally.failures {
        0 => Status::faulty_if(tally.errors > 0 || (args.deny_warnings && tally.warnings > 0)),
        _ => Status::Failed,
    };
    if sources.is_empty() {
        tally.asides.push(files::nothing_found());
    } else if args.format == Format::Full {
        writeln!(out, "{}", tally.total(sources.len(), status))?;
    }
    out.flush()?;
    tally.asides.iter().for_each(terminal::tell);
    Ok(status)
}

impl Checker<'_> {
    /// Several files are checked side by side, and printed in order.
    fn all(&self, sources: &[Source], out: &mut dyn Write) -> io::Result<Tally> {
        let [opening, between, closing] = if self.args.format == Format::Json {
            ["{\"files\":[", ",\n", "]}\n"]
        } else {
            [""; 3]
        };
        let mut tally = Tally::default();
        write!(out, "{opening}")?;
        if let [source] = sources {
            tally = self.file(source, out)?;
        } else {
            let buffered = |source: &Source| {
                let mut buffer = Vec::new();
                self.file(source, &mut buffer).map(|tally| (tally, buffer))
            };
            for (index, report) in side_by_side(sources, buffered).into_iter().enumerate() {
                let (more, buffer) = report?;
                write!(out, "{}", if index == 0 { "" } else { between })?;
                out.write_all(&buffer)?;
                tally.add(more);
            }
        }
        write!(out, "{closing}")?;
        Ok(tally)
    }

    fn file(&self, source: &Source, out: &mut dyn Write) -> io::Result<Tally> {
        let format = self.args.format;
        let name = source.name();
        let mut tally = Tally::default();
        let mut document = match source.read_among(&self.snapshot, &self.args.hanoi.options()) {
            Ok(document) => document,
            Err(error) => {
                if format == Format::Json {
                    write_json(
                        source,
                        json::Outcome::Failed {
                            error: format!("{error:#}"),
                        },
                        out,
                    )?;
                }
                tally.fail(&name, &error);
                return Ok(tally);
            }
        };
        if self.args.fix && !document.is_too_large() {
            tally.fixed = self
                .fix(source, &mut document)
                .inspect_err(|error| tally.fail(&name, error))
                .unwrap_or(0);
        }

        let diagnostics = self
            .allowed
            .clone()
            .filter(document.diagnostics())
            .inspect(|found| tally.count(found));
        // Asking for the diagnostics has finished any long proof, of which the summary tells.
        let text = document.text();
        let summary = summary(&document);
        match format {
            Format::Full if self.args.quiet => diagnostics.for_each(drop),
            Format::Full => {
                // The summary counts the locks, and in a circuit that works they are all meant.
                let works = matches!(&document.analysis, Analysis::Domino(grid) if verdict(grid).is_some_and(|verdict| verdict.holds()));
                let worth_showing =
                    diagnostics.filter(|found| !works || found.rule.code != CONFLICT_LOCK.code);
                lines::excerpts(&name, text, worth_showing, out)?
            }
            Format::Concise => lines::concise(&name, text, diagnostics, out)?,
            Format::Github => lines::github(&source.path, text, diagnostics, out)?,
            Format::Json => {
                let diagnostics =
                    json::Streamed(RefCell::new(Box::new(lines::located(text, diagnostics))));
                write_json(
                    source,
                    json::Outcome::Checked {
                        diagnostics,
                        summary: &summary.figures,
                        notes: &summary.notes,
                    },
                    out,
                )?;
            }
        }
        match format {
            Format::Full => writeln!(out, "{}", lines::summary(&name, &summary))?,
            Format::Concise | Format::Github => tally.asides.push(lines::summary(&name, &summary)),
            Format::Json => {}
        }
        Ok(tally)
    }

    /// Says how many fixes were made.
    fn fix(&self, source: &Source, document: &mut Document) -> anyhow::Result<usize> {
        let (fixed, count) =
            fix_all(&document.analysis, &self.allowed).unwrap_or((document.analysis.clone(), 0));
        if count > 0 || source.is_stdin() {
            source.write(document, fixed.text())?;
        }
        document.analysis = fixed;
        Ok(count)
    }
}

/// A file that was not read has every key, and no value.
fn summary(document: &Document) -> Summary {
    let summary = document.analysis.summary();
    if !document.is_too_large() {
        return summary;
    }
    let keys: BTreeMap<String, serde::de::IgnoredAny> =
        serde_json::from_str(summary.figures.get()).unwrap_or_default();
    Summary::new(
        &keys
            .into_keys()
            .map(|key| (key, ()))
            .collect::<BTreeMap<_, _>>(),
        "not read".into(),
    )
}

impl Tally {
    fn count(&mut self, diagnostic: &Diagnostic) {
        self.errors += usize::from(diagnostic.severity == Severity::Error);
        self.warnings += usize::from(diagnostic.severity == Severity::Warning);
    }

    fn fail(&mut self, name: &str, error: &anyhow::Error) {
        self.failures += 1;
        self.asides
            .push(terminal::complaint(format_args!("{name}: {error:#}")));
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
        if self.fixed > 0 {
            parts.push(format!("{} fixed", self.fixed));
        }
        if self.failures > 0 {
            parts.push(format!("{} failed", count(self.failures, "file")));
        }
        format!(
            "{style}Checked {}{style:#}: {}",
            count(files, "file"),
            parts.join(", ")
        )
    }
}

fn write_json<'a>(
    source: &'a Source,
    outcome: json::Outcome<'a>,
    out: &mut dyn Write,
) -> serde_json::Result<()> {
    let file = json::File {
        path: source.path.to_string_lossy(),
        language: source.language.map(Language::id),
        outcome,
    };
    serde_json::to_writer(out, &file)
}
