//! Groups an answer's moves into lists.

use super::echoes;
use super::list::{List, step_number};
use crate::hanoi::syntax::cut::{OPENING, nesting};
use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Broken, Kind, ParsedMove};

pub fn lists<'a>(script: &'a Script, text: &str) -> Vec<List<'a>> {
    let mut lists: Vec<List> = Vec::new();
    let (mut depth, mut aside, mut is_open, mut is_bracketed) = (0, 0, false, false);
    // A broken move just above a list is its first line.
    let mut slip: Option<(usize, usize)> = None;
    let echoes = echoes::find(script, text);
    for (number, piece) in script.pieces_of(0).enumerate() {
        let is_inside = depth > 0 && is_open && is_bracketed;
        if echoes.binary_search(&number).is_ok() {
            if let Some(last) = lists.last_mut().filter(|last| last.end == piece.start) {
                last.end = piece.end();
            }
            continue;
        }
        let (shape, content) = (piece.shape, &text[piece.content()]);
        if depth == 0 {
            is_bracketed = opens_list(&piece, content);
        }
        // Prose may leave a bracket open, so only those of a list are counted.
        let is_fence =
            shape.kind == Kind::Blank && content.len() >= 3 && content.starts_with(['`', '~']);
        let is_counted = shape.parsed_move().is_some() || is_inside || shape.kind == Kind::Blank;
        depth = if is_counted && !is_fence {
            (depth + shape.nesting.1).max(0)
        } else {
            0
        };

        match (&shape.kind, lists.last_mut().filter(|_| is_open)) {
            (Kind::Move(parsed), Some(last)) if is_inside => last.push(number, &piece, parsed),
            (Kind::Move(parsed), last) => {
                let mut list = List::new(number, &piece, parsed, is_bracketed, aside, content);
                match last {
                    Some(last)
                        if last.runs_into(&list) && !opens_own_list(&piece, parsed, text) =>
                    {
                        last.append(list)
                    }
                    _ => {
                        if let Some((first_line, end)) = slip
                            && end == piece.start
                            && !is_bracketed
                        {
                            list.pieces = vec![first_line, number];
                        }
                        lists.push(list);
                    }
                }
                (aside, is_open) = (0, true);
            }
            (Kind::Stacks, Some(last)) if !is_inside => {
                last.pieces.push(number);
                last.end = piece.end();
            }
            // A step that cannot be read must not part its list in two.
            (Kind::Text | Kind::Broken(_), Some(last))
                if !is_inside && last.is_next_step(content) =>
            {
                last.add_gap(number, &piece);
                last.last_step = step_number(content);
            }
            // A gap or a slip in a list is a part of it, and is reported.
            (Kind::Text | Kind::Broken(_) | Kind::Stacks, Some(last))
                if is_inside || is_slip(&piece, content, last.end == piece.start) =>
            {
                last.add_gap(number, &piece)
            }
            (Kind::Blank, _)
                if !is_fence
                    && (is_inside
                        || shape
                            .comment
                            .as_ref()
                            .is_none_or(|comment| comment.start > 0)) =>
            {
                // What is left of a line that has a move keeps the next line next to it.
                if let Some(last) = lists
                    .last_mut()
                    .filter(|last| last.end == piece.start && !text[..piece.start].ends_with('\n'))
                {
                    last.end = piece.end();
                }
            }
            _ => {
                let is_first_line = match shape.kind {
                    Kind::Broken(Broken::Elision | Broken::SeveralDisks) => false,
                    Kind::Broken(_) => {
                        is_slip(&piece, content, true) || step_number(content).is_some()
                    }
                    _ => false,
                };
                slip = is_first_line.then(|| (number, piece.end()));
                (aside, is_open) = (aside + 1, false);
            }
        }
        is_open &= depth > 0 || !lists.last().is_some_and(|list| list.is_bracketed);
    }
    lists
}

/// Whether it has a square bracket that is not part of a remark or a position after a move.
fn opens_list(piece: &Piece, content: &str) -> bool {
    let move_end = piece.parsed_move().map_or(usize::MAX, |parsed| {
        parsed.to.span.end - piece.shape.content.start
    });
    let has_position = piece
        .parsed_move()
        .is_some_and(|parsed| parsed.position.is_some());
    let Some(bracket) = content.find('[') else {
        return false;
    };
    let is_nested = content[bracket + 1..].trim_start().starts_with(OPENING);
    let is_left_open = nesting(&content[bracket..]).1 > 0;
    (is_nested || is_left_open)
        && !has_position
        && !content[..bracket].ends_with('(')
        && bracket < move_end
}

/// As in `In short: A -> B, A -> C`, where more moves follow on the line.
fn opens_own_list(piece: &Piece, parsed: &ParsedMove, text: &str) -> bool {
    let prompt = &text[piece.content().start..piece.start + parsed.core.start];
    prompt.contains(':')
        && text[piece.content()].ends_with([',', ';'])
        && piece.shape.line_ends == 0
}

/// Dots, or a short line right beside a move that was meant to be one too.
fn is_slip(piece: &Piece, content: &str, is_beside: bool) -> bool {
    match &piece.shape.kind {
        Kind::Broken(Broken::Elision) => true,
        Kind::Broken(Broken::Contradicted) => is_beside,
        Kind::Broken(Broken::SeveralDisks) => false,
        Kind::Broken(_) => {
            is_beside && !content.contains([':', '[']) && content.split(' ').nth(9).is_none()
                || is_beside
                    && content.starts_with(|c: char| c.is_ascii_digit() || c == '[')
                    && content.len() < 24
        }
        _ => false,
    }
}
