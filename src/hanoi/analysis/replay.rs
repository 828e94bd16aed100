//! Plays a script through once. Only the judge at the start of each block is kept, and whatever is
//! asked later is replayed from there.

use super::setup::Setup;
use super::statement::{Context, Statement, TextRole};
use crate::hanoi::model::{Attempt, Distance, Fault, Judge, Move, Position, Solver, Verdict};
use crate::hanoi::syntax::{Block, Piece, Script, Shape};
use crate::text::Span;

pub struct Replay {
    pub blocks: Vec<Checkpoint>,
    /// The judge as it is after the last move that was judged.
    pub judge: Judge,
    pub moves: usize,
    pub is_unreadable: bool,
}

/// What a script is played under, besides its puzzle.
#[derive(Clone, Copy)]
pub struct Conditions {
    pub text_role: TextRole,
    pub budget: Option<u64>,
    /// The text has a fault that is no move's, such as a bad setting line, so nothing is judged.
    pub is_faulty: bool,
}

/// How much is worked out for each step.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Full,
    /// The positions, without the distances and the waste, which cost the most.
    Positions,
}

pub struct Checkpoint {
    /// What each shape of the block means.
    statements: Vec<Statement>,
    pub moves_before: usize,
    /// `None` if judging has stopped.
    judge: Option<Judge>,
    has_waste: bool,
    /// The block has something to report: a fault, a wasted move, or a piece that is no move.
    pub is_notable: bool,
    /// A bit for each disk that moves in it.
    pub moved: u64,
}

/// A piece, and what came of it.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub piece: Piece<'a>,
    pub statement: Statement,
    /// How many moves there are up to and including it.
    pub number: usize,
    /// The position after it. For an illegal move it is as it was before, and once judging has stopped it is `None`.
    pub position: Option<Position>,
    pub distance: Distance,
    pub outcome: Option<Result<Move, Fault>>,
    pub is_wasted: bool,
}

impl Replay {
    pub fn new(script: &Script, setup: &Setup, conditions: Conditions) -> Self {
        let context = Context {
            roles: setup.roles,
            labels: &setup.labels,
            numbering: setup.numbering,
            disks: setup.solver.puzzle.disks,
            text_role: conditions.text_role,
        };
        let mut replay = Self {
            blocks: Vec::new(),
            judge: Judge::new(&setup.solver, conditions.budget),
            moves: script.move_count(),
            is_unreadable: conditions.is_faulty || !setup.errors.is_empty(),
        };
        let mut moves_before = 0;
        for (_, block) in &script.blocks {
            replay.play_block(block, &context, &setup.solver, moves_before);
            let moves = block
                .shapes
                .iter()
                .filter(|(shape, _)| shape.parsed_move().is_some());
            moves_before += moves.map(|(_, count)| count).sum::<usize>();
        }
        replay
    }

    fn play_block(
        &mut self,
        block: &Block,
        context: &Context,
        solver: &Solver,
        moves_before: usize,
    ) {
        let statement = |(shape, count): &(Shape, usize)| match count {
            0 => Statement::Blank,
            _ => Statement::of(shape, context),
        };
        let statements: Vec<Statement> = block.shapes.iter().map(statement).collect();
        let is_plain = statements.iter().all(|statement| statement.is_plain());
        let unreadable_at = if is_plain {
            None
        } else {
            first_unreadable(&block.pieces, &statements, moves_before, self.moves)
        };
        let (judge, readable) = if self.is_stopped() {
            (None, 0)
        } else {
            (
                Some(self.judge.clone()),
                unreadable_at.unwrap_or(block.pieces.len()),
            )
        };
        let prepare = |statement: &Statement| Some(solver.puzzle.prepare(statement.attempt()?));
        let prepared: Vec<_> = statements.iter().map(prepare).collect();
        let attempts = block.pieces[..readable]
            .iter()
            .filter_map(|&index| prepared[index as usize].as_ref());
        let stretch = self.judge.play(solver, attempts);
        self.is_unreadable |= unreadable_at.is_some();
        let stops_here = judge.is_some() && self.is_stopped();
        self.blocks.push(Checkpoint {
            statements,
            moves_before,
            judge,
            has_waste: stretch.has_waste,
            is_notable: !is_plain || stretch.has_waste || stops_here,
            moved: stretch.moved,
        });
    }

    /// Each move between known pegs, with the span of its piece, whether or not it was played.
    pub fn attempts<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = (Span, Attempt)> {
        self.blocks
            .iter()
            .enumerate()
            .flat_map(|(block, checkpoint)| {
                script.pieces_of(block).filter_map(|piece| {
                    Some((
                        piece.content(),
                        checkpoint.statements[piece.index].attempt()?,
                    ))
                })
            })
    }

    pub fn verdict(&self, solver: &Solver) -> Verdict {
        if self.is_unreadable {
            Verdict::Unreadable
        } else {
            self.judge.verdict(solver, self.moves)
        }
    }

    pub fn is_stopped(&self) -> bool {
        self.is_unreadable || self.judge.first_illegal.is_some()
    }

    /// The illegal move, and the pieces that are neither blank nor moves. Nothing is replayed, so only
    /// that move has a position.
    pub fn faulty_steps<'a>(
        &'a self,
        script: &'a Script,
        solver: &'a Solver,
        block: usize,
    ) -> impl Iterator<Item = Step<'a>> {
        let checkpoint = &self.blocks[block];
        let mut number = checkpoint.moves_before;
        let illegal_number = self.judge.first_illegal;

        let faulty = script.pieces_of(block).filter_map(move |piece| {
            let statement = &checkpoint.statements[piece.index];
            number += usize::from(statement.is_move());
            let is_illegal = statement.is_move() && illegal_number == Some(number);
            (is_illegal || !statement.is_plain()).then_some((piece, number))
        });
        // Counting them first saves reading on to the end of the block.
        let shapes = script.blocks[block]
            .1
            .shapes
            .iter()
            .zip(&checkpoint.statements);
        let counts = shapes
            .filter(|(_, statement)| !statement.is_plain())
            .map(|((_, count), _)| count);
        let most = counts.sum::<usize>() + usize::from(illegal_number.is_some());
        faulty.take(most).map(move |(piece, number)| {
            let statement = checkpoint.statements[piece.index];
            let illegal = statement.attempt();
            let position = &self.judge.position;
            Step {
                piece,
                statement,
                number,
                position: illegal.map(|_| *position),
                distance: Distance::Unknown,
                outcome: illegal.map(|attempt| solver.puzzle.check(position, attempt)),
                is_wasted: false,
            }
        })
    }

    /// Plays one block again, from its checkpoint.
    pub fn steps<'a>(
        &'a self,
        script: &'a Script,
        solver: &'a Solver,
        block: usize,
        detail: Detail,
    ) -> impl Iterator<Item = Step<'a>> {
        let checkpoint = &self.blocks[block];
        let mut number = checkpoint.moves_before;
        let mut judge = checkpoint.judge.clone();
        let measures = detail == Detail::Full;
        if let Some(judge) = judge.as_mut().filter(|_| !measures) {
            judge.distance = Distance::Unknown;
        }
        script.pieces_of(block).map(move |piece| {
            let statement = checkpoint.statements[piece.index];
            number += usize::from(statement.is_move());
            judge.take_if(|_| statement.is_unreadable(number, self.moves));
            let outcome = judge
                .as_ref()
                .zip(statement.attempt())
                .map(|(judge, attempt)| solver.puzzle.check(&judge.position, attempt));
            let mut is_wasted = false;
            match (&mut judge, outcome) {
                (Some(judge), Some(Ok(legal))) if measures && checkpoint.has_waste => {
                    is_wasted = judge.step(solver, legal) && self.judge.first_wasted.is_some()
                }
                (Some(judge), Some(Ok(legal))) => judge.step_towards_goal(legal),
                _ => {}
            }
            let position = judge.as_ref().map(|judge| judge.position);
            let distance = judge
                .as_ref()
                .map_or(Distance::Unknown, |judge| judge.distance);
            judge.take_if(|_| matches!(outcome, Some(Err(_))));
            Step {
                piece,
                statement,
                number,
                position,
                distance,
                outcome,
                is_wasted,
            }
        })
    }
}

impl Step<'_> {
    pub fn played(&self) -> Option<Move> {
        self.outcome?.ok()
    }

    pub fn position_before(&self) -> Option<Position> {
        let after = self.position?;
        Some(
            self.played()
                .map_or(after, |played| after.after(played.reversed())),
        )
    }
}

fn first_unreadable(
    pieces: &[u32],
    statements: &[Statement],
    mut number: usize,
    total: usize,
) -> Option<usize> {
    pieces
        .iter()
        .map(|&index| statements[index as usize])
        .position(|statement| {
            number += usize::from(statement.is_move());
            statement.is_unreadable(number, total)
        })
}
