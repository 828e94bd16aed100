//! The words of the declared names, which the guesser would otherwise take for prose.

use super::lex::{Token, words};
use super::phrase::Phrase;
use super::vocabulary::{TokenKind, is_among};
use compact_str::CompactString;
use itertools::Itertools;
use std::iter::zip;

/// Words in lower case, each with the kind of token that it stands for.
#[derive(Clone, Debug, Default)]
pub struct Glossary(Vec<(String, TokenKind)>);

impl Glossary {
    /// A peg's name is read as a letter would be, and a disk's name as its number.
    pub fn new(pegs: &[CompactString], disks: &[CompactString]) -> Self {
        let mut entries = Vec::new();
        for name in pegs {
            let Some(telling) = telling_word(name, pegs) else {
                continue;
            };
            let kind = |word| {
                if word == telling {
                    TokenKind::Label
                } else {
                    TokenKind::Peg
                }
            };
            entries.extend(
                words(name)
                    .iter()
                    .map(|&(word, _)| (word.to_lowercase(), kind(word))),
            );
        }
        entries.extend(
            disks
                .iter()
                .map(|name| (name.to_lowercase().into(), TokenKind::Number)),
        );
        Self(entries)
    }

    /// Only a word that the vocabulary does not know gets its kind from here, and only in what may be a move.
    pub fn phrase<'a>(&self, text: &'a str) -> Phrase<'a> {
        let mut phrase = Phrase::new(text);
        if self.0.is_empty() {
            return phrase;
        }
        let kind_of = |token: &Token| match token.kind {
            TokenKind::Word => self.kind(token.text(text)).unwrap_or(TokenKind::Word),
            known => known,
        };
        let kinds = phrase.all.iter().map(kind_of).collect_vec();
        if may_be_move(&phrase.all, &kinds) {
            for (token, kind) in zip(&mut phrase.all, kinds) {
                token.kind = kind;
            }
        }
        phrase
    }

    pub fn is_disk(&self, word: &str) -> bool {
        self.kind(word) == Some(TokenKind::Number) && TokenKind::of(word) == TokenKind::Word
    }

    fn kind(&self, word: &str) -> Option<TokenKind> {
        let lower_case = || word.chars().flat_map(char::to_lowercase);
        let entry = self.0.iter().find(|(own, _)| lower_case().eq(own.chars()));
        entry.map(|&(_, kind)| kind)
    }
}

/// A move has a peg, and names at most one disk. A position such as `Oak: [blue, red]` is not read by
/// names, so with these kinds it would look like a broken move.
fn may_be_move(tokens: &[Token], kinds: &[TokenKind]) -> bool {
    let is_disk_name = |&(token, &kind): &(&Token, &TokenKind)| {
        token.kind == TokenKind::Word && kind == TokenKind::Number
    };
    let disks = zip(tokens, kinds).filter(is_disk_name).count();
    let values = kinds.iter().filter(|kind| kind.is_value()).count();
    let mut pairs = kinds
        .iter()
        .filter(|&&kind| kind != TokenKind::Peg)
        .tuple_windows();
    let has_stack = pairs.any(|(&kind, next)| kind == TokenKind::Label && next.is_one_of(":="));
    disks <= 1 && values > disks && !has_stack
}

/// The one word of a peg's name that is no word for "peg" and that not all the names have, if it has only one.
pub fn telling_word<'a>(name: &'a str, all: &[CompactString]) -> Option<&'a str> {
    let is_shared = |word: &str| {
        all.iter()
            .all(|other| words(other).iter().any(|&(own, _)| own == word))
    };
    let mut words = words(name);
    if words.len() > 1 {
        words.retain(|&(word, kind)| {
            let is_padding = kind.is_mark() || kind == TokenKind::Peg || is_among(word, "the");
            !(is_padding || (kind == TokenKind::Word && is_shared(word)))
        });
    }
    match words[..] {
        [(word, _)] => Some(word),
        _ => None,
    }
}
