//! Finds the disk and the pegs among the tokens of an arrow or a sentence.

use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::{
    TokenKind, disk_letter, is_among, is_disk_code, number_in, role,
};
use crate::hanoi::syntax::sizes::{Size, changes_size};
use itertools::Itertools;
use std::ops::Range;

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

    /// Whether the source or the destination looks like a peg, as `B`, `2` and `left` do.
    pub fn has_value(self, phrase: &Phrase) -> bool {
        let is_value = |peg| phrase.kind(peg).is_value();
        self.from.is_some_and(is_value) || is_value(self.to)
    }

    pub fn contains(self, index: usize) -> bool {
        [self.disk, self.from, Some(self.to)].contains(&Some(index))
    }

    /// The peg that is written first. In `C <- A` that is the destination.
    pub fn first_peg(self) -> usize {
        self.from.map_or(self.to, |from| from.min(self.to))
    }

    pub fn last_peg(self) -> usize {
        self.from.map_or(self.to, |from| from.max(self.to))
    }
}

/// Whether this token is a `to` before something that looks like a peg.
pub fn leads_to_peg(phrase: &Phrase, link: usize) -> bool {
    let is_value = |peg| phrase.kind(peg).is_value();
    phrase.kind(link) == TokenKind::To && peg_after(phrase, link).is_some_and(is_value)
}

/// The peg that a link such as `to` or an arrow leads to.
pub fn peg_after(phrase: &Phrase, link: usize) -> Option<usize> {
    let is_passed = |kind: TokenKind| {
        matches!(kind, TokenKind::Filler | TokenKind::Peg) || kind.is_one_of(":([<#")
    };
    let next_word =
        |after: usize| (after + 1..phrase.len()).find(|&index| !is_passed(phrase.kind(index)));
    let peg = next_word(link).filter(|&index| phrase.kind(index).is_name())?;
    // In `from source A` and `from source (A)` the role only describes the peg.
    if let Some(named) = next_word(peg)
        && phrase.kind(named).is_value()
        && phrase.word(named).len() <= 2
        && role(phrase.word(peg)).is_some()
        && !has_sides(phrase)
        && !phrase.kind(peg + 1).is_one_of(":[")
    {
        return Some(named);
    }
    Some(peg)
}

/// Whether the pegs are called left and right, in which case a capital letter is no peg.
fn has_sides(phrase: &Phrase) -> bool {
    (0..phrase.len()).any(|index| is_among(phrase.word(index), "left right l r"))
}

/// The peg that a link such as `to` or an arrow leads from.
pub fn peg_before(phrase: &Phrase, link: usize) -> Option<usize> {
    let is_passed = |kind: TokenKind| kind == TokenKind::Peg || kind.is_one_of(")]}");
    (0..link)
        .rfind(|&index| !is_passed(phrase.kind(index)))
        .filter(|&index| phrase.kind(index).is_name())
}

/// The number of the disk in `disk 1`, `disk number 1`, `1st disk` or `D1`.
pub fn named_disk(phrase: &Phrase) -> Option<usize> {
    let is_noun =
        |&index: &usize| phrase.kind(index) == TokenKind::Disk || is_disk_code(phrase.word(index));
    let noun = (0..phrase.len()).find(is_noun)?;
    // In `the smallest disk (disk 1)` the aside has the number.
    let has_aside = phrase.kind(noun + 1).is_one_of("(") && is_noun(&(noun + 2));
    disk_at(phrase, if has_aside { noun + 2 } else { noun })
}

/// The number that goes with a word for "disk".
fn disk_at(phrase: &Phrase, noun: usize) -> Option<usize> {
    if is_only_mentioned(phrase, noun) {
        return None;
    }
    if phrase.kind(noun) != TokenKind::Disk {
        return Some(noun);
    }
    let is_passed = |kind: TokenKind| kind == TokenKind::Filler || kind.is_one_of("#:=.([<");
    if let Some(next) = (noun + 1..phrase.len()).find(|&index| !is_passed(phrase.kind(index))) {
        let word = phrase.word(next);
        let is_spelled_number = word.chars().all(char::is_alphabetic) && number_in(word).is_some();
        if phrase.kind(next) == TokenKind::Number || is_disk_code(word) || is_spelled_number {
            return Some(next);
        }
    }
    let is_ordinal = |&index: &usize| {
        phrase.kind(index) == TokenKind::Number && phrase.word(index).ends_with(char::is_alphabetic)
    };
    noun.checked_sub(1).filter(is_ordinal)
}

/// Whether a disk is not the one that moves, as in `A to C, onto the larger disk 2`. After the link,
/// only an aside such as `(disk 1)` or a new clause names the disk that moves.
fn is_only_mentioned(phrase: &Phrase, noun: usize) -> bool {
    let follows_link =
        (0..noun).any(|index| phrase.kind(index) == TokenKind::To || phrase.kind(index).is_arrow());
    if !follows_link {
        return false;
    }
    let before = phrase.kind_before(noun);
    let follows_peg = before.is_name() && phrase.word(noun - 1).len() <= 2;
    !(before.is_mark() || before == TokenKind::Verb || follows_peg)
}

/// The letter in `Move A from left to right`, `A: L -> R` or `L -> R (disk A)`.
pub fn lettered_disk(phrase: &Phrase, parts: Parts) -> Option<usize> {
    // Without a source, the letter may be that peg.
    parts.from?;
    let is_set_off = |index: usize| {
        let after = phrase.kind(index + 1);
        phrase.kind_before(index) == TokenKind::Disk
            || after == TokenKind::From
            || after.is_one_of(":(—–")
    };
    let is_in_brackets = |index: usize| {
        let before = phrase.kind_before(index);
        let is_named = before == TokenKind::Disk && phrase.kind_before(index - 1).is_one_of("(");
        // In `left to right (R)` the letter abbreviates the peg, so only an early letter is a disk.
        let is_bare = before.is_one_of("(")
            && index == parts.to + 2
            && has_sides(phrase)
            && phrase.word(index) < "L";
        (is_named || is_bare) && phrase.kind(index + 1).is_one_of(")")
    };
    (0..phrase.len())
        .filter(|&index| disk_letter(phrase.word(index)).is_some())
        .find(|&index| (index < parts.first_peg() && is_set_off(index)) || is_in_brackets(index))
}

/// The tokens of the size in `Move the second smallest disk to C`, `Small from A to C` or `A -> C (small)`.
pub fn sized_disk(phrase: &Phrase, parts: Parts) -> Option<Range<usize>> {
    let is_size = |&index: &usize| Size::of(phrase.word(index)).is_some() && !parts.contains(index);
    // In `the medium-sized disk` the noun comes two tokens later.
    let after = |index: usize| {
        if phrase.word(index + 2) == "sized" {
            index + 3
        } else {
            index + 1
        }
    };
    let leads_to_move = |index: usize| {
        let noun = usize::from(phrase.kind(after(index)) == TokenKind::Disk);
        let next = phrase.kind(after(index) + noun);
        let is_link = matches!(next, TokenKind::From | TokenKind::To)
            || next.is_arrow()
            || next.is_one_of(":(—–");
        index < parts.first_peg()
            && (is_link
                || after(index) + noun == parts.first_peg()
                || (noun == 1 && next == TokenKind::Verb))
    };
    let is_aside = |index: usize| {
        let noun = usize::from(phrase.kind(index + 1) == TokenKind::Disk);
        let describes_peg = noun == 0 && phrase.kind(index).is_value();
        index > parts.last_peg()
            && phrase.kind_before(index).is_one_of("(")
            && phrase.kind(index + 1 + noun).is_one_of(")")
            && !describes_peg
    };
    let size = (0..phrase.len())
        .filter(is_size)
        .filter(|&index| leads_to_move(index) || is_aside(index))
        .exactly_one()
        .ok()?;
    let before = size.wrapping_sub(if phrase.kind_before(size).is_one_of("-") {
        2
    } else {
        1
    });
    let first = if changes_size(phrase.word(before)) {
        before
    } else {
        size
    };
    Some(first..size + 1)
}
