//! Two pegs with nothing between them: `AC` or `02`, perhaps behind a number.

use super::reading::{Found, Notation, Reading, Sample};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::vocabulary::Cue;

/// Both letters must come from one of these, or any short word would be a move.
const FAMILIES: [&str; 6] = ["abcdefg", "lmcr", "xyz", "pqr", "sadht", "0123456789"];

#[derive(Debug)]
struct Pair;

pub fn learn(_: &Sample) -> Option<Box<dyn Notation>> {
    Some(Box::new(Pair))
}

impl Notation for Pair {
    fn read(&self, phrase: &Phrase) -> Reading {
        let is_word = |cue: Cue| !cue.is_one_of(",;|.()[]{}:-") && cue != Cue::Verb;
        let mut words = phrase.positions(is_word);
        let (lead, pair) = match [words.next(), words.next(), words.next()] {
            [Some(pair), None, _] => (None, pair),
            [Some(lead), Some(pair), None]
                if phrase.cue(lead) == Cue::Number
                    && (phrase.cue(pair) != Cue::Number
                        || phrase.cue(lead + 1) == Cue::Mark(':')) =>
            {
                (Some(lead), pair)
            }
            _ => return Reading::NotMine,
        };
        let (word, start) = (phrase.word(pair), phrase.span_of(pair).start);
        let is_one_case = word == word.to_ascii_uppercase() || word == word.to_ascii_lowercase();
        let is_of = |family: &&str| {
            word.chars()
                .all(|c| family.contains(c.to_ascii_lowercase()))
        };
        let is_field = phrase.cue(pair + 1) == Cue::Mark(':')
            || (phrase.prompt.is_some() && phrase.cue(pair) == Cue::Number);
        if word.len() != 2 || !is_one_case || !FAMILIES.iter().any(is_of) || is_field {
            return Reading::NotMine;
        }
        let lead = lead.map(|lead| phrase.span_of(lead));
        Reading::Move(Found {
            lead,
            from: Some(start..start + 1),
            to: start + 1..start + 2,
            ..Found::default()
        })
    }
}
