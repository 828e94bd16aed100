//! What is wrong with a grid. Each file has a rule's explanation, its check and its fixes.

mod assert_failed;
pub mod broken_part;
pub mod characters;
pub mod conflict_lock;
mod contest_rule;
pub mod damage;
pub mod faulty_cell;
pub mod invalid_setting;
mod left_standing;
pub mod no_push;
mod own_faults;
pub mod panel_check;
pub mod preview;
mod result_mismatch;
mod short_power_line;
pub mod size_mismatch;
mod spec_mismatch;
pub mod stale_part;
mod stray_text;
mod table_mismatch;
mod unproved;
pub mod verdict;

use super::analysis::Analysis;
use crate::domino::syntax::Form;
use crate::report::{Diagnostic, Diagnostics, Rule, in_order};

pub use invalid_setting::malformed;

pub static RULES: &[&Rule] = &[
    &characters::INVALID,
    &characters::NONSTANDARD,
    &stray_text::RULE,
    &size_mismatch::RULE,
    &conflict_lock::RULE,
    &no_push::RULE,
    &left_standing::RULE,
    &result_mismatch::RULE,
    &table_mismatch::RULE,
    &spec_mismatch::RULE,
    &assert_failed::RULE,
    &invalid_setting::MISLEADING,
    &unproved::RULE,
    &broken_part::RULE,
    &stale_part::RULE,
    &short_power_line::RULE,
    &contest_rule::RULE,
    &invalid_setting::RULE,
];

pub fn diagnostics(analysis: &Analysis) -> Diagnostics<'_> {
    let (allowed, setting_faults) = invalid_setting::check(analysis, RULES);
    let broken_parts = broken_part::check(analysis, RULES);
    let mut own = own_faults::check(analysis, setting_faults);
    if !broken_parts.is_empty() {
        // The formulas mean what the parts compute, so with a broken one they would blame a right circuit.
        let rests_on_parts = [&spec_mismatch::RULE, &assert_failed::RULE];
        own = Box::new(own.filter(move |found| {
            rests_on_parts
                .iter()
                .all(|rule| rule.code != found.rule.code)
        }));
    }
    let stale_parts = stale_part::check(analysis, &broken_parts);
    let checks: [Diagnostics; _] = [
        Box::new(broken_parts.into_iter()),
        own,
        Box::new(conflict_lock::check(analysis)),
        Box::new(unproved::check(analysis).into_iter()),
        Box::new(stale_parts.into_iter()),
    ];
    let all = allowed.filter(in_order(checks));
    if matches!(analysis.source.form, Form::Plain) {
        return all;
    }
    // Another program may read a list or a grid beside its result, so `--fix` leaves those alone.
    Box::new(all.map(Diagnostic::without_safe_fixes))
}

/// Only the checks that can make a text unreadable, none of which needs the table.
pub fn unreadable(analysis: &Analysis) -> Diagnostics<'_> {
    let (_, setting_faults) = invalid_setting::check(analysis, RULES);
    let setting_faults = setting_faults
        .into_iter()
        .filter(|fault| fault.rule.is_unreadable);
    in_order([syntax_errors(analysis), Box::new(setting_faults)])
}

/// A `@table` or `@inputs` that does not fit is none of these, since drawing passes through that.
pub fn syntax_errors(analysis: &Analysis) -> Diagnostics<'_> {
    Box::new(characters::check(analysis).filter(|diagnostic| diagnostic.rule.is_unreadable))
}
