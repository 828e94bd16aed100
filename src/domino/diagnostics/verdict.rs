//! Whether a circuit does what its settings ask.

use super::faulty_cell::one_cell_repair;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::render::ports::{proof_state, values};
use crate::report::{Diagnostic, Severity};
use serde::Serialize;

/// What a circuit's `@table` and `@spec` come to, or else its first error.
#[derive(Serialize)]
pub struct Verdict {
    holds: bool,
    message: String,
    /// Inputs that show the failure, unless they are those of this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<String>,
    /// The row and column of the one cell that is at fault, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<[u32; 2]>,
}

pub fn verdict(analysis: &Analysis, diagnostics: &[Diagnostic]) -> Option<Verdict> {
    let error = diagnostics
        .iter()
        .find(|diagnostic| diagnostic.severity == Severity::Error);
    let stale = diagnostics
        .iter()
        .find(|diagnostic| diagnostic.rule.code == "stale-part");
    let (holds, message) = match (stale.or(error), proof_state(analysis)) {
        (Some(fault), _) => (false, fault.message.clone()),
        (None, Some((holds, state))) => (
            holds,
            if state.ends_with('…') {
                state
            } else {
                state + "."
            },
        ),
        (None, None) => analysis
            .compared_tables()
            .map(|_| (true, "The table holds.".into()))?,
    };
    let wrong_row = || {
        let (actual, wanted) = analysis.compared_tables()?;
        Some(
            actual
                .inputs_of(actual.differing_rows(wanted).next()?)
                .collect(),
        )
    };
    let failing = analysis
        .counterexample()
        .map(Vec::from)
        .or_else(wrong_row)
        .filter(|bits| stale.is_none() && *bits != analysis.wiring.bits);
    let repair = error.and_then(|_| one_cell_repair(analysis));
    Some(Verdict {
        holds,
        message,
        inputs: failing.map(|bits| values(analysis, Side::Inputs, &bits)),
        fault: repair.map(|(place, _)| [place.row, place.column]),
    })
}
