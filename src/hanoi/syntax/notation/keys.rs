//! Named values, in any order: `from=A to=C n=1`, a JSON object, or an item of a YAML list.

use super::parse::{Found, MoveParser, Parse};
use crate::hanoi::syntax::lex::{Token, words};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::vocabulary::TokenKind::*;
use crate::hanoi::syntax::vocabulary::{
    Role, TokenKind, disk_letter, is_among, is_disk_code, role,
};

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
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(if c == '_' { ' ' } else { c });
    }
    let mut words = words(&spaced);
    words.retain(|(_, kind)| !kind.is_mark());
    let has = |wanted: TokenKind| words.iter().any(|&(_, kind)| kind == wanted);
    let has_role = |wanted: Role| words.iter().any(|&(word, _)| role(word) == Some(wanted));
    let is = |names| words.len() == 1 && is_among(words[0].0, names);
    let is_prose =
        words.len() > 3 || (words.len() > 1 && has(Word) && !is_among(words[0].0, "which"));
    let is_from = has(From) || has_role(Role::Source);
    let is_to = has(To) || has_role(Role::Target);
    let is_step = has(Step) || has(Verb) || is("no nr num number index idx i");
    match () {
        () if is_prose || has(Many) || has(Number) || (is_from && is_to) => Field::Other,
        () if has(Disk) && has(Verb) => Field::Disk,
        () if is_from => Field::From,
        () if is_to => Field::To,
        () if has(Disk) || is("size") => Field::Disk,
        () if is_step || name.trim() == "#" => Field::Step,
        () if is("n") => Field::StepOrDisk,
        () => Field::Other,
    }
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
                && tokens[index].kind != Number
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
        for (&key, end) in keys
            .iter()
            .zip(keys[1..].iter().copied().chain([tokens.len()]))
        {
            let field = field(tokens[key].text(phrase.text));
            let value = &tokens[key + 2..end.max(key + 2)];
            let is_number =
                |token: &&Token| token.kind == Number || is_disk_code(token.text(phrase.text));
            let (slot, word) = match (field, only_word(value)) {
                (Field::From, word) => (&mut found.from, word),
                (Field::To, word) => (&mut to, word),
                (Field::Disk, word) => (
                    &mut found.disk,
                    word.filter(|word| {
                        is_number(word) || disk_letter(word.text(phrase.text)).is_some()
                    }),
                ),
                (Field::Step, Some(word)) if is_number(&word) => (&mut found.step, Some(word)),
                (Field::StepOrDisk, Some(word)) if is_number(&word) => {
                    (&mut found.lead, Some(word))
                }
                _ => {
                    is_faulty |= value.iter().any(|token| token.kind.is_arrow());
                    let last = value.iter().rfind(|token| !token.kind.is_mark());
                    let entry = last.map(|last| tokens[key].span.start..last.span.end);
                    found.extras.extend(entry);
                    continue;
                }
            };
            is_faulty |= slot.is_some() || word.is_none();
            *slot = word.map(|word| word.span.clone());
        }
        let has_stray_value = tokens[..keys[0]]
            .iter()
            .any(|token| token.kind == Not || token.kind.is_arrow());
        match (to, found.from.is_some() || found.disk.is_some()) {
            (Some(to), true) if !is_faulty && !has_stray_value => {
                Parse::Move(Found { to, ..found })
            }
            _ => Parse::NotMine,
        }
    }
}

/// The one word of a value such as `"Peg A",`.
pub fn only_word(tokens: &[Token]) -> Option<&Token> {
    let mut words = tokens.iter().filter(|token| {
        !token.kind.is_one_of(",;|.()[]{}/>#\"'*`") && !matches!(token.kind, Peg | Disk)
    });
    words
        .next()
        .filter(|word| word.kind.is_name() && words.next().is_none())
}
