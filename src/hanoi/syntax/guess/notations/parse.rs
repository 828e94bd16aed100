//! What a notation is asked, and what it answers.

use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::stacks::Stack;
use crate::hanoi::syntax::guess::vocabulary::TokenKind;
use crate::hanoi::syntax::notation::Notation;
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::text::Span;
use std::fmt::Debug;

/// Parses one notation. Its `Debug` form must show all that it has learnt, since two are compared by that.
pub trait MoveParser: Debug + Send + Sync {
    fn read(&self, phrase: &Phrase) -> Parse;

    /// Whether a whole line, with any comment, is this notation's own heading.
    fn is_heading(&self, _line: &str) -> bool {
        false
    }
}

/// Some of a text, for a notation to learn from.
#[derive(Default)]
pub struct Sample<'a> {
    pub lines: Vec<&'a str>,
    /// The pieces that say nothing about themselves, each with how often it comes.
    pub doubtful: Vec<(&'a Phrase<'a>, usize)>,
}

pub enum Parse {
    Move(Found),
    /// A position, with no move that leads to it.
    Stacks(Vec<Stack>),
    Broken(Broken),
    NotMine,
}

/// Where the parts of a move are in its phrase.
#[derive(Default)]
pub struct Found {
    /// The notation that read it. A parser leaves this for the choice to fill in.
    pub notation: Notation,
    /// It is a move in any file, and not only in one that is written in this notation.
    pub is_sure: bool,
    pub step: Option<Span>,
    /// A number that may be the step or the disk.
    pub lead: Option<Span>,
    pub disk: Option<Span>,
    pub from: Option<Span>,
    pub source: Source,
    pub to: Span,
    /// Words after the move.
    pub tail: Option<Span>,
    /// Other words, columns or keys.
    pub extras: Vec<Span>,
    pub stacks: Vec<Stack>,
}

impl Parse {
    pub fn into_move(self) -> Option<Found> {
        match self {
            Self::Move(found) => Some(found),
            _ => None,
        }
    }
}

impl Found {
    /// With nothing but an arrow between them, any two words are pegs.
    pub fn between(phrase: &Phrase, from: Span, to: Span) -> Self {
        let source = match phrase.kind_at(&from) {
            TokenKind::Number => Source::Number,
            _ => Source::Peg,
        };
        Self {
            is_sure: true,
            from: Some(from),
            source,
            to,
            ..Self::default()
        }
    }
}
