//! How the grader says that one move is written, as a row of literals and fields.

use compact_str::CompactString;
use std::str::FromStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub source: String,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Part {
    /// Words and marks. A space parts each from the next and from a field, since white space may stand there.
    Literal(CompactString),
    /// The white space that there must be between two fields that the template keeps apart.
    Space,
    Field(Field),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Field {
    Step,
    Disk,
    From,
    To,
}

const FIELDS: [(&str, Field); 4] = [
    ("{step}", Field::Step),
    ("{disk}", Field::Disk),
    ("{from}", Field::From),
    ("{to}", Field::To),
];

impl Template {
    /// One move, as the template has it written.
    pub fn filled(&self, step: usize, disk: &str, from: &str, to: &str) -> String {
        let mut written = String::new();
        let mut rest = self.source.trim();
        while let Some(next) = rest.chars().next() {
            let field = FIELDS.into_iter().find(|(name, _)| rest.starts_with(name));
            match field {
                Some((_, Field::Step)) => written += &step.to_string(),
                Some((_, Field::Disk)) => written += disk,
                Some((_, Field::From)) => written += from,
                Some((_, Field::To)) => written += to,
                None => written.push(next),
            }
            let is_doubled = rest.starts_with("{{") || rest.starts_with("}}");
            let length = field.map_or(next.len_utf8() + usize::from(is_doubled), |(name, _)| {
                name.len()
            });
            rest = &rest[length..];
        }
        written
    }
}

impl FromStr for Template {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let mut parts = Vec::new();
        let mut rest = source.trim();
        while !rest.is_empty() {
            let follows_space = rest.starts_with(char::is_whitespace);
            rest = rest.trim_start();
            let field = FIELDS.into_iter().find(|(name, _)| rest.starts_with(name));
            match parts.last() {
                Some(Part::Field(_)) if follows_space && field.is_some() => parts.push(Part::Space),
                Some(_) => push_literal(&mut parts, " "),
                None => {}
            }
            if let Some((name, field)) = field {
                if parts.contains(&Part::Field(field)) {
                    return Err(format!("it has `{name}` twice"));
                }
                parts.push(Part::Field(field));
                rest = &rest[name.len()..];
            } else {
                let (token, after) = split_token(rest)?;
                push_literal(&mut parts, token);
                rest = after;
            }
        }
        let has = |field| parts.contains(&Part::Field(field));
        if has(Field::From) && has(Field::To) {
            Ok(Self {
                source: source.into(),
                parts,
            })
        } else {
            Err("it needs `{from}` and `{to}`".into())
        }
    }
}

fn push_literal(parts: &mut Vec<Part>, text: &str) {
    match parts.last_mut() {
        Some(Part::Literal(literal)) => *literal += text,
        _ => parts.push(Part::Literal(text.into())),
    }
}

/// Takes a word, or one other character, from the start of the text between fields.
fn split_token(text: &str) -> Result<(&str, &str), String> {
    match text.as_bytes() {
        [b'{', b'{', ..] | [b'}', b'}', ..] => Ok((&text[..1], &text[2..])),
        [b'{', ..] => Err(
            "the fields are `{from}`, `{to}`, `{disk}` and `{step}`, and `{{` is a brace".into(),
        ),
        _ => Ok(text.split_at(word_length(text).max(text.ceil_char_boundary(1)))),
    }
}

pub(super) fn word_length(text: &str) -> usize {
    text.find(|c| !is_word_letter(c)).unwrap_or(text.len())
}

pub(super) fn is_word_letter(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}
