//! A planner's output: `(move d1 d2 peg3)` takes disk 1 off disk 2, and puts it on the bare peg 3.

use super::parse::{Found, MoveParser, Parse};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, disk_letter, is_disk_code};
use crate::hanoi::syntax::shape::{Broken, Source};

#[derive(Debug)]
pub struct PddlParser;

impl MoveParser for PddlParser {
    /// A plan's comments are passed over like a heading.
    fn is_heading(&self, line: &str) -> bool {
        line.trim_start().starts_with(';')
    }

    fn read(&self, phrase: &Phrase) -> Parse {
        let tokens = &phrase.all;
        let word = |index: usize| {
            tokens
                .get(index)
                .map_or("", |token| token.text(phrase.text))
        };
        let is_move = |&index: &usize| word(index).eq_ignore_ascii_case("move");
        let Some(verb) = (0..tokens.len()).find(is_move) else {
            return Parse::NotMine;
        };
        // A time stamp or a step may come first, and a duration or a comment last.
        let is_stamp = |kind: TokenKind| {
            kind == TokenKind::Number || kind == TokenKind::Step || kind.is_one_of(":.()[]-")
        };
        let end = (verb..tokens.len())
            .find(|&index| tokens[index].kind == TokenKind::Mark(';'))
            .unwrap_or(tokens.len());
        let names = tokens[verb + 1..end]
            .iter()
            .take_while(|token| token.kind.is_name())
            .count();
        let is_whole = tokens[..verb]
            .iter()
            .chain(&tokens[verb + 1 + names..end])
            .all(|token| is_stamp(token.kind));
        let is_bracketed = verb > 0 && word(verb - 1) == "(";
        let is_lettered = is_bracketed && names == 3 && disk_letter(word(verb + 1)).is_some();
        if !is_whole
            || !(is_disk_code(word(verb + 1)) || is_lettered)
            || (!is_bracketed && names != 3)
        {
            return Parse::NotMine;
        }
        if names != 3 || is_bracketed != (word(verb + 4) == ")") {
            return Parse::Broken(Broken::Incomplete);
        }
        let span = |index: usize| tokens[verb + index].span.clone();
        let tail = tokens
            .get(end)
            .map(|comment| comment.span.start..phrase.text.len());
        Parse::Move(Found {
            is_sure: is_bracketed,
            disk: Some(span(1)),
            from: Some(span(2)),
            source: if is_lettered {
                Source::Peg
            } else {
                Source::Support
            },
            to: span(3),
            tail,
            ..Found::default()
        })
    }
}
