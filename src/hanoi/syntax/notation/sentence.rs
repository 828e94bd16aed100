//! English: `Move disk 1 from A to C`, `A to C`, `disk 1 to peg 3`, `Set disk 1 on C, taken from A`.

use super::parse::{Found, MoveParser, Parse, Sample};
use super::parts::{Parts, account_for_rest, is_plain, named_disk, peg_after, peg_before};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::vocabulary::TokenKind;

#[derive(Debug)]
struct Sentence;

pub fn learn(_: &Sample) -> Option<Box<dyn MoveParser>> {
    Some(Box::new(Sentence))
}

impl MoveParser for Sentence {
    fn read(&self, phrase: &Phrase) -> Parse {
        if !phrase.has(TokenKind::To) && !phrase.has(TokenKind::On) {
            return Parse::NotMine;
        }
        let is_order = phrase.has(TokenKind::Verb) || phrase.has(TokenKind::Disk);
        let mut sources = pegs_after(phrase, TokenKind::From);
        if sources.is_empty() {
            sources.extend(owner_of_disk(phrase));
        }
        let mut destinations = pegs_after(phrase, TokenKind::To);
        let puts_disk = ["put", "place"]
            .iter()
            .any(|verb| verb.eq_ignore_ascii_case(phrase.word(0)))
            && phrase.kind(1) == TokenKind::Disk;
        if destinations.is_empty() && (!sources.is_empty() || puts_disk) {
            destinations = pegs_after(phrase, TokenKind::On);
        }
        let disk = named_disk(phrase);
        let parts = match (&sources[..], &destinations[..]) {
            (_, []) => return Parse::NotMine,
            (&[(_, from)], &[(_, to)]) => Parts {
                disk,
                from: Some(from),
                to,
            },
            ([], &[(link, to)]) if !phrase.has(TokenKind::From) => Parts {
                disk,
                from: source_before(phrase, link, to, disk),
                to,
            },
            _ => return Parse::NotMine,
        };
        let has_value = parts
            .from
            .into_iter()
            .chain([parts.to])
            .any(|peg| phrase.kind(peg).is_value());
        let is_sure = has_value && (is_order || is_plain(phrase, parts));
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
        .find(|&index| phrase.kind(index - 1) == TokenKind::Disk && phrase.word(index) == "of")?;
    let is_peg = |&peg: &usize| {
        phrase.kind(peg) == TokenKind::Label || phrase.kind(peg - 1) == TokenKind::Peg
    };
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
        pegs_after(phrase, TokenKind::On)
            .into_iter()
            .map(|(_, peg)| peg)
            .find(|&peg| peg < link)
    })
}
