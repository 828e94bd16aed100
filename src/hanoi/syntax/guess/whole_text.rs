//! Reads a whole text in the one notation that a sample of it shows.

use super::block_reader::{BlockReader, SettingsAre};
use super::choice::{Choice, Hints};
use super::cut::{REACH, starts_statement};
use super::lex::LONGEST_PIECE;
use super::notations::Sample;
use crate::hanoi::syntax::script::{Block, Script};
use crate::hanoi::syntax::shape::PieceKind;
use crate::text::{Span, Text, Unchanged};
use itertools::Itertools;
use rayon::prelude::{IntoParallelRefIterator, ParallelExtend, ParallelIterator};
use std::sync::Arc;

/// The notation is chosen by so many lines, or bytes, at the start, the middle and the end.
const SAMPLE_LINES: usize = 96;
const SAMPLE_BYTES: usize = 16 << 10;
const SMALLEST_BLOCK: usize = 512;
const LARGEST_BLOCK: usize = 1 << 20;

/// Blocks, each with its offset in the text.
type Blocks = Vec<(usize, Arc<Block>)>;

pub fn choose_notation(text: &Text, hints: &Hints) -> Choice {
    let sample = sample(text);
    // A first reading, in any notation, only cuts the sample into its pieces.
    let unnamed = Hints {
        notation: None,
        ..hints.clone()
    };
    let any_notation = Choice::lenient(&Sample::default(), &unnamed);
    let block = BlockReader::read(&sample, &any_notation, SettingsAre::Read);
    let script = Script::of_block(0, block);
    let contents = script
        .pieces()
        .filter(|piece| {
            !matches!(
                piece.shape.kind,
                PieceKind::Blank | PieceKind::Heading | PieceKind::Setting(_)
            )
        })
        .map(|piece| &sample[piece.content()])
        .filter(|content| content.len() <= LONGEST_PIECE);
    let phrases = contents
        .sorted_unstable()
        .dedup_with_count()
        .map(|(count, content)| (hints.glossary.phrase(content), count))
        .collect_vec();
    // A table is learnt from the last heading that it is shown, and here the first is the one to go by.
    let lines = sample.split(['\r', '\n']).rev().collect();
    Choice::of(lines, &phrases, hints)
}

/// `earlier` is the script of the text before an edit, which must have been read with an equal choice.
pub fn read(text: &Text, choice: &Choice, earlier: Option<(&Script, Unchanged)>) -> Script {
    let (mut blocks, blocks_after) = match earlier {
        Some((script, unchanged)) => untouched_blocks(script, unchanged, text.end()),
        None => Default::default(),
    };
    let start = end_of(&blocks).unwrap_or(text.start());
    let end = blocks_after.first().map_or(text.end(), |(start, _)| *start);
    let spans = divide(text, start..end);
    let read_block = |span: &Span| {
        let block = BlockReader::read(&text.slice(span.clone()), choice, SettingsAre::Read);
        (span.start, Arc::new(block))
    };
    if spans.len() > 8 && text.end() > LARGEST_BLOCK {
        blocks.par_extend(spans.par_iter().map(read_block));
    } else {
        blocks.extend(spans.iter().map(read_block));
    }
    blocks.extend(blocks_after);
    Script { blocks }
}

/// The blocks well before an edit, and those well after it at their new offsets.
fn untouched_blocks(earlier: &Script, unchanged: Unchanged, new_end: usize) -> (Blocks, Blocks) {
    let old_end = end_of(&earlier.blocks).unwrap_or(0);
    let mut before = Vec::new();
    let mut after = Vec::new();
    for (start, block) in &earlier.blocks {
        let from_end = old_end - start;
        if start + block.length + REACH < unchanged.head.min(old_end) {
            before.push((*start, block.clone()));
        } else if from_end + REACH < unchanged.tail.min(old_end) {
            after.push((new_end - from_end, block.clone()));
        }
    }
    (before, after)
}

fn end_of(blocks: &Blocks) -> Option<usize> {
    blocks.last().map(|(start, block)| start + block.length)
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
