//! Accounts for the words of a line besides its disk and its pegs. A line is explained whole, or it is
//! not a move.

use super::parse::{Found, Parse};
use super::places::{Parts, leads_to_peg, lettered_disk, sized_disk};
use super::tuple;
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::strip::is_pair;
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, is_among};
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::text::Span;
use itertools::Itertools;

/// Gives the move with these parts, unless some other word of the line speaks against it.
pub fn account_for_rest(phrase: &Phrase, mut parts: Parts) -> Parse {
    // In `from D1 to D2` the codes are pegs.
    parts
        .disk
        .take_if(|disk| *disk == parts.to || Some(*disk) == parts.from);
    parts.disk = parts.disk.or_else(|| lettered_disk(phrase, parts));

    let size = sized_disk(phrase, parts).filter(|_| parts.disk.is_none());
    // The first token stands for them all, since in `2nd smallest` it would pass for a number of its own.
    parts.disk = parts.disk.or(size.as_ref().map(|size| size.start));

    if moves_several_disks(phrase, parts) {
        return if is_command(phrase) {
            Parse::Broken(Broken::SeveralDisks)
        } else {
            Parse::NotMine
        };
    }
    if opens_section(phrase) {
        return Parse::NotMine;
    }
    let spare = spare_values(phrase, parts);
    if let Some(why) = fault(phrase, parts, &spare) {
        return Parse::Broken(why);
    }

    let span = |index: usize| Some(phrase.span_of(index));
    let mut found = Found {
        disk: size
            .map(|size| phrase.span(size))
            .or(parts.disk.and_then(span)),
        from: parts.from.and_then(span),
        source: source(phrase, parts),
        to: phrase.span_of(parts.to),
        ..Found::default()
    };
    match (&spare[..], parts.disk) {
        (&[number], None) if phrase.kind(number + 1) == TokenKind::Disk => {
            found.disk = span(number)
        }
        (&[number], None) => found.lead = span(number),
        (&[step, disk], None) => {
            found.step = span(step);
            found.disk = span(disk);
        }
        (&[step], Some(_)) => found.step = span(step),
        // More numbers before a named disk are a time stamp.
        ([], _) | (_, Some(_)) => {}
        _ => return Parse::Broken(Broken::Ambiguous),
    }
    let end = parts.last_peg().max(parts.disk.unwrap_or(0)) + 1;
    found.tail = tail(phrase, end);
    found.extras = other_words(phrase, &found, end);
    Parse::Move(found)
}

/// Whether a line states the task or a phase of it, as `Move 3 disks from A to C` does.
fn moves_several_disks(phrase: &Phrase, parts: Parts) -> bool {
    // What follows a terse move and a comma is a remark, as in `A -> C, all done`.
    let is_terse = parts.first_peg() == 0
        || (0..parts.last_peg())
            .any(|index| phrase.kind(index) == TokenKind::Disk || phrase.kind(index).is_arrow());
    let ends_clause = if is_terse { "([|.,;!—" } else { "([|" };
    let clause_end = (parts.last_peg()..phrase.len())
        .find(|&index| phrase.kind(index).is_one_of(ends_clause))
        .unwrap_or(phrase.len());
    let moves_tower = |index: usize| {
        phrase.kind(index) == TokenKind::Peg
            && phrase.kind(index + 1) == TokenKind::From
            && !phrase.has(TokenKind::Disk)
    };
    (0..clause_end).any(|index| phrase.kind(index) == TokenKind::Many || moves_tower(index))
}

fn is_command(phrase: &Phrase) -> bool {
    phrase.first_word().is_some_and(|word| word == "move")
}

/// Whether a line is such as `To get the small one from A to C:`.
fn opens_section(phrase: &Phrase) -> bool {
    phrase.last_kind() == TokenKind::Mark(':')
        && phrase.position.is_none()
        && (phrase.has(TokenKind::Word) || phrase.prompt.is_some())
}

/// The numbers and labels before the last peg that are no part of the move, and no plain English.
fn spare_values(phrase: &Phrase, parts: Parts) -> Vec<usize> {
    (0..parts.last_peg())
        .filter(|&index| phrase.kind(index).is_value())
        .filter(|&index| !parts.contains(index) && !is_ordinary_word(phrase, index, parts))
        .collect()
}

/// Whether a token that could be a peg or a number is just English here.
fn is_ordinary_word(phrase: &Phrase, index: usize, parts: Parts) -> bool {
    let word = phrase.word(index);
    let precedes_disk = phrase.kind(index + 1) == TokenKind::Disk;
    if phrase.kind(index) == TokenKind::Number {
        // In `Move 1 disk from A`, the 1 may be a count.
        return word == "1" && precedes_disk && parts.disk.is_none();
    }
    if word.starts_with('-') {
        return false;
    }
    let is_article = precedes_disk && word.eq_ignore_ascii_case("a");
    let names_disk = phrase.kind_before(index) == TokenKind::Disk;
    // In `Right (R)` the letter only abbreviates.
    let abbreviates = phrase.kind(index + 1).is_one_of(")")
        && phrase.word(index.wrapping_sub(2)).starts_with(word);
    word.len() > 2 || word == "I" || is_article || names_disk || abbreviates
}

fn fault(phrase: &Phrase, parts: Parts, spare: &[usize]) -> Option<Broken> {
    let may_count_steps =
        |&index: &usize| index < parts.first_peg() && phrase.kind(index) == TokenKind::Number;
    let offers_choice = (0..phrase.len())
        .any(|index| phrase.word(index) == "or" && phrase.kind(index + 1).is_value());
    if phrase.has(TokenKind::Not) {
        Some(Broken::Denied)
    } else if !spare.iter().all(may_count_steps)
        || offers_choice
        || !is_remark(phrase, parts.last_peg() + 1)
    {
        Some(Broken::Ambiguous)
    } else if parts.from.is_none() && parts.disk.is_none() {
        Some(Broken::Incomplete)
    } else if tuple::contradicts(phrase, [parts.disk, parts.from, Some(parts.to)]) {
        Some(Broken::Contradicted)
    } else {
        None
    }
}

/// A number before the link may be the disk, unless a word such as `from` or `peg` says otherwise.
fn source(phrase: &Phrase, parts: Parts) -> Source {
    let is_number = parts
        .from
        .is_some_and(|from| phrase.kind(from) == TokenKind::Number);
    if !is_number
        || parts.disk.is_some()
        || phrase.has(TokenKind::From)
        || phrase.has(TokenKind::Peg)
    {
        Source::Peg
    } else if phrase.has(TokenKind::Verb) && phrase.has(TokenKind::To) {
        Source::PegOrDisk
    } else {
        Source::Number
    }
}

/// The remark from the token `end` on, up to any printed position.
fn tail(phrase: &Phrase, end: usize) -> Option<Span> {
    let is_of_move = |kind: TokenKind| kind == TokenKind::Peg || kind.is_one_of(")]}");
    let first = (end..phrase.len()).find(|&index| !is_of_move(phrase.kind(index)))?;
    if (first..phrase.len()).all(|index| phrase.kind(index).is_mark()) {
        return None;
    }
    let tail_end = phrase
        .position
        .as_ref()
        .map_or(phrase.text.len(), |(span, _)| span.start);
    Some(phrase.span_of(first).start..tail_end)
}

/// The stretches of words before the token `end` that are no part of the move, such as `Now that it is free`.
fn other_words(phrase: &Phrase, found: &Found, end: usize) -> Vec<Span> {
    let to = Some(found.to.clone());
    let parts = [&found.step, &found.lead, &found.disk, &found.from, &to];
    let is_part = |&index: &usize| {
        parts
            .iter()
            .copied()
            .flatten()
            .any(|part| part.contains(&phrase.span_of(index).start))
    };
    let is_foreign = |&index: &usize| !is_word_of_notation(phrase, index);
    let mut stretches = Vec::new();
    for between in (0..end).collect_vec().split(is_part) {
        let mut indices = between.iter().copied();
        let Some(last) = indices.clone().rfind(is_foreign) else {
            continue;
        };
        // A lead-in is kept whole, since it may open with a word of the notation, as `To finish` does.
        let first = if between[0] == 0 {
            indices.find(|&index| !phrase.kind(index).is_mark())
        } else {
            indices.find(is_foreign)
        };
        stretches.push(phrase.span(first.unwrap_or(last)..last + 1));
    }
    stretches
}

fn is_word_of_notation(phrase: &Phrase, index: usize) -> bool {
    match phrase.kind(index) {
        TokenKind::Filler => is_among(phrase.word(index), "the top topmost of no number"),
        TokenKind::Number
        | TokenKind::Label
        | TokenKind::Word
        | TokenKind::Many
        | TokenKind::Not => false,
        _ => true,
    }
}

/// Whether a line has only the words of a move, up to the end of its first clause.
pub fn is_plain(phrase: &Phrase, parts: Parts) -> bool {
    let is_own_clause = parts.from == Some(0) && phrase.kind(parts.to + 1).is_mark();
    let end = if is_own_clause {
        parts.to
    } else {
        phrase.len()
    };
    let is_peg = |index: usize| index == parts.to || Some(index) == parts.from;
    (0..end).all(|index| phrase.kind(index) != TokenKind::Word || is_peg(index))
}

/// Whether the tokens from `start` on can be passed over without losing a move or a doubt.
pub fn is_remark(phrase: &Phrase, start: usize) -> bool {
    let is_question = phrase.kind(start) == TokenKind::Mark('?');
    !is_question
        && !starts_with_loose_value(phrase, start)
        && !(start..phrase.len()).any(|index| may_start_move(phrase, index))
}

/// In `A -> B, C` the last value may be the real destination, and in `A -> B (1)` it is not.
fn starts_with_loose_value(phrase: &Phrase, start: usize) -> bool {
    let Some(first) = (start..phrase.len()).find(|&index| !phrase.kind(index).is_mark()) else {
        return false;
    };
    let is_bracketed = (start..first).any(|index| phrase.kind(index).is_one_of("([{|"));
    !is_bracketed && phrase.kind(first).is_value() && phrase.word(first).len() <= 3
}

/// Whether a token of a remark is an arrow, a `to` with its peg, or two pegs as in `A C` or `AC`.
fn may_start_move(phrase: &Phrase, index: usize) -> bool {
    let word = phrase.word(index);
    match phrase.kind(index) {
        TokenKind::Arrow | TokenKind::BackArrow => !tuple::follows_arrow(phrase, index),
        TokenKind::To => leads_to_peg(phrase, index),
        TokenKind::Label => {
            phrase.kind(index + 1) == TokenKind::Label && phrase.span(index..index + 2).len() <= 3
        }
        _ => is_pair(word) && word.bytes().all(|letter| letter <= b'F'),
    }
}
