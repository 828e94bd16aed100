use crate::domino::analysis::Analysis;
use crate::domino::syntax::characters::{Strokes, is_corner, is_invisible, look_alike, standard};
use crate::domino::syntax::{Form, Leaf, ListFault, Parser, Problem};
use crate::report::words::quote;
use crate::report::{Diagnostic, Rewrite, Rule, Safety, Severity};
use crate::text::{Edit, Line, Span, describe_undecodable};
use itertools::Itertools;

pub static INVALID: Rule = Rule::unreadable(
    "invalid-character",
    "A grid holds only spaces, the four dominoes and the eight push letters. Any other character \
     counts as one empty cell, so the preview goes on around it. Common causes are a tab, a `#` \
     from a pasted result, and a character that only looks like a domino. In a grid that is \
     written as a list, this is also a quote or a bracket that is out of place.",
)
.example("D|│|\n", "D|||\n");

pub static NONSTANDARD: Rule = Rule::new(
    "nonstandard-character",
    Severity::Warning,
    "A lower-case push letter or a no-break space. It is read as the standard character, which \
     other programs may not do.",
)
.example("d|||\n", "D|||\n");

/// Characters that are to be reported together.
struct FlawedRun {
    span: Span,
    is_invalid: bool,
}

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let mut parser = Parser::default();
    let strokes = analysis.source.strokes(&analysis.text);
    let in_rows = analysis.source.flawed.iter().flat_map(move |&start| {
        let line = analysis.text.line_at(start as usize);
        let first_tab = line.text.find('\t');
        let runs = runs(analysis.source.grid_part(&line), &mut parser);
        runs.into_iter().map(move |FlawedRun { span, is_invalid }| {
            if is_invalid {
                invalid(&line, &span, first_tab == Some(span.start), strokes)
            } else {
                nonstandard(&line.text[span.clone()], line.absolute(&span))
            }
        })
    });
    let list_faults = match &analysis.source.form {
        Form::List { faults, .. } => &faults[..],
        _ => &[],
    };
    in_rows.chain(list_faults.iter().map(|fault| in_list(analysis, fault)))
}

/// Whether a run of characters that are no cells is somebody's words.
pub fn is_word(run: &str) -> bool {
    run.chars()
        .filter(|&c| c.is_alphabetic() && look_alike(c).is_none())
        .count()
        > 1
}

fn runs(row: &str, parser: &mut Parser) -> Vec<FlawedRun> {
    let flawed = parser.nodes(row).filter_map(|node| match node.kind {
        Leaf::Word | Leaf::Invalid | Leaf::Size => Some(FlawedRun {
            span: node.span,
            is_invalid: true,
        }),
        Leaf::LowerPush | Leaf::NoBreakSpace => Some(FlawedRun {
            span: node.span,
            is_invalid: false,
        }),
        _ => None,
    });
    let join = |a: FlawedRun, b: FlawedRun| {
        if a.is_invalid && b.is_invalid && a.span.end == b.span.start {
            Ok(FlawedRun {
                span: a.span.start..b.span.end,
                is_invalid: true,
            })
        } else {
            Err((a, b))
        }
    };
    flawed
        .coalesce(join)
        .flat_map(|run| apart_from_strokes(row, run))
        .collect()
}

/// Parts a run such as `│││o│││`, so that no fix for the `o` takes the strokes along.
fn apart_from_strokes(row: &str, run: FlawedRun) -> Vec<FlawedRun> {
    let written = &row[run.span.clone()];
    if !run.is_invalid || is_word(written) || !written.chars().any(is_precious) {
        return vec![run];
    }
    let chunks = written
        .char_indices()
        .chunk_by(|&(_, c)| look_alike(c).is_some());
    let starts = chunks.into_iter().filter_map(|(_, mut chunk)| chunk.next());
    let borders = starts
        .map(|(at, _)| run.span.start + at)
        .chain([run.span.end]);
    let part = |(start, end)| FlawedRun {
        span: start..end,
        is_invalid: true,
    };
    borders.tuple_windows().map(part).collect()
}

fn nonstandard(run: &str, span: Span) -> Diagnostic {
    let meant = standard(run);
    let (message, title) = if meant.starts_with(' ') {
        (
            "a no-break space is read as a space".into(),
            "Replace with a space".into(),
        )
    } else {
        (
            format!(
                "push letters are capitals: {} is read as {}",
                quote(run),
                quote(&meant)
            ),
            format!("Replace with {}", quote(&meant)),
        )
    };
    Diagnostic::new(&NONSTANDARD, span.clone(), message).safe_fix(title, Edit::replace(span, meant))
}

fn invalid(line: &Line, within: &Span, has_first_tab: bool, strokes: Strokes) -> Diagnostic {
    let run = &line.text[within.clone()];
    let span = line.absolute(within);
    let mut diagnostic = Diagnostic::new(&INVALID, span.clone(), cause(run, strokes));
    if is_word(run) {
        let is_remark = line.text[within.end..]
            .chars()
            .take_while(|&c| c != ';')
            .all(|c| !r"|/-\".contains(c));
        return if is_remark {
            diagnostic.fix("Comment it out", Edit::insert(span.start, "; "))
        } else {
            diagnostic
        };
    }
    let is_safe = !run.chars().any(is_precious);
    let meant: String = if is_safe {
        run.chars().filter_map(|c| strokes.intended(c)).collect()
    } else {
        " ".repeat(run.chars().count())
    };
    let title = match meant.trim() {
        _ if meant.is_empty() => "Remove it".into(),
        "" => "Replace with spaces".into(),
        _ => format!("Replace with {}", quote(&meant)),
    };
    // A picture with corners is fixed as a whole.
    let safety = if is_safe && !run.chars().any(is_corner) {
        Safety::Safe
    } else {
        Safety::AuthorChooses
    };
    diagnostic = diagnostic.with_fix(
        title,
        Rewrite::fix(Edit::replace(span.clone(), meant)),
        safety,
    );
    // Tab stops can only be counted for the first tabs of a line.
    if has_first_tab && run.chars().all(|c| c == '\t') {
        let column = line.text[..within.start].chars().count();
        for stop in [4, 8] {
            let spaces = " ".repeat(run.len() * stop - column % stop);
            diagnostic = diagnostic.fix(
                format!("Expand to tab stops of {stop}"),
                Edit::replace(span.clone(), spaces),
            );
        }
    }
    diagnostic
}

/// Whether only the author knows what a character is worth: it may be part of a word, of a pasted
/// result, of a list or of an arrow.
fn is_precious(c: char) -> bool {
    look_alike(c).is_none()
        && (c.is_alphanumeric()
            || "#\"'`[](){},<>=→“”‘’".contains(c)
            || describe_undecodable(c).is_some())
}

fn in_list(analysis: &Analysis, ListFault { span, problem }: &ListFault) -> Diagnostic {
    let written = analysis.text.slice(span.clone());
    let message = match *problem {
        Problem::Cell(c) if "qweadzxc\u{a0}\u{2007}\u{202f}".contains(c) => {
            return nonstandard(&c.to_string(), span.clone());
        }
        Problem::Cell(c) => cause(&c.to_string(), Strokes::Dominoes),
        Problem::Unexpected => format!(
            "{} is out of place in a list of rows, which has only strings, commas and brackets",
            quote(&written)
        ),
        Problem::UnclosedString => {
            r"this string is not closed on its line; a `\` before its quote must be written `\\`"
                .into()
        }
        Problem::UnclosedList => "this bracket is never closed".into(),
        Problem::AmbiguousEscape => {
            r"`\/` is one domino in JSON and two in Python; write `/` or `\\/`".into()
        }
        Problem::LongItem => format!(
            "each item of a nested list is one cell, but this is {}",
            quote(&written)
        ),
    };
    Diagnostic::new(&INVALID, span.clone(), message)
}

/// The likely reason why `run` is in the grid.
fn cause(run: &str, strokes: Strokes) -> String {
    let has_letter = run
        .chars()
        .any(|c| c.is_alphabetic() && look_alike(c).is_none());
    let known = run.chars().find_map(|c| {
        let code = format!("U+{:04X}", c as u32);
        match (c, look_alike(c)) {
            _ if describe_undecodable(c).is_some() => describe_undecodable(c).map(String::from),
            ('@', _) => Some("`@` starts a setting only on a line of its own".into()),
            _ if has_letter => None,
            ('\t', _) => Some("a tab counts as one cell, however wide it looks; use spaces".into()),
            ('#', _) => Some(
                "`#` is a fallen domino; is this a pasted result? Comments start with `;`".into(),
            ),
            ('0'..='9', _) => {
                Some("digits belong only in a size line above the grid, as in `19 8`".into())
            }
            ('"' | '\'', _) => {
                Some(r#"quotes belong in a list of rows, as in `["D||/", "   -"]`"#.into())
            }
            (_, Some(meant)) if is_corner(c) => Some(format!(
                "`{c}` ({code}) is a drawn corner; a chain turns there with `{meant}`"
            )),
                        (_, Some(alike)) if let Some(meant) = strokes.intended(c).filter(|&meant| meant != alike) => Some(format!(
                "`{c}` ({code}) is a drawn line; a chain that runs that way is made of `{meant}`"
            )),
            (_, Some(meant)) => Some(format!("`{c}` ({code}) only looks like `{meant}`")),
            _ if c != ' ' && (is_invisible(c) || c.is_whitespace()) => {
                Some(format!("{code} is an invisible character"))
            }
            _ => None,
        }
    });
    known.unwrap_or_else(|| {
        if has_letter {
            format!(
                "{} is text, not push letters; comments start with `;`",
                quote(run)
            )
        } else {
            format!(
                r"{} is neither a domino (| - / \) nor a push letter",
                quote(run)
            )
        }
    })
}
