use crate::domino::analysis::Analysis;
use crate::report::words::{count, quote};
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "stale-part",
    Severity::Warning,
    "The grid has fewer copies of a part than the formulas have calls of it. The part's file has changed, or a \
     copy has, or a call is new. The code action \"Build again\" or `topple build --file` lays them all anew.",
);

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let uses = analysis.declarations.uses.iter().enumerate();
    uses.filter(|_| analysis.bounds.is_some() && analysis.wiring.is_well_declared())
        .filter_map(|(index, used)| {
            let copies = analysis
                .copies()
                .iter()
                .filter(|copy| copy.part == index)
                .count();
            let calls = analysis.call_count(index);
            let path = quote(&used.path);
            let message = match copies {
                _ if copies == calls => return None,
                0 => format!("the grid has no copy of {path} as it is now; build again"),
                _ => format!(
                    "the grid has {path} as it is now for only {copies} of {}; build again",
                    count(calls, "call")
                ),
            };
            Some(Diagnostic::new(
                &RULE,
                used.name.span.start..used.path_span.end,
                message,
            ))
        })
}
