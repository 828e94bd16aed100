//! The text as a row of pieces, each no more than the number of its form.
//!
//! A script repeats a few dozen lines, so only a line that was not seen before is parsed. Pieces
//! are kept in blocks that stand alone, and an edit rereads only the blocks that it touches.

use super::form::{self, CLOSING, Form, Kind, OPENING};
use crate::hanoi::LANGUAGE;
use crate::text::{LineParser, Span, Text, Unchanged, line_length};
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::{rc::Rc, sync::Arc};

/// How far a tuple that spans lines may reach.
const REACH: usize = 256;
const REMEMBERED: usize = 1 << 14;
const LONGEST_REMEMBERED: usize = 512;
/// A number of this many digits is taken for a counter, and lines that differ only in it share a form.
const COUNTER_DIGITS: usize = 3;

#[derive(Default)]
pub struct Script {
    /// Each with its offset.
    pub blocks: Vec<(usize, Arc<Block>)>,
}

#[derive(Default)]
pub struct Block {
    length: usize,
    /// Each with the number of pieces that have it.
    pub forms: Vec<(Arc<Form>, usize)>,
    /// Indices of forms.
    pub pieces: Vec<u32>,
    /// One for each piece whose form has a counter.
    counters: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub start: usize,
    pub form: &'a Form,
    /// The form's index in its block.
    pub id: usize,
    counter: u32,
}

struct Reader {
    parser: LineParser,
    /// Whole lines, and the parts of lines that hold several moves.
    seen: [FxHashMap<Box<[u8]>, Seen>; 2],
    /// The lengths of the parts of lines that hold several moves.
    cuts: FxHashMap<Box<str>, Rc<[usize]>>,
    block: Block,
    blocks_read: u32,
}

struct Seen {
    form: Arc<Form>,
    /// The block that last used it, and its index there.
    home: (u32, u32),
}

#[derive(Clone, Copy, PartialEq)]
enum Extent {
    Line,
    Part,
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

impl Reader {
    fn new() -> Self {
        Self {
            parser: LineParser::new(LANGUAGE.grammar),
            seen: Default::default(),
            cuts: Default::default(),
            block: Block::default(),
            blocks_read: 0,
        }
    }

    fn read(&mut self, text: &str) -> Block {
        self.blocks_read += 1;
        let (mut rest, mut with_end) = (text, 0);
        while !rest.is_empty() {
            // Most lines are as long as the one before, which saves looking for the end.
            if rest
                .as_bytes()
                .get(..with_end)
                .is_some_and(|line| line.ends_with(b"\n") && self.repeat(Extent::Line, line))
            {
                rest = &rest[with_end..];
                continue;
            }
            let length;
            (length, with_end) = line_length(rest);
            if !self.repeat(Extent::Line, &rest.as_bytes()[..with_end]) {
                let opens = rest[..length].trim_end().ends_with(OPENING);
                match opens.then(|| form::rest_of_tuple(&rest[with_end..], REACH / 2)).flatten() {
                    Some(more) => {
                        with_end += more;
                        self.add_part(&rest[..with_end]);
                    }
                    None => self.add(Extent::Line, &rest[..with_end]),
                }
            }
            rest = &rest[with_end..];
        }
        self.block.pieces.shrink_to_fit();
        Block { length: text.len(), ..std::mem::take(&mut self.block) }
    }

    /// Adds a piece if its form is known.
    #[inline(always)]
    fn repeat(&mut self, extent: Extent, piece: &[u8]) -> bool {
        let Some(seen) = self.seen[extent as usize].get_mut(piece) else { return false };
        if seen.home.0 != self.blocks_read {
            seen.home = (self.blocks_read, self.block.forms.len() as u32);
            self.block.forms.push((seen.form.clone(), 0));
        }
        self.block.forms[seen.home.1 as usize].1 += 1;
        self.block.pieces.push(seen.home.1);
        true
    }

    fn add_part(&mut self, part: &str) {
        if !part.is_empty() && !self.repeat(Extent::Part, part.as_bytes()) {
            self.add(Extent::Part, part);
        }
    }

    fn add(&mut self, extent: Extent, mut piece: &str) {
        if let Some(lengths) = self.cuts.get(piece).filter(|_| extent == Extent::Line).cloned() {
            return lengths.iter().for_each(|&length| self.add_part(take(&mut piece, length)));
        }
        let mut key = piece.as_bytes()[..piece.len().min(LONGEST_REMEMBERED)].to_vec();
        let digits = counter(&key);
        let value = digits.clone().map(|digits| piece[digits].parse().unwrap_or(u32::MAX));
        // No text has this byte, so no whole piece is mistaken for a masked one.
        digits.clone().into_iter().for_each(|digits| key[digits].fill(0xFF));
        let is_short = piece.len() < LONGEST_REMEMBERED;
        if value.is_some() && is_short && self.repeat(extent, &key) {
            return self.block.counters.extend(value);
        }

        let mut form = if extent == Extent::Line { self.parse(piece) } else { Form::new(piece, None) };
        let parts = (extent == Extent::Line && form.may_hold_several()).then(|| form::cut(&piece[..form.content.end]));
        if let Some(parts) = parts.flatten() {
            let (parts, tail) = (parts.collect_vec(), &piece[form.content.end..]);
            parts.iter().for_each(|part| self.add_part(part));
            if let Some(comment) = form.comment {
                let comment = comment.start - form.content.end..comment.end - form.content.end;
                return self.keep(Extent::Part, None, Form::new(tail, Some(comment)));
            }
            if is_short && self.cuts.len() < REMEMBERED {
                self.cuts.insert(piece.into(), parts.iter().chain([&tail]).map(|part| part.len()).collect());
            }
            return self.add_part(tail);
        }
        let pegs = form.phrase.reading.map_or([None; 3], |(_, slots)| [slots.from, Some(slots.to), slots.disk]);
        let word = (0..form.phrase.words.len()).find(|&word| Some(form.word_span(word)) == digits);
        form.counter = word.filter(|_| form.kind == Kind::Words && !pegs.contains(&word));
        match form.counter {
            Some(_) => self.block.counters.extend(value),
            None => key = piece.as_bytes()[..key.len()].into(),
        }
        // What a line that opens a bracket means depends on the lines after it.
        let is_repeatable = is_short && !piece.trim_end().ends_with(OPENING);
        self.keep(extent, is_repeatable.then_some(key), form);
    }

    fn parse(&mut self, line: &str) -> Form {
        let text = line.trim_end();
        // A long list with no comment is its own parse.
        let is_plain = text.len() > 8 * LONGEST_REMEMBERED && text.contains(OPENING) && !text.contains('#');
        if is_plain { Form::new(line, None) } else { Form::of_line(line, &self.parser.parse(text)) }
    }

    fn keep(&mut self, extent: Extent, key: Option<Vec<u8>>, form: Form) {
        let (form, id) = (Arc::new(form), self.block.forms.len() as u32);
        self.block.forms.push((form.clone(), 1));
        self.block.pieces.push(id);
        let seen = &mut self.seen[extent as usize];
        if seen.len() == REMEMBERED {
            seen.clear();
        }
        seen.extend(key.map(|key| (key.into(), Seen { form, home: (self.blocks_read, id) })));
    }
}

fn take<'a>(text: &mut &'a str, length: usize) -> &'a str {
    let taken;
    (taken, *text) = text.split_at(length);
    taken
}

/// The first number in a piece, if it is long.
fn counter(piece: &[u8]) -> Option<Span> {
    let start = piece.iter().position(u8::is_ascii_digit)?;
    let length = piece[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    (length >= COUNTER_DIGITS).then_some(start..start + length)
}
