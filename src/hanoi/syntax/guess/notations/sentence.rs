//! English: `Move disk 1 from A to C`, `A to C`, `disk 1 to peg 3`, `Set disk 1 on C, taken from A`.

use super::parse::{Found, MoveParser, Parse};
use super::places::{Parts, named_disk, peg_after, peg_before};
use super::rest_of_line::{account_for_rest, is_plain};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, is_among};
use crate::hanoi::syntax::shape::Broken;

#[derive(Debug)]
pub struct SentenceParser;

impl MoveParser for SentenceParser {
    fn read(&self, phrase: &Phrase) -> Parse {
        if !phrase.has(TokenKind::To) && !phrase.has(TokenKind::On) {
            return Parse::NotMine;
        }
        let is_command = phrase.has(TokenKind::Verb) || phrase.has(TokenKind::Disk);
        let mut sources = pegs_after(phrase, TokenKind::From);
        if sources.is_empty() {
            sources.extend(owner_of_disk(phrase));
        }
        let mut destinations = pegs_after(phrase, TokenKind::To);
        let puts_disk = is_among(phrase.word(0), "put place") && phrase.kind(1) == TokenKind::Disk;
        if destinations.is_empty() && (!sources.is_empty() || puts_disk) {
            destinations = pegs_after(phrase, TokenKind::On);
        }
        let disk = named_disk(phrase);
        let parts = match (&sources[..], &destinations[..]) {
            (_, []) => return Parse::NotMine,
            (&[(_, from)], &[(_, to)]) => Parts::new(disk, Some(from), to),
            ([], &[(link, to)]) if !phrase.has(TokenKind::From) => {
                Parts::new(disk, source_before(phrase, link, to, disk), to)
            }
            _ => return Parse::NotMine,
        };
        let is_sure = parts.has_value(phrase) && (is_command || is_plain(phrase, parts));
        match account_for_rest(phrase, parts) {
            Parse::Move(found) => Parse::Move(Found { is_sure, ..found }),
            Parse::Broken(why) if is_sure || why == Broken::SeveralDisks => Parse::Broken(why),
            _ => Parse::NotMine,
        }
    }
}

/// Each link of a kind such as `To`, with its peg. In `A to C to free the way`, the second `to` is only grammar.
fn pegs_after(phrase: &Phrase, kind: TokenKind) -> Vec<(usize, usize)> {
    let links = phrase.positions(|other| other == kind);
    let mut pegs: Vec<_> = links
        .filter_map(|link| Some((link, peg_after(phrase, link)?)))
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

/// The source in a sentence that has no `from`. That is the word before the `to`, unless it is the disk
/// or a verb, as in `disk 1 flies to C`. In `disk 1 on A goes to C`, it is the peg after `on`.
fn source_before(phrase: &Phrase, link: usize, to: usize, disk: Option<usize>) -> Option<usize> {
    if let Some(before) = peg_before(phrase, link) {
        let is_verb = !phrase.kind(before).is_value() && phrase.kind(to).is_value();
        // In `D1 to D2` both codes are pegs, although the first looks like a disk.
        let are_both_codes = [before, to]
            .iter()
            .all(|&peg| phrase.word(peg).starts_with(['d', 'D']));
        let is_beside_disk = disk != Some(before) && !is_verb;
        if disk.is_none() || is_beside_disk || are_both_codes {
            return Some(before);
        }
    }
    let mut pegs_after_on = pegs_after(phrase, TokenKind::On)
        .into_iter()
        .map(|(_, peg)| peg);
    pegs_after_on.find(|&peg| peg < link)
}
