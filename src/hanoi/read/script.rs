//! The text as a row of pieces, each no more than the number of its form.
//!
//! Pieces are kept in blocks that stand alone, and an edit rereads only the blocks that it touches.

use super::form::{CLOSING, Form, OPENING};
use super::reader::Reader;
use crate::text::{Span, Text, Unchanged};
use rayon::prelude::*;
use std::sync::Arc;

/// How far a tuple that spans lines may reach.
pub const REACH: usize = 256;

#[derive(Default)]
pub struct Script {
    /// Each with its offset.
    pub blocks: Vec<(usize, Arc<Block>)>,
}

#[derive(Default)]
pub struct Block {
    pub length: usize,
    /// Each with the number of pieces that have it.
    pub forms: Vec<(Arc<Form>, usize)>,
    /// Indices of forms.
    pub pieces: Vec<u32>,
    /// One for each piece whose form has a counter.
    pub counters: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub start: usize,
    pub form: &'a Form,
    /// The form's index in its block.
    pub id: usize,
    counter: u32,
}

impl Script {
    pub fn read(text: &Text, earlier: Option<(&Self, Unchanged)>) -> Self {
        let (mut before, mut after) = (Vec::new(), Vec::new());
        if let Some((Self { blocks }, Unchanged { head, tail })) = earlier {
            let end = blocks.last().map_or(0, |(start, block)| start + block.length);
            before.extend(blocks.iter().filter(|(start, block)| start + block.length < head.min(end)).cloned());
            let untouched = blocks[before.len()..].iter().filter(|(start, _)| end - start + REACH < tail.min(end));
            after.extend(untouched.map(|(start, block)| (text.end() - (end - start), block.clone())));
        }
        let start = before.last().map_or(text.start(), |(start, block)| start + block.length);
        let spans = divide(text, start..after.first().map_or(text.end(), |(start, _)| *start));
        let read = |spans: &[Span]| {
            let mut reader = Reader::new();
            spans.iter().map(|span| (span.start, Arc::new(reader.read(&text.slice(span.clone()))))).collect::<Vec<_>>()
        };
        if spans.len() > 8 && text.end() > 1 << 20 {
            before.par_extend(spans.par_chunks(spans.len().div_ceil(rayon::current_num_threads())).flat_map_iter(read));
        } else {
            before.extend(read(&spans));
        }
        before.extend(after);
        Self { blocks: before }
    }

    /// Each with a count of its pieces. A form may come more than once.
    pub fn forms(&self) -> impl Iterator<Item = (&Form, usize)> {
        self.blocks.iter().flat_map(|(_, block)| block.forms.iter().map(|(form, count)| (&**form, *count)))
    }

    pub fn pieces_of(&self, block: usize) -> impl Iterator<Item = Piece<'_>> {
        let (next, block) = &self.blocks[block];
        let (mut next, mut counters) = (*next, block.counters.iter());
        block.pieces.iter().map(move |&id| {
            let (start, form) = (next, &*block.forms[id as usize].0);
            next += form.length;
            let counter = form.counter.and_then(|_| counters.next().copied()).unwrap_or(0);
            Piece { start, form, id: id as usize, counter }
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        (0..self.blocks.len()).flat_map(|block| self.pieces_of(block))
    }

    /// Each piece, with what `describe` says of its form. It is asked once a block.
    pub fn described<T: Copy>(&self, describe: impl Fn(&Form) -> T) -> impl Iterator<Item = (Piece<'_>, T)> {
        (0..self.blocks.len()).flat_map(move |block| {
            let descriptions: Vec<T> = self.blocks[block].1.forms.iter().map(|(form, _)| describe(form)).collect();
            self.pieces_of(block).map(move |piece| (piece, descriptions[piece.id]))
        })
    }

    pub fn block_at(&self, offset: usize) -> usize {
        self.blocks.partition_point(|(start, _)| *start <= offset).saturating_sub(1)
    }
}

impl Piece<'_> {
    pub fn absolute(&self, span: &Span) -> Span {
        self.start + span.start..self.start + span.end
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    pub fn content(&self) -> Span {
        self.absolute(&self.form.content)
    }

    pub fn end(&self) -> usize {
        self.start + self.form.length
    }

    pub fn word_span(&self, index: usize) -> Span {
        self.absolute(&self.form.word_span(index))
    }

    pub fn number(&self, word: usize) -> u64 {
        if self.form.counter == Some(word) { self.counter.into() } else { self.form.phrase.number(word) }
    }
}

/// Into blocks that end with a line, and never inside a tuple.
fn divide(text: &Text, all: Span) -> Vec<Span> {
    let size = (text.end() / 64).clamp(512, 1 << 20);
    let (mut spans, mut start) = (Vec::new(), all.start);
    while start < all.end {
        let is_outside_tuple = |&end: &usize| {
            let before = text.slice(text.floor(end.saturating_sub(REACH))..end);
            before.rfind(OPENING) <= before.rfind(CLOSING)
        };
        let mut ends = text.lines(text.floor(start + size).min(all.end)..all.end).map(|line| line.next);
        // A short rest joins this block, or editing would crumble the blocks.
        let end = ends.find(is_outside_tuple).filter(|end| end + size / 2 < all.end).unwrap_or(all.end);
        spans.push(start..end);
        start = end;
    }
    spans
}
