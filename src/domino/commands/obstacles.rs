//! What must be mended before a circuit is built, repaired or shrunk.

use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::{RULES, broken_part, invalid_setting};
use crate::monitor::Monitor;
use crate::report::Severity;
use crate::text::Unit;

/// Says which file to mend first, if a part is known to have an error.
pub fn check_parts(analysis: &Analysis) -> Result<(), String> {
    match broken_part::check(analysis, RULES).into_iter().next() {
        Some(broken) => Err(broken.message),
        None => Ok(()),
    }
}

/// As [`check_parts`], after any costly proofs of the parts.
pub fn prove_parts(analysis: &Analysis, monitor: &Monitor) -> Result<(), String> {
    for part in analysis.part_files.iter().flat_map(|file| &file.analysis) {
        part.work_out_what_is_due(monitor);
    }
    check_parts(analysis)
}

/// A declaration that cannot be read may be a part's, or say what the circuit is for.
pub fn check_declarations(analysis: &Analysis) -> Result<(), String> {
    let has_unknown_setting = !analysis.source.settings.faults.is_empty();
    if has_unknown_setting || !analysis.wiring.is_well_declared() {
        return Err(faulty_setting(analysis));
    }
    Ok(())
}

/// Names the first setting that has an error.
pub fn faulty_setting(analysis: &Analysis) -> String {
    let (_, faults) = invalid_setting::check(analysis, RULES);
    let cause = faults
        .iter()
        .find(|fault| fault.severity == Severity::Error)
        .map(|fault| {
            let line = analysis.text.position(fault.span.start, Unit::Utf8).line + 1;
            format!(" on line {line}: {}", fault.message)
        });
    format!(
        "a setting has an error{}; mend that first",
        cause.unwrap_or_default()
    )
}
