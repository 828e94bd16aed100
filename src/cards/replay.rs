//! Carries a script out, line by line. No stack is kept for each line, since it may be long.

use super::LANGUAGE;
use super::codes::{EMPTY_STACK, EXPECTATION_FAILED, POSITION_OUT_OF_RANGE};
use super::rules::{Fault, Stack};
use super::syntax::{self, Statement};
use crate::report::Diagnostic;
use crate::report::words::count;
use crate::text::{Edit, Line, LineParser};
use itertools::Itertools;

/// In a message or a hint, a longer stack is shown by its two ends.
pub const MOST_SHOWN: usize = 24;

pub struct Replay {
    parser: LineParser,
    pub stack: Stack,
    /// False from an operation that cannot be carried out until the next `stack`.
    pub is_judging: bool,
    /// What the last operation yielded, if not the stack.
    number: Option<usize>,
}

impl Replay {
    pub fn new(stack: Stack, is_judging: bool) -> Self {
        Self { parser: LineParser::new(LANGUAGE.grammar), stack, is_judging, number: None }
    }

    /// The statement gains any faults of running it.
    pub fn play(&mut self, line: &Line) -> Option<Statement> {
        let mut statement = syntax::read(line, &self.parser.parse(&line.text))?;
        self.is_judging = (self.is_judging || statement.is_stack) && statement.operation.is_some();
        match statement.operation.as_ref().filter(|_| self.is_judging).map(|operation| operation.apply(&mut self.stack))
        {
            Some(Ok(number)) => {
                self.number = number;
                statement.faults.extend(self.failed_expectation(&statement));
            }
            Some(Err(fault)) => {
                self.is_judging = false;
                // Any fault that it already has lies later, in its assertion.
                statement.faults.insert(0, self.describe(fault, &statement));
            }
            None => {}
        }
        Some(statement)
    }

    /// Of the last operation, as an assertion would give it.
    pub fn result(&self, most: usize) -> String {
        self.number.map_or_else(|| written(self.stack.iter(), most), |number| number.to_string())
    }

    fn failed_expectation(&self, statement: &Statement) -> Option<Diagnostic> {
        let (expected, span) = statement.expected.clone()?;
        let holds = match self.number {
            Some(number) => expected == [number as i64],
            None => self.stack.iter().map(|&card| i64::from(card)).eq(expected.iter().copied()),
        };
        (!holds).then(|| {
            let actual = self.result(MOST_SHOWN);
            let message = format!("expected `{}`, but the result is `{actual}`", written(expected.iter(), MOST_SHOWN));
            let diagnostic = EXPECTATION_FAILED.at(span.clone(), message);
            // The fix for a huge stack would cost more than the line that needs it.
            let is_affordable = self.number.is_some() || self.stack.len() <= 4096 + 2 * expected.len();
            if is_affordable {
                diagnostic.fix(format!("Change to `{actual}`"), Edit::replace(span, self.result(usize::MAX)))
            } else {
                diagnostic
            }
        })
    }

    fn describe(&self, fault: Fault, statement: &Statement) -> Diagnostic {
        let (size, span) = (self.stack.len(), statement.argument.clone());
        let Fault::OutOfRange(position) = fault else {
            return EMPTY_STACK.at(span, "the stack is empty, so there is no card to remove");
        };
        let range = match size {
            0 => "the stack is empty, so no position is valid".into(),
            _ => format!("the stack has {}, so valid positions are 1 to {size}", count(size, "card")),
        };
        let opening = if position < 1 { "positions start at 1" } else { "there is no such position" };
        POSITION_OUT_OF_RANGE.at(span, format!("{opening}: {range}"))
    }
}

pub fn written(cards: impl ExactSizeIterator<Item: ToString> + DoubleEndedIterator + Clone, most: usize) -> String {
    let join = |cards: &mut dyn Iterator<Item = String>| cards.collect_vec().join(" ");
    match cards.len() {
        0 => "empty".into(),
        size if size <= most => join(&mut cards.map(|card| card.to_string())),
        size => {
            let (bottom, top) = (cards.clone().take(most / 2), cards.skip(size - most / 2));
            format!(
                "{} … {}",
                join(&mut bottom.map(|card| card.to_string())),
                join(&mut top.map(|card| card.to_string()))
            )
        }
    }
}
