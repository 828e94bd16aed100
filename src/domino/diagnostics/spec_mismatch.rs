use super::damage::Damage;
use super::faulty_cell::one_cell_repair;
use super::preview::{offer_preview, whole_setting};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::Statement;
use crate::domino::model::proof::Counterexample;
use crate::domino::render::phrases::place_name;
use crate::report::words::quote;
use crate::report::{Diagnostic, Rule, Severity};
use itertools::Itertools;

pub static RULE: Rule = Rule::new(
    "spec-mismatch",
    Severity::Error,
    "The circuit does not compute a `@spec`. The message has inputs for which it is wrong, and a code \
     action previews them. `topple repair` looks for the cells that are at fault.",
)
.example("@in a\n@out y\n@spec y = a\n|| ||\n", "@in a\n@out y\n@spec y = a\n|||||\n");

const MOST_OUTPUTS_NAMED: usize = 4;

/// Gives an error for each `@spec` that is known to be wrong.
pub fn check(analysis: &Analysis) -> Vec<Diagnostic> {
    let Some(claims) = analysis.wiring.claims() else {
        return Vec::new();
    };
    let specs = analysis.declarations.specs().zip(&claims.formulas);
    specs
        .zip(analysis.counterexamples())
        .filter_map(|((spec, outputs), run)| mismatch(analysis, spec, outputs, &run?))
        .collect()
}

/// The error of a `@spec` that gives these `outputs`, and is wrong in this run.
fn mismatch(
    analysis: &Analysis,
    spec: &Statement,
    outputs: &[usize],
    run: &Counterexample,
) -> Option<Diagnostic> {
    let specification = &analysis.wiring.specification;
    let got = &run.outputs;
    let of_formulas = specification.netlist().evaluate(&run.inputs);
    let wanted: Vec<bool> = of_formulas
        .into_iter()
        .zip(got)
        .map(|(wanted, &got)| wanted.unwrap_or(got))
        .collect();
    let wrong = outputs
        .iter()
        .copied()
        .filter(|&output| got[output] != wanted[output])
        .sorted()
        .collect_vec();
    let (name, word, _) = specification.outputs.word_of(*wrong.first()?);
    let mut message = format!(
        "for {}, expected {name}={} but got {name}={}",
        specification.inputs.assignments(&run.inputs),
        word.value(&wanted),
        word.value(got)
    );
    let damage = Damage::behind(analysis, &run.inputs);
    let repair = one_cell_repair(analysis)
        .map(|(place, _)| place)
        .filter(|_| damage.is_none());
    if let Some(place) = repair {
        message += &format!("; the fault is at {}", place_name(analysis, place));
    } else if let Some(stale) = analysis.first_stale_use().filter(|_| damage.is_none()) {
        let path = quote(&analysis.declarations.uses[stale].path);
        message += &format!("; the grid's copies of {path} differ from that file");
    }
    let mut diagnostic =
        Diagnostic::new(&RULE, whole_setting(analysis, &spec.formula.span), message);
    if let Some(damage) = damage {
        diagnostic = damage.explain(diagnostic);
    }
    if let Some(place) = repair {
        diagnostic = diagnostic.related(
            analysis.span(place),
            "with this cell changed, the spec holds",
        );
    }
    for &output in wrong.iter().take(MOST_OUTPUTS_NAMED) {
        let fate = if got[output] {
            "falls, but should stand"
        } else {
            "stands, but should fall"
        };
        let place = analysis.wiring.ports(Side::Outputs)[output];
        diagnostic = diagnostic.related(
            analysis.span(place),
            format!("`{}` {fate}", specification.outputs.name(output)),
        );
    }
    Some(offer_preview(analysis, diagnostic, &run.inputs))
}
