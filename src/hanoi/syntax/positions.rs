//! A list of nothing but positions, one a line or one a block. Each move is the difference between two.

use super::reader::Block;
use super::script::{Piece, Script};
use super::shape::{Broken, Kind, Notation, ParsedMove, Shape, Word};
use super::stacks::Stack;
use crate::text::Text;
use itertools::Itertools;
use std::sync::Arc;

/// A position as it was printed: each peg's label, and its disks from the bottom up.
#[derive(Clone, Debug)]
pub struct Printed {
    pub labels: Vec<String>,
    pub stacks: Vec<Vec<u64>>,
    /// Whether the labels were printed too.
    pub is_labelled: bool,
    /// Where its last piece starts.
    last_piece: usize,
}

/// The positions of a script that has no moves.
pub fn read(text: &Text, script: &Script) -> Vec<Printed> {
    let mut positions: Vec<Printed> = Vec::new();
    for piece in script
        .pieces()
        .filter(|piece| piece.shape.kind == Kind::Stacks)
    {
        let stacks = script.stacks(text, &piece);
        let is_new = |last: &Printed| match &stacks[..] {
            [] => false,
            [stack] => stack.label.iter().all(|label| last.labels.contains(label)),
            _ => true,
        };
        if positions.last().is_none_or(is_new) {
            positions.push(Printed {
                labels: Vec::new(),
                stacks: Vec::new(),
                is_labelled: true,
                last_piece: 0,
            });
        }
        if let Some(position) = positions.last_mut() {
            position.add(stacks, &piece);
        }
    }
    // The first stack of two disks or more shows from which end they are printed.
    let first_pair = positions
        .iter()
        .flat_map(|position| &position.stacks)
        .find(|stack| stack.len() > 1);
    if first_pair.is_some_and(|stack| stack.is_sorted()) {
        for stack in positions
            .iter_mut()
            .flat_map(|position| &mut position.stacks)
        {
            stack.reverse();
        }
    }
    positions
}

/// The script with a move in place of each position. The first is no move if it is the `start`.
pub fn with_moves(script: &Script, positions: &[Printed], start: &[Vec<u64>]) -> Script {
    let mut block = Block::default();
    let mut before = start;
    let mut positions = positions.iter().enumerate().peekable();
    for piece in script.pieces() {
        let kind = match positions.next_if(|(_, position)| position.last_piece == piece.start) {
            Some((0, first)) if first.stacks == start => Kind::Blank,
            Some((_, position)) => {
                let kind = difference(before, position, piece.shape);
                before = &position.stacks;
                kind
            }
            None if piece.shape.kind == Kind::Stacks => Kind::Blank,
            None => piece.shape.kind.clone(),
        };
        let shape = piece.shape.clone();
        block.push(Shape { kind, ..shape }, None);
    }
    Script::of_block(script.blocks[0].0, block, script.choice.clone())
}

impl Printed {
    fn add(&mut self, stacks: Vec<Stack>, piece: &Piece) {
        for Stack { label, disks, .. } in stacks {
            self.is_labelled &= label.is_some();
            self.labels.push(
                label.unwrap_or_else(|| char::from(b'A' + self.labels.len().min(25) as u8).into()),
            );
            self.stacks.push(disks);
        }
        self.last_piece = piece.start;
    }
}

fn difference(before: &[Vec<u64>], after: &Printed, shape: &Shape) -> Kind {
    let disks = |stacks: &[Vec<u64>]| stacks.concat().into_iter().sorted().collect_vec();
    if before.len() != after.stacks.len() || disks(before) != disks(&after.stacks) {
        return Kind::Broken(Broken::OtherDisks);
    }
    let peg_of = |stacks: &[Vec<u64>], disk: &u64| {
        let peg = stacks.iter().position(|stack| stack.contains(disk));
        peg.unwrap_or(0)
    };
    let mut moved = disks(before);
    moved.retain(|disk| peg_of(before, disk) != peg_of(&after.stacks, disk));
    let [disk] = moved[..] else {
        return Kind::Broken(Broken::Leap(moved));
    };
    // A disk that was buried is the judge's to report, but one that lands under others is a leap.
    let from = peg_of(before, &disk);
    let to = peg_of(&after.stacks, &disk);
    let mut expected = before.to_vec();
    expected[from].retain(|&other| other != disk);
    expected[to].push(disk);
    if expected != after.stacks {
        return Kind::Broken(Broken::Leap(moved));
    }
    let word = |text: &str| Word {
        span: shape.content.start..shape.content.start,
        text: text.into(),
    };
    Kind::Move(Arc::new(ParsedMove {
        disk: Some(word(&disk.to_string())),
        from: Some(word(&after.labels[from])),
        position: Some(shape.content.clone()),
        notation: Notation::Positions,
        to: word(&after.labels[to]),
        core: shape.content.clone(),
        ..ParsedMove::default()
    }))
}
