use crate::domino::analysis::Analysis;
use crate::domino::model::proof::Proof;
use crate::report::words::number;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "unproved",
    Severity::Warning,
    "The proof of a `@spec` or an `@assert` was given up, since its decision diagrams grew too large, as those of a wide \
     multiplier do. Random inputs were tried instead, and all passed. A circuit that uses this one is not called proved either.",
);

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let Proof::Sampled(count) = analysis.proof()? else {
        return None;
    };
    let declarations = &analysis.declarations;
    let first = declarations
        .specs()
        .map(|spec| &spec.formula)
        .chain(&declarations.assertions)
        .next()?;
    let message = format!(
        "this circuit is too hard to prove; it is right for {} random inputs",
        number(*count)
    );
    Some(Diagnostic::new(&RULE, first.span.clone(), message))
}
