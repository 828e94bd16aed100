use crate::domino::analysis::Analysis;
use crate::domino::model::{Fate, Place};
use crate::domino::syntax::Form;
use crate::report::words::quote;
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::{Line, Span};

pub static RULE: Rule = Rule::new(
    "result-mismatch",
    Severity::Error,
    "Right of `-->` stands the result that the grid should have, with `#` for each domino that \
     falls. This is the first cell in which the real result differs.",
)
.example("D| |  -->  ## #\n", "D| |  -->  ## |\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let Form::BesideResult { .. } = analysis.source.form else {
        return None;
    };
    let blocks = || {
        let lines = (0..).zip(analysis.text.lines(analysis.text.all()));
        lines.filter_map(|(row, line)| Some((row, analysis.source.result_part(&line)?, line)))
    };
    // The first column of the result belongs to the first column of the grid.
    let left = analysis.bounds.map_or(0, |bounds| bounds.first.column);
    let margin = blocks()
        .filter_map(|(_, block, line)| {
            Some(expected_cells(&line, block).find(|cell| cell.2 != ' ')?.0)
        })
        .min();
    blocks().find_map(|(row, block, line)| {
        let end = block.end;
        let written = expected_cells(&line, block)
            .filter(|cell| margin.is_some_and(|margin| cell.0 >= margin));
        let mut written = written.map(|(_, span, c)| (span, c)).fuse();
        let width = analysis.board().row(row).len() as u32;
        for column in left.. {
            let (span, expected) = written
                .next()
                .or_else(|| (column < width).then_some((end..end, ' ')))?;
            let place = Place::new(row, column);
            if expected != char::from(analysis.simulation.fate(place).glyph()) {
                return Some(mismatch(analysis, place, span, expected));
            }
        }
        None
    })
}

/// Each character of a line's result, with its column in the line and its span.
fn expected_cells(line: &Line, block: Span) -> impl Iterator<Item = (usize, Span, char)> {
    let all = line
        .text
        .char_indices()
        .enumerate()
        .map(|(column, (at, c))| {
            (
                column,
                line.absolute(&(at..at + c.len_utf8())),
                if c.is_whitespace() { ' ' } else { c },
            )
        });
    all.filter(move |(_, span, _)| block.contains(&span.start))
}

fn mismatch(analysis: &Analysis, place: Place, written: Span, expected: char) -> Diagnostic {
    let expected = if expected == ' ' {
        "nothing".into()
    } else {
        quote(&expected.to_string())
    };
    let fate = match analysis.simulation.fate(place) {
        Fate::Empty => {
            return Diagnostic::new(
                &RULE,
                written,
                format!("the result has {expected} here, but the grid has no domino"),
            );
        }
        Fate::Standing(_) => "stays standing",
        Fate::Locked(_) => "locks",
        Fate::Falling(_) | Fate::Fallen(_) => "falls",
    };
    let message = format!("this domino {fate}, but the result beside the grid has {expected}");
    Diagnostic::new(&RULE, analysis.span(place), message).related(written, "expected here")
}
