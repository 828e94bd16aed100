//! English: `Move disk 1 from A to C`, `A to C`, `disk 1 to peg 3`, `Set disk 1 on C, taken from A`.

use super::parts::{Parts, account_for_rest, is_plain, named_disk, peg_after, peg_before};
use super::reading::{Found, Notation, Reading, Sample};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::Broken;
use crate::hanoi::syntax::vocabulary::Cue;

#[derive(Debug)]
struct Sentence;

pub fn learn(_: &Sample) -> Option<Box<dyn Notation>> {
    Some(Box::new(Sentence))
}

impl Notation for Sentence {
    fn read(&self, phrase: &Phrase) -> Reading {
        if !phrase.has(Cue::To) && !phrase.has(Cue::On) {
            return Reading::NotMine;
        }
        let is_order = phrase.has(Cue::Verb) || phrase.has(Cue::Disk);
        let mut sources = pegs_after(phrase, Cue::From);
        if sources.is_empty() {
            sources.extend(owner_of_disk(phrase));
        }
        let mut destinations = pegs_after(phrase, Cue::To);
        let puts_disk = ["put", "place"]
            .iter()
            .any(|verb| verb.eq_ignore_ascii_case(phrase.word(0)))
            && phrase.cue(1) == Cue::Disk;
        if destinations.is_empty() && (!sources.is_empty() || puts_disk) {
            destinations = pegs_after(phrase, Cue::On);
        }
        let disk = named_disk(phrase);
        let parts = match (&sources[..], &destinations[..]) {
            (_, []) => return Reading::NotMine,
            (&[(_, from)], &[(_, to)]) => Parts {
                disk,
                from: Some(from),
                to,
            },
            ([], &[(link, to)]) if !phrase.has(Cue::From) => Parts {
                disk,
                from: source_before(phrase, link, to, disk),
                to,
            },
            _ => return Reading::NotMine,
        };
        let has_value = parts
            .from
            .into_iter()
            .chain([parts.to])
            .any(|peg| phrase.cue(peg).is_value());
        let is_sure = has_value && (is_order || is_plain(phrase, parts));
        match account_for_rest(phrase, parts) {
            Reading::Move(found) => Reading::Move(Found { is_sure, ..found }),
            Reading::Broken(why) if is_sure || why == Broken::SeveralDisks => Reading::Broken(why),
            _ => Reading::NotMine,
        }
    }
}

/// Each such cue with its peg. In `A to C to free the way`, the second `to` is only grammar.
fn pegs_after(phrase: &Phrase, cue: Cue) -> Vec<(usize, usize)> {
    let cues = phrase.positions(|other| other == cue);
    let mut pegs: Vec<_> = cues
        .filter_map(|index| Some((index, peg_after(phrase, index)?)))
        .collect();
    if pegs.iter().any(|&(_, peg)| phrase.cue(peg).is_value()) {
        pegs.retain(|&(_, peg)| phrase.cue(peg).is_value());
    }
    pegs
}

/// The `of` and its peg in `Take the top disk of A`.
fn owner_of_disk(phrase: &Phrase) -> Option<(usize, usize)> {
    let link = (1..phrase.len())
        .find(|&index| phrase.cue(index - 1) == Cue::Disk && phrase.word(index) == "of")?;
    let is_peg = |&peg: &usize| phrase.cue(peg) == Cue::Label || phrase.cue(peg - 1) == Cue::Peg;
    Some((link, peg_after(phrase, link).filter(is_peg)?))
}

/// The word before `to`, unless it is the disk or a verb, as in `disk 1 flies to C`.
/// In `disk 1 on A goes to C`, it is the peg after `on`.
fn source_before(phrase: &Phrase, link: usize, to: usize, disk: Option<usize>) -> Option<usize> {
    let is_verb = |before: usize| !phrase.cue(before).is_value() && phrase.cue(to).is_value();
    let beside = peg_before(phrase, link).filter(|&before| {
        disk.is_none()
            || (Some(before) != disk && !is_verb(before))
            || phrase.word(to).starts_with(['d', 'D'])
                && phrase.word(before).starts_with(['d', 'D'])
    });
    beside.or_else(|| {
        pegs_after(phrase, Cue::On)
            .into_iter()
            .map(|(_, peg)| peg)
            .find(|&peg| peg < link)
    })
}
