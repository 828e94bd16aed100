//! Matches a template at a place in a text.

use super::literal::{initial, strip_literal};
use super::names::Names;
use super::template::{Field, Part, Template, is_word_letter, word_length};
use crate::text::Span;
use itertools::Itertools;
use std::cmp::Reverse;

/// The last digits of a number may be the fields that follow it, so it is tried with so many lengths.
const NUMBER_LENGTHS: usize = 3;

/// What stands for a field in a move.
pub struct Value {
    pub span: Span,
    /// Its place among the declared names, if it is one of them.
    pub name: Option<u8>,
}

/// The value of each [`Field`] of a move, in their order.
pub type Values = [Option<Value>; 4];

pub struct Matcher<'a> {
    parts: &'a [Part],
    /// The longest come first, so that `A1` is not read as `A`.
    pegs: Vec<Name<'a>>,
    disks: Vec<Name<'a>>,
}

/// A declared name, which is looked up by its first letter.
struct Name<'a> {
    initial: Option<char>,
    text: &'a str,
    place: u8,
}

/// A backtracking search for one move.
struct Search<'a> {
    matcher: &'a Matcher<'a>,
    text: &'a str,
    /// A name need not be a declared one.
    takes_any_word: bool,
    values: &'a mut Values,
}

impl<'a> Matcher<'a> {
    pub fn new(template: &'a Template, pegs: &'a Names, disks: Option<&'a Names>) -> Self {
        Self {
            parts: &template.parts,
            pegs: longest_first(pegs),
            disks: disks.map(longest_first).unwrap_or_default(),
        }
    }

    /// The end and the values of the move that starts there, if one does. Where the declared
    /// names make no move, any word is read, so that an unknown name is reported.
    pub fn move_at(&self, text: &str, start: usize) -> Option<(usize, Values)> {
        let mut values = Values::default();
        let end = [false, true].into_iter().find_map(|takes_any_word| {
            let mut search = Search {
                matcher: self,
                text,
                takes_any_word,
                values: &mut values,
            };
            search.match_parts(self.parts, &text[start..])
        })?;
        Some((end, values))
    }
}

impl Search<'_> {
    /// Where the move ends, if the rest of the text starts with these last parts of it.
    fn match_parts(&mut self, mut parts: &[Part], mut rest: &str) -> Option<usize> {
        while let Some(part) = parts.split_off_first() {
            rest = match part {
                Part::Literal(literal) => strip_literal(literal, rest)?,
                Part::Space => rest.strip_prefix(char::is_whitespace)?.trim_start(),
                Part::Field(field) => return self.match_field(*field, parts, rest),
            };
        }
        let end = self.text.len() - rest.len();
        self.can_end(end).then_some(end)
    }

    /// Tries the values that a field may have, the longest first, until the later parts match too.
    fn match_field(&mut self, field: Field, later: &[Part], rest: &str) -> Option<usize> {
        let matcher = self.matcher;
        let takes_any_word = self.takes_any_word;
        let start = self.text.len() - rest.len();
        let mut attempt = |length: usize, name: Option<u8>| {
            let end = self.match_parts(later, &rest[length..])?;
            let span = start..start + length;
            self.values[field as usize] = Some(Value { span, name });
            Some(end)
        };
        let names = match field {
            Field::From | Field::To => &matcher.pegs,
            Field::Disk if !matcher.disks.is_empty() => &matcher.disks,
            Field::Disk | Field::Step => {
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                let mut lengths = (1..=digits).rev().take(NUMBER_LENGTHS);
                return lengths.find_map(|length| attempt(length, None));
            }
        };
        let initial = initial(rest);
        let mut candidates = names.iter().filter(|name| name.initial == initial);
        let declared = candidates.find_map(|name| {
            let length = rest.len() - strip_literal(name.text, rest)?.len();
            attempt(length, Some(name.place))
        });
        match declared {
            None if takes_any_word && rest.starts_with(is_word_letter) => {
                attempt(word_length(rest), None)
            }
            _ => declared,
        }
    }

    /// A move does not end within a word, unless the first words of the next one follow.
    fn can_end(&self, end: usize) -> bool {
        let (before, after) = self.text.split_at(end);
        let is_in_word =
            after.starts_with(is_word_letter) && before.ends_with(char::is_alphanumeric);
        !is_in_word
            || matches!(&self.matcher.parts[0], Part::Literal(opening) if strip_literal(opening, after).is_some())
    }
}

fn longest_first(names: &Names) -> Vec<Name<'_>> {
    let names = (0..).zip(&names.0).map(|(place, text)| Name {
        initial: initial(text.trim_start()),
        text,
        place,
    });
    let length = |name: &Name| name.text.chars().filter(|c| !c.is_whitespace()).count();
    names.sorted_by_key(|name| Reverse(length(name))).collect()
}
