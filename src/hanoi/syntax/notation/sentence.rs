//! English: `Move disk 1 from A to C`, `A to C`, `disk 1 to peg 3`, `Set disk 1 on C, taken from A`.

use super::parse::{Found, MoveParser, Parse};
use super::parts::{Parts, account_for_rest, is_plain, named_disk, peg_after, peg_before};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::vocabulary::TokenKind::*;
use crate::hanoi::syntax::vocabulary::{TokenKind, is_among};

#[derive(Debug)]
pub struct SentenceParser;

impl MoveParser for SentenceParser {
    fn read(&self, phrase: &Phrase) -> Parse {
        if !phrase.has(To) && !phrase.has(On) {
            return Parse::NotMine;
        }
        let is_order = phrase.has(Verb) || phrase.has(Disk);
        let mut sources = pegs_after(phrase, From);
        if sources.is_empty() {
            sources.extend(owner_of_disk(phrase));
        }
        let mut destinations = pegs_after(phrase, To);
        let puts_disk = is_among(phrase.word(0), "put place") && phrase.kind(1) == Disk;
        if destinations.is_empty() && (!sources.is_empty() || puts_disk) {
            destinations = pegs_after(phrase, On);
        }
        let disk = named_disk(phrase);
        let parts = match (&sources[..], &destinations[..]) {
            (_, []) => return Parse::NotMine,
            (&[(_, from)], &[(_, to)]) => Parts::new(disk, Some(from), to),
            ([], &[(link, to)]) if !phrase.has(From) => {
                Parts::new(disk, source_before(phrase, link, to, disk), to)
            }
            _ => return Parse::NotMine,
        };
        let is_sure = parts.has_value(phrase) && (is_order || is_plain(phrase, parts));
        match account_for_rest(phrase, parts) {
            Parse::Move(found) => Parse::Move(Found { is_sure, ..found }),
            Parse::Broken(why) if is_sure || why == Broken::SeveralDisks => Parse::Broken(why),
            _ => Parse::NotMine,
        }
    }
}

/// Each such kind with its peg. In `A to C to free the way`, the second `to` is only grammar.
fn pegs_after(phrase: &Phrase, kind: TokenKind) -> Vec<(usize, usize)> {
    let kinds = phrase.positions(|other| other == kind);
    let mut pegs: Vec<_> = kinds
        .filter_map(|index| Some((index, peg_after(phrase, index)?)))
        .collect();
    if pegs.iter().any(|&(_, peg)| phrase.kind(peg).is_value()) {
        pegs.retain(|&(_, peg)| phrase.kind(peg).is_value());
    }
    pegs
}

/// The `of` and its peg in `Take the top disk of A`.
fn owner_of_disk(phrase: &Phrase) -> Option<(usize, usize)> {
    let link = (1..phrase.len())
        .find(|&index| phrase.kind(index - 1) == Disk && phrase.word(index) == "of")?;
    let is_peg = |&peg: &usize| phrase.kind(peg) == Label || phrase.kind(peg - 1) == Peg;
    Some((link, peg_after(phrase, link).filter(is_peg)?))
}

/// The word before `to`, unless it is the disk or a verb, as in `disk 1 flies to C`.
/// In `disk 1 on A goes to C`, it is the peg after `on`.
fn source_before(phrase: &Phrase, link: usize, to: usize, disk: Option<usize>) -> Option<usize> {
    let is_verb = |before: usize| !phrase.kind(before).is_value() && phrase.kind(to).is_value();
    let beside = peg_before(phrase, link).filter(|&before| {
        disk.is_none()
            || (Some(before) != disk && !is_verb(before))
            || phrase.word(to).starts_with(['d', 'D'])
                && phrase.word(before).starts_with(['d', 'D'])
    });
    beside.or_else(|| {
        pegs_after(phrase, On)
            .into_iter()
            .map(|(_, peg)| peg)
            .find(|&peg| peg < link)
    })
}
