//! `A -> C`, `C <- A`, `Disk 1: A → C`, `a->1->c` and `A --1--> C`.

use super::parse::{Found, MoveParser, Parse};
use super::places::{Parts, leads_to_peg, named_disk, peg_after, peg_before};
use super::rest_of_line::{account_for_rest, is_plain};
use super::tuple;
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::TokenKind;
use crate::hanoi::syntax::shape::Broken;

#[derive(Debug)]
pub struct ArrowParser;

impl MoveParser for ArrowParser {
    fn read(&self, phrase: &Phrase) -> Parse {
        let mut arrows: Vec<usize> = phrase.positions(TokenKind::is_arrow).collect();
        arrows.retain(|&arrow| !tuple::follows_arrow(phrase, arrow));
        let parts = match arrows[..] {
            [] => return Parse::NotMine,
            [1] if phrase.len() == 3
                && !phrase.kind(0).is_mark()
                && !phrase.kind(2).is_mark()
                && phrase.kind(0) != TokenKind::Disk =>
            {
                let is_forwards = phrase.kind(1) == TokenKind::Arrow;
                let ends = if is_forwards { [0, 2] } else { [2, 0] };
                let [from, to] = ends.map(|peg| phrase.span_of(peg));
                return Parse::Move(Found::between(phrase, from, to));
            }
            [arrow] if phrase.word(arrow) == "\\xrightarrow" => labelled(phrase, arrow),
            [arrow] => around(phrase, arrow),
            [first, second] => chained(phrase, first, second),
            _ => None,
        };
        let Some(parts) = parts else {
            return Parse::Broken(Broken::Incomplete);
        };
        // In `from A to C -> done` the arrow is no move.
        let has_other_link = (0..parts.to).any(|link| leads_to_peg(phrase, link));
        match account_for_rest(phrase, parts) {
            Parse::Move(_) if has_other_link => Parse::Broken(Broken::Ambiguous),
            Parse::Move(found) => {
                let is_sure = parts.has_value(phrase) || is_plain(phrase, parts);
                Parse::Move(Found { is_sure, ..found })
            }
            other => other,
        }
    }
}

/// The pegs on either side of a line's one arrow.
fn around(phrase: &Phrase, arrow: usize) -> Option<Parts> {
    let left = peg_before(phrase, arrow)?;
    let right = peg_after(phrase, arrow)?;
    let disk = named_disk(phrase);
    if phrase.kind(arrow) == TokenKind::BackArrow {
        // In `disk 1 <- A` and `from C <- A`, the words go against the arrow.
        if disk == Some(left) || phrase.has(TokenKind::From) {
            return None;
        }
        return Some(Parts::new(disk, Some(right), left));
    }
    if disk.is_none()
        && let Some(from) = source_behind_shaft(phrase, left)
    {
        return Some(Parts::new(Some(left), Some(from), right));
    }
    // `D1 -> C` has no source, while in `D1 -> D2` the codes are pegs.
    if disk == Some(left) && !phrase.word(right).starts_with(['d', 'D']) {
        return Some(Parts::new(disk, None, right));
    }
    Some(Parts::new(disk, Some(left), right))
}

/// The `A` of `A --1--> C`, where the `number` rides on the arrow.
fn source_behind_shaft(phrase: &Phrase, number: usize) -> Option<usize> {
    let peg = (0..number).rfind(|&index| !phrase.kind(index).is_one_of("-─(["))?;
    let has_shaft = phrase.kind(peg + 1).is_one_of("-─");
    let fits = has_shaft
        && phrase.kind(peg) == TokenKind::Label
        && phrase.kind(number) == TokenKind::Number;
    if fits { Some(peg) } else { None }
}

/// LaTeX's `A \xrightarrow{1} C`, with the disk above the arrow.
fn labelled(phrase: &Phrase, arrow: usize) -> Option<Parts> {
    let closing =
        (arrow..phrase.len()).rfind(|&index| phrase.kind(index) == TokenKind::Mark('}'))?;
    Some(Parts::new(
        (arrow..closing).find(|&index| phrase.kind(index) == TokenKind::Number),
        Some(peg_before(phrase, arrow)?),
        peg_after(phrase, closing)?,
    ))
}

/// `a -> 1 -> c`, `1 -> a -> c`, or `a -> word -> c`.
fn chained(phrase: &Phrase, first: usize, second: usize) -> Option<Parts> {
    let middle =
        peg_after(phrase, first).filter(|&middle| peg_before(phrase, second) == Some(middle))?;
    let opening = peg_before(phrase, first)?;
    let to = peg_after(phrase, second)?;
    let disk = named_disk(phrase);
    let is_alike = phrase.word(first) == phrase.word(second);
    match (phrase.kind(opening), phrase.kind(middle), phrase.kind(to)) {
        _ if phrase.has(TokenKind::BackArrow) => None,
        (_, TokenKind::Number, _) if is_alike && disk.is_none() => {
            Some(Parts::new(Some(middle), Some(opening), to))
        }
        (TokenKind::Label, TokenKind::Word, TokenKind::Label)
            if !phrase.word(middle).is_ascii() =>
        {
            Some(Parts::new(disk, Some(opening), to))
        }
        (TokenKind::Number, ..) => Some(Parts::new(disk, Some(middle), to)),
        _ => None,
    }
}
