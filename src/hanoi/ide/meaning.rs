//! What a rewrite of a script is compared by.

use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::model::{Move, Peg, Spot};
use crate::hanoi::syntax::PieceKind;
use crate::report::{Digest, Intent, Meaning, Remarks};
use std::ops::Range;

pub fn meaning(analysis: &Analysis) -> Meaning {
    let mut remarks = Remarks::default();
    for piece in analysis.script.pieces() {
        let prose = matches!(piece.shape.kind, PieceKind::Text | PieceKind::Broken(_))
            .then(|| piece.content());
        let around_move = piece
            .parsed_move()
            .into_iter()
            .flat_map(|parsed| &parsed.remarks)
            .map(|span| piece.absolute(span));
        for span in prose.into_iter().chain(around_move).chain(piece.comment()) {
            remarks.add(&analysis.text.slice(span));
        }
    }
    let judge = &analysis.replay.judge;
    let setup = (
        analysis.puzzle(),
        analysis.settings.budget,
        analysis.verdict(),
        judge.legal_moves,
        judge.position,
    );
    Meaning {
        content: Digest::of(destinations(analysis)),
        setup: Digest::of([setup]),
        remarks,
    }
}

/// That of a rewrite that puts `new` in place of the moves with these indices, from 0.
pub fn replacing(analysis: &Analysis, old: Range<usize>, new: &[Move]) -> Intent {
    let before = destinations(analysis).take(old.start);
    let after = destinations(analysis).skip(old.end);
    Intent::Become(Digest::of(
        before
            .chain(new.iter().map(|played| Some(played.to)))
            .chain(after),
    ))
}

/// Every notation has these, and with the start they leave few moves open.
fn destinations(analysis: &Analysis) -> impl Iterator<Item = Option<Peg>> {
    let destination = |step: Step| match (step.played(), step.statement.attempt()?.to) {
        (Some(played), _) => Some(played.to),
        (None, Spot::Peg(peg) | Spot::Floor(peg)) => Some(peg),
        (None, Spot::Disk(_)) => None,
    };
    analysis
        .steps(analysis.text.all())
        .filter(|step| step.statement.is_move())
        .map(destination)
}
