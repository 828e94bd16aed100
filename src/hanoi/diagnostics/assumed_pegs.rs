use crate::hanoi::analysis::{Analysis, usual_goal};
use crate::hanoi::render::phrases::{declarations, peg, reason};
use crate::hanoi::syntax::Setting;
use crate::hanoi::syntax::native::values::PegName;
use crate::report::words::list;
use crate::report::{Diagnostic, Rule, Severity};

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
    // In an answer, a line of settings is only more text.
    Some(if lines.is_empty() || analysis.settings.extract {
        diagnostic
    } else {
        diagnostic.fix(
            "Declare it",
            analysis.text.insert_lines(analysis.text.start(), &lines),
        )
    })
}

/// The message and the settings to declare, if the pegs' names have no order and no setting gives one.
fn unordered(analysis: &Analysis) -> Option<(String, Vec<Setting>)> {
    let is_label = |end: &Option<PegName>| matches!(end, Some(PegName::Label(_)));
    let are_named = is_label(&analysis.settings.from) && is_label(&analysis.settings.to);
    if !analysis.setup.labels.are_unordered || are_named {
        return None;
    }
    let first = peg(analysis, 0);
    let last = peg(analysis, analysis.puzzle().pegs - 1);
    let message = format!(
        "these names have no order of their own, so the first peg is taken to be {first} \
         (where the first move starts) and the last {last} (where the moves end)"
    );
    Some((message, vec![Setting::Pegs, Setting::From, Setting::To]))
}

/// The message and the settings to declare, if what was inferred is not the usual puzzle.
fn unusual(analysis: &Analysis) -> Option<(String, Vec<Setting>)> {
    let puzzle = analysis.puzzle();
    let mut phrases = Vec::new();
    let mut settings = Vec::new();
    for inferred in &analysis.setup.inferred {
        let is_unusual = match inferred.setting {
            Setting::From => puzzle.start.tower_peg() != Some(0),
            Setting::To => puzzle.goal.tower_peg() != Some(usual_goal(puzzle.start, puzzle.pegs)),
            Setting::Pegs => true,
            _ => false,
        };
        if is_unusual {
            phrases.push(format!(
                "`{} {}` ({})",
                inferred.setting.key(),
                inferred.value,
                reason(inferred.reason)
            ));
            settings.push(inferred.setting);
        }
    }
    if settings.is_empty() {
        return None;
    }
    Some((format!("assumed {}", list(&phrases, "and")), settings))
}
