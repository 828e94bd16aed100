//! A script, carried out once. Only checkpoints are kept, and later questions replay from one.

use super::model::{Fault, Stack, Yield};
use super::syntax::{Parser, Statement};
use crate::report::MOST_PLACES;
use crate::text::{Line, Span, Text};
use std::sync::Arc;

/// The least text between two checkpoints, in bytes.
const CHECKPOINT_SPACING: usize = 4096;

pub struct Analysis {
    pub text: Arc<Text>,
    /// Where a line starts, and the stack before it.
    checkpoints: Vec<(usize, Option<Stack>)>,
    /// The first `stack` lines.
    pub sections: Vec<Section>,
    /// From the first line with a fault to the last.
    pub faulty: Option<Span>,
    pub operations: usize,
    /// The stack at the end, or `None` if judging has stopped.
    pub stack: Option<Stack>,
}

/// A `stack` line and the operations below it.
pub struct Section {
    pub heading: Span,
    pub end: usize,
    pub operations: usize,
}

pub struct Replay {
    parser: Parser,
    /// `None` from an operation that cannot be carried out until the next `stack`.
    pub stack: Option<Stack>,
}

/// A statement, and what came of it.
pub struct Step {
    pub statement: Statement,
    /// `None` if it was not carried out.
    pub outcome: Option<Result<Yield, Fault>>,
    /// How many cards there were before it.
    pub size_before: usize,
    pub misses_expectation: bool,
}

impl Analysis {
    pub fn new(text: Arc<Text>) -> Self {
        let mut replay = Replay::new(Some(Stack::default()));
        let mut analysis = Self {
            text: text.clone(),
            checkpoints: vec![(0, replay.stack.clone())],
            sections: Vec::new(),
            faulty: None,
            operations: 0,
            stack: None,
        };
        let mut last_checkpoint = 0;
        let mut stacks = 0;
        for line in text.lines(text.all()) {
            // They are spaced so that together they are never much larger than the text.
            let size = replay.stack.as_ref().map_or(0, Stack::size);
            if line.start - last_checkpoint > CHECKPOINT_SPACING + size {
                analysis
                    .checkpoints
                    .push((line.start, replay.stack.clone()));
                last_checkpoint = line.start;
            }
            let Some(step) = replay.play(&line) else {
                continue;
            };
            if step.is_faulty() {
                analysis.faulty.get_or_insert(line.span()).end = line.end();
            }
            stacks += usize::from(step.statement.is_stack);
            analysis.operations += usize::from(!step.statement.is_stack);
            if stacks <= MOST_PLACES {
                analysis.add_to_sections(step.statement, line.end());
            }
        }
        analysis.stack = replay.stack;
        analysis
    }

    /// As things stand before the line that holds `at`.
    pub fn replay_to(&self, at: usize) -> Replay {
        let start = self.text.line_start(at);
        let nearest = self
            .checkpoints
            .partition_point(|(offset, _)| *offset <= start)
            - 1;
        let (offset, stack) = self.checkpoints[nearest].clone();
        let mut replay = Replay::new(stack);
        for line in self
            .text
            .lines(offset..start)
            .filter(|line| line.start < start)
        {
            replay.play(&line);
        }
        replay
    }

    fn add_to_sections(&mut self, statement: Statement, end: usize) {
        if statement.is_stack {
            self.sections.push(Section {
                heading: statement.span,
                end,
                operations: 0,
            });
        } else if let Some(section) = self.sections.last_mut() {
            section.end = end;
            section.operations += 1;
        }
    }
}

impl Replay {
    fn new(stack: Option<Stack>) -> Self {
        Self {
            parser: Parser::new(),
            stack,
        }
    }

    /// `None` for a line that is blank or only a comment.
    pub fn play(&mut self, line: &Line) -> Option<Step> {
        let statement = self.parser.statement(line)?;
        if statement.is_stack {
            self.stack.get_or_insert_default();
        }
        let size_before = self.stack.as_ref().map_or(0, Stack::size);
        let runnable = self.stack.as_mut().zip(statement.operation.as_ref());
        let outcome = runnable.map(|(stack, operation)| stack.apply(operation));
        let misses_expectation = match (outcome, &statement.expected, &self.stack) {
            (Some(Ok(result)), Some((expected, _)), Some(stack)) => {
                !is_expected(result, stack, expected)
            }
            _ => false,
        };
        if !matches!(outcome, Some(Ok(_))) {
            self.stack = None;
        }
        Some(Step {
            statement,
            outcome,
            size_before,
            misses_expectation,
        })
    }
}

impl Step {
    fn is_faulty(&self) -> bool {
        self.misses_expectation
            || matches!(self.outcome, Some(Err(_)))
            || self.statement.unexpected.is_some()
            || !self.statement.invalid_cards.is_empty()
    }
}

fn is_expected(result: Yield, stack: &Stack, expected: &[i64]) -> bool {
    match result {
        Yield::Number(number) => expected == [number as i64],
        Yield::Stack => stack.cards().map(i64::from).eq(expected.iter().copied()),
    }
}
