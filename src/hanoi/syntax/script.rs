//! A text as a row of pieces, each of which holds at most one move.
//!
//! A script of a million moves repeats a few dozen lines. So what a piece says is kept once, as its
//! [`Shape`], and the piece itself is only an index. Pieces are kept in blocks, and after an edit only
//! the blocks that it touches are read again.

use super::notation::Notation;
use super::shape::{Broken, ParsedMove, PieceKind, Shape};
use crate::text::Span;
use itertools::Itertools;
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone)]
pub struct Script {
    /// The blocks, each with its offset in the text.
    pub blocks: Vec<(usize, Arc<Block>)>,
}

/// Some pieces in a row. It stands alone, so an edit elsewhere leaves it as it is.
#[derive(Default)]
pub struct Block {
    pub length: usize,
    /// The shapes, each with the number of pieces that have it.
    pub shapes: Vec<(Shape, usize)>,
    /// For each piece, the index of its shape.
    pub pieces: Vec<u32>,
    /// The value of each counter, for the moves that have one.
    pub counters: Vec<u32>,
}

impl Block {
    /// Adds a shape that no piece has yet, and gives its index.
    pub fn add_shape(&mut self, shape: Shape) -> u32 {
        self.shapes.push((shape, 0));
        self.shapes.len() as u32 - 1
    }

    pub fn add_piece(&mut self, index: u32, counter: Option<u32>) {
        let (shape, count) = &mut self.shapes[index as usize];
        *count += 1;
        self.length += shape.length;
        self.pieces.push(index);
        let place = shape.parsed_move().and_then(ParsedMove::counter);
        self.counters.extend(place.map(|_| counter.unwrap_or(0)));
    }

    pub fn push(&mut self, shape: Shape, counter: Option<u32>) {
        let index = self.add_shape(shape);
        self.add_piece(index, counter);
    }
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
    pub(super) fn of_block(start: usize, block: Block) -> Self {
        Self {
            blocks: vec![(start, Arc::new(block))],
        }
    }

    /// A script of only these pieces, which are in order. The text between them is blank.
    pub(super) fn of_pieces<'a>(pieces: impl Iterator<Item = Piece<'a>>) -> Self {
        let mut pieces = pieces.peekable();
        let start = pieces.peek().map_or(0, |first| first.start);
        let mut block = Block::default();
        let mut gaps_by_length = FxHashMap::default();
        let mut shapes_by_address = FxHashMap::default();
        for piece in pieces {
            let gap = piece.start - start - block.length;
            if gap > 0 {
                let index = gaps_by_length
                    .entry(gap)
                    .or_insert_with(|| block.add_shape(Shape::blank(gap)));
                block.add_piece(*index, None);
            }
            let index = shapes_by_address
                .entry(std::ptr::from_ref(piece.shape))
                .or_insert_with(|| block.add_shape(piece.shape.clone()));
            block.add_piece(*index, piece.counter);
        }
        Self::of_block(start, block)
    }

    /// A script of nothing but one fault.
    pub(super) fn broken(span: Span, why: Broken) -> Self {
        let shape = Shape {
            content: 0..span.len(),
            kind: PieceKind::Broken(why),
            ..Shape::blank(span.len())
        };
        let mut block = Block::default();
        block.push(shape, None);
        Self::of_block(span.start, block)
    }

    /// The same script with a broken move at each of these spans, which are in order.
    pub fn with_faults(&self, spans: &[Span], why: &Broken) -> Self {
        let mut script = self.clone();
        for in_block in
            spans.chunk_by(|one, next| self.block_at(one.start) == self.block_at(next.start))
        {
            let block = self.block_at(in_block[0].start);
            let mut pieces = self.pieces_of(block).collect_vec();
            let mut faults = Vec::new();
            for span in in_block {
                let touched = pieces
                    .iter()
                    .position(|piece| piece.span().contains(&span.start));
                let is_loose = |piece: &Piece| {
                    piece.parsed_move().is_none() && piece.content().contains(&span.start)
                };
                let (start, shape) = match touched.map(|index| pieces[index]).filter(is_loose) {
                    Some(piece) => (piece.start, piece.shape.clone()),
                    None => (
                        span.start,
                        Shape {
                            content: 0..span.len(),
                            ..Shape::blank(span.len())
                        },
                    ),
                };
                if faults
                    .last()
                    .is_none_or(|(last, shape): &(usize, Shape)| last + shape.length <= start)
                {
                    pieces.retain(|piece| {
                        piece.end() <= start || start + shape.length <= piece.start
                    });
                    faults.push((
                        start,
                        Shape {
                            kind: PieceKind::Broken(why.clone()),
                            ..shape
                        },
                    ));
                }
            }
            let faults = faults.iter().map(|(start, shape)| Piece {
                start: *start,
                shape,
                index: 0,
                counter: None,
            });
            let merged = pieces
                .into_iter()
                .merge_by(faults, |piece, fault| piece.start < fault.start);
            script.blocks[block] = Self::of_pieces(merged).blocks.remove(0);
        }
        script
    }

    /// The script of a text, once that stands so far into a longer one.
    pub fn shifted(&self, by: usize) -> Self {
        let blocks = self
            .blocks
            .iter()
            .map(|(start, block)| (start + by, block.clone()));
        Self {
            blocks: blocks.collect(),
        }
    }

    /// From the first move, whole or broken, to the last.
    pub fn judged_span(&self) -> Option<Span> {
        let is_judged =
            |piece: &Piece| matches!(piece.shape.kind, PieceKind::Move(_) | PieceKind::Broken(_));
        let last = (0..self.blocks.len())
            .rev()
            .find_map(|block| self.pieces_of(block).filter(is_judged).last())?;
        Some(self.pieces().find(is_judged)?.content().start..last.content().end)
    }

    pub fn has_brackets(&self) -> bool {
        self.shapes().any(|(shape, _)| shape.nesting.deepest > 0)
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

    /// How many of the moves are of some kind.
    pub fn count_moves(&self, is_counted: impl Fn(&ParsedMove) -> bool) -> usize {
        let counted = self.moves().filter(|(parsed, _)| is_counted(parsed));
        counted.map(|(_, count)| count).sum()
    }

    pub fn move_count(&self) -> usize {
        self.count_moves(|_| true)
    }

    pub fn has_moves(&self) -> bool {
        self.moves().next().is_some()
    }

    pub fn first_move(&self) -> Option<Piece<'_>> {
        if !self.has_moves() {
            return None;
        }
        self.pieces().find(|piece| piece.parsed_move().is_some())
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
