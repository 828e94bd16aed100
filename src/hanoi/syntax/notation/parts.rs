//! What arrows and sentences share: finding a peg, and accounting for every other word of the line.

use super::parse::{Found, Parse};
use super::tuple;
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::hanoi::syntax::strip::is_pair;
use crate::hanoi::syntax::vocabulary::TokenKind::*;
use crate::hanoi::syntax::vocabulary::{
    TokenKind, disk_letter, is_among, is_disk_code, number_in, role,
};
use crate::text::Span;
use itertools::Itertools;

/// The indices of the tokens that are the parts of a move.
#[derive(Clone, Copy)]
pub struct Parts {
    pub disk: Option<usize>,
    pub from: Option<usize>,
    pub to: usize,
}

impl Parts {
    pub fn new(disk: Option<usize>, from: Option<usize>, to: usize) -> Self {
        Self { disk, from, to }
    }

    /// Whether one of its pegs looks like one.
    pub fn has_value(self, phrase: &Phrase) -> bool {
        let is_value = |peg| phrase.kind(peg).is_value();
        self.from.is_some_and(is_value) || is_value(self.to)
    }
}

/// Whether this token is a `to` before something that looks like a peg.
pub fn leads_to_peg(phrase: &Phrase, link: usize) -> bool {
    let is_value = |peg| phrase.kind(peg).is_value();
    phrase.kind(link) == To && peg_after(phrase, link).is_some_and(is_value)
}

/// The peg that a kind such as `to` leads to.
pub fn peg_after(phrase: &Phrase, kind: usize) -> Option<usize> {
    let is_passed = |kind: TokenKind| matches!(kind, Filler | Peg) || kind.is_one_of(":([<#");
    let next =
        |after: usize| (after + 1..phrase.len()).find(|&index| !is_passed(phrase.kind(index)));
    let peg = next(kind).filter(|&index| phrase.kind(index).is_name())?;
    // In `from source A` and `from source (A)` the role only describes the peg.
    let is_described = |&named: &usize| {
        let is_short_value = phrase.kind(named).is_value() && phrase.word(named).len() <= 2;
        is_short_value
            && role(phrase.word(peg)).is_some()
            && !has_sides(phrase)
            && !phrase.kind(peg + 1).is_one_of(":[")
    };
    next(peg).filter(is_described).or(Some(peg))
}

/// Beside `left` or `right`, a capital letter is no peg.
fn has_sides(phrase: &Phrase) -> bool {
    (0..phrase.len()).any(|index| is_among(phrase.word(index), "left right l r"))
}

pub fn peg_before(phrase: &Phrase, link: usize) -> Option<usize> {
    let is_passed = |kind: TokenKind| kind == Peg || kind.is_one_of(")]}");
    (0..link)
        .rfind(|&index| !is_passed(phrase.kind(index)))
        .filter(|&index| phrase.kind(index).is_name())
}

/// `disk 1`, `disk number 1`, `1st disk` or `D1`. One that comes later in a sentence is not the one that moves.
pub fn named_disk(phrase: &Phrase) -> Option<usize> {
    let first = (0..phrase.len())
        .find(|&index| phrase.kind(index) == Disk || is_disk_code(phrase.word(index)))?;
    let follows_link =
        (0..first).any(|index| phrase.kind(index) == To || phrase.kind(index).is_arrow());
    let is_aside = phrase.kind(first.wrapping_sub(1)).is_mark()
        || phrase.kind(first.wrapping_sub(1)).is_name() && phrase.word(first - 1).len() <= 2;
    if follows_link && !is_aside && phrase.kind(first - 1) != Verb {
        return None;
    }
    if phrase.kind(first) != Disk {
        return Some(first);
    }
    let is_number = |&index: &usize| {
        let word = phrase.word(index);
        phrase.kind(index) == Number
            || is_disk_code(word)
            || (word.chars().all(char::is_alphabetic) && number_in(word).is_some())
    };
    let after = (first + 1..phrase.len())
        .find(|&index| phrase.kind(index) != Filler && !phrase.kind(index).is_one_of("#:=.([<"));
    let ordinal = first.checked_sub(1).filter(|&index| {
        phrase.kind(index) == Number && phrase.word(index).ends_with(char::is_alphabetic)
    });
    after.filter(is_number).or(ordinal)
}

/// A line is explained whole, or it is not a move.
pub fn account_for_rest(phrase: &Phrase, mut parts: Parts) -> Parse {
    // In `from D1 to D2` the codes are pegs.
    parts.disk = parts
        .disk
        .filter(|&disk| disk != parts.to && Some(disk) != parts.from);
    let first_peg = parts.from.map_or(parts.to, |from| from.min(parts.to));
    let last_peg = parts.from.map_or(parts.to, |from| from.max(parts.to));
    parts.disk = parts
        .disk
        .or_else(|| lettered_disk(phrase, parts, first_peg));
    if let Some(reading) = heading(phrase, first_peg, last_peg) {
        return reading;
    }
    if phrase.has(Not) {
        return Parse::Broken(Broken::Denied);
    }
    let is_spare = |&index: &usize| {
        let is_part = [parts.disk, parts.from, Some(parts.to)].contains(&Some(index));
        phrase.kind(index).is_value() && !is_part && !is_ordinary_word(phrase, index, parts)
    };
    let spare: Vec<usize> = (0..last_peg).filter(is_spare).collect();
    let are_counters = spare
        .iter()
        .all(|&index| index < first_peg && phrase.kind(index) == Number);
    let has_choice = (0..phrase.len())
        .any(|index| phrase.word(index) == "or" && phrase.kind(index + 1).is_value());
    if !are_counters || has_choice || !is_remark(phrase, last_peg + 1) {
        return Parse::Broken(Broken::Ambiguous);
    }
    if parts.from.is_none() && parts.disk.is_none() {
        return Parse::Broken(Broken::Incomplete);
    }
    if tuple::contradicts(phrase, [parts.disk, parts.from, Some(parts.to)]) {
        return Parse::Broken(Broken::Contradicted);
    }

    let span = |index: usize| phrase.span_of(index);
    let mut found = Found {
        disk: parts.disk.map(span),
        from: parts.from.map(span),
        to: span(parts.to),
        ..Found::default()
    };
    match (&spare[..], parts.disk) {
        (&[number], None) if phrase.kind(number + 1) == Disk => found.disk = Some(span(number)),
        (&[number], None) => found.lead = Some(span(number)),
        (&[step, disk], None) => (found.step, found.disk) = (Some(span(step)), Some(span(disk))),
        (&[step], Some(_)) => found.step = Some(span(step)),
        // More numbers before a named disk are a time stamp.
        ([], _) | (_, Some(_)) => {}
        _ => return Parse::Broken(Broken::Ambiguous),
    }
    let is_bare_number =
        |from: usize| phrase.kind(from) == Number && !phrase.has(From) && !phrase.has(Peg);
    if parts.from.is_some_and(is_bare_number) && parts.disk.is_none() {
        found.source = if phrase.has(Verb) && phrase.has(To) {
            Source::PegOrDisk
        } else {
            Source::Number
        };
    }
    let end = parts.disk.map_or(last_peg, |disk| disk.max(last_peg)) + 1;
    let tail = (end..phrase.len())
        .find(|&index| phrase.kind(index) != Peg && !phrase.kind(index).is_one_of(")]}"));
    let has_words =
        |&start: &usize| (start..phrase.len()).any(|index| !phrase.kind(index).is_mark());
    found.tail = tail.filter(has_words).map(|start| {
        let position = phrase.position.as_ref();
        phrase.span_of(start).start..position.map_or(phrase.text.len(), |(span, _)| span.start)
    });
    found.extras = other_words(phrase, &found, end);
    Parse::Move(found)
}

/// The letter in `Move A from left to right`, `A: L -> R` or `L -> R (disk A)`. Without a source, it may be a peg.
fn lettered_disk(phrase: &Phrase, parts: Parts, first_peg: usize) -> Option<usize> {
    let is_disk = |&index: &usize| {
        let [before, after] = [index.wrapping_sub(1), index + 1].map(|index| phrase.kind(index));
        let is_set_off = before == Disk || after == From || after.is_one_of(":(—–");
        let is_named = before == Disk && phrase.kind(index.wrapping_sub(2)).is_one_of("(");
        let is_last = before.is_one_of("(")
            && index == parts.to + 2
            && has_sides(phrase)
            && phrase.word(index) < "L";
        let is_aside = after.is_one_of(")") && (is_named || is_last);
        disk_letter(phrase.word(index)).is_some() && ((index < first_peg && is_set_off) || is_aside)
    };
    parts.from.and_then(|_| (0..phrase.len()).find(is_disk))
}

/// The stretches of words before the token `end` that are no part of the move, such as `Now that it is free`.
fn other_words(phrase: &Phrase, found: &Found, end: usize) -> Vec<Span> {
    let to = Some(found.to.clone());
    let parts = [&found.step, &found.lead, &found.disk, &found.from, &to];
    let is_part = |&index: &usize| parts.contains(&&Some(phrase.span_of(index)));
    let is_notation = |&index: &usize| match phrase.kind(index) {
        Filler => is_among(phrase.word(index), "the top topmost of no number"),
        kind => {
            matches!(kind, From | To | On | Disk | Peg | Verb | Step)
                || kind.is_arrow()
                || kind.is_mark()
        }
    };
    let indices = (0..end).collect_vec();
    let stretches = indices.split(is_part).filter_map(|between| {
        let last = *between.iter().rfind(|index| !is_notation(index))?;
        // A lead-in is kept whole, since it may open with a word of the notation, as `To finish` does.
        let is_kept = |index: &&usize| {
            !is_notation(index) || (between[0] == 0 && !phrase.kind(**index).is_mark())
        };
        Some(phrase.span(*between.iter().find(is_kept)?..last + 1))
    });
    stretches.collect()
}

/// Whether a line has only the words of a move, up to the end of its first sentence.
pub fn is_plain(phrase: &Phrase, parts: Parts) -> bool {
    let is_clause = parts.from == Some(0) && phrase.kind(parts.to + 1).is_mark();
    let end = if is_clause { parts.to } else { phrase.len() };
    (0..end)
        .all(|index| phrase.kind(index) != Word || index == parts.to || Some(index) == parts.from)
}

/// A line that states the task or a phase of it, such as `Move 3 disks from A to C`.
fn heading(phrase: &Phrase, first_peg: usize, last_peg: usize) -> Option<Parse> {
    let is_terse = first_peg == 0
        || (0..last_peg).any(|index| phrase.kind(index) == Disk || phrase.kind(index).is_arrow());
    let marks = if is_terse { "([|.,;!—" } else { "([|" };
    let clause_end = (last_peg..phrase.len())
        .find(|&index| phrase.kind(index).is_one_of(marks))
        .unwrap_or(phrase.len());
    let moves_tower = |index: usize| {
        phrase.kind(index) == Peg && phrase.kind(index + 1) == From && !phrase.has(Disk)
    };
    if (0..clause_end).any(|index| phrase.kind(index) == Many || moves_tower(index)) {
        let verb = (0..phrase.len())
            .find(|&index| phrase.kind(index) != Number && !phrase.kind(index).is_mark());
        let is_order = verb.is_some_and(|verb| phrase.word(verb).eq_ignore_ascii_case("move"));
        return Some(if is_order {
            Parse::Broken(Broken::SeveralDisks)
        } else {
            Parse::NotMine
        });
    }
    let opens_section = phrase.kind(phrase.len() - 1) == Mark(':')
        && phrase.position.is_none()
        && (phrase.has(Word) || phrase.prompt.is_some());
    opens_section.then_some(Parse::NotMine)
}

/// Whether a token that could be a peg or a number is just English here.
fn is_ordinary_word(phrase: &Phrase, index: usize, parts: Parts) -> bool {
    let word = phrase.word(index);
    let precedes_disk = phrase.kind(index + 1) == Disk;
    let names_disk = index > 0 && phrase.kind(index - 1) == Disk;
    match phrase.kind(index) {
        // In `Move 1 disk from A`, the 1 may be a count.
        Number => parts.disk.is_none() && precedes_disk && word == "1",
        _ if word.starts_with('-') => false,
        _ => {
            word.len() > 2
                || word == "I"
                // In `Right (R)` the letter only abbreviates.
                || (phrase.kind(index + 1).is_one_of(")") && phrase.word(index.wrapping_sub(2)).starts_with(word))
                || names_disk
                || (precedes_disk && word.eq_ignore_ascii_case("a"))
        }
    }
}

/// Whether the tokens from `start` on can be passed over without losing a move or a doubt.
pub fn is_remark(phrase: &Phrase, start: usize) -> bool {
    let mut rest = start..phrase.len();
    let first_word = rest.clone().find(|&index| !phrase.kind(index).is_mark());
    let is_bracketed =
        (start..first_word.unwrap_or(start)).any(|index| phrase.kind(index).is_one_of("([{|"));
    let starts_with_value = first_word
        .is_some_and(|index| phrase.kind(index).is_value() && phrase.word(index).len() <= 3);
    let hides_move = |index: usize| match phrase.kind(index) {
        Arrow | BackArrow => !tuple::follows_arrow(phrase, index),
        To => leads_to_peg(phrase, index),
        Label => phrase.kind(index + 1) == Label && phrase.span(index..index + 2).len() <= 3,
        _ => is_pair(phrase.word(index)) && phrase.word(index).bytes().all(|letter| letter <= b'F'),
    };
    (is_bracketed || !starts_with_value) && phrase.kind(start) != Mark('?') && !rest.any(hides_move)
}
