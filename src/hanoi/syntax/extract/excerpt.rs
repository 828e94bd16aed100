//! Copies some pieces of a script, and leaves blanks in place of the others.

use super::corrections::Corrections;
use crate::hanoi::syntax::reader::Block;
use crate::hanoi::syntax::script::Script;
use crate::hanoi::syntax::shape::Shape;

/// `list` has the indices of the pieces to keep, in order.
pub fn keep_only(script: &Script, list: &[usize], corrections: &Corrections) -> Block {
    let (start, source) = &script.blocks[0];
    let unused = source.shapes.iter().map(|(shape, _)| (shape.clone(), 0));
    let mut block = Block {
        shapes: unused.collect(),
        ..Block::default()
    };
    let mut list = list.iter().peekable();
    for (number, piece) in script.pieces_of(0).enumerate() {
        let correction = corrections.get(&number);
        if list.next_if_eq(&&number).is_none() || matches!(correction, Some(None)) {
            continue;
        }
        let gap = piece.start - start - block.length;
        if gap > 0 {
            block.push(Shape::blank(gap, 0), None);
        }
        if let Some(Some(shape)) = correction {
            block.push(shape.clone(), piece.counter);
        } else {
            block.shapes[piece.index].1 += 1;
            block.pieces.push(piece.index as u32);
            block.counters.extend(piece.counter);
            block.length += piece.shape.length;
        }
    }
    block
}
