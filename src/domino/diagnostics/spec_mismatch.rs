use super::faulty_cell::one_cell_repair;
use super::preview::offer_preview;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::proof::Proof;
use crate::domino::render::phrases::place_name;
use crate::report::words::number;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "spec-mismatch",
    Severity::Error,
    "The circuit does not compute a `@spec`. The message has inputs for which it is wrong, and a code \
     action previews them. `topple repair` looks for the cells that are at fault.",
)
.example("@in a\n@out y\n@spec y = a\n|| ||\n", "@in a\n@out y\n@spec y = a\n|||||\n");

pub static UNPROVED: Rule = Rule::new(
    "unproved",
    Severity::Warning,
    "The proof of a `@spec` was given up, since its decision diagrams grew too large, as those of a wide \
     multiplier do. Random inputs were tried instead, and all passed. Prove smaller parts, and build from those.",
);

const MOST_OUTPUTS_NAMED: usize = 4;

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let netlist = analysis.wiring.netlist()?;
    let specification = &analysis.wiring.specification;
    let Some(inputs) = analysis.counterexample() else {
        return unproved(analysis);
    };
    let circuit = analysis.wiring.circuit.as_ref()?;
    let run = circuit.simulate(analysis.board(), inputs.iter().copied());
    let got: Vec<bool> = circuit
        .outputs
        .iter()
        .map(|&output| run.has_fallen(output))
        .collect();
    let wanted: Vec<bool> = netlist
        .evaluate(inputs)
        .into_iter()
        .zip(&got)
        .map(|(wanted, &got)| wanted.unwrap_or(got))
        .collect();
    let wrong: Vec<usize> = (0..got.len())
        .filter(|&output| got[output] != wanted[output])
        .collect();
    let (name, word, _) = specification.outputs.word_of(*wrong.first()?);
    let mut message = format!(
        "for {}, expected {name}={} but got {name}={}",
        specification.inputs.assignments(inputs),
        word.value(&wanted),
        word.value(&got)
    );
    let repair = one_cell_repair(analysis).map(|(place, _)| place);
    message
        .extend(repair.map(|place| format!("; the fault is at {}", place_name(analysis, place))));
    // An editor offers the fixes only on the span, so that takes in the whole setting.
    let formula = specification.sources[wrong[0]].as_ref()?;
    let setting = analysis.text.line_start(formula.start)..formula.end;
    let mut diagnostic = Diagnostic::new(&RULE, setting, message);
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
    Some(offer_preview(analysis, diagnostic, inputs))
}

fn unproved(analysis: &Analysis) -> Option<Diagnostic> {
    let Proof::Sampled(count) = analysis.proof()? else {
        return None;
    };
    let first = analysis.declarations.specs().next()?;
    let message = format!(
        "this circuit is too hard to prove; it is right for {} random inputs",
        number(*count)
    );
    Some(Diagnostic::new(
        &UNPROVED,
        first.formula.span.clone(),
        message,
    ))
}
