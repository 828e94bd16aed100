//! A list of nothing but positions, one a line or one a block. Each move is the difference between two.

use super::stacks::Stack;
use crate::hanoi::syntax::Notation;
use crate::hanoi::syntax::script::{Block, Piece, Script};
use crate::hanoi::syntax::shape::{Broken, ParsedMove, PieceKind, Shape, Word};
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

/// The positions of a script that has no moves. `stacks_of` reads what one piece prints.
pub fn read(script: &Script, stacks_of: impl Fn(&Piece) -> Vec<Stack>) -> Vec<Printed> {
    let mut positions: Vec<Printed> = Vec::new();
    for piece in script
        .pieces()
        .filter(|piece| piece.shape.kind == PieceKind::Stacks)
    {
        let stacks = stacks_of(&piece);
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
    for position in &mut positions {
        position.drop_padding();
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
            Some((0, first)) if first.stacks == start => PieceKind::Blank,
            Some((_, position)) => {
                let kind = difference(before, position, piece.shape);
                before = &position.stacks;
                kind
            }
            None if piece.shape.kind == PieceKind::Stacks => PieceKind::Blank,
            None => piece.shape.kind.clone(),
        };
        let shape = piece.shape.clone();
        block.push(Shape { kind, ..shape }, None);
    }
    Script::of_block(script.blocks[0].0, block)
}

impl Printed {
    /// One zero may be a disk, but several are empty places.
    fn drop_padding(&mut self) {
        if self
            .stacks
            .iter()
            .flatten()
            .filter(|&&disk| disk == 0)
            .count()
            > 1
        {
            for stack in &mut self.stacks {
                stack.retain(|&disk| disk > 0);
            }
        }
    }

    fn add(&mut self, stacks: Vec<Stack>, piece: &Piece) {
        for Stack { label, disks, .. } in stacks {
            self.is_labelled &= label.is_some();
            let letter = char::from(b'A' + self.labels.len().min(25) as u8);
            self.labels.push(label.unwrap_or_else(|| letter.into()));
            self.stacks.push(disks);
        }
        self.last_piece = piece.start;
    }
}

/// The move that leads from one position to the next, or why there is none.
fn difference(before: &[Vec<u64>], after: &Printed, shape: &Shape) -> PieceKind {
    let disks = |stacks: &[Vec<u64>]| stacks.concat().into_iter().sorted().collect_vec();
    if before.len() != after.stacks.len() || disks(before) != disks(&after.stacks) {
        return PieceKind::Broken(Broken::OtherDisks);
    }
    let peg_of = |stacks: &[Vec<u64>], disk: &u64| {
        let peg = stacks.iter().position(|stack| stack.contains(disk));
        peg.unwrap_or(0)
    };
    let mut moved = disks(before);
    moved.retain(|disk| peg_of(before, disk) != peg_of(&after.stacks, disk));
    let [disk] = moved[..] else {
        return PieceKind::Broken(Broken::Leap(moved));
    };
    // A disk that was buried is the judge's to report, but one that lands under others is a leap.
    let from = peg_of(before, &disk);
    let to = peg_of(&after.stacks, &disk);
    let mut expected = before.to_vec();
    expected[from].retain(|&other| other != disk);
    expected[to].push(disk);
    if expected != after.stacks {
        return PieceKind::Broken(Broken::Leap(moved));
    }
    let word = |text: &str| Word {
        span: shape.content.start..shape.content.start,
        text: text.into(),
    };
    PieceKind::Move(Arc::new(ParsedMove {
        disk: Some(word(&disk.to_string())),
        from: Some(word(&after.labels[from])),
        position: Some(shape.content.clone()),
        notation: Notation::Positions,
        to: word(&after.labels[to]),
        core: shape.content.clone(),
        ..ParsedMove::default()
    }))
}
