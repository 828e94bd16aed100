//! The text as a row of pieces, each no more than the index of its shape.
//! Pieces are kept in blocks, and an edit rereads only the blocks that it touches.

use super::choice::{Choice, Hints};
use super::cut::{REACH, starts_statement};
use super::lex::LONGEST_PIECE;
use super::notation::{Parse, Sample};
use super::reader::{Block, Reader};
use super::shape::{Broken, Kind, Notation, ParsedMove, Shape};
use super::stacks::Stack;
use crate::text::{Span, Text, Unchanged};
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelExtend, ParallelIterator};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The notation is chosen by so many lines, or bytes, at the start, the middle and the end.
const SAMPLE_LINES: usize = 96;
const SAMPLE_BYTES: usize = 16 << 10;
const SMALLEST_BLOCK: usize = 512;
const LARGEST_BLOCK: usize = 1 << 20;

pub struct Script {
    /// The blocks, each with its offset in the text.
    pub blocks: Vec<(usize, Arc<Block>)>,
    pub(super) choice: Arc<Choice>,
    /// What another script must have for these blocks to be of use to it.
    fingerprint: Option<String>,
}

#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub start: usize,
    pub shape: &'a Shape,
    /// The shape's index in its block.
    pub index: usize,
    /// The value of the number that may count the steps.
    pub counter: Option<u32>,
}

impl Script {
    pub fn read(text: &Text, hints: &Hints, earlier: Option<(&Self, Unchanged)>) -> Self {
        let choice = choose(text, hints);
        let fingerprint = Some(choice.fingerprint());
        let mut blocks = Vec::new();
        let mut after = Vec::new();
        if let Some((earlier, Unchanged { head, tail })) =
            earlier.filter(|(earlier, _)| earlier.fingerprint == fingerprint)
        {
            let end = earlier
                .blocks
                .last()
                .map_or(0, |(start, block)| start + block.length);
            let is_before = |(start, block): &&(usize, Arc<Block>)| {
                start + block.length + REACH < head.min(end)
            };
            blocks.extend(earlier.blocks.iter().filter(is_before).cloned());
            let untouched = earlier.blocks[blocks.len()..]
                .iter()
                .filter(|(start, _)| end - start + REACH < tail.min(end));
            after.extend(
                untouched.map(|(start, block)| (text.end() - (end - start), block.clone())),
            );
        }
        let start = blocks
            .last()
            .map_or(text.start(), |(start, block)| start + block.length);
        let end = after.first().map_or(text.end(), |(start, _)| *start);
        let spans = divide(text, start..end);
        let read = |span: &Span| {
            let block = Reader::read(&text.slice(span.clone()), &choice, true);
            (span.start, Arc::new(block))
        };
        if spans.len() > 8 && text.end() > LARGEST_BLOCK {
            blocks.par_extend(spans.par_iter().map(read));
        } else {
            blocks.extend(spans.iter().map(read));
        }
        blocks.extend(after);
        Self {
            blocks,
            choice: Arc::new(choice),
            fingerprint,
        }
    }

    /// Makes a script that was put together from the pieces of another.
    pub(super) fn of_block(start: usize, block: Block, choice: Arc<Choice>) -> Self {
        Self {
            blocks: vec![(start, Arc::new(block))],
            choice,
            fingerprint: None,
        }
    }

    /// A script of some pieces in order, with blanks between them.
    pub(super) fn excerpt<'a>(&self, pieces: impl Iterator<Item = Piece<'a>>) -> Self {
        let mut pieces = pieces.peekable();
        let mut block = Block::default();
        let start = pieces.peek().map_or(0, |first| first.start);
        // A gap is known by its length, and any other shape by its address.
        let mut indices: FxHashMap<(bool, usize), u32> = FxHashMap::default();
        for piece in pieces {
            let gap = Shape::blank(piece.start - start - block.length, 0);
            let both = [
                ((true, gap.length), &gap),
                ((false, std::ptr::from_ref(piece.shape).addr()), piece.shape),
            ];
            for (key, shape) in both.into_iter().filter(|(_, shape)| shape.length > 0) {
                let index = *indices
                    .entry(key)
                    .or_insert_with(|| block.add_shape(shape.clone()));
                block.add_piece(index, piece.counter);
            }
        }
        Self::of_block(start, block, self.choice.clone())
    }

    /// A script of nothing but one fault.
    pub(super) fn broken(span: Span, why: Broken) -> Self {
        let shape = Shape {
            content: 0..span.len(),
            kind: Kind::Broken(why),
            ..Shape::blank(span.len(), 0)
        };
        let mut block = Block::default();
        block.push(shape, None);
        Self::of_block(span.start, block, Arc::default())
    }

    /// The script of a text, once that stands so far into a longer one.
    pub fn shifted(&self, by: usize) -> Self {
        let blocks = self
            .blocks
            .iter()
            .map(|(start, block)| (start + by, block.clone()));
        Self {
            blocks: blocks.collect(),
            choice: self.choice.clone(),
            fingerprint: None,
        }
    }

    /// From the first move, whole or broken, to the last.
    pub fn judged_span(&self) -> Option<Span> {
        let is_judged = |piece: &Piece| matches!(piece.shape.kind, Kind::Move(_) | Kind::Broken(_));
        let last = (0..self.blocks.len())
            .rev()
            .find_map(|block| self.pieces_of(block).filter(is_judged).last())?;
        Some(self.pieces().find(is_judged)?.content().start..last.content().end)
    }

    pub fn has_brackets(&self) -> bool {
        self.shapes().any(|(shape, _)| shape.nesting.0 > 0)
    }

    /// The shapes, each with a count of its pieces. A shape may come more than once.
    pub fn shapes(&self) -> impl Iterator<Item = (&Shape, usize)> + Clone {
        let all = self.blocks.iter().flat_map(|(_, block)| &block.shapes);
        all.filter(|(_, count)| *count > 0)
            .map(|(shape, count)| (shape, *count))
    }

    pub fn moves(&self) -> impl Iterator<Item = (&ParsedMove, usize)> + Clone {
        self.shapes()
            .filter_map(|(shape, count)| Some((shape.parsed_move()?, count)))
    }

    pub fn pieces_of(&self, block: usize) -> impl Iterator<Item = Piece<'_>> {
        let (next, block) = &self.blocks[block];
        let mut next = *next;
        let mut counters = block.counters.iter();
        block.pieces.iter().map(move |&index| {
            let start = next;
            let shape = &block.shapes[index as usize].0;
            next += shape.length;
            let counter = shape
                .parsed_move()
                .and_then(ParsedMove::counter)
                .and_then(|_| counters.next().copied());
            Piece {
                start,
                shape,
                index: index as usize,
                counter,
            }
        })
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece<'_>> {
        (0..self.blocks.len()).flat_map(|block| self.pieces_of(block))
    }

    pub fn last_move(&self) -> Option<&ParsedMove> {
        self.blocks.iter().rev().find_map(|(_, block)| {
            let mut pieces = block.pieces.iter().rev();
            pieces.find_map(|&index| block.shapes[index as usize].0.parsed_move())
        })
    }

    /// Whether most moves have a number that is one more than the one before. In tuples, all must.
    pub fn is_numbered(&self) -> bool {
        let counters = self.blocks.iter().flat_map(|(_, block)| &block.counters);
        let follows = |(previous, next): &(&u32, &u32)| next.wrapping_sub(**previous) == 1;
        let all = counters.clone().count().saturating_sub(1);
        let following = counters.tuple_windows().filter(follows).count();
        // A right list of tuples starts with disks 1 and 2, so two are too few to be steps.
        let is_tuple = |(parsed, _): (&ParsedMove, usize)| {
            parsed.notation == Notation::Bare && parsed.step.is_none()
        };
        if self.moves().all(is_tuple) && self.has_brackets() {
            following == all && all > 1
        } else {
            following * 2 > all
        }
    }

    pub fn block_at(&self, offset: usize) -> usize {
        self.blocks
            .partition_point(|(start, _)| *start <= offset)
            .saturating_sub(1)
    }

    /// The stacks that a piece shows, with spans in the text. They are read again on demand, since
    /// no two are alike and keeping them would take far more room than the text.
    pub fn stacks(&self, text: &Text, piece: &Piece) -> Vec<Stack> {
        let has_position = |parsed: &ParsedMove| parsed.position.is_some();
        if piece.shape.kind != Kind::Stacks && !piece.parsed_move().is_some_and(has_position) {
            return Vec::new();
        }
        let content = text.slice(piece.content());
        let phrase = self.choice.glossary.phrase(&content);
        let mut stacks = match self.choice.read(&phrase).1 {
            Parse::Stacks(stacks) => stacks,
            Parse::Move(found) if !found.stacks.is_empty() => found.stacks,
            _ => phrase.position.unwrap_or_default().1,
        };
        let start = piece.content().start;
        for stack in stacks.iter_mut() {
            stack.span = start + stack.span.start..start + stack.span.end;
        }
        stacks
    }
}

impl<'a> Piece<'a> {
    pub fn absolute(&self, span: &Span) -> Span {
        self.start + span.start..self.start + span.end
    }

    pub fn span(&self) -> Span {
        self.start..self.end()
    }

    pub fn content(&self) -> Span {
        self.absolute(&self.shape.content)
    }

    pub fn comment(&self) -> Option<Span> {
        Some(self.absolute(self.shape.comment.as_ref()?))
    }

    pub fn end(&self) -> usize {
        self.start + self.shape.length
    }

    pub fn parsed_move(&self) -> Option<&'a ParsedMove> {
        self.shape.parsed_move()
    }
}

fn choose(text: &Text, hints: &Hints) -> Choice {
    let sample = sample(text);
    let unnamed = Hints {
        notation: None,
        ..hints.clone()
    };
    let any = Choice::lenient(&Sample::default(), &unnamed);
    let block = Reader::read(&sample, &any, true);
    let mut rest = sample.as_str();
    let contents = block.pieces.iter().filter_map(|&index| {
        let (shape, piece);
        shape = &block.shapes[index as usize].0;
        (piece, rest) = rest.split_at(shape.length);
        let has_words = !matches!(shape.kind, Kind::Blank | Kind::Heading | Kind::Setting(_));
        Some(&piece[shape.content.clone()])
            .filter(|content| has_words && content.len() <= LONGEST_PIECE)
    });
    let counts = contents.sorted_unstable().dedup_with_count();
    let phrases = counts
        .map(|(count, content)| (hints.glossary.phrase(content), count))
        .collect_vec();
    // A heading stands above its rows, so of several the first is the one to go by.
    Choice::of(sample.split(['\r', '\n']).rev().collect(), &phrases, hints)
}

/// Some lines that are not blank or comments, from three parts of the text.
fn sample(text: &Text) -> String {
    let mut sample = String::new();
    let mut done = text.start();
    let near_end = text.end().saturating_sub(SAMPLE_BYTES / 16);
    for start in [0, text.end() / 2, near_end] {
        let unseen = done;
        let first = sample.len();
        let mut lines = 0;
        for line in text
            .lines(text.floor(start).max(unseen)..text.end())
            .filter(|line| line.start >= unseen)
        {
            if lines == SAMPLE_LINES || sample.len() - first > SAMPLE_BYTES {
                break;
            }
            done = line.next;
            if !line.text.trim().is_empty() && !line.text.trim_start().starts_with("# ") {
                sample += &line.text[..line.text.floor_char_boundary(SAMPLE_BYTES / 4)];
                sample += "\n";
                lines += 1;
            }
        }
    }
    sample
}

/// Divides a span into blocks that each start with a statement.
fn divide(text: &Text, all: Span) -> Vec<Span> {
    let size = (text.end() / 64).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
    let mut spans = Vec::new();
    let mut start = all.start;
    while start < all.end {
        let mut ends = text
            .lines(text.floor(start + size).min(all.end)..all.end)
            .map(|line| line.next);
        // A short rest joins this block, or editing would crumble the blocks.
        let end = ends
            .find(|&end| starts_statement(text, end))
            .filter(|end| end + size / 2 < all.end)
            .unwrap_or(all.end);
        spans.push(start..end);
        start = end;
    }
    spans
}
