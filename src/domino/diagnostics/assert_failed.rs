use super::preview::{offer_preview, whole_setting};
use crate::domino::analysis::Analysis;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "assert-failed",
    Severity::Error,
    "An `@assert` is 0 for some inputs. In it, an output is what the dominoes give. The message has such \
     inputs, and a code action previews them. If every `@spec` holds, the formulas or the parts are wired \
     for something else than the assertion says.",
)
.example(
    "@in a\n@out y\n@assert y == a\n|| ||\n",
    "@in a\n@out y\n@assert y == a\n|||||\n",
);

pub fn check(analysis: &Analysis) -> Vec<Diagnostic> {
    let specification = &analysis.wiring.specification;
    let runs = analysis
        .counterexamples()
        .into_iter()
        .skip(specification.claims.formulas.len());
    let mut found = Vec::new();
    for (assertion, run) in analysis.declarations.assertions.iter().zip(runs) {
        if let Some(run) = run {
            let message = format!(
                "this is false for {}, where the dominoes give {}",
                specification.inputs.assignments(&run.inputs),
                specification.outputs.assignments(&run.outputs)
            );
            let diagnostic =
                Diagnostic::new(&RULE, whole_setting(analysis, &assertion.span), message);
            found.push(offer_preview(analysis, diagnostic, &run.inputs));
        }
    }
    found
}
