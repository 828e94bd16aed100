use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::syntax::native::setting_lines::is_pasted_text;
use crate::hanoi::syntax::{PieceKind, Setting};
use crate::report::{SemanticKind, SemanticToken};
use crate::text::Span;

pub fn semantic_tokens(analysis: &Analysis, within: Span) -> Vec<SemanticToken> {
    analysis
        .steps(within)
        .flat_map(|step| of_piece(analysis, &step))
        .collect()
}

fn of_piece(
    analysis: &Analysis,
    &Step {
        piece, is_wasted, ..
    }: &Step,
) -> Vec<SemanticToken> {
    let shape = piece.shape;
    let roles = analysis.setup.roles;
    let is_one_line =
        shape.line_ends <= 1 && !analysis.text.slice(piece.content()).contains(['\r', '\n']);
    let mut parts: Vec<(Option<&Span>, SemanticKind)> = match &shape.kind {
        PieceKind::Setting(line) if !is_pasted_text(&analysis.text, &piece, line) => {
            let value = match line.setting {
                Setting::From | Setting::To => Some(SemanticKind::Peg),
                Setting::Disks | Setting::Pegs | Setting::Budget => Some(SemanticKind::Number),
                Setting::Start | Setting::Goal => Some(SemanticKind::Disk),
                _ => None,
            };
            [(Some(&line.keyword), SemanticKind::Keyword)]
                .into_iter()
                .chain(value.map(|kind| (Some(&line.value), kind)))
                .collect()
        }
        PieceKind::Move(_) if is_wasted && is_one_line => {
            vec![(Some(&shape.content), SemanticKind::Wasted)]
        }
        PieceKind::Move(parsed) => {
            let peg = if is_wasted {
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
        _ => Vec::new(),
    };
    parts.push((
        shape.comment.as_ref().filter(|_| is_one_line),
        SemanticKind::Comment,
    ));
    let present = parts.into_iter().filter_map(|(span, kind)| {
        Some(kind.at(piece.absolute(span.filter(|span| !span.is_empty())?)))
    });
    let mut tokens: Vec<SemanticToken> = present.collect();
    tokens.sort_by_key(|token| token.span.start);
    tokens.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    tokens
}
