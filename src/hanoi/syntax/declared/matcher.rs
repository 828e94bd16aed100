//! Matches a template at the start of a text.

use super::names::{Names, is_same_letter};
use super::template::{Field, Part, Template, word_length};
use crate::text::Span;
use compact_str::CompactString;
use itertools::Itertools;
use std::cmp::Reverse;

/// What stands for a field in a move.
pub struct Value {
    pub span: Span,
    /// Its place among the declared names, if it is one of them.
    pub name: Option<usize>,
}

/// The value of each [`Field`] of a move, in their order.
pub type Values = [Option<Value>; 4];

pub struct Matcher<'a> {
    template: &'a Template,
    /// The names and their places, the longest first, so that `A1` is not read as `A`.
    pegs: Vec<(usize, &'a str)>,
    disks: Vec<(usize, &'a str)>,
}

impl<'a> Matcher<'a> {
    pub fn new(template: &'a Template, pegs: &'a Names, disks: Option<&'a Names>) -> Self {
        Self {
            template,
            pegs: longest_first(pegs),
            disks: disks.map(longest_first).unwrap_or_default(),
        }
    }

    /// The length and the values of the move that the text starts with, if it does.
    pub fn first_move(&self, text: &str) -> Option<(usize, Values)> {
        let mut values = Values::default();
        let length = self.rest(0, text, 0, &mut values, true)?;
        Some((length, values))
    }

    /// Where the move ends, if the parts from `index` on match the text from `at` on.
    fn rest(
        &self,
        index: usize,
        text: &str,
        at: usize,
        values: &mut Values,
        must_end: bool,
    ) -> Option<usize> {
        let mut rest = &text[at..];
        for (index, part) in self.template.parts.iter().enumerate().skip(index) {
            rest = match *part {
                Part::Letter(letter) => after_letter(letter, rest)?,
                Part::Gap => rest.trim_start(),
                Part::Space => rest.strip_prefix(char::is_whitespace)?.trim_start(),
                Part::Field(field) => {
                    let start = text.len() - rest.len();
                    return self.with_values(field, rest, |length, name| {
                        let span = start..start + length;
                        values[field as usize] = Some(Value { span, name });
                        self.rest(index + 1, text, start + length, values, must_end)
                    });
                }
            };
        }
        let end = text.len() - rest.len();
        (!must_end || self.can_end(text, end)).then_some(end)
    }

    /// Tries the lengths that a field's value may have, the likeliest first. Any word is read, so that an unknown name is reported.
    fn with_values(
        &self,
        field: Field,
        rest: &str,
        mut attempt: impl FnMut(usize, Option<usize>) -> Option<usize>,
    ) -> Option<usize> {
        let names = match field {
            Field::From | Field::To => &self.pegs,
            Field::Disk if !self.disks.is_empty() => &self.disks,
            Field::Disk | Field::Step => {
                // The last digits of a number may be the field that follows it.
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                return (1..=digits)
                    .rev()
                    .take(3)
                    .find_map(|length| attempt(length, None));
            }
        };
        let declared = names
            .iter()
            .find_map(|&(place, name)| attempt(length_of(name, rest)?, Some(place)));
        declared.or_else(|| {
            let length = Some(word_length(rest)).filter(|&length| length > 0)?;
            attempt(length, None)
        })
    }

    /// A move does not end within a word, unless the first word of the next one follows.
    fn can_end(&self, text: &str, at: usize) -> bool {
        let is_in_word =
            text[..at].ends_with(char::is_alphanumeric) && word_length(&text[at..]) > 0;
        !is_in_word
            || (matches!(self.template.parts[0], Part::Letter(_))
                && self
                    .rest(0, text, at, &mut Values::default(), false)
                    .is_some())
    }
}

fn longest_first(names: &Names) -> Vec<(usize, &str)> {
    let length = |name: &str| name.chars().filter(|c| !c.is_whitespace()).count();
    let mut places = names
        .0
        .iter()
        .map(CompactString::as_str)
        .enumerate()
        .collect_vec();
    places.sort_by_key(|(_, name)| Reverse(length(name)));
    places
}

/// How much of the text a name takes, if that starts with it in any case and with any white space.
fn length_of(name: &str, text: &str) -> Option<usize> {
    let mut rest = text;
    for letter in name.chars() {
        rest = match letter.is_whitespace() {
            true => rest.trim_start(),
            false => after_letter(letter, rest)?,
        };
    }
    Some(text.len() - rest.len())
}

fn after_letter(letter: char, text: &str) -> Option<&str> {
    let mut rest = text.chars();
    is_same_letter(letter, rest.next()?).then_some(rest.as_str())
}
