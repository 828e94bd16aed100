//! Named values, in any order: `from=A to=C n=1`, a JSON object, or an item of a YAML list.

use super::parse::{Found, MoveParser, Parse};
use crate::hanoi::syntax::guess::lex::{Token, words};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::{
    Role, TokenKind, disk_letter, is_among, is_disk_code, role,
};
use itertools::Itertools;

#[derive(Debug)]
pub struct KeysParser;

/// What a key or a column holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Field {
    Step,
    Disk,
    /// `n`, which is the disk in most programs and the step in some.
    StepOrDisk,
    From,
    To,
    Other,
}

/// The field that a key or a heading names, such as `src`, `to_peg`, `Disk #` or `moveNumber`.
pub fn field(name: &str) -> Field {
    let spaced = with_spaces(name);
    let mut words = words(&spaced);
    words.retain(|(_, kind)| !kind.is_mark());
    let has = |wanted: TokenKind| words.iter().any(|&(_, kind)| kind == wanted);
    let has_role = |wanted: Role| words.iter().any(|&(word, _)| role(word) == Some(wanted));
    let is_just = |names| words.len() == 1 && is_among(words[0].0, names);
    let is_prose = words.len() > 3
        || (words.len() > 1 && has(TokenKind::Word) && !is_among(words[0].0, "which"));
    let is_from = has(TokenKind::From) || has_role(Role::Source);
    let is_to = has(TokenKind::To) || has_role(Role::Target);
    if is_prose || has(TokenKind::Many) || has(TokenKind::Number) || (is_from && is_to) {
        Field::Other
    } else if has(TokenKind::Disk) && has(TokenKind::Verb) {
        // The `to` of `disk to move` names no peg.
        Field::Disk
    } else if is_from {
        Field::From
    } else if is_to {
        Field::To
    } else if has(TokenKind::Disk) || is_just("size") {
        Field::Disk
    } else if has(TokenKind::Step)
        || has(TokenKind::Verb)
        || is_just("no nr num number index idx i")
        || name.trim() == "#"
    {
        Field::Step
    } else if is_just("n") {
        Field::StepOrDisk
    } else {
        Field::Other
    }
}

/// Parts the words of `to_peg` and `moveNumber`.
fn with_spaces(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c == '_' { ' ' } else { c });
    }
    spaced
}

/// The key of a line that is one `key: value`, as in YAML.
pub fn key_of_line(line: &str) -> Option<&str> {
    let mut rest = line.trim_start();
    while let Some(item) = rest.strip_prefix("- ") {
        rest = item;
    }
    let length = rest
        .bytes()
        .take_while(|&byte| byte.is_ascii_alphabetic() || byte == b'_')
        .count();
    let value = rest[length..].strip_prefix(':')?;
    let is_field = (1..=24).contains(&length) && !value.trim().is_empty() && !value.contains(':');
    is_field.then(|| &rest[..length])
}

impl MoveParser for KeysParser {
    fn read(&self, phrase: &Phrase) -> Parse {
        let tokens = &phrase.all;
        let is_key = |&index: &usize| {
            !tokens[index].kind.is_mark()
                && tokens[index].kind != TokenKind::Number
                && tokens
                    .get(index + 1)
                    .is_some_and(|next| next.kind.is_one_of(":="))
        };
        let keys: Vec<usize> = (0..tokens.len()).filter(is_key).collect();
        if keys.len() < 2 {
            return Parse::NotMine;
        }
        let mut found = Found::default();
        let mut to = None;
        let mut is_faulty = false;
        for (key, end) in keys.iter().copied().chain([tokens.len()]).tuple_windows() {
            let value = &tokens[key + 2..end.max(key + 2)];
            let word = only_word(value);
            let number = word.filter(|word| {
                word.kind == TokenKind::Number || is_disk_code(word.text(phrase.text))
            });
            let letter = word.filter(|word| disk_letter(word.text(phrase.text)).is_some());
            let (slot, word) = match field(tokens[key].text(phrase.text)) {
                Field::From => (&mut found.from, word),
                Field::To => (&mut to, word),
                Field::Disk => (&mut found.disk, number.or(letter)),
                Field::Step if number.is_some() => (&mut found.step, number),
                Field::StepOrDisk if number.is_some() => (&mut found.lead, number),
                _ => {
                    // Any other entry is a remark, unless it may hold a move of its own.
                    is_faulty |= value.iter().any(|token| token.kind.is_arrow());
                    if let Some(last) = value.iter().rfind(|token| !token.kind.is_mark()) {
                        found.extras.push(tokens[key].span.start..last.span.end);
                    }
                    continue;
                }
            };
            is_faulty |= slot.is_some() || word.is_none();
            *slot = word.map(|word| word.span.clone());
        }
        let has_stray_value = tokens[..keys[0]]
            .iter()
            .any(|token| token.kind == TokenKind::Not || token.kind.is_arrow());
        let is_whole = found.from.is_some() || found.disk.is_some();
        match to {
            Some(to) if is_whole && !is_faulty && !has_stray_value => {
                Parse::Move(Found { to, ..found })
            }
            _ => Parse::NotMine,
        }
    }
}

/// The one word of a value such as `"Peg A",`.
pub fn only_word(tokens: &[Token]) -> Option<&Token> {
    let mut words = tokens.iter().filter(|token| {
        !token.kind.is_one_of(",;|.()[]{}/>#\"'*`")
            && !matches!(token.kind, TokenKind::Peg | TokenKind::Disk)
    });
    words
        .next()
        .filter(|word| word.kind.is_name() && words.next().is_none())
}
