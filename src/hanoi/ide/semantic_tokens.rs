use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{ParsedMove, PieceKind, Setting, SettingLine};
use crate::report::{SemanticKind, SemanticToken};
use crate::text::Span;

pub fn semantic_tokens(analysis: &Analysis, within: Span) -> Vec<SemanticToken> {
    analysis
        .steps(within)
        .flat_map(|step| of_piece(analysis, &step))
        .collect()
}

/// A part of a piece, if it has that part, and its colour.
type Part<'a> = (Option<&'a Span>, SemanticKind);

fn of_piece(analysis: &Analysis, step: &Step) -> Vec<SemanticToken> {
    let piece = step.piece;
    let shape = piece.shape;
    // Not every editor can show a token that takes several lines.
    let is_one_line =
        shape.line_ends <= 1 && !analysis.text.slice(piece.content()).contains(['\r', '\n']);
    let mut parts = match &shape.kind {
        PieceKind::Setting(line) if !is_pasted_text(&analysis.text, &piece, line) => {
            setting_parts(line)
        }
        PieceKind::Move(_) if step.is_wasted && is_one_line => {
            vec![(Some(&shape.content), SemanticKind::Wasted)]
        }
        PieceKind::Move(parsed) => move_parts(analysis, step, parsed),
        _ => Vec::new(),
    };
    if is_one_line {
        parts.push((shape.comment.as_ref(), SemanticKind::Comment));
    }
    let mut tokens = Vec::new();
    for (span, kind) in parts {
        if let Some(span) = span
            && !span.is_empty()
        {
            tokens.push(kind.at(piece.absolute(span)));
        }
    }
    // Tokens must not overlap, so of two that do, the earlier stays.
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    tokens
}

fn setting_parts(line: &SettingLine) -> Vec<Part<'_>> {
    let mut parts = vec![(Some(&line.keyword), SemanticKind::Keyword)];
    let value = Some(&line.value);
    match line.setting {
        Setting::From | Setting::To => parts.push((value, SemanticKind::Peg)),
        Setting::Start | Setting::Goal => parts.push((value, SemanticKind::Disk)),
        setting if setting.about().placeholder == "N" => parts.push((value, SemanticKind::Number)),
        _ => {}
    }
    parts
}

fn move_parts<'a>(analysis: &Analysis, step: &Step, parsed: &'a ParsedMove) -> Vec<Part<'a>> {
    let roles = analysis.setup.roles;
    let peg = if step.is_wasted {
        SemanticKind::Wasted
    } else {
        SemanticKind::Peg
    };
    vec![
        (roles.step(parsed), SemanticKind::Number),
        (
            roles.disk(parsed).map(|word| &word.span),
            SemanticKind::Disk,
        ),
        (roles.source(parsed).map(|word| &word.span), peg),
        (Some(&parsed.to.span), peg),
    ]
}
