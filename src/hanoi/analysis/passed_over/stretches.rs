//! The text that was not judged, and how near to the list it stands.

use super::item::Field;
use crate::hanoi::analysis::statement::NumberRoles;
use crate::hanoi::syntax::{Piece, PieceKind, Script, Setting, Shape};
use crate::text::{Line, Pattern, Span, Text};
use std::iter;

/// The list and the text around it. Each span contains the one before.
pub struct Surroundings {
    /// From the first move to the last.
    pub list: Span,
    /// The same with the line that touches either end.
    pub touching: Span,
    /// The same with the paragraph before and after.
    pub near: Span,
}

impl Surroundings {
    pub fn of(text: &Text, list: Span) -> Self {
        let first = text.line_start(list.start);
        let after_last = text.line_at(list.end).next;
        let above = || {
            let line_above =
                |start: usize| (start > text.start()).then(|| text.line_at(text.floor(start - 1)));
            iter::successors(line_above(first), move |line| line_above(line.start))
        };
        let below = || text.lines(after_last..text.end());
        let start_of = |line: Option<Line>| line.map_or(first, |line| line.start);
        let end_of = |line: Option<Line>| line.map_or(after_last, |line| line.next);
        let touching = start_of(above().next())..end_of(below().next());
        let near_start = start_of(end_of_paragraph(above(), |_| false));
        let near_end = end_of(end_of_paragraph(below(), announces_more));
        Self {
            list,
            near: near_start.min(touching.start)..near_end.max(touching.end),
            touching,
        }
    }
}

/// A line such as `Finally:` or `One more step.` belongs to the paragraph that it announces.
fn announces_more(line: &str) -> bool {
    static MORE: Pattern = Pattern::new(
        r"^\# | : [*\s]* $ | \b(?: (?:one|\d+) \s+ more | missed | forgot | continued | (?:last|final|next) \s+ (?:move|step) )\b",
    );
    MORE.is_in(line)
}

/// The last line of the first paragraph that has words and is apart from the list.
fn end_of_paragraph<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    goes_on: fn(&str) -> bool,
) -> Option<Line<'a>> {
    let mut last: Option<Line> = None;
    let mut is_apart = false;
    let mut is_complete = false;
    for line in lines {
        if line.text.trim().is_empty() {
            if is_complete {
                break;
            }
            is_apart = true;
        } else if line.text.contains(char::is_alphanumeric) {
            is_complete = is_apart && !goes_on(&line.text);
            last = Some(line);
        }
    }
    last
}

/// Where the disk and the pegs of a move are written, in order.
pub fn fields(piece: &Piece, roles: NumberRoles) -> Vec<(Field, Span)> {
    let Some(parsed) = piece.parsed_move() else {
        return Vec::new();
    };
    let words = [
        (Field::Disk, roles.disk(parsed)),
        (Field::From, roles.source(parsed)),
        (Field::To, Some(&parsed.to)),
    ];
    let mut fields = Vec::new();
    for (field, word) in words {
        fields.extend(word.map(|word| (field, piece.absolute(&word.span))));
    }
    fields.sort_by_key(|(_, span)| span.start);
    fields
}

/// What is judged of an answer: only the disk and the pegs of each move, and the position that is printed with
/// it. In a list of nothing but positions, it is those.
pub fn judged_of_answer(script: &Script, roles: NumberRoles) -> Vec<Span> {
    let mut judged = Vec::new();
    let has_moves = script.has_moves();
    for piece in script.pieces() {
        match &piece.shape.kind {
            PieceKind::Stacks if !has_moves => judged.push(piece.content()),
            PieceKind::Setting(line) if line.setting == Setting::Rules => {
                judged.push(piece.content())
            }
            PieceKind::Move(parsed) => {
                let first = judged.len();
                judged.extend(fields(&piece, roles).into_iter().map(|(_, span)| span));
                judged.extend(
                    parsed
                        .position
                        .as_ref()
                        .map(|position| piece.absolute(position)),
                );
                judged[first..].sort_by_key(|span| span.start);
            }
            _ => {}
        }
    }
    judged
}

/// What needs no second look in a script: all but its loose text and its Markdown headings. A comment is
/// its author's own word that a line is no move.
pub fn judged_of_script(script: &Script, text: &Text) -> Vec<Span> {
    let may_be_loose = |shape: &Shape| match shape.kind {
        PieceKind::Blank => shape.comment.is_some() || !shape.content.is_empty(),
        PieceKind::Text | PieceKind::Broken(_) => true,
        _ => false,
    };
    let mut judged = Vec::new();
    for (index, (start, block)) in script.blocks.iter().enumerate() {
        let mut done = *start;
        if block.shapes.iter().any(|(shape, _)| may_be_loose(shape)) {
            for piece in script
                .pieces_of(index)
                .filter(|piece| may_be_loose(piece.shape))
            {
                let heading = piece
                    .comment()
                    .filter(|comment| text.slice(comment.clone()).starts_with("##"));
                let loose = heading
                    .filter(|_| piece.shape.content.is_empty())
                    .unwrap_or(piece.content());
                if !loose.is_empty() {
                    judged.push(done..loose.start);
                    done = loose.end;
                }
            }
        }
        judged.push(done..start + block.length);
    }
    judged
}

/// The parts of `within` that none of the `judged` spans covers. Those are in order.
pub fn gaps(judged: &[Span], within: Span) -> impl Iterator<Item = Span> {
    let starts = iter::once(within.start).chain(judged.iter().map(|span| span.end));
    let ends = judged.iter().map(|span| span.start).chain([within.end]);
    let clipped = starts
        .zip(ends)
        .map(move |(start, end)| start.max(within.start)..end.min(within.end));
    clipped.filter(|gap| gap.start < gap.end)
}
