//! Converts pasted moves to the native form. Whatever else was said becomes a comment.

use super::boilerplate::Boilerplate;
use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::render::phrases::{declarations, native};
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{Piece, PieceKind, Setting, Shape, without_colours};
use crate::report::{ActionKind, CodeAction, Rewrite, verify};
use crate::text::{Edit, Text};
use itertools::Itertools;

const TITLE: &str = "Convert to native form";
/// A text of up to so many bytes is converted on trial, so that the action is offered only if it works.
const LARGEST_REHEARSED: usize = 1 << 16;

pub fn action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    // The text around a list that was picked out of it is no part of the script, and would be lost.
    if is_native(analysis)
        || analysis.settings.extract
        || analysis.settings.answer_pattern.is_some()
    {
        return None;
    }
    let obstacle = if analysis.replay.is_unreadable {
        Some("some of the script cannot be read".into())
    } else if analysis.replay.is_stopped() {
        Some("the moves after an illegal one are not known".into())
    } else if analysis.text.end() <= LARGEST_REHEARSED {
        verify(analysis, &rewrite(analysis)).err()
    } else {
        None
    };
    Some(match obstacle {
        Some(reason) => CodeAction::disabled(TITLE, ActionKind::Rewrite, reason),
        None => CodeAction::new(TITLE, ActionKind::Rewrite, analysis.text.end(), || {
            Ok(rewrite(analysis))
        }),
    })
}

fn rewrite(analysis: &Analysis) -> Rewrite {
    let is_inferred =
        |name| name != Setting::Numbering && analysis.setup.reason_for(name).is_some();
    let boilerplate = Boilerplate::of(analysis);
    let mut script = declarations(analysis, is_inferred);
    script.extend(
        analysis
            .steps(analysis.text.all())
            .filter_map(|step| converted(analysis, &boilerplate, &step)),
    );
    let script = script.replace('\n', &analysis.text.newline());
    Rewrite::restate(vec![Edit::replace(analysis.text.all(), script)])
}

/// Whether every move is only two pegs, and the first has the native arrow between them.
pub fn is_native(analysis: &Analysis) -> bool {
    let is_bare = |(shape, _): (&Shape, usize)| {
        shape.parsed_move().is_none_or(|parsed| {
            parsed
                .from
                .as_ref()
                .is_some_and(|from| (from.span.start..parsed.to.span.end) == shape.content)
        })
    };
    analysis.script.shapes().all(is_bare)
        && !analysis.setup.roles.is_by_disk
        && analysis
            .move_number(1)
            .is_none_or(|first| native_pegs(&analysis.text, &first.piece).is_some())
}

/// The source and the destination of a move that is in the native form.
pub fn native_pegs<'a>(text: &Text, piece: &Piece<'a>) -> Option<(&'a str, &'a str)> {
    let (from, to) = piece
        .parsed_move()
        .and_then(|parsed| Some((&*parsed.from.as_ref()?.text, &*parsed.to.text)))?;
    let content = text.slice(piece.content());
    (content.strip_prefix(from)?.strip_suffix(to)?.trim() == "->").then_some((from, to))
}

/// The line for a piece, if it needs one.
fn converted(analysis: &Analysis, boilerplate: &Boilerplate, step: &Step) -> Option<String> {
    let text = &analysis.text;
    let piece = step.piece;
    let is_setting = matches!(&piece.shape.kind, PieceKind::Setting(line) if step.number == 0 && !is_pasted_text(text, &piece, line));
    let statement = match step.played() {
        Some(played) => Some(native(analysis, played)),
        None => is_setting.then(|| text.slice(piece.content()).into_owned()),
    };
    let is_only_punctuation = step.statement == Statement::Blank
        && !without_colours(&text.slice(piece.content())).contains(char::is_alphanumeric);
    let mut kept = match piece.parsed_move() {
        Some(parsed) if boilerplate.covers(analysis, step) => {
            let remarks = parsed.remarks.iter().chain(&parsed.position);
            remarks
                .map(|span| piece.absolute(span))
                .sorted_by_key(|span| span.start)
                .collect()
        }
        None if is_setting || is_only_punctuation => Vec::new(),
        _ => vec![piece.content()],
    };
    if let Some(comment) = piece.comment() {
        let sign = if text.slice(comment.clone()).starts_with("//") {
            2
        } else {
            1
        };
        kept.push(comment.start + sign..comment.end);
    }
    let words = kept.iter().map(|span| {
        without_colours(&text.slice(span.clone()))
            .split_whitespace()
            .join(" ")
    });
    let comment = (!kept.is_empty())
        .then(|| format!("# {}", words.filter(|words| !words.is_empty()).format(" ")));
    let is_blank_line =
        piece.shape.content.is_empty() && text.line_start(piece.start) == piece.start;
    if statement.is_none() && comment.is_none() && !is_blank_line {
        return None;
    }
    Some(format!(
        "{}\n",
        statement.into_iter().chain(comment).join("  ").trim_end()
    ))
}
