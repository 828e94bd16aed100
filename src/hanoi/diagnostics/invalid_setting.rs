use crate::hanoi::analysis::{Analysis, MAX_NESTING, SettingError, Statement, Step};
use crate::hanoi::model::{MAX_DISKS, MAX_PEGS, StackingFault};
use crate::hanoi::render::phrases;
use crate::hanoi::syntax::native::setting_lines::{FaultyLine, LineFault};
use crate::hanoi::syntax::native::values::RuleSet;
use crate::hanoi::syntax::{Piece, Setting};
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
    faults.extend(analysis.setting_lines.faults.iter().map(badly_written));
    for (setting, error) in &analysis.setup.errors {
        faults.push(setting_error(analysis, *setting, error));
    }
    if let Some(span) = &analysis.too_deep {
        let message = format!(
            "brackets nest deeper than the limit of {}",
            count(MAX_NESTING, "level")
        );
        faults.push(Diagnostic::new(&TOO_LARGE, span.clone(), message));
    }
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
    for value in &analysis.setting_lines.allowed {
        let codes = analysis.text.slice(value.clone());
        for code in codes
            .split([' ', '\t', ','])
            .filter(|code| !code.is_empty())
        {
            if let Err(message) = allowed.add(code, rules) {
                faults.push(Diagnostic::new(&RULE, value.clone(), message));
            }
        }
    }
    (allowed, faults)
}

fn badly_written(line: &FaultyLine) -> Diagnostic {
    let key = line.setting.key();
    match &line.fault {
        LineFault::Malformed { written } => {
            let mut message = format!("`{key}` {}", needs(line.setting.about().takes, written));
            if line.setting == Setting::Rules {
                message += &did_you_mean(written, RuleSet::NAMES);
            }
            Diagnostic::new(&RULE, line.span.clone(), message)
        }
        LineFault::Repeated { first } => {
            Diagnostic::new(&RULE, line.span.clone(), format!("`{key}` is given twice"))
                .related(first.clone(), "first given here")
        }
    }
}

fn setting_error(analysis: &Analysis, setting: Setting, error: &SettingError) -> Diagnostic {
    let line = analysis.settings.origins.of(setting).span();
    let peg = |own| phrases::peg(analysis, own);
    let disk = |own| phrases::disk_number(analysis, own);
    let ending = match error {
        SettingError::TooManyDisks => {
            let span = line.unwrap_or_else(|| where_disks_are_counted(analysis));
            return Diagnostic::new(
                &TOO_LARGE,
                span,
                format!("this needs more than the limit of {MAX_DISKS} disks"),
            );
        }
        SettingError::OutOfRange(value) => needs(setting.about().takes, &value.to_string()),
        SettingError::UnknownPeg(label) => {
            let mut names = analysis.setup.labels.names();
            names.extend(["first", "middle", "last"]);
            needs(&format!("one of {}", list(&names, "or")), label)
        }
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
        SettingError::Contradicts(other @ (Setting::Start | Setting::Goal))
            if matches!(setting, Setting::From | Setting::To) =>
        {
            format!(
                "names a peg, but `{}` does not have the whole tower there",
                other.key()
            )
        }
        SettingError::Contradicts(other @ (Setting::Disks | Setting::Pegs)) => {
            format!("has another number of {0} than `{0}` says", other.key())
        }
        SettingError::Contradicts(other) => {
            format!("has other pegs or disks than `{}`", other.key())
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
    let name = analysis.settings.name_of(setting);
    Diagnostic::new(
        &RULE,
        line.unwrap_or(analysis.text.top()),
        format!("{name} {ending}"),
    )
}

fn needs(expected: &str, written: &str) -> String {
    let found = if written.is_empty() {
        "no value".into()
    } else {
        quote(written)
    };
    format!("needs {expected}, but has {found}")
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
