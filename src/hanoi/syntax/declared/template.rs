//! How the grader says that one move is written, as a row of letters, gaps and fields.

use std::str::FromStr;

#[derive(Clone, Debug)]
pub struct Template {
    pub source: String,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Part {
    /// Any one character, in either case.
    Letter(char),
    /// Any amount of white space. It may stand around each word, mark and field.
    Gap,
    /// The same between two fields that the template keeps apart, where there must be some.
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

impl FromStr for Template {
    type Err = String;

    fn from_str(source: &str) -> Result<Self, String> {
        let (mut parts, mut rest) = (Vec::with_capacity(source.len()), source.trim());
        while !rest.is_empty() {
            let follows_space = rest.starts_with(char::is_whitespace);
            rest = rest.trim_start();
            let field = FIELDS.into_iter().find(|(name, _)| rest.starts_with(name));
            match parts.last() {
                Some(Part::Field(_)) if follows_space && field.is_some() => parts.push(Part::Space),
                Some(_) => parts.push(Part::Gap),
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
                parts.extend(token.chars().map(Part::Letter));
                rest = after;
            }
        }
        let has = |field| parts.contains(&Part::Field(field));
        match has(Field::From) && has(Field::To) {
            true => Ok(Self {
                source: source.into(),
                parts,
            }),
            false => Err("it needs `{from}` and `{to}`".into()),
        }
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
    text.len()
        - text
            .trim_start_matches(|c: char| c.is_alphanumeric() || c == '_')
            .len()
}
