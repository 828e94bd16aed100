//! Plays a script through once. Only the pegs at the start of each block are kept, and anything
//! that is asked later is replayed from there.

use super::Hanoi;
use super::game::{Game, Meaning};
use super::read::{Piece, Script};
use super::rules::{Fault, MAX_DISKS, Move, Pegs};
use crate::text::Span;
use itertools::Itertools;
use std::ops::RangeInclusive;

pub struct Judgement {
    pub checkpoints: Vec<Checkpoint>,
    /// After the last move that was judged to be legal.
    pub pegs: Pegs,
    pub legal_moves: usize,
    pub is_stopped: bool,
    pub is_unreadable: bool,
    /// Move numbers, from 1.
    pub first_illegal: Option<usize>,
    pub first_wasted: Option<usize>,
    /// The move after which the budget could not be met.
    pub doomed: Option<usize>,
}

pub struct Checkpoint {
    moves: usize,
    pegs: Option<Pegs>,
    /// The block has a wasted or illegal move, or text.
    pub is_notable: bool,
    /// A bit for each disk that moves in it.
    moved: u64,
}

/// A piece, and what came of it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub piece: Piece<'a>,
    pub meaning: Meaning,
    /// How many moves there are up to and including it.
    pub number: usize,
    /// After it. `None` once judging has stopped, and for an illegal move as they were before.
    pub pegs: Option<Pegs>,
    pub outcome: Option<Result<Move, Fault>>,
    pub is_wasted: bool,
}

impl Judgement {
    pub fn new(script: &Script, game: &Game) -> Self {
        let is_unreadable = !game.settings.faults.is_empty();
        let (checkpoints, first_illegal, first_wasted, doomed) = Default::default();
        let (pegs, is_stopped) = (game.puzzle.start(), is_unreadable);
        let mut it =
            Self { checkpoints, pegs, legal_moves: 0, is_stopped, is_unreadable, first_illegal, first_wasted, doomed };
        let mut moves = 0;
        for ((_, block), meanings) in script.blocks.iter().zip(&game.meanings) {
            let mut checkpoint =
                Checkpoint { moves, pegs: (!it.is_stopped).then_some(it.pegs), is_notable: false, moved: 0 };
            for &id in &block.pieces {
                match meanings[id as usize] {
                    Meaning::Move(_) if it.is_stopped => moves += 1,
                    Meaning::Move(attempt) => {
                        moves += 1;
                        let Ok(legal) = it.pegs.check(attempt) else {
                            (it.first_illegal, it.is_stopped, checkpoint.is_notable) = (Some(moves), true, true);
                            continue;
                        };
                        it.legal_moves = moves;
                        checkpoint.moved |= 1 << (legal.disk - 1);
                        if it.pegs.play(legal) {
                            it.note_waste(game.settings.budget);
                            checkpoint.is_notable = true;
                        }
                    }
                    Meaning::Blank => {}
                    other => {
                        moves += usize::from(other.is_move());
                        it.is_unreadable |= is_unreadable_at(other, moves, game);
                        it.is_stopped |= it.is_unreadable;
                        checkpoint.is_notable = true;
                    }
                }
            }
            it.checkpoints.push(checkpoint);
        }
        // With a move lost, the goal that was inferred may be wrong, and so may any advice.
        if it.is_unreadable && game.settings.get("to").is_none() {
            it.first_wasted = None;
        }
        it
    }

    /// The last legal move was wasted.
    fn note_waste(&mut self, budget: Option<u64>) {
        self.first_wasted.get_or_insert(self.legal_moves);
        let least = self.pegs.remaining().map(|remaining| remaining.saturating_add(self.legal_moves as u64));
        self.doomed = self.doomed.or((budget.is_some() && least > budget).then_some(self.legal_moves));
    }
}

/// Of a piece with `moves` moves up to and including it.
pub fn is_unreadable_at(meaning: Meaning, moves: usize, game: &Game) -> bool {
    let is_between = 0 < moves && moves < game.moves;
    match meaning {
        Meaning::Blank | Meaning::Move(_) => false,
        Meaning::UnknownPeg => true,
        Meaning::SeveralDisks => moves > 0,
        Meaning::Setting { is_field } => is_between || (moves > 0 && !is_field),
        Meaning::Text { is_broken } => is_between || is_broken,
    }
}

impl Step<'_> {
    pub fn played(&self) -> Option<Move> {
        self.outcome?.ok()
    }

    pub fn pegs_before(&self) -> Option<Pegs> {
        let undo = |pegs: Pegs, Move { disk, from, to }| pegs.after(Move { disk, from: to, to: from });
        self.pegs.map(|pegs| self.played().map_or(pegs, |played| undo(pegs, played)))
    }
}

impl Hanoi {
    pub(super) fn block_steps(&self, block: usize) -> impl Iterator<Item = Step<'_>> {
        let Checkpoint { moves: mut number, mut pegs, .. } = self.judgement.checkpoints[block];
        self.script.pieces_of(block).map(move |piece| {
            let meaning = self.game.meanings[block][piece.id];
            number += usize::from(meaning.is_move());
            pegs = pegs.filter(|_| !is_unreadable_at(meaning, number, &self.game));
            let outcome = pegs.as_ref().zip(meaning.attempt()).map(|(pegs, attempt)| pegs.check(attempt));
            let is_wasted =
                pegs.as_mut().zip(outcome.and_then(Result::ok)).is_some_and(|(pegs, legal)| pegs.play(legal));
            let is_wasted = is_wasted && self.judgement.first_wasted.is_some();
            let step = Step { piece, meaning, number, pegs, outcome, is_wasted };
            pegs = pegs.filter(|_| !matches!(outcome, Some(Err(_))));
            step
        })
    }

    /// The pieces that `span` touches.
    pub(super) fn steps(&self, span: Span) -> impl Iterator<Item = Step<'_>> {
        let steps =
            (self.script.block_at(span.start)..self.script.blocks.len()).flat_map(|block| self.block_steps(block));
        steps.skip_while(move |step| step.piece.end() <= span.start).take_while(move |step| step.piece.start < span.end)
    }

    pub(super) fn step_at(&self, at: usize) -> Option<Step<'_>> {
        let is_open_end = at == self.text.end() && self.text.line_start(at) < at;
        let at = at - usize::from(is_open_end);
        self.steps(at..at + 1).next()
    }

    pub(super) fn move_number(&self, number: usize) -> Option<Step<'_>> {
        let block =
            self.judgement.checkpoints.partition_point(|checkpoint| checkpoint.moves < number).checked_sub(1)?;
        self.block_steps(block).find(|step| step.number == number)
    }

    /// The last piece that starts before `at` and is wanted.
    pub(super) fn last_step(&self, at: usize, is_wanted: impl Fn(&Step) -> bool) -> Option<Step<'_>> {
        let blocks = (0..self.script.blocks.len()).take(self.script.block_at(at) + 1);
        blocks.rev().find_map(|block| {
            self.block_steps(block).take_while(|step| step.piece.start < at).filter(&is_wanted).last()
        })
    }

    pub(super) fn last_move_of(&self, disk: u8, before: usize) -> Option<Step<'_>> {
        let is_wanted = |step: &Step| step.piece.start < before && step.played().is_some_and(|it| it.disk == disk);
        let blocks = self.blocks_moving(disk..=disk).filter(|&block| block <= self.script.block_at(before));
        blocks.rev().find_map(|block| self.block_steps(block).filter(is_wanted).last())
    }

    pub(super) fn blocks_moving(&self, disks: RangeInclusive<u8>) -> impl DoubleEndedIterator<Item = usize> {
        let wanted: u64 = disks.filter(|disk| (1..=MAX_DISKS).contains(disk)).map(|disk| 1 << (disk - 1)).sum();
        self.judgement.checkpoints.iter().positions(move |checkpoint| checkpoint.moved & wanted != 0)
    }

    /// After so many moves, or as far as they are legal.
    pub(super) fn pegs_after(&self, moves: Option<usize>) -> Pegs {
        match moves.filter(|&moves| moves < self.judgement.legal_moves) {
            Some(moves) => self.move_number(moves).and_then(|step| step.pegs).unwrap_or(self.game.puzzle.start()),
            None => self.judgement.pegs,
        }
    }
}
