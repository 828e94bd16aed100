//! The diagnostics of a card script, explained.

use crate::report::{Rule, Severity::Error};

pub static ALL: [&Rule; 5] =
    [&INVALID_CARD, &POSITION_OUT_OF_RANGE, &EMPTY_STACK, &EXPECTATION_FAILED, &UNREADABLE_OPERATION];

pub static INVALID_CARD: Rule =
    Rule::new("invalid-card", Error, "Cards are numbered 1 to 10. Nothing is judged from here to the next `stack`.")
        .example("stack 1 11\n", "stack 1 10\n");

pub static POSITION_OUT_OF_RANGE: Rule = Rule::new(
    "position-out-of-range",
    Error,
    "Positions run from 1, the bottom card, to the size of the stack. Nothing is judged from here to the next `stack`.",
)
.example("stack 4 7\nget 0\n", "stack 4 7\nget 1\n");

pub static EMPTY_STACK: Rule = Rule::new(
    "empty-stack",
    Error,
    "There is no top or bottom card to remove. Before the first `stack` line, the stack is empty.",
)
.example("remove top\n", "stack 4 7\nremove top\n");

pub static EXPECTATION_FAILED: Rule = Rule::new(
    "expectation-failed",
    Error,
    "What follows `=>` is not the operation's result. `get` and `size` yield a number, and the others yield the \
     stack, bottom first. Judging goes on with the real result.",
)
.example("stack 4 7\ninsert top 2 => 2 4 7\n", "stack 4 7\ninsert top 2 => 4 7 2\n");

pub static UNREADABLE_OPERATION: Rule = Rule::unreadable(
    "unreadable-operation",
    "The line is none of `stack CARD…`, `get POSITION`, `set POSITION CARD`, `insert top CARD`, `insert bottom CARD`, \
     `remove POSITION`, `remove top`, `remove bottom` and `size`.",
)
.example("stack 4 7\nremvoe top\n", "stack 4 7\nremove top\n");
