//! Converts pasted moves to the native form. Whatever else was said becomes a comment.

use crate::hanoi::analysis::{Analysis, Statement, Step};
use crate::hanoi::render::phrases::{declarations, native};
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{Piece, PieceKind, Setting};
use crate::report::{ActionKind, CodeAction, Rewrite};
use crate::text::{Edit, Text};
use itertools::Itertools;

const TITLE: &str = "Convert to native form";

pub fn action(analysis: &Analysis) -> Option<CodeAction<'_>> {
    if is_native(analysis) {
        return None;
    }
    if analysis.replay.is_stopped() {
        let reason = if analysis.replay.is_unreadable {
            "some of the script cannot be read"
        } else {
            "the moves after an illegal one are not known"
        };
        return Some(CodeAction::disabled(TITLE, ActionKind::Rewrite, reason));
    }
    Some(CodeAction::new(
        TITLE,
        ActionKind::Rewrite,
        analysis.text.end(),
        || {
            let is_inferred =
                |name| name != Setting::Numbering && analysis.setup.reason_for(name).is_some();
            let lines: String = analysis
                .steps(analysis.text.all())
                .filter_map(|step| converted(analysis, &step))
                .collect();
            let script = (declarations(analysis, is_inferred) + &lines)
                .replace('\n', &analysis.text.newline());
            Ok(Rewrite::restate(vec![Edit::replace(
                analysis.text.all(),
                script,
            )]))
        },
    ))
}

/// Whether every move is only two pegs, and the first has the native arrow between them.
pub fn is_native(analysis: &Analysis) -> bool {
    let is_bare = |(shape, _): (&crate::hanoi::syntax::Shape, usize)| {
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
fn converted(analysis: &Analysis, step: &Step) -> Option<String> {
    let text = &analysis.text;
    let piece = step.piece;
    let content = text.slice(piece.content());
    let is_setting = matches!(&piece.shape.kind, PieceKind::Setting(line) if step.number == 0 && !is_pasted_text(text, &piece, line));
    let is_only_punctuation = step.statement == Statement::Blank
        && (!content.contains(char::is_alphanumeric) || content.starts_with(['`', '~']));
    let (statement, mut remarks) = match (step.played(), piece.parsed_move()) {
        (Some(played), Some(parsed)) => {
            let spans = parsed
                .remarks
                .iter()
                .chain(&parsed.position)
                .sorted_by_key(|span| span.start);
            (
                Some(native(analysis, played)),
                spans
                    .map(|span| text.slice(piece.absolute(span)))
                    .collect_vec(),
            )
        }
        _ if is_setting => (Some(content.into_owned()), Vec::new()),
        _ if is_only_punctuation => (None, Vec::new()),
        _ => (None, vec![content]),
    };
    let comment = piece.comment().map(|span| text.slice(span));
    remarks.extend(comment.as_deref().map(|comment| {
        comment
            .strip_prefix("//")
            .unwrap_or(&comment[1..])
            .to_string()
            .into()
    }));
    let comment = (!remarks.is_empty()).then(|| {
        format!(
            "# {}",
            remarks
                .iter()
                .flat_map(|remark| remark.split_whitespace())
                .join(" ")
        )
    });
    let is_blank_line =
        piece.shape.content.is_empty() && text.line_start(piece.start) == piece.start;
    (statement.is_some() || comment.is_some() || is_blank_line).then(|| {
        statement
            .into_iter()
            .chain(comment)
            .join("  ")
            .trim_end()
            .to_string()
            + "\n"
    })
}
