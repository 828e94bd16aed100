//! A format that the grader declares. Nothing here guesses, or asks the guesser.

use super::script::{Piece, Script};
use super::shape::{Broken, Kind, Notation, ParsedMove, Shape, Word};
use crate::hanoi::model::{MAX_DISKS, MAX_PEGS};
use crate::text::{Span, line_length};
use indexmap::IndexMap;
use itertools::Itertools;
use regex::{Regex, RegexBuilder};
use std::cell::RefCell;
use std::cmp::Reverse;
use std::str::FromStr;
use std::sync::Arc;

/// All that may stand between two moves, besides white space.
const SEPARATORS: &str = ",;.[]()";

/// The names of the pegs in order, or of the disks from the smallest.
#[derive(Clone, Debug, PartialEq)]
pub struct Names(pub Vec<String>);

/// How one move is written.
#[derive(Clone, Debug)]
pub struct Template {
    pub source: String,
    parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
enum Part {
    /// Letters and digits, or one other character, as a span of the source.
    Literal(Span),
    /// White space between two fields. Anywhere else it may be left out, and is no part.
    Space,
    Field(Field),
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Field {
    Step,
    Disk,
    From,
    To,
}

/// Its first group, in its last match, is the answer.
#[derive(Clone, Debug)]
pub struct AnswerPattern(Arc<Regex>);

/// Where each [`Field`] of a move is, in their order.
type Fields = [Option<Span>; 4];

struct Matcher<'a> {
    template: &'a Template,
    text: &'a str,
    pegs: &'a [String],
    disks: &'a [String],
    /// The same names in the order in which they are tried, so that `A1` is not read as `A`.
    longest_first: [Vec<&'a str>; 2],
}

impl Names {
    pub fn of_pegs(written: &str) -> Result<Self, String> {
        Self::parse(written, 3, MAX_PEGS)
    }

    pub fn of_disks(written: &str) -> Result<Self, String> {
        Self::parse(written, 1, MAX_DISKS)
    }

    /// They are parted by commas, or are a JSON array.
    fn parse(written: &str, fewest: u8, most: u8) -> Result<Self, String> {
        let name = |value: serde_json::Value| {
            value
                .as_str()
                .map_or_else(|| value.to_string(), String::from)
        };
        let names = match serde_json::from_str::<Vec<_>>(written) {
            Ok(values) => values.into_iter().map(name).collect_vec(),
            Err(_) => written.split(',').map(|name| name.trim().into()).collect(),
        };
        let are_distinct = names.iter().map(|name| name.to_lowercase()).all_unique()
            && names.iter().all(|name| !name.trim().is_empty());
        match are_distinct && (fewest.into()..=most.into()).contains(&names.len()) {
            true => Ok(Self(names)),
            false => Err(format!(
                "expected {fewest} to {most} different names, such as `A,B,C`"
            )),
        }
    }
}

impl FromStr for AnswerPattern {
    type Err = String;

    /// Records repeat one pattern, which takes several times longer to compile than an answer to grade.
    fn from_str(source: &str) -> Result<Self, String> {
        thread_local!(static LAST: RefCell<Option<AnswerPattern>> = const { RefCell::new(None) });
        if let Some(last) = LAST
            .with_borrow(Clone::clone)
            .filter(|last| last.0.as_str() == source)
        {
            return Ok(last);
        }
        let regex = RegexBuilder::new(source).dot_matches_new_line(true).build();
        let regex = regex.map_err(|error| {
            format!(
                "expected a regular expression: {}",
                error.to_string().lines().last().unwrap_or_default()
            )
        })?;
        if regex.captures_len() < 2 {
            return Err("expected a group in brackets around the answer".into());
        }
        let pattern = Self(Arc::new(regex));
        LAST.set(Some(pattern.clone()));
        Ok(pattern)
    }
}

impl AnswerPattern {
    pub fn find(&self, text: &str) -> Option<Span> {
        Some(self.0.captures_iter(text).last()?.get(1)?.range())
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        const FIELDS: [(&str, Field); 4] = [
            ("{step}", Field::Step),
            ("{disk}", Field::Disk),
            ("{from}", Field::From),
            ("{to}", Field::To),
        ];
        let (mut parts, mut rest) = (Vec::new(), source.trim_start());
        while let Some(first) = rest.chars().next() {
            let at = source.len() - rest.len();
            let (part, length) = match FIELDS.iter().find(|(name, _)| rest.starts_with(name)) {
                Some(&(name, field)) if parts.contains(&Part::Field(field)) => {
                    return Err(format!("it has `{name}` twice"));
                }
                Some(&(name, field)) => (Part::Field(field), name.len()),
                None if rest.starts_with("{{") || rest.starts_with("}}") => {
                    (Part::Literal(at..at + 1), 2)
                }
                None if first == '{' => return Err(
                    "the fields are `{from}`, `{to}`, `{disk}` and `{step}`, and `{{` is a brace"
                        .into(),
                ),
                None => {
                    let length = word_length(rest).max(first.len_utf8());
                    (Part::Literal(at..at + length), length)
                }
            };
            let follows_space = source[..at].ends_with(char::is_whitespace);
            if let (true, Some(Part::Field(_)), Part::Field(_)) =
                (follows_space, parts.last(), &part)
            {
                parts.push(Part::Space);
            }
            parts.push(part);
            rest = rest[length..].trim_start();
        }
        match [Field::From, Field::To]
            .iter()
            .all(|&field| parts.contains(&Part::Field(field)))
        {
            true => Ok(Self {
                source: source.into(),
                parts,
            }),
            false => Err("it needs `{from}` and `{to}`".into()),
        }
    }
}

impl Template {
    /// Each move as it is written. Any other text, up to the end of its line, is a broken one.
    pub fn read(&self, text: &str, pegs: &Names, disks: Option<&Names>) -> Script {
        let (pegs, disks) = (&pegs.0[..], disks.map_or(&[][..], |disks| &disks.0));
        let matcher = Matcher {
            template: self,
            text,
            pegs,
            disks,
            longest_first: [pegs, disks].map(longest_first),
        };
        let (mut shapes, mut found, mut at) = (IndexMap::new(), Vec::new(), 0);
        while let Some(next) = text[at..].chars().next() {
            let mut fields = Fields::default();
            let end = match (!next.is_whitespace())
                .then(|| matcher.rest(0, at, &mut fields, true))
                .flatten()
            {
                Some(end) => end,
                None if next.is_whitespace() || SEPARATORS.contains(next) => {
                    at += next.len_utf8();
                    continue;
                }
                None => {
                    fields = Fields::default();
                    at + line_length(&text[at..]).0
                }
            };
            let entry = shapes.entry(&text[at..end]);
            found.push((
                at,
                entry.index(),
                fields[0]
                    .clone()
                    .map(|step| text[step].parse().unwrap_or(u32::MAX)),
            ));
            entry.or_insert_with(|| matcher.shape(at..end, fields));
            at = end;
        }
        Script::of_pieces(found.into_iter().map(|(start, index, counter)| Piece {
            start,
            shape: &shapes[index],
            index,
            counter,
        }))
    }
}

impl Matcher<'_> {
    /// Where the move ends, if the parts from `index` on match the text from `at` on.
    fn rest(&self, index: usize, at: usize, fields: &mut Fields, must_end: bool) -> Option<usize> {
        let (template, mut at) = (self.template, at);
        for (index, part) in template.parts.iter().enumerate().skip(index) {
            let rest = self.text[at..].trim_start();
            let start = self.text.len() - rest.len();
            at = match *part {
                Part::Literal(ref literal) => {
                    start + length_of(&template.source[literal.clone()], rest)?
                }
                Part::Space => (start > at).then_some(start)?,
                Part::Field(field) => {
                    return self.with_values(field, rest, |length| {
                        fields[field as usize] = Some(start..start + length);
                        self.rest(index + 1, start + length, fields, must_end)
                    });
                }
            };
        }
        (!must_end || self.can_end(at)).then_some(at)
    }

    /// Tries the lengths that a field's value may have, the likeliest first. Any word is read, so that an unknown name is reported.
    fn with_values(
        &self,
        field: Field,
        rest: &str,
        mut attempt: impl FnMut(usize) -> Option<usize>,
    ) -> Option<usize> {
        let names = match (field, &self.longest_first) {
            (Field::From | Field::To, [pegs, _]) => pegs,
            (Field::Disk, [_, disks]) if !disks.is_empty() => disks,
            _ => {
                // The last digits of a number may be the field that follows it.
                let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
                return (1..=digits).rev().take(3).find_map(attempt);
            }
        };
        let declared = names
            .iter()
            .find_map(|name| attempt(length_of(name, rest)?));
        declared.or_else(|| {
            Some(word_length(rest))
                .filter(|&length| length > 0)
                .and_then(attempt)
        })
    }

    /// A move does not end within a word, unless the first word of the next one follows.
    fn can_end(&self, at: usize) -> bool {
        let is_in_word =
            self.text[..at].ends_with(char::is_alphanumeric) && word_length(&self.text[at..]) > 0;
        !is_in_word
            || (matches!(self.template.parts[0], Part::Literal(_))
                && self.rest(0, at, &mut Fields::default(), false).is_some())
    }

    fn shape(&self, span: Span, [step, disk, from, to]: Fields) -> Shape {
        let within = |field: Span| field.start - span.start..field.end - span.start;
        let find = |names: &[String], field: &Span| {
            let written = &self.text[field.clone()];
            names
                .iter()
                .position(|name| length_of(name, written) == Some(written.len()))
        };
        let word = |text: &str, field| Word {
            text: text.into(),
            span: within(field),
        };
        let peg = |field: Span| match find(self.pegs, &field) {
            Some(index) => word(&self.pegs[index], field),
            None => word(&self.text[field.clone()], field),
        };
        let kind = to.map_or(Kind::Broken(Broken::OffTemplate), |to| {
            Kind::Move(Arc::new(ParsedMove {
                step: step.map(within),
                declared_disk: disk
                    .as_ref()
                    .filter(|_| !self.disks.is_empty())
                    .map(|field| find(self.disks, field).map_or(0, |index| index as u8 + 1)),
                disk: disk.map(|field| word(&self.text[field.clone()], field)),
                from: from.map(peg),
                notation: Notation::Template,
                to: peg(to),
                core: 0..span.len(),
                ..ParsedMove::default()
            }))
        });
        Shape {
            content: 0..span.len(),
            kind,
            ..Shape::blank(span.len(), 0)
        }
    }
}

fn longest_first(names: &[String]) -> Vec<&str> {
    let mut names: Vec<&str> = names.iter().map(String::as_str).collect();
    names.sort_by_key(|name| Reverse(name.chars().filter(|c| !c.is_whitespace()).count()));
    names
}

fn word_length(text: &str) -> usize {
    text.len()
        - text
            .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
            .len()
}

/// How much of the text `wanted` takes, if that starts so in any letter case and with any white space.
fn length_of(wanted: &str, text: &str) -> Option<usize> {
    let mut rest = text.chars();
    for character in wanted.chars() {
        if character.is_whitespace() {
            rest = rest.as_str().trim_start().chars();
        } else if !is_same_letter(character, rest.next()?) {
            return None;
        }
    }
    Some(text.len() - rest.as_str().len())
}

fn is_same_letter(one: char, other: char) -> bool {
    one == other || one.to_lowercase().eq(other.to_lowercase())
}
