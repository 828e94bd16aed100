//! Stacks and results, as text.

use super::analysis::{Analysis, Replay, Step};
use super::model::{Card, Stack, Yield};
use crate::report::Summary;
use crate::report::words::count;
use itertools::Itertools;
use serde::Serialize;
use std::io::{self, Write};
use std::ops::Range;

/// In a message or a hint, a longer stack is shown by its two ends.
pub const MOST_SHOWN: usize = 24;

#[derive(Serialize)]
struct Figures {
    operations: usize,
    stack: Option<Vec<Card>>,
}

pub fn summary(analysis: &Analysis) -> Summary {
    let stack = analysis.stack.as_ref();
    let figures = Figures {
        operations: analysis.operations,
        stack: stack.map(|stack| stack.cards().collect()),
    };
    let operations = count(analysis.operations, "operation");
    Summary::new(
        &figures,
        format!("{operations}; the stack is {}", describe(stack)),
    )
}

/// Each statement as it is written, with the stack that it leaves.
pub fn stacks(analysis: &Analysis) -> impl Iterator<Item = (String, String)> {
    let mut replay = analysis.replay_to(0);
    analysis
        .text
        .lines(analysis.text.all())
        .filter_map(move |line| {
            let statement = analysis.text.slice(replay.play(&line)?.statement.span);
            Some((statement.into(), describe(replay.stack.as_ref())))
        })
}

pub fn print_result(
    analysis: &Analysis,
    tick: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let mut replay = analysis.replay_to(0);
    let results = analysis.text.lines(analysis.text.all()).filter_map(|line| {
        let step = replay.play(&line).filter(|step| !step.statement.is_stack)?;
        result(&step, &replay, usize::MAX)
    });
    results
        .take(tick.unwrap_or(usize::MAX))
        .try_for_each(|result| writeln!(out, "{result}"))
}

/// What the step that was just played yielded, as an assertion would give it.
pub fn result(step: &Step, replay: &Replay, most: usize) -> Option<String> {
    match step.outcome?.ok()? {
        Yield::Number(number) => Some(number.to_string()),
        Yield::Stack => Some(written(replay.stack.as_ref()?, most)),
    }
}

pub fn describe(stack: Option<&Stack>) -> String {
    stack.map_or("not known".into(), |stack| written(stack, MOST_SHOWN))
}

/// A list of `size` numbers, of which `part` writes any stretch.
pub fn by_its_ends(size: usize, most: usize, part: impl Fn(Range<usize>) -> String) -> String {
    match size {
        0 => "empty".into(),
        _ if size <= most => part(0..size),
        _ => format!("{} … {}", part(0..most / 2), part(size - most / 2..size)),
    }
}

fn written(stack: &Stack, most: usize) -> String {
    by_its_ends(stack.size(), most, |indices| stack.part(indices).join(" "))
}
