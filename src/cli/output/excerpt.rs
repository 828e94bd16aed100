//! A diagnostic with the source around it, as rustc draws one.

use crate::report::{Diagnostic, Severity};
use crate::text::{Position, Span, Text, Unit, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use itertools::Itertools;

/// Lines are cropped to so many characters, so that the cost does not grow with their length.
const WIDTH: usize = 100;
/// Marks this many lines from the first one share its excerpt.
const NEARBY: usize = 3;
/// Stands for a path and place, which the library would count from the cropped line. It is a
/// noncharacter, so `printable` keeps it out of any text.
const PLACE: &str = "\u{ffff}";

struct Mark<'a> {
    start: Position,
    end: Position,
    /// `None` for the diagnostic's own place.
    label: Option<&'a str>,
}

pub fn draw(name: &str, text: &Text, diagnostic: &Diagnostic) -> String {
    let mark = |span: &Span, label| Mark {
        start: text.position(span.start, Unit::Char),
        end: text.position(span.end, Unit::Char),
        label,
    };
    let mut marks = vec![mark(&diagnostic.span, None)];
    marks.extend(
        diagnostic
            .related
            .iter()
            .map(|(span, label)| mark(span, Some(label.as_str()))),
    );

    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let mut group = Group::with_title(
        level
            .primary_title(&diagnostic.message)
            .id(diagnostic.rule.code),
    );
    let mut places = Vec::new();
    while let Some(Position { line, column }) = marks.first().map(|mark| mark.start) {
        let left = left_edge(column);
        let is_near = |mark: &mut Mark| {
            mark.start.line.abs_diff(line) <= NEARBY
                && (left..left + WIDTH).contains(&mark.start.column)
        };
        group =
            group.element(snippet(text, marks.extract_if(.., is_near).collect(), left).path(PLACE));
        places.push(format!("{name}:{}:{}", line + 1, column + 1));
    }
    if let Some(elsewhere) = &diagnostic.elsewhere {
        let [start, end] = [elsewhere.span.start, elsewhere.span.end]
            .map(|at| elsewhere.text.position(at, Unit::Char));
        let cause = Mark {
            start,
            end,
            label: Some("the cause is here"),
        };
        group = group
            .element(snippet(&elsewhere.text, vec![cause], left_edge(start.column)).path(PLACE));
        let name = printable(&elsewhere.path.to_string_lossy()).into_owned();
        places.push(format!("{name}:{}:{}", start.line + 1, start.column + 1));
    }
    for fix in &diagnostic.fixes {
        let how = if fix.is_safe() {
            " (`--fix` does this)"
        } else {
            ""
        };
        group = group.element(Level::HELP.message(format!("{}{how}", fix.title)));
    }
    let drawn = Renderer::styled().term_width(4 * WIDTH).render(&[group]);
    let mut places = places.into_iter();
    let placed = |line: &str| match line.split_once(PLACE) {
        Some((arrow, _)) => format!("{arrow}{}", places.next().unwrap_or_default()),
        None => line.into(),
    };
    drawn.lines().map(placed).join("\n")
}

/// The first column that is shown, so that this one is in view.
fn left_edge(column: usize) -> usize {
    if column < WIDTH - 20 {
        0
    } else {
        column - WIDTH / 2
    }
}

/// The lines of `marks`, from the column `left` on.
fn snippet<'a>(
    text: &Text,
    marks: Vec<Mark<'a>>,
    left: usize,
) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let lines = || marks.iter().map(|mark| mark.start.line);
    let first = lines().min().unwrap_or(0);
    let last = lines().max().unwrap_or(0);
    let mut source = String::new();
    let mut annotations = Vec::new();
    for line in first..=last {
        let offset = |column| text.offset(Position { line, column }, Unit::Char);
        let shown = printable(&text.slice(offset(left)..offset(left + WIDTH))).into_owned();
        source += if left > 0 { "…" } else { "" };
        let at = |column: usize| {
            source.len()
                + shown
                    .chars()
                    .take(column - left)
                    .map(char::len_utf8)
                    .sum::<usize>()
        };
        for Mark { start, end, label } in marks.iter().filter(|mark| mark.start.line == line) {
            let span = at(start.column)..at(if end.line == line {
                end.column
            } else {
                usize::MAX
            });
            let kind = if label.is_some() {
                AnnotationKind::Context
            } else {
                AnnotationKind::Primary
            };
            annotations.push(kind.span(span).label(*label));
        }
        source += &shown;
        source += if offset(left + WIDTH) < offset(usize::MAX) {
            "…\n"
        } else {
            "\n"
        };
    }
    Snippet::source(source)
        .line_start(first + 1)
        .fold(false)
        .annotations(annotations)
}
