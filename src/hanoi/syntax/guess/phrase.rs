//! One piece of text, lexed and stripped, as the notations see it.

use super::lex::{Token, lex};
use super::stacks::{self, Stack};
use super::vocabulary::TokenKind;
use super::{log_prefix, strip};
use crate::text::Span;
use itertools::Itertools;
use std::ops::Range;

pub struct Phrase<'a> {
    /// The piece without its comment. Every span counts from its start.
    pub text: &'a str,
    /// All the tokens but those of Markdown.
    pub all: Vec<Token>,
    /// The tokens that are left for the move itself.
    core: Range<usize>,
    pub prompt: Option<Span>,
    pub step: Option<Span>,
    /// A position that follows the move, and where it is, with any caption.
    pub position: Option<(Span, Vec<Stack>)>,
}

impl<'a> Phrase<'a> {
    pub fn new(text: &'a str) -> Self {
        let mut all = lex(text);
        strip::markdown(&mut all);
        strip::printed_tuple(text, &mut all);
        let mut phrase = Self {
            text,
            core: strip::bullets(text, &all)..all.len(),
            all,
            prompt: None,
            step: None,
            position: None,
        };
        phrase.strip_step();
        let log = log_prefix::length(text, phrase.tokens()).unwrap_or(0);
        let prompt = log + strip::prompt(text, &phrase.tokens()[log..]);
        if prompt > 0 {
            phrase.prompt = Some(phrase.span(0..prompt));
            phrase.core.start += prompt;
            phrase.strip_step();
        }
        if let Some((start, stacks)) = stacks::position_at_end(text, phrase.tokens()) {
            let caption = strip::before_caption(text, &phrase.tokens()[..start]);
            phrase.position = Some((phrase.span_of(caption).start..text.len(), stacks));
            phrase.core.end = phrase.core.start + strip::before_joint(&phrase.tokens()[..caption]);
        }
        phrase
    }

    pub fn tokens(&self) -> &[Token] {
        &self.all[self.core.clone()]
    }

    pub fn len(&self) -> usize {
        self.core.len()
    }

    /// The kind of a token. Past the end, that is a line end.
    pub fn kind(&self, index: usize) -> TokenKind {
        self.tokens()
            .get(index)
            .map_or(TokenKind::Mark('\n'), |token| token.kind)
    }

    /// The kind of the word at a place, which a glossary may have settled.
    pub fn kind_at(&self, span: &Span) -> TokenKind {
        let token = || self.all.iter().find(|token| token.span == *span);
        match TokenKind::of(&self.text[span.clone()]) {
            TokenKind::Word => token().map_or(TokenKind::Word, |token| token.kind),
            known => known,
        }
    }

    pub fn word(&self, index: usize) -> &'a str {
        self.tokens()
            .get(index)
            .map_or("", |token| token.text(self.text))
    }

    /// The first word that is no number, in lower case.
    pub fn first_word(&self) -> Option<String> {
        let index = self
            .positions(|kind| !kind.is_mark() && kind != TokenKind::Number)
            .next()?;
        Some(self.word(index).to_lowercase())
    }

    /// The kind of the token before this one. Before the first, that is a line end.
    pub fn kind_before(&self, index: usize) -> TokenKind {
        self.kind(index.wrapping_sub(1))
    }

    pub fn last_kind(&self) -> TokenKind {
        self.kind_before(self.len())
    }

    pub fn has(&self, kind: TokenKind) -> bool {
        self.tokens().iter().any(|token| token.kind == kind)
    }

    pub fn has_any(&self, is_wanted: impl Fn(TokenKind) -> bool) -> bool {
        self.positions(is_wanted).next().is_some()
    }

    /// The indices of the tokens that are wanted.
    pub fn positions(&self, is_wanted: impl Fn(TokenKind) -> bool) -> impl Iterator<Item = usize> {
        self.tokens()
            .iter()
            .positions(move |token| is_wanted(token.kind))
    }

    /// From the first of these tokens to the last. There must be one.
    pub fn span(&self, tokens: Range<usize>) -> Span {
        self.tokens()[tokens.start].span.start..self.tokens()[tokens.end - 1].span.end
    }

    pub fn span_of(&self, index: usize) -> Span {
        self.tokens()[index].span.clone()
    }

    /// The stacks that it shows, if that is all that it does.
    pub fn only_stacks(&self) -> Option<Vec<Stack>> {
        stacks::read_position(self.text, &self.all[strip::bullets(self.text, &self.all)..])
    }

    fn strip_step(&mut self) {
        if let (None, Some((step, length))) = (&self.step, strip::step(self.text, self.tokens())) {
            self.step = Some(step);
            self.core.start += length;
        }
    }
}
