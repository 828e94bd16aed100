//! `topple explain`, and the manual's page of diagnostics.

use super::output::terminal::{self, BOLD};
use super::status::Status;
use crate::languages::{Language, all_rules};
use crate::report::{Rule, TOO_LARGE};
use anyhow::anyhow;
use itertools::Itertools;
use std::io::{self, Write};

const WIDTH: usize = 100;

pub fn explain(code: Option<&str>, markdown: bool) -> anyhow::Result<Status> {
    let mut out = terminal::styled_stdout(None);
    match code {
        Some(code) => one(
            Rule::find(code, &all_rules())
                .map_err(|message| anyhow!(message))?
                .code,
            &mut out,
        )?,
        None if markdown => page(&mut out)?,
        None => list(&mut out)?,
    }
    out.flush()?;
    Ok(Status::Clean)
}

/// The sections of the list, each as a heading and its rules.
fn sections() -> impl Iterator<Item = (String, Vec<&'static Rule>)> {
    let each = Language::ALL.map(|language| {
        (
            format!(".{} files", language.extension()),
            language.rules().to_vec(),
        )
    });
    each.into_iter()
        .chain([("any file".into(), vec![&TOO_LARGE])])
}

fn list(out: &mut dyn Write) -> io::Result<()> {
    for (heading, rules) in sections() {
        writeln!(out, "{BOLD}In {heading}{BOLD:#}")?;
        rules
            .iter()
            .try_for_each(|rule| writeln!(out, "  {:24}{}", rule.code, rule.severity.name()))?;
    }
    writeln!(out, "\n`topple explain CODE` says what one means.")
}

fn one(code: &str, out: &mut dyn Write) -> io::Result<()> {
    let mut gap = "";
    for (heading, rules) in sections() {
        for rule in rules.iter().filter(|rule| rule.code == code) {
            writeln!(
                out,
                "{gap}{BOLD}{code}{BOLD:#} ({}, in {heading})\n",
                rule.severity.name()
            )?;
            describe(rule, out)?;
            gap = "\n";
        }
    }
    Ok(())
}

fn page(out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "# Diagnostics\n\n<!-- Made by `topple explain --markdown` from each language's `diagnostics`. -->\n"
    )?;
    writeln!(out, "`topple explain CODE` prints an entry of this page.")?;
    for (heading, rules) in sections() {
        writeln!(out, "\n## In {heading}")?;
        for rule in rules {
            writeln!(out, "\n### `{}` ({})\n", rule.code, rule.severity.name())?;
            describe(rule, out)?;
        }
    }
    Ok(())
}

/// It reads well both in a terminal and as Markdown.
fn describe(rule: &Rule, out: &mut dyn Write) -> io::Result<()> {
    let fill = |line: String, word: String| {
        if line.len() + word.len() < WIDTH {
            Ok(format!("{line} {word}"))
        } else {
            Err((line, word))
        }
    };
    writeln!(
        out,
        "{}",
        rule.explanation
            .split(' ')
            .map(String::from)
            .coalesce(fill)
            .format("\n")
    )?;
    let indented = |text: &str| {
        text.lines()
            .map(|line| format!("    {line}").trim_end().to_string())
            .join("\n")
    };
    if rule.bad.is_empty() {
        return writeln!(out);
    }
    writeln!(
        out,
        "\nBad:\n\n{}\n\nGood:\n\n{}",
        indented(rule.bad),
        indented(rule.good)
    )
}
