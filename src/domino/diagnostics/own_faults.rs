//! The checks that can find an error in a file itself, whatever its parts are like.

use super::{
    assert_failed, characters, contest_rule, left_standing, no_push, result_mismatch,
    short_power_line, size_mismatch, spec_mismatch, stray_text, table_mismatch,
};
use crate::domino::analysis::Analysis;
use crate::report::{Diagnostic, Diagnostics, in_order};

/// Some of these checks give warnings too. The faults of the settings are given, to be put in their place.
pub fn check(analysis: &Analysis, setting_faults: Vec<Diagnostic>) -> Diagnostics<'_> {
    let checks: [Diagnostics; _] = [
        Box::new(characters::check(analysis)),
        Box::new(stray_text::check(analysis)),
        Box::new(setting_faults.into_iter()),
        Box::new(size_mismatch::check(analysis).into_iter()),
        Box::new(no_push::check(analysis).into_iter()),
        Box::new(left_standing::check(analysis)),
        Box::new(result_mismatch::check(analysis).into_iter()),
        Box::new(table_mismatch::check(analysis).into_iter()),
        Box::new(spec_mismatch::check(analysis).into_iter()),
        Box::new(assert_failed::check(analysis).into_iter()),
        Box::new(short_power_line::check(analysis).into_iter()),
        Box::new(contest_rule::check(analysis)),
    ];
    in_order(checks)
}
