//! The verdict as the player shows it, in the shape that `docs/protocol.md` gives.

use super::faulty_cell::faulty_cell;
use super::verdict::{Verdict, verdict};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::render::ports::values;
use serde::Serialize;

#[derive(Serialize)]
pub struct PanelCheck {
    holds: bool,
    message: String,
    /// Inputs that show the failure, unless they are those of this run.
    #[serde(skip_serializing_if = "Option::is_none")]
    inputs: Option<String>,
    /// The row and column of the one cell that is at fault, if that is known.
    #[serde(skip_serializing_if = "Option::is_none")]
    fault: Option<[u32; 2]>,
}

pub fn panel_check(analysis: &Analysis) -> Option<PanelCheck> {
    let verdict = verdict(analysis)?;
    let message = match (&verdict, verdict.fault()) {
        (_, Some(fault)) => fault.message.clone(),
        (Verdict::Pending, _) if analysis.wiring.claims().is_none() => return None,
        (Verdict::Pending, _) => verdict.label(),
        _ => verdict.label() + ".",
    };
    let is_own_fault = verdict
        .fault()
        .is_some_and(|fault| fault.elsewhere.is_none());
    let failing = match verdict {
        Verdict::Faulty(_) if is_own_fault => analysis
            .counterexample()
            .or_else(|| first_wrong_row(analysis)),
        _ => None,
    };
    let fault = failing
        .as_ref()
        .and_then(|inputs| faulty_cell(analysis, inputs));
    Some(PanelCheck {
        holds: verdict.holds(),
        message,
        inputs: failing
            .filter(|bits| *bits != analysis.wiring.bits)
            .map(|bits| values(analysis, Side::Inputs, &bits)),
        fault: fault.map(|place| [place.row, place.column]),
    })
}

fn first_wrong_row(analysis: &Analysis) -> Option<Vec<bool>> {
    let (actual, wanted) = analysis.compared_tables()?;
    let row = actual.differing_rows(wanted).next()?;
    Some(actual.inputs_of(row).collect())
}
