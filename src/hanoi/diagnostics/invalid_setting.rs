use crate::hanoi::analysis::{Analysis, MAX_NESTING, SettingError, Statement, Step};
use crate::hanoi::model::{MAX_DISKS, MAX_PEGS, StackingFault};
use crate::hanoi::render::phrases;
use crate::hanoi::syntax::settings::{Origin, SettingFault};
use crate::hanoi::syntax::values::expectation;
use crate::hanoi::syntax::{Name, Piece};
use crate::report::words::{count, did_you_mean, list, quote};
use crate::report::{Allowed, Diagnostic, Rule, TOO_LARGE};
use crate::text::Span;

pub static RULE: Rule = Rule::unreadable(
    "invalid-setting",
    "A setting or its flag has a bad value, contradicts another, or stands below the first move. \
     A position must have each disk once, on a larger one, and the rules must leave a way to the goal.",
)
.example("pegs 2\nA -> C\n", "pegs 3\nA -> C\n");

pub fn check(analysis: &Analysis, rules: &[&'static Rule]) -> Vec<Diagnostic> {
    let (_, mut faults) = allowed(analysis, rules);
    faults.extend(
        analysis
            .settings
            .faults
            .iter()
            .map(|(origin, fault)| badly_written(analysis, origin, fault)),
    );
    faults.extend(
        analysis
            .setup
            .errors
            .iter()
            .map(|(origin, error)| setting_error(analysis, origin, error)),
    );
    let too_deep = format!(
        "brackets nest deeper than the limit of {}",
        count(MAX_NESTING, "level")
    );
    faults.extend(
        analysis
            .too_deep
            .clone()
            .map(|span| Diagnostic::new(&TOO_LARGE, span, too_deep)),
    );
    faults.sort_by_key(|fault| fault.span.start);
    faults
}

pub fn check_place(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    let is_misplaced = matches!(step.statement, Statement::Setting { .. })
        && step
            .statement
            .is_unreadable(step.number, analysis.replay.moves);
    is_misplaced.then(|| {
        Diagnostic::new(
            &RULE,
            step.piece.content(),
            "a setting must stand above the first move",
        )
    })
}

/// The codes, among `rules`, that the file silences, and what is wrong with the others.
pub fn allowed(analysis: &Analysis, rules: &[&'static Rule]) -> (Allowed, Vec<Diagnostic>) {
    let mut allowed = Allowed::default();
    let mut faults = Vec::new();
    for value in &analysis.settings.allowed {
        for code in analysis
            .text
            .slice(value.clone())
            .split([' ', '\t', ','])
            .filter(|code| !code.is_empty())
        {
            faults.extend(
                allowed
                    .add(code, rules)
                    .err()
                    .map(|message| Diagnostic::new(&RULE, value.clone(), message)),
            );
        }
    }
    (allowed, faults)
}

fn badly_written(analysis: &Analysis, origin: &Origin, fault: &SettingFault) -> Diagnostic {
    match fault {
        SettingFault::Malformed { written } => {
            let hint = if origin.name == Name::Rules {
                did_you_mean(written, ["classic", "adjacent", "cyclic"])
            } else {
                String::new()
            };
            fault_at(
                analysis,
                origin,
                needs(&expectation(origin.name), written) + &hint,
            )
        }
        SettingFault::Repeated { first } => fault_at(analysis, origin, "is given twice".into())
            .related(first.clone().unwrap_or_default(), "first given here"),
    }
}

fn setting_error(analysis: &Analysis, origin: &Origin, error: &SettingError) -> Diagnostic {
    let peg = |own| phrases::peg(analysis, own);
    let disk = |own| phrases::disk_number(analysis, own);
    let ending = match error {
        SettingError::TooManyDisks => {
            let span = origin
                .span
                .clone()
                .unwrap_or_else(|| where_disks_are_counted(analysis));
            return Diagnostic::new(
                &TOO_LARGE,
                span,
                format!("this needs more than the limit of {MAX_DISKS} disks"),
            );
        }
        SettingError::OutOfRange(value) => needs(&expectation(origin.name), &value.to_string()),
        SettingError::UnknownPeg(label) => needs(
            &format!(
                "one of {}",
                list(
                    &[
                        analysis.setup.labels.names(),
                        vec!["first", "middle", "last"]
                    ]
                    .concat(),
                    "or"
                )
            ),
            label,
        ),
        SettingError::SameAsStart(start) => {
            format!("needs another peg than the start, {}", peg(*start))
        }
        SettingError::PegCount(pegs) => {
            format!("needs 3 to {MAX_PEGS} pegs, but has {pegs}; an empty one is `-`")
        }
        SettingError::NoDisks => "has no disks".into(),
        SettingError::NoSuchDisk(written) => format!(
            "has a disk {written}, which is not among its disks under `numbering {}`",
            analysis.setup.numbering.name()
        ),
        SettingError::Stacking(StackingFault::Repeated(own)) => {
            format!("has disk {} twice", disk(*own))
        }
        SettingError::Stacking(StackingFault::Missing(own)) => {
            format!("is missing disk {}", disk(*own))
        }
        SettingError::Stacking(StackingFault::OnSmaller { upper, lower }) => {
            format!(
                "has disk {} on the smaller disk {}; each peg goes from the bottom up",
                disk(*upper),
                disk(*lower)
            )
        }
        SettingError::Contradicts(other @ (Name::Start | Name::Goal))
            if matches!(origin.name, Name::From | Name::To) =>
        {
            format!(
                "names a peg, but `{}` does not have the whole tower there",
                other.keyword()
            )
        }
        SettingError::Contradicts(other @ (Name::Disks | Name::Pegs)) => {
            format!("has another number of {0} than `{0}` says", other.keyword())
        }
        SettingError::Contradicts(other) => {
            format!("has other pegs or disks than `{}`", other.keyword())
        }
        SettingError::MoveToItself(same) => {
            format!("has a move from {0} to {0}, which goes nowhere", peg(*same))
        }
        SettingError::Unreachable => {
            let [start, goal] = [analysis.puzzle().start, analysis.puzzle().goal]
                .map(|end| phrases::end(analysis, &end));
            format!(
                "leaves no way for {} from {start} to {goal}, so the goal cannot be reached",
                count(analysis.puzzle().disks, "disk")
            )
        }
    };
    fault_at(analysis, origin, ending)
}

fn needs(expected: &str, written: &str) -> String {
    format!(
        "needs {expected}, but has {}",
        if written.is_empty() {
            "no value".into()
        } else {
            quote(written)
        }
    )
}

fn fault_at(analysis: &Analysis, origin: &Origin, ending: String) -> Diagnostic {
    let (name, span) = match &origin.span {
        Some(span) => (format!("`{}`", origin.name.keyword()), span.clone()),
        None => (
            analysis.options.name_of(origin.name.keyword()),
            analysis.text.top(),
        ),
    };
    Diagnostic::new(&RULE, span, format!("{name} {ending}"))
}

/// The first move that names too large a disk, or else the first move.
fn where_disks_are_counted(analysis: &Analysis) -> Span {
    let is_too_large = |piece: &Piece| {
        piece
            .parsed_move()
            .and_then(|written| analysis.setup.roles.disk_number(written))
            > Some(MAX_DISKS.into())
    };
    let culprit = analysis
        .script
        .pieces()
        .find(is_too_large)
        .map(|piece| piece.content())
        .or(analysis.first_move.clone());
    culprit
        .filter(|_| analysis.settings.disks.is_none())
        .unwrap_or(analysis.text.top())
}
