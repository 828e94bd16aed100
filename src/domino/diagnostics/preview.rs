//! The edit that sets the inputs of the preview.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::render::ports::values;
use crate::report::Diagnostic;
use crate::report::words::crop;
use crate::text::{Edit, Span};

/// Adds a fix that previews these inputs, unless they are previewed already.
pub fn offer_preview(analysis: &Analysis, diagnostic: Diagnostic, bits: &[bool]) -> Diagnostic {
    if bits == analysis.wiring.bits {
        return diagnostic;
    }
    let title = format!(
        "Preview inputs {}",
        crop(&values(analysis, Side::Inputs, bits), 60)
    );
    diagnostic.fix(title, set_inputs(analysis, bits))
}

/// Writes `@inputs`, below the circuit's other settings unless a new line there would part two rows.
pub fn set_inputs(analysis: &Analysis, bits: &[bool]) -> Edit {
    let text = &analysis.text;
    let settings = &analysis.source.settings;
    let values = values(analysis, Side::Inputs, bits);
    if let Some(setting) = &settings.inputs {
        return setting.set_to(&values);
    }
    let below_settings = settings
        .of_circuit()
        .map(|name| name.start)
        .max()
        .map(|at| text.line_at(at).next);
    let is_between_rows = |at: &usize| {
        analysis.bounds.is_some_and(|bounds| {
            let [first, last] = [bounds.first, bounds.last]
                .map(|corner| analysis.source.map.line(text, corner.row).start);
            first < *at && *at <= last
        })
    };
    let at = below_settings
        .filter(|at| !is_between_rows(at))
        .unwrap_or(text.start());
    text.insert_lines(at, &format!("@inputs {values}\n"))
}

/// An editor offers a diagnostic's fixes only on its span, so that takes in the name before a formula.
pub fn whole_setting(analysis: &Analysis, formula: &Span) -> Span {
    analysis.text.line_start(formula.start)..formula.end
}
