//! Works out the shape of one piece of text.

use super::choice::Choice;
use super::cut::{CLOSING, OPENING, nesting};
use super::lex::LONGEST_PIECE;
use super::notations::{Found, Parse};
use super::parsed_move::{parsed_move, shifted};
use super::phrase::Phrase;
use super::strip;
use super::vocabulary::TokenKind;
use crate::hanoi::syntax::native::grammar::Parser;
use crate::hanoi::syntax::notation::Notation;
use crate::hanoi::syntax::shape::{Broken, ParsedMove, PieceKind, SettingLine, Shape};
use crate::text::Span;
use std::sync::Arc;

/// A longer line is not searched for a move that it says twice.
const LONGEST_RESTATED: usize = 120;

/// How much of the text a piece is. Only a whole line can be a heading or a setting.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Extent {
    Line,
    /// An item of a line that lists moves, or one move that takes several lines.
    Part,
}

pub struct Recogniser<'a> {
    choice: &'a Choice,
    grammar: Parser,
}

impl<'a> Recogniser<'a> {
    pub fn new(choice: &'a Choice) -> Self {
        Self {
            choice,
            grammar: Parser::default(),
        }
    }

    pub fn shape(&mut self, piece: &str, extent: Extent) -> Shape {
        let line = piece.trim_end_matches(['\r', '\n']);
        let is_heading = extent == Extent::Line && self.choice.is_heading(line);
        // In a heading such as `#,From,To`, the `#` opens no comment.
        let comment_start = strip::comment(piece).filter(|_| !is_heading);
        let before_comment = piece[..comment_start.unwrap_or(piece.len())].trim_end();
        let text = before_comment.trim_start();
        let start = before_comment.len() - text.len();
        let kind = if is_heading {
            PieceKind::Heading
        } else if is_fence(text) || is_only_punctuation(text) || only_opens_list(text) {
            PieceKind::Blank
        } else {
            self.kind(text, start)
        };
        Shape {
            length: piece.len(),
            line_ends: line_ends(piece),
            content: start..start + text.len(),
            comment: comment_start.map(|start| start..piece.trim_end().len()),
            nesting: nesting(text),
            kind,
        }
    }

    /// Makes a line's shape that of a setting, if the grammar reads it as one.
    pub fn recognise_setting(&mut self, line: &str, shape: &mut Shape) {
        if shape.kind == PieceKind::Heading || shape.content.len() > LONGEST_PIECE {
            return;
        }
        if let Some(setting) = self.grammar.setting(&line[shape.content.clone()]) {
            shape.kind = PieceKind::Setting(SettingLine {
                keyword: shifted(setting.keyword, shape.content.start),
                value: shifted(setting.value, shape.content.start),
                ..setting
            });
        }
    }

    /// What a text is that starts so far into its piece.
    fn kind(&mut self, text: &str, start: usize) -> PieceKind {
        let lexed = &text[..text.floor_char_boundary(LONGEST_PIECE)];
        let phrase = self.choice.glossary.phrase(lexed);
        let parse = match self.native_move(&phrase) {
            Some(found) => Parse::Move(found),
            None => self.choice.read(&phrase),
        };
        let parsed = match parse {
            Parse::Move(_) | Parse::Stacks(_) if text.len() > LONGEST_PIECE => {
                return PieceKind::Broken(Broken::Ambiguous);
            }
            Parse::Stacks(_) => return PieceKind::Stacks,
            Parse::Move(found) => parsed_move(self.choice, &phrase, found, start),
            _ if let Some(parsed) = self.restated(&phrase, start) => parsed,
            Parse::Broken(why) => return PieceKind::Broken(why),
            Parse::NotMine => return PieceKind::Text,
        };
        PieceKind::Move(Arc::new(parsed))
    }

    /// The grammar is asked first whether a line is such as `A -> C`. In `disk -> C`, though, `disk` is no peg.
    fn native_move(&mut self, phrase: &Phrase) -> Option<Found> {
        if !self.choice.reads_native() || phrase.kind(0) == TokenKind::Disk {
            return None;
        }
        let (from, to) = self.grammar.native_move(phrase.text)?;
        Some(Found {
            notation: Notation::Arrow,
            ..Found::between(phrase, from, to)
        })
    }

    /// One move as an arrow and in words, as in `Move disk 1 from A to C (A → C)`.
    fn restated(&self, phrase: &Phrase, start: usize) -> Option<ParsedMove> {
        let has_both = phrase.has(TokenKind::Arrow) && phrase.has(TokenKind::To);
        if !has_both || phrase.text.len() > LONGEST_RESTATED {
            return None;
        }
        let move_in = |half: Span| {
            let part = self
                .choice
                .glossary
                .phrase(phrase.text[half.clone()].trim_end());
            let found = self
                .choice
                .read(&part)
                .into_move()
                .filter(|found| found.is_sure)?;
            Some(parsed_move(self.choice, &part, found, start + half.start))
        };
        let end = phrase.text.len();
        for joint in phrase
            .tokens()
            .iter()
            .filter(|token| token.kind.is_one_of("(:-–—|"))
        {
            if let Some(mut first) = move_in(0..joint.span.start)
                && let Some(second) = move_in(joint.span.end..end)
                && first.notation != second.notation
                && first.agrees_with(&second)
            {
                first.remarks.push(shifted(joint.span.start..end, start));
                first.disk = first.disk.or(second.disk);
                return Some(first);
            }
        }
        None
    }
}

/// How many lines end in a piece. A CR and an LF together end one.
fn line_ends(piece: &str) -> u32 {
    let ends = memchr::memchr2_iter(b'\r', b'\n', piece.as_bytes());
    ends.filter(|&at| !piece[at..].starts_with("\r\n")).count() as u32
}

/// Whether a line opens or closes a Markdown code block.
fn is_fence(text: &str) -> bool {
    let language = text.strip_prefix("```").or(text.strip_prefix("~~~"));
    language.is_some_and(|language| language.chars().all(char::is_alphanumeric))
}

/// Whether a text is empty, a ruled line, or the brackets and commas of a list.
fn is_only_punctuation(text: &str) -> bool {
    text.chars()
        .all(|c| "[](){},;:|+*_=~`$\\ \t\r\n-─━═".contains(c))
}

/// Whether a line is such as `moves = [` in Python, or `moves:` in YAML.
fn only_opens_list(text: &str) -> bool {
    let may_be_of_move = |c: char| c.is_ascii_digit() || CLOSING.contains(&c) || c == '>';
    (text.ends_with(OPENING) && !text.contains(may_be_of_move)) || text == "moves:"
}
