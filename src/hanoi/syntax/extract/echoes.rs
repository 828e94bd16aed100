//! Finds a move that an answer says twice in a row: as a heading and then as a step, or as a step
//! and then in other words. No move can be played twice in a row, so only one of them counts.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{Kind, Notation, ParsedMove};

/// A piece, with its index.
type Numbered<'a> = (usize, Piece<'a>);

/// The indices of the pieces that do not count, in order.
pub fn find(script: &Script, text: &str) -> Vec<usize> {
    // A tuple that comes twice is a mistake, and no echo.
    if script
        .moves()
        .all(|(parsed, _)| parsed.notation == Notation::Bare)
    {
        return Vec::new();
    }
    let numbered = script.pieces_of(0).enumerate();
    let mut spoken = numbered
        .filter(|(_, piece)| !matches!(piece.shape.kind, Kind::Blank))
        .peekable();
    let (mut echoes, mut previous) = (Vec::new(), None);
    while let Some(second) = spoken.next() {
        if let Some(first) = previous.filter(|first| say_the_same(first, &second)) {
            echoes.extend(echo(first, second, spoken.peek().copied(), text));
        }
        previous = Some(second);
    }
    echoes
}

fn say_the_same((_, first): &Numbered, (_, second): &Numbered) -> bool {
    let moves = first.parsed_move().zip(second.parsed_move());
    moves.is_some_and(|(earlier, later)| earlier.agrees_with(later))
}

fn echo(first: Numbered, second: Numbered, third: Option<Numbered>, text: &str) -> Option<usize> {
    let (earlier, later) = (first.1.parsed_move()?, second.1.parsed_move()?);
    let is_heading = looks_like_heading(&first.1, text) && !looks_like_heading(&second.1, text);
    // A list often ends with the move with which the same list in other words starts.
    let next = third.and_then(|(_, piece)| piece.parsed_move());
    let opens_list = next.is_some_and(|next| form(next) == form(later));
    let is_reworded = form(earlier) != form(later) && !opens_list;
    if !is_heading && !is_reworded {
        return None;
    }
    let drops_first =
        worth(earlier) < worth(later) || (is_heading && worth(earlier) == worth(later));
    Some(if drops_first { first.0 } else { second.0 })
}

fn form(parsed: &ParsedMove) -> (Notation, bool) {
    (parsed.notation, parsed.step.is_some())
}

/// The one that says more is judged.
fn worth(parsed: &ParsedMove) -> (bool, bool) {
    let has_disk = parsed.disk.is_some() || parsed.lead.is_some();
    (has_disk, parsed.step.is_some())
}

fn looks_like_heading(piece: &Piece, text: &str) -> bool {
    let line = &text[piece.content()];
    let is_bold = line.starts_with("**") && line.ends_with("**");
    let is_titled = ["Phase", "Part", "Stage"]
        .iter()
        .any(|title| line.starts_with(title));
    is_bold || is_titled || line.ends_with(':')
}
