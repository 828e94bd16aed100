//! Two pegs with nothing between them: `AC` or `02`, perhaps behind a number.

use super::parse::{Found, MoveParser, Parse};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::TokenKind;

/// Both letters must come from one of these, or any short word would be a move.
const FAMILIES: [&str; 6] = ["abcdefg", "lmcr", "xyz", "pqr", "sadht", "0123456789"];

#[derive(Debug)]
pub struct PairParser;

impl MoveParser for PairParser {
    fn read(&self, phrase: &Phrase) -> Parse {
        let is_word = |kind: TokenKind| !kind.is_one_of(",;|.()[]{}:-") && kind != TokenKind::Verb;
        let mut words = phrase.positions(is_word);
        let (lead, pair) = match [words.next(), words.next(), words.next()] {
            [Some(pair), None, _] => (None, pair),
            [Some(lead), Some(pair), None]
                if phrase.kind(lead) == TokenKind::Number
                    && (phrase.kind(pair) != TokenKind::Number
                        || phrase.kind(lead + 1) == TokenKind::Mark(':')) =>
            {
                (Some(lead), pair)
            }
            _ => return Parse::NotMine,
        };
        let word = phrase.word(pair);
        let start = phrase.span_of(pair).start;
        let is_one_case = word == word.to_ascii_uppercase() || word == word.to_ascii_lowercase();
        let is_of = |family: &&str| {
            word.chars()
                .all(|c| family.contains(c.to_ascii_lowercase()))
        };
        let is_field = phrase.kind(pair + 1) == TokenKind::Mark(':')
            || (phrase.prompt.is_some() && phrase.kind(pair) == TokenKind::Number);
        if word.len() != 2 || !is_one_case || !FAMILIES.iter().any(is_of) || is_field {
            return Parse::NotMine;
        }
        let lead = lead.map(|lead| phrase.span_of(lead));
        Parse::Move(Found {
            lead,
            from: Some(start..start + 1),
            to: start + 1..start + 2,
            ..Found::default()
        })
    }
}
