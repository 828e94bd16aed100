//! A diagnostic with the source around it, as rustc draws one.

use crate::report::{Diagnostic, Severity};
use crate::text::{Position, Span, Text, Unit, printable};
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

/// In characters. Lines are cropped here, so that the cost does not grow with their length.
const WIDTH: usize = 100;
/// Marks this many lines from the first one share its excerpt.
const NEARBY: usize = 3;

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
    marks.extend(diagnostic.related.iter().map(|(span, label)| mark(span, Some(label.as_str()))));

    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let Position { line, column } = marks[0].start;
    let mut group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.rule.code))
        .element(Origin::path(name).line(line + 1).char_column(column + 1));
    while let Some(first) = marks.first().map(|mark| mark.start) {
        let left = if first.column < WIDTH - 20 { 0 } else { first.column - WIDTH / 2 };
        let is_near = |mark: &mut Mark| {
            mark.start.line.abs_diff(first.line) <= NEARBY && (left..left + WIDTH).contains(&mark.start.column)
        };
        group = group.element(snippet(text, marks.extract_if(.., is_near).collect(), left));
    }
    for fix in &diagnostic.fixes {
        let how = if fix.safe { " (`--fix` does this)" } else { "" };
        group = group.element(Level::HELP.message(format!("{}{how}", fix.title)));
    }
    Renderer::styled().term_width(4 * WIDTH).render(&[group])
}

/// The lines of `marks`, from the column `left` on.
fn snippet<'a>(text: &Text, marks: Vec<Mark<'a>>, left: usize) -> Snippet<'a, annotate_snippets::Annotation<'a>> {
    let lines = || marks.iter().map(|mark| mark.start.line);
    let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
    let (mut source, mut annotations) = (String::new(), Vec::new());
    for line in first..=last {
        let offset = |column| text.offset(Position { line, column }, Unit::Char);
        let shown = printable(&text.slice(offset(left)..offset(left + WIDTH))).into_owned();
        source += if left > 0 { "…" } else { "" };
        let at = |column: usize| source.len() + shown.chars().take(column - left).map(char::len_utf8).sum::<usize>();
        for Mark { start, end, label } in marks.iter().filter(|mark| mark.start.line == line) {
            let span = at(start.column)..at(if end.line == line { end.column } else { usize::MAX });
            let kind = if label.is_some() { AnnotationKind::Context } else { AnnotationKind::Primary };
            annotations.push(kind.span(span).label(*label));
        }
        source += &shown;
        source += if offset(left + WIDTH) < offset(usize::MAX) { "…\n" } else { "\n" };
    }
    Snippet::source(source).line_start(first + 1).fold(false).annotations(annotations)
}
