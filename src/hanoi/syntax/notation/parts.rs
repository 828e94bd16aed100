//! What arrows and sentences share: finding a peg, and accounting for every other word of the line.

use super::reading::{Found, Reading};
use super::tuple;
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::hanoi::syntax::strip::is_pair;
use crate::hanoi::syntax::vocabulary::{Cue, is_disk_code, number_in, role};

/// Indices of tokens.
#[derive(Clone, Copy)]
pub struct Parts {
    pub disk: Option<usize>,
    pub from: Option<usize>,
    pub to: usize,
}

/// The peg that a cue such as `to` leads to.
pub fn peg_after(phrase: &Phrase, cue: usize) -> Option<usize> {
    let is_passed = |cue: Cue| matches!(cue, Cue::Filler | Cue::Peg) || cue.is_one_of(":([<#");
    let next =
        |after: usize| (after + 1..phrase.len()).find(|&index| !is_passed(phrase.cue(index)));
    let peg = next(cue).filter(|&index| phrase.cue(index).is_name())?;
    // In `from source A` and `from source (A)` the role only describes the peg.
    let is_described = |&named: &usize| {
        let is_short_value = phrase.cue(named).is_value() && phrase.word(named).len() <= 2;
        is_short_value && role(phrase.word(peg)).is_some() && !phrase.cue(peg + 1).is_one_of(":[")
    };
    next(peg).filter(is_described).or(Some(peg))
}

pub fn peg_before(phrase: &Phrase, link: usize) -> Option<usize> {
    let is_passed = |cue: Cue| cue == Cue::Peg || cue.is_one_of(")]}");
    (0..link)
        .rfind(|&index| !is_passed(phrase.cue(index)))
        .filter(|&index| phrase.cue(index).is_name())
}

/// `disk 1`, `disk number 1`, `1st disk` or `D1`. One that comes later in a sentence is not the one that moves.
pub fn named_disk(phrase: &Phrase) -> Option<usize> {
    let first = (0..phrase.len())
        .find(|&index| phrase.cue(index) == Cue::Disk || is_disk_code(phrase.word(index)))?;
    let follows_link =
        (0..first).any(|index| phrase.cue(index) == Cue::To || phrase.cue(index).is_arrow());
    let is_aside = phrase.cue(first.wrapping_sub(1)).is_mark()
        || phrase.cue(first.wrapping_sub(1)).is_name() && phrase.word(first - 1).len() <= 2;
    if follows_link && !is_aside && phrase.cue(first - 1) != Cue::Verb {
        return None;
    } else if phrase.cue(first) != Cue::Disk {
        return Some(first);
    }
    let is_number = |&index: &usize| {
        let word = phrase.word(index);
        phrase.cue(index) == Cue::Number
            || is_disk_code(word)
            || (word.chars().all(char::is_alphabetic) && number_in(word).is_some())
    };
    let after = (first + 1..phrase.len())
        .find(|&index| phrase.cue(index) != Cue::Filler && !phrase.cue(index).is_one_of("#:=.([<"));
    let ordinal = first.checked_sub(1).filter(|&index| {
        phrase.cue(index) == Cue::Number && phrase.word(index).ends_with(char::is_alphabetic)
    });
    after.filter(is_number).or(ordinal)
}

/// A line is explained whole, or it is not a move.
pub fn account_for_rest(phrase: &Phrase, mut parts: Parts) -> Reading {
    // In `from D1 to D2` the codes are pegs.
    parts.disk = parts
        .disk
        .filter(|&disk| disk != parts.to && Some(disk) != parts.from);
    let first_peg = parts.from.map_or(parts.to, |from| from.min(parts.to));
    let last_peg = parts.from.map_or(parts.to, |from| from.max(parts.to));
    if let Some(reading) = heading(phrase, first_peg, last_peg) {
        return reading;
    } else if phrase.has(Cue::Not) {
        return Reading::Broken(Broken::Denied);
    }
    let is_spare = |&index: &usize| {
        let is_part = [parts.disk, parts.from, Some(parts.to)].contains(&Some(index));
        phrase.cue(index).is_value() && !is_part && !is_ordinary_word(phrase, index, parts)
    };
    let spare: Vec<usize> = (0..last_peg).filter(is_spare).collect();
    let are_counters = spare
        .iter()
        .all(|&index| index < first_peg && phrase.cue(index) == Cue::Number);
    let has_choice = (0..phrase.len())
        .any(|index| phrase.word(index) == "or" && phrase.cue(index + 1).is_value());
    if !are_counters || has_choice || !is_remark(phrase, last_peg + 1) {
        return Reading::Broken(Broken::Ambiguous);
    } else if parts.from.is_none() && parts.disk.is_none() {
        return Reading::Broken(Broken::Incomplete);
    } else if tuple::contradicts(phrase, [parts.disk, parts.from, Some(parts.to)]) {
        return Reading::Broken(Broken::Contradicted);
    }

    let span = |index: usize| phrase.span_of(index);
    let mut found = Found {
        disk: parts.disk.map(span),
        from: parts.from.map(span),
        to: span(parts.to),
        ..Found::default()
    };
    match (&spare[..], parts.disk) {
        (&[number], None) if phrase.cue(number + 1) == Cue::Disk => found.disk = Some(span(number)),
        (&[number], None) => found.lead = Some(span(number)),
        (&[step, disk], None) => (found.step, found.disk) = (Some(span(step)), Some(span(disk))),
        (&[step], Some(_)) => found.step = Some(span(step)),
        // More numbers before a named disk are a time stamp.
        ([], _) | (_, Some(_)) => {}
        _ => return Reading::Broken(Broken::Ambiguous),
    }
    let is_bare_number = |from: usize| {
        phrase.cue(from) == Cue::Number && !phrase.has(Cue::From) && !phrase.has(Cue::Peg)
    };
    if parts.from.is_some_and(is_bare_number) && parts.disk.is_none() {
        found.source = if phrase.has(Cue::Verb) && phrase.has(Cue::To) {
            Source::PegOrDisk
        } else {
            Source::Number
        };
    }
    let end = parts.disk.map_or(last_peg, |disk| disk.max(last_peg)) + 1;
    let tail = (end..phrase.len())
        .find(|&index| phrase.cue(index) != Cue::Peg && !phrase.cue(index).is_one_of(")]}"));
    let has_words =
        |&start: &usize| (start..phrase.len()).any(|index| !phrase.cue(index).is_mark());
    found.tail = tail.filter(has_words).map(|start| {
        phrase.span_of(start).start
            ..phrase
                .position
                .as_ref()
                .map_or(phrase.text.len(), |(span, _)| span.start)
    });
    Reading::Move(found)
}

/// Whether a line has only the words of a move, up to the end of its first sentence.
pub fn is_plain(phrase: &Phrase, parts: Parts) -> bool {
    let is_clause = parts.from == Some(0) && phrase.cue(parts.to + 1).is_mark();
    let end = if is_clause { parts.to } else { phrase.len() };
    (0..end).all(|index| {
        phrase.cue(index) != Cue::Word || index == parts.to || Some(index) == parts.from
    })
}

/// A line that states the task or a phase of it, such as `Move 3 disks from A to C`.
fn heading(phrase: &Phrase, first_peg: usize, last_peg: usize) -> Option<Reading> {
    let is_terse = first_peg == 0
        || (0..last_peg)
            .any(|index| phrase.cue(index) == Cue::Disk || phrase.cue(index).is_arrow());
    let marks = if is_terse { "([|.,;!—" } else { "([|" };
    let clause_end = (last_peg..phrase.len())
        .find(|&index| phrase.cue(index).is_one_of(marks))
        .unwrap_or(phrase.len());
    let moves_tower = |index: usize| {
        phrase.cue(index) == Cue::Peg
            && phrase.cue(index + 1) == Cue::From
            && !phrase.has(Cue::Disk)
    };
    if (0..clause_end).any(|index| phrase.cue(index) == Cue::Many || moves_tower(index)) {
        let verb = (0..phrase.len())
            .find(|&index| phrase.cue(index) != Cue::Number && !phrase.cue(index).is_mark());
        let is_order = verb.is_some_and(|verb| phrase.word(verb).eq_ignore_ascii_case("move"));
        return Some(if is_order {
            Reading::Broken(Broken::SeveralDisks)
        } else {
            Reading::NotMine
        });
    }
    let opens_section = phrase.cue(phrase.len() - 1) == Cue::Mark(':')
        && phrase.position.is_none()
        && phrase.has(Cue::Word);
    opens_section.then_some(Reading::NotMine)
}

/// Whether a token that could be a peg or a number is just English here.
fn is_ordinary_word(phrase: &Phrase, index: usize, parts: Parts) -> bool {
    let word = phrase.word(index);
    let precedes_disk = phrase.cue(index + 1) == Cue::Disk;
    let names_disk = index > 0 && phrase.cue(index - 1) == Cue::Disk;
    match phrase.cue(index) {
        // In `Move 1 disk from A`, the 1 may be a count.
        Cue::Number => parts.disk.is_none() && precedes_disk && word == "1",
        _ if word.starts_with('-') => false,
        _ => {
            word.len() > 2
                || word == "I"
                || names_disk
                || (precedes_disk && word.eq_ignore_ascii_case("a"))
        }
    }
}

/// Whether the tokens from `start` on can be passed over without losing a move or a doubt.
pub fn is_remark(phrase: &Phrase, start: usize) -> bool {
    let mut rest = start..phrase.len();
    let first_word = rest.clone().find(|&index| !phrase.cue(index).is_mark());
    let is_bracketed =
        (start..first_word.unwrap_or(start)).any(|index| phrase.cue(index).is_one_of("([{|"));
    let starts_with_value = first_word
        .is_some_and(|index| phrase.cue(index).is_value() && phrase.word(index).len() <= 3);
    let hides_move = |index: usize| match phrase.cue(index) {
        Cue::Arrow | Cue::BackArrow => !tuple::follows_arrow(phrase, index),
        Cue::To => peg_after(phrase, index).is_some_and(|peg| phrase.cue(peg).is_value()),
        Cue::Label => {
            phrase.cue(index + 1) == Cue::Label && phrase.span(index..index + 2).len() <= 3
        }
        _ => is_pair(phrase.word(index)) && phrase.word(index).bytes().all(|letter| letter <= b'F'),
    };
    (is_bracketed || !starts_with_value)
        && phrase.cue(start) != Cue::Mark('?')
        && !rest.any(hides_move)
}
