//! Reads a text of moves that follow a template into a script.

use super::matcher::{Matcher, Value, Values};
use super::names::Names;
use super::template::{Field, Template};
use crate::hanoi::syntax::notation::Notation;
use crate::hanoi::syntax::script::{Block, Script};
use crate::hanoi::syntax::shape::{Broken, ParsedMove, PieceKind, Shape, Word};
use crate::text::{Span, Text, line_length};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// All that may stand between two moves, besides white space.
const SEPARATORS: &str = ",;.[]()";

const LONGEST_PROMPT: usize = 200;

/// A piece is a move with the gap before it. Any other text, up to the end of its line, is a broken move.
pub fn read(whole: &Text, template: &Template, pegs: &Names, disks: Option<&Names>) -> Script {
    let text = whole.slice(whole.all());
    let matcher = Matcher::new(template, pegs, disks);
    let mut block = Block::default();
    let mut indices = FxHashMap::default();
    let mut rest = &*text;
    let mut has_moves = false;
    while let Some((mut content, values)) = next_move(&matcher, rest) {
        has_moves |= values[Field::To as usize].is_some();
        if !has_moves {
            content.end = end_of_prompt(&matcher, rest, &content);
        }
        let piece;
        (piece, rest) = rest.split_at(content.end);
        let step = values[Field::Step as usize]
            .as_ref()
            .map(|step| step.span.clone());
        let counter = step
            .clone()
            .map(|step| piece[step].parse().unwrap_or(u32::MAX));
        // Pieces that differ only in their step's digits share a shape.
        let step = step.unwrap_or_default();
        let key = (&piece[..step.start], step.len(), &piece[step.end..]);
        let new_shape = || block.add_shape(shape(piece, content, &values, pegs, disks));
        let index = *indices.entry(key).or_insert_with(new_shape);
        block.add_piece(index, counter);
    }
    Script::of_block(whole.start(), block)
}

/// A separator is tried as the start of a move too, since a template may open with a bracket.
fn next_move(matcher: &Matcher, text: &str) -> Option<(Span, Values)> {
    let mut starts = text.char_indices().filter(|(_, c)| !c.is_whitespace());
    starts.find_map(|(start, first)| {
        let broken = || (start + line_length(&text[start..]).0, Values::default());
        let (end, values) = matcher
            .move_at(text, start)
            .or_else(|| (!SEPARATORS.contains(first)).then(broken))?;
        Some((start..end, values))
    })
}

/// A prompt such as that of Python's `input()` has no line end, so the first move may be on its line.
fn end_of_prompt(matcher: &Matcher, text: &str, line: &Span) -> usize {
    let near =
        &text[line.start..text.floor_char_boundary(line.end.min(line.start + LONGEST_PROMPT))];
    let mut starts = near
        .match_indices([' ', ':', '?', '=', '>'])
        .map(|(at, _)| line.start + at + 1);
    starts
        .find(|&start| {
            matcher.move_at(text, start).is_some_and(|(_, values)| {
                values[Field::To as usize]
                    .as_ref()
                    .is_some_and(|to| to.name.is_some())
            })
        })
        .unwrap_or(line.end)
}

fn shape(
    piece: &str,
    content: Span,
    values: &Values,
    pegs: &Names,
    disks: Option<&Names>,
) -> Shape {
    let [step, disk, from, to] = values.each_ref().map(Option::as_ref);
    let word = |value: &Value, name: Option<&str>| Word {
        text: name.unwrap_or(&piece[value.span.clone()]).into(),
        span: value.span.clone(),
    };
    // A peg is spelt as it was declared, whatever its letter case is here.
    let peg = |peg: &Value| word(peg, peg.name.map(|place| &*pegs.0[usize::from(place)]));
    let number = |disk: &Value| disk.name.map_or(0, |place| place + 1);
    let kind = to.map_or(PieceKind::Broken(Broken::OffTemplate), |to| {
        PieceKind::Move(Arc::new(ParsedMove {
            step: step.map(|step| step.span.clone()),
            declared_disk: disks.and(disk).map(number),
            disk: disk.map(|disk| word(disk, None)),
            from: from.map(peg),
            notation: Notation::Template,
            to: peg(to),
            core: content.clone(),
            ..ParsedMove::default()
        }))
    });
    Shape {
        content,
        kind,
        ..Shape::blank(piece.len())
    }
}
