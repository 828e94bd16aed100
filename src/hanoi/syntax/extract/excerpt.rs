//! Copies some pieces of a block, and leaves blanks in place of the others.

use super::corrections::Corrections;
use super::runs::Runs;
use crate::hanoi::syntax::reader::Block;
use crate::hanoi::syntax::shape::{Shape, Written};
use itertools::Either;
use rustc_hash::FxHashMap;

/// What some pieces take up in their block.
#[derive(Clone, Copy, Default)]
struct Extent {
    bytes: usize,
    counters: usize,
}

pub fn keep_only(source: &Block, list: &Runs, corrections: &Corrections) -> Block {
    let unused = source.shapes.iter().map(|(shape, _)| (shape.clone(), 0));
    let mut block = Block {
        shapes: unused.collect(),
        pieces: Vec::with_capacity(source.pieces.len()),
        counters: Vec::with_capacity(source.counters.len()),
        length: 0,
    };
    let extents: Vec<Extent> = source
        .shapes
        .iter()
        .map(|(shape, _)| Extent::of(shape))
        .collect();
    let extent_of = |pieces: &[u32]| {
        let each = pieces.iter().map(|&index| extents[index as usize]);
        each.fold(Extent::default(), Extent::plus)
    };
    // A corrected piece cannot be copied with its neighbours.
    let runs = if corrections.is_empty() {
        Either::Left(list.ranges())
    } else {
        Either::Right(list.ranges().flatten().map(|number| number..number + 1))
    };
    // The ends of a list's lines are all gaps, and share a few shapes.
    let mut blanks = FxHashMap::default();
    let (mut done, mut counters) = (0, &source.counters[..]);
    for run in runs {
        let correction = corrections.get(&run.start);
        if matches!(correction, Some(None)) {
            continue;
        }
        let gap = extent_of(&source.pieces[done..run.start]);
        if gap.bytes > 0 {
            let index = *blanks.entry(gap.bytes).or_insert_with(|| {
                block.shapes.push((Shape::blank(gap.bytes, 0), 0));
                block.shapes.len() - 1
            });
            block.shapes[index].1 += 1;
            block.pieces.push(index as u32);
            block.length += gap.bytes;
        }
        done = run.end;
        let pieces = &source.pieces[run];
        let extent = extent_of(pieces);
        let own_counters;
        (own_counters, counters) = counters[gap.counters..].split_at(extent.counters);
        if let Some(Some(shape)) = correction {
            block.push(shape.clone(), own_counters.first().copied());
            continue;
        }
        for &index in pieces {
            block.shapes[index as usize].1 += 1;
        }
        block.pieces.extend(pieces);
        block.counters.extend(own_counters);
        block.length += extent.bytes;
    }
    block
}

impl Extent {
    fn of(shape: &Shape) -> Self {
        let counter = shape.written().and_then(Written::counter);
        Self {
            bytes: shape.length,
            counters: usize::from(counter.is_some()),
        }
    }

    fn plus(self, other: Self) -> Self {
        Self {
            bytes: self.bytes + other.bytes,
            counters: self.counters + other.counters,
        }
    }
}
