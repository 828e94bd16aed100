use crate::domino::analysis::Analysis;
use crate::domino::render::phrases::{conflict, fall_name};
use crate::report::{Diagnostic, Rule, Severity};

pub static RULE: Rule = Rule::new(
    "conflict-lock",
    Severity::Warning,
    "A domino was pushed in both of its directions in one tick. It stays standing for good and \
     pushes nothing. Make one path longer or shorter to end the tie. Circuits lock on purpose, so \
     in a file with `@table` or `@spec` this is only info. Under a `@spec` alone, a few are reported while it fails.",
)
.example("D|A\n", "D||A\n");

/// A large circuit has hundreds of locks, which would bury the one error that matters.
const MOST_UNDER_SPEC: usize = 3;

pub fn check(analysis: &Analysis) -> impl Iterator<Item = Diagnostic> {
    let settings = &analysis.source.settings;
    let most = if analysis.is_checked() && settings.table.is_none() {
        analysis.counterexample().map_or(0, |_| MOST_UNDER_SPEC)
    } else {
        usize::MAX
    };
    analysis.simulation.locks().iter().take(most).map(|&lock| {
        let message = format!("this domino locks {}", conflict(analysis, lock));
        let mut diagnostic = Diagnostic::new(&RULE, analysis.span(lock.place), message);
        for pusher in analysis.simulation.pushers(lock.place) {
            diagnostic = diagnostic.related(
                analysis.span(pusher),
                format!("pushes it by falling {}", fall_name(analysis, pusher)),
            );
        }
        diagnostic.info_if(analysis.is_checked())
    })
}
