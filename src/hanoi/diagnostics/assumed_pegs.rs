use crate::hanoi::analysis::{Analysis, Inferred};
use crate::hanoi::render::phrases::{declarations, peg, reason};
use crate::hanoi::syntax::Name;
use crate::report::words::list;
use crate::report::{Diagnostic, Rule, Severity};
use itertools::Itertools;

pub static RULE: Rule = Rule::new(
    "assumed-pegs",
    Severity::Warning,
    "The script does not go from the first peg to the last, uses a fourth peg, or has names with \
     no order of their own, and no setting says what is meant. Many correct programs end on the \
     middle peg, but that is also a classic mistake. Declare what is meant, and it is enforced.",
)
.example("A -> B\n", "to B\nA -> B\n");

pub fn check(analysis: &Analysis) -> Option<Diagnostic> {
    let span = analysis.first_move.clone()?;
    let (message, names) = unordered(analysis).or_else(|| unusual(analysis))?;
    let diagnostic = Diagnostic::new(
        &RULE,
        span,
        format!("{message}; declare what is meant, and it is enforced"),
    );
    let is_undeclared = |name| names.contains(&name) && analysis.setup.reason_for(name).is_some();
    let lines = declarations(analysis, is_undeclared);
    Some(if lines.is_empty() {
        diagnostic
    } else {
        diagnostic.fix(
            "Declare it",
            analysis.text.insert_lines(analysis.text.start(), &lines),
        )
    })
}

fn unordered(analysis: &Analysis) -> Option<(String, Vec<Name>)> {
    let are_named = [&analysis.settings.from, &analysis.settings.to]
        .iter()
        .all(|given| {
            given
                .as_ref()
                .is_some_and(|given| given.value.label().is_some())
        });
    let [first, last] = [0, analysis.puzzle().pegs - 1].map(|own| peg(analysis, own));
    let message = format!(
        "these names have no order of their own, so the first peg is taken to be {first} (where the first move starts) and the last {last} (where the moves end)"
    );
    (analysis.setup.labels.are_unordered && !are_named)
        .then(|| (message, vec![Name::Pegs, Name::From, Name::To]))
}

fn unusual(analysis: &Analysis) -> Option<(String, Vec<Name>)> {
    let puzzle = analysis.puzzle();
    let last = puzzle.pegs - 1;
    let is_unusual = |inferred: &&Inferred| match inferred.name {
        Name::From => puzzle.start.tower_peg() != Some(0),
        Name::To => {
            puzzle.goal.tower_peg()
                != Some(if puzzle.start.tower_peg() == Some(last) {
                    0
                } else {
                    last
                })
        }
        name => name == Name::Pegs,
    };
    let unusual = analysis
        .setup
        .inferred
        .iter()
        .filter(is_unusual)
        .collect_vec();
    let said = unusual.iter().map(|inferred| {
        format!(
            "`{} {}` ({})",
            inferred.name.keyword(),
            inferred.value,
            reason(inferred.reason)
        )
    });
    (!unusual.is_empty()).then(|| {
        (
            format!("assumed {}", list(&said.collect_vec(), "and")),
            unusual.iter().map(|inferred| inferred.name).collect(),
        )
    })
}
