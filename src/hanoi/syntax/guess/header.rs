//! What a line above or below the moves says of them.

use super::lex::{Token, lex};
use super::vocabulary::{TokenKind, is_among};
use crate::text::Span;

const LONGEST_HEADER: usize = 400;

/// Numbers, each with its place in the line.
#[derive(Default)]
pub struct Header {
    pub disks: Option<(u64, Span)>,
    pub moves: Option<(u64, Span)>,
    /// The line is only a number, which may count either.
    pub is_bare: bool,
}

struct Words<'a> {
    line: &'a str,
    tokens: Vec<Token>,
}

pub fn read(line: &str) -> Header {
    let words = Words::of(&line[..line.floor_char_boundary(LONGEST_HEADER)]);
    // The 1 of `2^n - 1` counts nothing.
    let is_subtracted = |&index: &usize| {
        index > 0 && words.gap(index - 1).trim() == "-" && words.is_any(index - 1, "n")
    };
    let numbers = || {
        (0..words.tokens.len())
            .filter(|&index| words.value(index).is_some())
            .filter(|index| !is_subtracted(index))
    };
    let disks = numbers().find(|&index| words.counts_disks(index));

    let speaks_of = |names| (0..words.tokens.len()).any(|index| words.is_any(index, names));
    let is_bare = words.tokens.len() == 1;
    let is_total = is_bare
        || (speaks_of("moves steps total count movements")
            && !speaks_of("time seconds ms s sec peg rod"));
    let before_noun = numbers().find(|&index| {
        words.is_any(index + 1, "moves steps move step") && !words.gap(index).contains([':', '.'])
    });
    let at_end = numbers()
        .next_back()
        .filter(|&last| is_total && last + 2 >= words.tokens.len());
    let moves = before_noun.or(at_end).filter(|&index| Some(index) != disks);
    let placed = |index: usize| Some((words.value(index)?, words.tokens[index].span.clone()));
    Header {
        disks: disks.and_then(placed),
        moves: moves.and_then(placed),
        is_bare,
    }
}

impl<'a> Words<'a> {
    fn of(line: &'a str) -> Self {
        let mut tokens = lex(line);
        tokens.retain(|token| !token.kind.is_mark());
        // `1,023` is one number.
        tokens.dedup_by(|next, word| {
            let is_group = &line[word.span.end..next.span.start] == "," && next.span.len() == 3;
            let is_joined =
                is_group && word.kind == TokenKind::Number && next.kind == TokenKind::Number;
            if is_joined {
                word.span.end = next.span.end;
            }
            is_joined
        });
        Self { line, tokens }
    }

    /// Whether a number says how many disks there are: `3 disks`, `a 3-disk tower` or `disks: 3`.
    fn counts_disks(&self, index: usize) -> bool {
        let is_before_noun = self.is_any(index + 1, "disks discs rings plates")
            && !self.gap(index).contains([',', ':', '.']);
        let is_adjective = self.is_any(index + 1, "disk disc")
            && (self.gap(index) == "-" || self.text(index) == "1")
            && !self
                .tokens
                .get(index + 2)
                .is_some_and(|next| next.kind.is_value());
        let is_answer = index > 0
            && self.is_any(index - 1, "disks discs rings n")
            && self.gap(index - 1).contains([':', '=', '?']);
        is_before_noun || is_adjective || (is_answer && !self.is_any(index + 1, "moves steps"))
    }

    fn text(&self, index: usize) -> &str {
        self.tokens
            .get(index)
            .map_or("", |token| token.text(self.line))
    }

    fn value(&self, index: usize) -> Option<u64> {
        let digits = self.text(index).replace(',', "");
        digits
            .bytes()
            .all(|byte| byte.is_ascii_digit())
            .then(|| digits.parse().unwrap_or(u64::MAX))
    }

    fn is_any(&self, index: usize, names: &str) -> bool {
        is_among(self.text(index), names)
    }

    /// The punctuation after a word.
    fn gap(&self, index: usize) -> &str {
        let next = self.tokens.get(index + 1);
        let end = next.map_or(self.line.len(), |next| next.span.start);
        &self.line[self.tokens[index].span.end..end]
    }
}
