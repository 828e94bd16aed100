//! Diagnostics about how a grid is written, and its canonical form.

use super::characters::{cause, intended, look_alike};
use super::codes::{INVALID_CHARACTER, NONSTANDARD_CHARACTER, SIZE_MISMATCH, STRAY_TEXT};
use super::source::Flaw;
use super::{Dominoes, LANGUAGE};
use crate::report::words::quote;
use crate::report::{Diagnostic, Fix};
use crate::text::{Edit, Line, LineParser, Span, describe_undecodable};
use itertools::Itertools;

impl Dominoes {
    pub(super) fn flaws(&self) -> impl Iterator<Item = Diagnostic> {
        let mut parser = LineParser::new(LANGUAGE.grammar);
        self.flawed.iter().flat_map(move |&(start, flaw)| {
            let line = self.text.line_at(start);
            let stray = (flaw == Flaw::StrayText).then(|| stray_text(&line));
            let runs = if stray.is_some() { Vec::new() } else { flawed_runs(&line, &mut parser) };
            stray.into_iter().chain(runs.into_iter().map(move |(span, is_invalid)| match is_invalid {
                true => invalid(&line, &span),
                false => nonstandard(&line, &span),
            }))
        })
    }

    pub(super) fn size_mismatch(&self) -> Option<Diagnostic> {
        let (span, bounds) = (self.size.clone()?, self.bounds?);
        let line = self.text.slice(span.clone());
        let (width, height) =
            line.split_whitespace().map(|number| number.parse().unwrap_or(u32::MAX)).collect_tuple()?;
        let needed = (bounds.last.column + 1, bounds.height());
        (needed.0 > width || needed.1 > height).then(|| {
            let corrected = format!("{} {}", needed.0, needed.1);
            let message =
                format!("the grid is {} wide and {} tall, but this line says {width} by {height}", needed.0, needed.1);
            SIZE_MISMATCH
                .at(span.clone(), message)
                .safe_fix(format!("Change to `{corrected}`"), Edit::replace(span, corrected))
        })
    }

    pub(super) fn flaw(&self, line_start: usize) -> Option<Flaw> {
        let found = self.flawed.binary_search_by_key(&line_start, |&(start, _)| start);
        found.ok().map(|index| self.flawed[index].1)
    }

    pub(super) fn is_stray(&self, line: &Line) -> bool {
        self.flaw(line.start) == Some(Flaw::StrayText)
    }

    pub(super) fn tidy(&self, line: &Line) -> String {
        let (content, comment) = line.text.split_at(line.text.find(';').unwrap_or(line.text.len()));
        let mut words = content.split_whitespace();
        let tidied = if self.is_stray(line) {
            line.text.to_string()
        } else if content.trim_start().starts_with(|c: char| c == '@' || c.is_ascii_digit()) {
            let gap = &content[content.trim_end().len()..];
            format!("{}{gap}{comment}", words.join(" ").to_lowercase().replace(", ", ","))
        } else {
            standard(content) + comment
        };
        tidied.trim_end().into()
    }
}

/// Each run that is invalid (`true`) or only nonstandard.
fn flawed_runs(line: &Line, parser: &mut LineParser) -> Vec<(Span, bool)> {
    let nodes = parser.parse(&line.text);
    let runs = nodes.iter().filter_map(|node| match &*node.kind {
        "word" | "invalid" | "size" => Some((node.span.clone(), true)),
        "lower_push" | "no_break_space" => Some((node.span.clone(), false)),
        _ => None,
    });
    let join = |a: (Span, bool), b: (Span, bool)| match a.1 && b.1 && a.0.end == b.0.start {
        true => Ok((a.0.start..b.0.end, true)),
        false => Err((a, b)),
    };
    runs.coalesce(join).collect()
}

fn stray_text(line: &Line) -> Diagnostic {
    let span = line.end() - line.text.trim_start().len()..line.start + line.text.trim_end().len();
    let what = if line.text.trim_start().starts_with(['`', '~']) { "a Markdown fence" } else { "a title" };
    let diagnostic = STRAY_TEXT.at(span, format!("this looks like {what}, so it is read as a comment"));
    diagnostic.safe_fix("Comment it out", Edit::insert(line.start, "; "))
}

fn standard(cells: &str) -> String {
    cells.chars().map(|c| if c.is_whitespace() { ' ' } else { c.to_ascii_uppercase() }).collect()
}

fn nonstandard(line: &Line, span: &Span) -> Diagnostic {
    let (run, span) = (&line.text[span.clone()], line.absolute(span));
    let meant = standard(run);
    let (message, title) = match meant.starts_with(' ') {
        true => ("a no-break space is read as a space".into(), "Replace with a space".into()),
        false => (
            format!("push letters are capitals: {} is read as {}", quote(run), quote(&meant)),
            format!("Replace with {}", quote(&meant)),
        ),
    };
    NONSTANDARD_CHARACTER.at(span.clone(), message).safe_fix(title, Edit::replace(span, meant))
}

fn invalid(line: &Line, within: &Span) -> Diagnostic {
    let (run, span) = (&line.text[within.clone()], line.absolute(within));
    // Words, a pasted result and undecoded bytes are worth something that only their author knows.
    let is_precious =
        |c: char| look_alike(c).is_none() && (c.is_alphanumeric() || c == '#' || describe_undecodable(c).is_some());
    let safe = !run.chars().any(is_precious);
    let meant: String = if safe { run.chars().filter_map(intended).collect() } else { " ".repeat(run.chars().count()) };
    let title = match meant.trim() {
        _ if meant.is_empty() => "Remove it".into(),
        "" => "Replace with spaces".into(),
        _ => format!("Replace with {}", quote(&meant)),
    };
    let fix = Fix { title, edits: vec![Edit::replace(span.clone(), meant)], safe };
    let mut diagnostic = INVALID_CHARACTER.at(span.clone(), cause(run)).with(fix);
    // Tab stops can only be counted for the first tabs of a line.
    if run.chars().all(|c| c == '\t') && line.text.find('\t') == Some(within.start) {
        let column = line.text[..within.start].chars().count();
        for stop in [4, 8] {
            let spaces = " ".repeat(run.len() * stop - column % stop);
            diagnostic = diagnostic.fix(format!("Expand to tab stops of {stop}"), Edit::replace(span.clone(), spaces));
        }
    }
    diagnostic
}
