//! Reads a text of moves that follow a template into a script.

use super::matcher::{Matcher, Value, Values};
use super::names::Names;
use super::template::{Field, Template};
use crate::hanoi::syntax::reader::Block;
use crate::hanoi::syntax::script::Script;
use crate::hanoi::syntax::shape::{Broken, Kind, Notation, ParsedMove, Shape, Word};
use crate::text::{Text, line_length};
use rustc_hash::{FxBuildHasher, FxHashMap};
use std::sync::Arc;

/// All that may stand between two moves, besides white space.
const SEPARATORS: &str = ",;.[]()";
/// A script repeats a few dozen pieces, however long it is.
const USUAL_SHAPES: usize = 24;

/// A block that is being made, in which equal pieces share one shape.
struct Pieces<'a> {
    block: Block,
    indices: FxHashMap<&'a str, u32>,
}

/// Each move as it is written. Any other text, up to the end of its line, is a broken one.
pub fn read(whole: &Text, template: &Template, pegs: &Names, disks: Option<&Names>) -> Script {
    let text = &*whole.slice(whole.all());
    let matcher = Matcher::new(template, pegs, disks);
    let (mut pieces, mut gap) = (Pieces::new(), 0..0);
    while let Some(next) = text[gap.end..].chars().next() {
        let rest = &text[gap.end..];
        let found = (!next.is_whitespace()).then(|| matcher.first_move(rest));
        let (length, values) = match found.flatten() {
            Some(found) => found,
            None if next.is_whitespace() || SEPARATORS.contains(next) => {
                gap.end += next.len_utf8();
                continue;
            }
            None => (line_length(rest).0, Values::default()),
        };
        if !gap.is_empty() {
            pieces.add(&text[gap.clone()], None, || Shape::blank(gap.len(), 0));
        }
        let (piece, step) = (&rest[..length], values[Field::Step as usize].as_ref());
        let counter = step.map(|step| piece[step.span.clone()].parse().unwrap_or(u32::MAX));
        pieces.add(piece, counter, || {
            shape(piece, &values, pegs, disks.is_some())
        });
        gap = gap.end + length..gap.end + length;
    }
    Script::of_block(whole.start(), pieces.block, Arc::default())
}

impl<'a> Pieces<'a> {
    fn new() -> Self {
        let block = Block {
            shapes: Vec::with_capacity(USUAL_SHAPES),
            pieces: Vec::with_capacity(2 * USUAL_SHAPES),
            ..Block::default()
        };
        let indices = FxHashMap::with_capacity_and_hasher(USUAL_SHAPES, FxBuildHasher);
        Self { block, indices }
    }

    fn add(&mut self, piece: &'a str, counter: Option<u32>, new_shape: impl FnOnce() -> Shape) {
        let entry = self.indices.entry(piece);
        let index = *entry.or_insert_with(|| self.block.add_shape(new_shape()));
        self.block.add_piece(index, counter);
    }
}

fn shape(piece: &str, values: &Values, pegs: &Names, has_disk_names: bool) -> Shape {
    let [step, disk, from, to] = values.each_ref().map(Option::as_ref);
    let word = |value: &Value, name: Option<&str>| Word {
        text: name.unwrap_or(&piece[value.span.clone()]).into(),
        span: value.span.clone(),
    };
    // A peg is spelt as it was declared, whatever its letter case is here.
    let peg = |peg: &Value| word(peg, peg.name.map(|place| &*pegs.0[place]));
    let number = |disk: &Value| disk.name.map_or(0, |place| place as u8 + 1);
    let kind = to.map_or(Kind::Broken(Broken::OffTemplate), |to| {
        Kind::Move(Arc::new(ParsedMove {
            step: step.map(|step| step.span.clone()),
            declared_disk: disk.filter(|_| has_disk_names).map(number),
            disk: disk.map(|disk| word(disk, None)),
            from: from.map(peg),
            notation: Notation::Template,
            to: peg(to),
            core: 0..piece.len(),
            ..ParsedMove::default()
        }))
    });
    Shape {
        content: 0..piece.len(),
        kind,
        ..Shape::blank(piece.len(), 0)
    }
}
