//! The diagnostics of a card script: each rule, and below it its check.

use super::analysis::{Analysis, Replay, Step};
use super::model::{Fault, Stack, Yield};
use super::render::{MOST_SHOWN, by_its_ends, result};
use super::syntax::{Unexpected, Wanted};
use crate::report::words::{correction, count, list, quote};
use crate::report::{Diagnostic, Diagnostics, Rule, Severity};
use crate::text::{Edit, Span, Text, describe_undecodable};
use itertools::Itertools;

pub static RULES: &[&Rule] = &[
    &INVALID_CARD,
    &POSITION_OUT_OF_RANGE,
    &EMPTY_STACK,
    &EXPECTATION_FAILED,
    &UNREADABLE_OPERATION,
];

const VERBS: [&str; 6] = ["stack", "get", "set", "insert", "remove", "size"];
/// The fix for a much larger stack would cost more than the line that needs it.
const MOST_CARDS_IN_FIX: usize = 4096;

pub fn diagnostics(analysis: &Analysis) -> Diagnostics<'_> {
    let text = &analysis.text;
    Box::new(analysis.faulty.iter().flat_map(move |faulty| {
        let mut replay = analysis.replay_to(faulty.start);
        let each_line = text.lines(faulty.clone()).filter_map(move |line| {
            let step = replay.play(&line)?;
            let unreadable = step
                .statement
                .unexpected
                .as_ref()
                .map(|unexpected| unreadable_operation(text, unexpected));
            let later = [
                impossible_operation(&step),
                expectation_failed(&step, &replay),
                unreadable,
            ];
            let cards = step
                .statement
                .invalid_cards
                .into_iter()
                .map(|span| invalid_card(text, span));
            Some(cards.chain(later.into_iter().flatten()))
        });
        each_line.flatten()
    }))
}

static INVALID_CARD: Rule = Rule::new(
    "invalid-card",
    Severity::Error,
    "Cards are numbered 1 to 10. Nothing is judged from here to the next `stack`.",
)
.example("stack 1 11\n", "stack 1 10\n");

fn invalid_card(text: &Text, span: Span) -> Diagnostic {
    let message = format!(
        "there is no card {}: cards are numbered 1 to 10",
        quote(&text.slice(span.clone()))
    );
    Diagnostic::new(&INVALID_CARD, span, message)
}

static POSITION_OUT_OF_RANGE: Rule = Rule::new(
    "position-out-of-range",
    Severity::Error,
    "Positions run from 1, the bottom card, to the size of the stack. Nothing is judged from \
     here to the next `stack`.",
)
.example("stack 4 7\nget 0\n", "stack 4 7\nget 1\n");

static EMPTY_STACK: Rule = Rule::new(
    "empty-stack",
    Severity::Error,
    "There is no top or bottom card to remove. Before the first `stack` line, the stack is empty.",
)
.example("remove top\n", "stack 4 7\nremove top\n");

fn impossible_operation(step: &Step) -> Option<Diagnostic> {
    let span = step.statement.first_argument.clone();
    let Fault::OutOfRange(position) = step.outcome?.err()? else {
        return Some(Diagnostic::new(
            &EMPTY_STACK,
            span,
            "the stack is empty, so there is no card to remove",
        ));
    };
    let range = match step.size_before {
        0 => "the stack is empty, so no position is valid".into(),
        size => format!(
            "the stack has {}, so valid positions are 1 to {size}",
            count(size, "card")
        ),
    };
    let opening = if position < 1 {
        "positions start at 1"
    } else {
        "there is no such position"
    };
    Some(Diagnostic::new(
        &POSITION_OUT_OF_RANGE,
        span,
        format!("{opening}: {range}"),
    ))
}

static EXPECTATION_FAILED: Rule = Rule::new(
    "expectation-failed",
    Severity::Error,
    "What follows `=>` is not the operation's result. `get` and `size` yield a number, and the \
     others yield the stack, bottom first. Judging goes on with the real result.",
)
.example(
    "stack 4 7\ninsert top 2 => 2 4 7\n",
    "stack 4 7\ninsert top 2 => 4 7 2\n",
);

fn expectation_failed(step: &Step, replay: &Replay) -> Option<Diagnostic> {
    let (expected, span) = step
        .statement
        .expected
        .as_ref()
        .filter(|_| step.misses_expectation)?;
    let wanted = by_its_ends(expected.len(), MOST_SHOWN, |indices| {
        expected[indices].iter().join(" ")
    });
    let actual = result(step, replay, MOST_SHOWN)?;
    let diagnostic = Diagnostic::new(
        &EXPECTATION_FAILED,
        span.clone(),
        format!("expected `{wanted}`, but the result is `{actual}`"),
    );
    let size = replay.stack.as_ref().map_or(0, Stack::size);
    if step.outcome == Some(Ok(Yield::Stack)) && size > MOST_CARDS_IN_FIX + 2 * expected.len() {
        return Some(diagnostic);
    }
    let edit = Edit::replace(span.clone(), result(step, replay, usize::MAX)?);
    Some(diagnostic.fix(format!("Change to `{actual}`"), edit))
}

static UNREADABLE_OPERATION: Rule = Rule::unreadable(
    "unreadable-operation",
    "The line is none of `stack CARD…`, `get POSITION`, `set POSITION CARD`, `insert top CARD`, \
     `insert bottom CARD`, `remove POSITION`, `remove top`, `remove bottom` and `size`.",
)
.example("stack 4 7\nremvoe top\n", "stack 4 7\nremove top\n");

fn unreadable_operation(text: &Text, unexpected: &Unexpected) -> Diagnostic {
    let Unexpected {
        wanted,
        span,
        is_missing,
    } = unexpected;
    let fault = |message: String| Diagnostic::new(&UNREADABLE_OPERATION, span.clone(), message);
    let word = text.slice(span.clone());
    if let Some(cause) = word.chars().find_map(describe_undecodable) {
        return fault(cause.into());
    }
    let (expected, keywords) = describe(*wanted);
    if *is_missing {
        let side = if *wanted == Wanted::Operation {
            "before"
        } else {
            "after"
        };
        return fault(format!("expected {expected} {side} {}", quote(&word)));
    }
    match correction(&word, keywords.iter().copied()) {
        Some(meant) => fault(format!(
            "{} is not known; did you mean `{meant}`?",
            quote(&word)
        ))
        .fix(
            format!("Change to `{meant}`"),
            Edit::replace(span.clone(), meant),
        ),
        None => fault(format!("expected {expected}, but found {}", quote(&word))),
    }
}

/// In words, and the keywords that a slip may have been meant for.
fn describe(wanted: Wanted) -> (String, &'static [&'static str]) {
    let (words, keywords): (&str, &[&str]) = match wanted {
        Wanted::Operation => return (format!("an operation: {}", list(&VERBS, "or")), &VERBS),
        Wanted::Position => ("a position", &[]),
        Wanted::Card => ("a card from 1 to 10", &[]),
        Wanted::End => ("`top` or `bottom`", &["top", "bottom"]),
        Wanted::PositionOrEnd => ("a position, `top` or `bottom`", &["top", "bottom"]),
        Wanted::Number => ("a number", &[]),
        Wanted::CardsOrEmpty => ("cards, or `empty`", &["empty"]),
        Wanted::ArrowOrNothing => ("the end of the operation, or `=>`", &[]),
        Wanted::Nothing => ("the end of the line", &[]),
    };
    (words.into(), keywords)
}
