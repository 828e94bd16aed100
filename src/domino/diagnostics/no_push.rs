use crate::domino::analysis::Analysis;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "no-push",
    Severity::Info,
    "There are dominoes, but nothing starts them. Replace one with a push letter, or add `@table` \
     if the grid is a circuit.",
)
.example("||||\n", "D|||\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let settings = &analysis.source.settings;
    let is_circuit = analysis.wiring.circuit.is_some() || settings.of_circuit().next().is_some();
    if is_circuit || analysis.simulation.fallen_count() > 0 {
        return None;
    }
    let (first, _) = analysis.board().dominoes_in(analysis.bounds?).next()?;
    let message = "nothing starts these dominoes; turn one into a push letter such as `D`, or add `@table` for a circuit";
    Some(Diagnostic::new(&RULE, analysis.span(first), message))
}
