use super::faulty_cell::one_cell_repair;
use super::preview::offer_preview;
use crate::domino::analysis::Analysis;
use crate::domino::render::phrases::place_name;
use crate::domino::render::table::{bits, mismatch};
use crate::report::{Diagnostic, Rule, Severity};
use crate::text::entries;

pub static RULE: Rule = Rule::new(
    "table-mismatch",
    Severity::Error,
    "The circuit does not compute the table in `@table`. `topple repair` looks for the cells that \
     are at fault. To see the failing row, preview its inputs with `@inputs`.",
)
.example("@table 0,1\n|| ||\n", "@table 0,1\n|||||\n");

const MOST_OUTPUTS_NAMED: usize = 4;

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let setting = analysis.source.settings.table.as_ref()?;
    let expected = analysis.wiring.expected.as_ref()?;
    let actual = analysis.table()?;
    let circuit = analysis.wiring.circuit.as_ref()?;
    let (row, mut message) = mismatch(actual, expected)?;
    let repair = one_cell_repair(analysis).map(|(place, _)| place);
    if let Some(place) = repair {
        message += &format!("; the fault is at {}", place_name(analysis, place));
    }
    let entry = entries(&analysis.text.slice(setting.value.clone())).nth(row)?;
    let mut diagnostic = Diagnostic::new(
        &RULE,
        setting.value.start + entry.start..setting.value.start + entry.end,
        message,
    );

    if let Some(place) = repair {
        diagnostic = diagnostic.related(
            analysis.span(place),
            "with this cell changed, the table holds",
        );
    }
    let inputs = bits(actual.inputs_of(row));
    let outputs = circuit
        .outputs
        .iter()
        .zip(actual.outputs_of(row).zip(expected.wanted_of(row)));
    for (&output, (falls, _)) in outputs
        .filter(|(_, (got, wanted))| *wanted == Some(!got))
        .take(MOST_OUTPUTS_NAMED)
    {
        let fate = if falls {
            "falls, but should stand"
        } else {
            "stands, but should fall"
        };
        diagnostic = diagnostic.related(
            analysis.span(output),
            format!("for inputs {inputs} this output {fate}"),
        );
    }
    let diagnostic = offer_preview(
        analysis,
        diagnostic,
        &actual.inputs_of(row).collect::<Vec<_>>(),
    );
    Some(diagnostic.last_resort("Accept the new table", setting.set_to(&actual.to_string())))
}
