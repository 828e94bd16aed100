use crate::hanoi::analysis::Analysis;
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "unjudged-move",
    Severity::Warning,
    "Some text near the list may be a move, and is not judged. If it is one, write it as the others are \
     written. If not, start its line with `# `.",
)
.example("[1, 0, 2]\n\nThen [1, 2, 0]\n", "[1, 0, 2]\n\n# Then [1, 2, 0]\n");

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let findings = analysis.passed_over.iter();
    let open = findings.filter(|finding| !finding.is_explained() && !finding.makes_unreadable());
    open.map(|finding| {
        Diagnostic::new(
            &RULE,
            finding.suspect.span.clone(),
            "this may be a move, and it is not judged",
        )
    })
}
