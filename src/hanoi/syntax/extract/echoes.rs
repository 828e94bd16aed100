//! Finds a move that an answer says twice in a row: as a heading and then as a step, or as a step
//! and then in other words. No move can be played twice in a row, so only one of them counts.

use crate::hanoi::syntax::script::{Piece, Script};
use crate::hanoi::syntax::shape::{ParsedMove, PieceKind};
use crate::hanoi::syntax::{Notation, Size};
use itertools::Itertools;

/// The pieces that count.
pub fn without_echoes<'a>(script: &'a Script, text: &str) -> Vec<Piece<'a>> {
    let spoken = script
        .pieces()
        .filter(|piece| piece.shape.kind != PieceKind::Blank)
        .collect_vec();
    let echoes = (1..spoken.len())
        .filter_map(|at| echo(&spoken[at - 1], &spoken[at], spoken.get(at + 1), text));
    let echoes = echoes.collect_vec();
    script
        .pieces()
        .filter(|piece| echoes.binary_search(&piece.start).is_err())
        .collect()
}

/// Where the one that does not count starts.
fn echo(first: &Piece, second: &Piece, third: Option<&Piece>, text: &str) -> Option<usize> {
    let earlier = first.parsed_move()?;
    let later = second.parsed_move()?;
    if !earlier.agrees_with(later) || !text[first.end()..second.start].trim().is_empty() {
        return None;
    }
    let is_heading = looks_like_heading(first, text) && !looks_like_heading(second, text);
    // A list often ends with the move with which the same list in other words starts.
    let opens_list = third
        .and_then(Piece::parsed_move)
        .is_some_and(|next| form(next) == form(later));
    let is_reworded = form(earlier) != form(later) && !opens_list;
    let drops_first =
        worth(earlier) < worth(later) || (is_heading && worth(earlier) == worth(later));
    let dropped = if drops_first { first } else { second };
    (is_heading || is_reworded).then_some(dropped.start)
}

fn form(parsed: &ParsedMove) -> (Notation, bool) {
    (parsed.notation, parsed.step.is_some())
}

/// The one that says more is judged.
fn worth(parsed: &ParsedMove) -> [bool; 3] {
    [
        parsed.notation == Notation::Table,
        parsed
            .disk_or_lead()
            .is_some_and(|disk| Size::of(&disk.text).is_none()),
        parsed.step.is_some(),
    ]
}

fn looks_like_heading(piece: &Piece, text: &str) -> bool {
    let line = &text[piece.content()];
    let is_bold = line.starts_with("**") && line.ends_with("**");
    let is_titled = ["Phase", "Part", "Stage"]
        .iter()
        .any(|title| line.starts_with(title));
    is_bold || is_titled || line.ends_with(':')
}
