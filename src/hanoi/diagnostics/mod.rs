//! What is wrong with a script. Each file has a rule's explanation, its check and its fixes.

mod assumed_pegs;
mod count_mismatch;
pub mod illegal_move;
mod invalid_setting;
mod over_budget;
mod text;
mod unfinished;
mod unjudged_move;
mod unknown_peg;
mod wasted_moves;
mod wrong_position;

pub use unfinished::RULE as UNFINISHED;

use super::analysis::{Analysis, Step};
use super::render::program_faults;
use crate::report::{Diagnostics, Rule, Severity, in_order};
use itertools::Itertools;
use std::mem;

pub static RULES: &[&Rule] = &[
    &illegal_move::LARGER_ON_SMALLER,
    &illegal_move::EMPTY_PEG,
    &illegal_move::SAME_PEG,
    &illegal_move::WRONG_DISK,
    &illegal_move::FORBIDDEN_MOVE,
    &unknown_peg::RULE,
    &text::UNREADABLE_MOVE,
    &invalid_setting::RULE,
    &over_budget::RULE,
    &over_budget::BUDGET_LOST,
    &unfinished::RULE,
    &wasted_moves::DETOUR,
    &wasted_moves::UNDONE_MOVE,
    &wasted_moves::LARGEST_DISK_AGAIN,
    &assumed_pegs::RULE,
    &count_mismatch::RULE,
    &wrong_position::RULE,
    &unjudged_move::RULE,
    &text::IGNORED_TEXT,
];

pub fn diagnostics(analysis: &Analysis) -> Diagnostics<'_> {
    let (allowed, _) = invalid_setting::allowed(analysis, RULES);
    let checks: [Diagnostics; _] = [
        Box::new(wasted_moves::check(analysis, notable_steps(analysis))),
        Box::new(assumed_pegs::check(analysis).into_iter()),
        Box::new(count_mismatch::check_steps(analysis)),
        Box::new(wrong_position::check(analysis).into_iter()),
        Box::new(unjudged_move::check(analysis)),
        Box::new(over_budget::check_ahead(analysis).into_iter()),
        with_diagnosis(analysis, errors(analysis)),
    ];
    allowed.filter(in_order(checks))
}

/// Adds to the first error what is wrong with a program that prints these moves.
fn with_diagnosis<'a>(analysis: &'a Analysis, errors: Diagnostics<'a>) -> Diagnostics<'a> {
    let mut is_told = false;
    Box::new(errors.map(move |mut found| {
        if found.severity == Severity::Error && !mem::replace(&mut is_told, true) {
            let faults = program_faults(analysis);
            if !faults.is_empty() {
                found.message += &format!(
                    ". {}",
                    faults.iter().map(|fault| &fault.message).format(" ")
                );
            }
        }
        found
    }))
}

/// The checks that can give an error. Some also give milder diagnostics.
pub fn errors(analysis: &Analysis) -> Diagnostics<'_> {
    let steps = notable_blocks(analysis).flat_map(|block| analysis.faulty_steps(block));
    let in_pieces = steps.filter_map(|step| {
        illegal_move::check(analysis, &step)
            .or_else(|| unknown_peg::check(analysis, &step))
            .or_else(|| invalid_setting::check_place(analysis, &step))
            .or_else(|| text::check(analysis, &step))
    });
    let checks: [Diagnostics; _] = [
        Box::new(invalid_setting::check(analysis, RULES).into_iter()),
        Box::new(in_pieces),
        Box::new(over_budget::check(analysis).into_iter()),
        Box::new(unfinished::check(analysis).into_iter()),
    ];
    in_order(checks)
}

fn notable_steps(analysis: &Analysis) -> impl Iterator<Item = Step<'_>> {
    notable_blocks(analysis).flat_map(|block| analysis.block_steps(block))
}

/// The blocks in which the judge saw a fault or a wasted move.
fn notable_blocks(analysis: &Analysis) -> impl Iterator<Item = usize> {
    (0..analysis.script.blocks.len()).filter(|&block| analysis.replay.blocks[block].is_notable)
}
