use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::model::{Attempt, Disk, Fault, Move, Peg, Position, Spot};
use crate::hanoi::render::phrases::{self, native, peg};
use crate::hanoi::render::rewording::reworded;
use crate::hanoi::syntax::native::values::Numbering;
use crate::report::words::number;
use crate::report::{Diagnostic, Intent, Rewrite, Rule, Safety, Severity};
use itertools::Itertools;

pub static LARGER_ON_SMALLER: Rule = Rule::new(
    "larger-on-smaller",
    Severity::Error,
    "A disk may only go on an empty peg or on a larger disk. The diagnostic points at the move \
     that put the smaller disk there, which is often the real mistake.",
)
.example("A -> C\nA -> C\n", "A -> B\nA -> C\nB -> C\n");

pub static EMPTY_PEG: Rule = Rule::new(
    "empty-peg",
    Severity::Error,
    "The move takes a disk from a peg that has none.",
)
.example(
    "disks 2\nA -> B\nC -> B\n",
    "disks 2\nA -> B\nA -> C\nB -> C\n",
);

pub static SAME_PEG: Rule = Rule::new(
    "same-peg",
    Severity::Error,
    "The move ends on the peg where it starts. In a recursive program, look for an argument that \
     is passed twice.",
)
.example("A -> A\n", "A -> C\n");

pub static WRONG_DISK: Rule = Rule::new(
    "wrong-disk",
    Severity::Error,
    "The move names a disk that is not on top of its source: it is buried, or on another peg. \
     Disk 1 is the smallest, unless `numbering` says otherwise. In a PDDL plan, this is also a \
     place that is not where the plan says.",
)
.example(
    "disks 2\nMove disk 2 from A to C\n",
    "Move disk 1 from A to C\n",
);

pub static FORBIDDEN_MOVE: Rule = Rule::new(
    "forbidden-move",
    Severity::Error,
    "The `rules` of this puzzle do not let a disk go between these two pegs.",
)
.example(
    "rules adjacent\nA -> C\n",
    "rules adjacent\nA -> B\nB -> C\n",
);

pub fn check(analysis: &Analysis, step: &Step) -> Option<Diagnostic> {
    let fault = step.outcome?.err()?;
    let position = step.position?;
    let attempt = step.statement.attempt()?;
    let (rule, what, witness) = describe(analysis, step, fault, &position, attempt)?;
    let mut diagnostic = Diagnostic::new(
        rule,
        step.piece.content(),
        format!("move {} {what}", number(step.number)),
    );
    // A mark sheet shows only the message, and the witness takes a replay to find.
    let witness = witness.filter(|_| analysis.given.is_none());
    if let Some(earlier) = witness.and_then(|disk| analysis.last_move_of(disk, step.piece.start)) {
        let Move { disk, to, .. } = earlier.played()?;
        let note = format!(
            "move {} put disk {} on peg {}",
            number(earlier.number),
            phrases::disk(analysis, disk),
            peg(analysis, to)
        );
        diagnostic = diagnostic.related(earlier.piece.content(), note);
    }
    if fault == Fault::WrongDisk && counts_from_largest(analysis) {
        diagnostic.message += "; every disk would be right if disk 1 were the largest, which `numbering largest-1` declares";
        return Some(
            diagnostic.fix(
                "Add `numbering largest-1`",
                analysis
                    .text
                    .insert_lines(analysis.text.start(), "numbering largest-1\n"),
            ),
        );
    }
    let is_as_stated = |legal: &Move| {
        Attempt::between(legal.from, legal.to)
            == Attempt {
                disk: None,
                ..attempt
            }
    };
    let with_top_disk = analysis.puzzle().legal_moves(&position).find(is_as_stated);
    for better in with_top_disk
        .into_iter()
        .chain(analysis.solver().best_move(&position))
        .dedup()
    {
        let title = format!(
            "Change to disk {}, `{}`",
            phrases::disk(analysis, better.disk),
            native(analysis, better)
        );
        diagnostic = diagnostic.with_fix(
            title,
            Rewrite {
                edits: reworded(analysis, &step.piece, &position, better),
                intent: Intent::Fix,
            },
            Safety::AuthorChooses,
        );
    }
    Some(diagnostic)
}

/// The rule, what the move does, and the disk whose last move may be the cause.
fn describe(
    analysis: &Analysis,
    step: &Step,
    fault: Fault,
    position: &Position,
    attempt: Attempt,
) -> Option<(&'static Rule, String, Option<Disk>)> {
    let peg = |own| peg(analysis, own);
    let disk = |own| phrases::disk(analysis, own);
    let spot = |spot: Spot| match spot {
        Spot::Peg(own) | Spot::Floor(own) => format!("peg {}", peg(own)),
        Spot::Disk(own) => format!("disk {}", disk(own)),
    };
    let source = if let Some(Spot::Peg(source)) = attempt.from {
        Some(source)
    } else {
        None
    };
    let named = || {
        let parsed = step.piece.parsed_move()?;
        let roles = analysis.setup.roles;
        let word = roles.disk(parsed)?.text.as_str();
        let digits = word.trim_matches(|c: char| !c.is_ascii_digit());
        let name = match roles.size(parsed) {
            Some(_) => format!("{} (`{word}`)", disk(attempt.disk?)),
            None if digits.is_empty() || parsed.declared_disk.is_some() => word.into(),
            None => digits.into(),
        };
        Some((name, whereabouts(analysis, position, attempt.disk?, source)))
    };
    Some(match fault {
        Fault::SamePeg(same) => (
            &SAME_PEG,
            format!("starts and ends on peg {}", peg(same)),
            None,
        ),
        Fault::EmptyPeg(empty) => {
            let aside = named()
                .map(|(name, place)| format!("; disk {name} {place}"))
                .unwrap_or_default();
            (
                &EMPTY_PEG,
                format!("takes from peg {}, which is empty{aside}", peg(empty)),
                attempt.disk,
            )
        }
        Fault::WrongDisk => named().map(|(name, place)| {
            (
                &WRONG_DISK,
                format!("names disk {name}, which {place}"),
                attempt.disk,
            )
        })?,
        Fault::WrongSource => {
            let moved = attempt.disk?;
            let support = position
                .below(moved)
                .map_or(Spot::Floor(position.peg_of(moved)?), Spot::Disk);
            (
                &WRONG_DISK,
                format!(
                    "takes disk {} off {}, but it lies on {}",
                    disk(moved),
                    spot(attempt.from?),
                    spot(support)
                ),
                attempt.disk,
            )
        }
        Fault::WrongDestination => {
            let cover = match attempt.to {
                Spot::Peg(own) | Spot::Floor(own) => position.top(own),
                Spot::Disk(own) => position.peg_of(own).and_then(|own| position.top(own)),
            };
            let why = cover.map_or("does not exist".into(), |cover| {
                format!("is covered by disk {}", disk(cover))
            });
            (
                &WRONG_DISK,
                format!(
                    "puts disk {} on {}, which {why}",
                    disk(attempt.disk?),
                    spot(attempt.to)
                ),
                cover,
            )
        }
        Fault::LargerOnSmaller(tried) => {
            let lower = position.top(tried.to)?;
            (
                &LARGER_ON_SMALLER,
                format!(
                    "puts disk {} on the smaller disk {} on peg {}",
                    disk(tried.disk),
                    disk(lower),
                    peg(tried.to)
                ),
                Some(lower),
            )
        }
        Fault::Forbidden(tried) => {
            let rules = phrases::rules(analysis).unwrap_or_default();
            (
                &FORBIDDEN_MOVE,
                format!(
                    "goes from {} to {}, which `rules {rules}` does not allow",
                    peg(tried.from),
                    peg(tried.to)
                ),
                None,
            )
        }
    })
}

fn whereabouts(
    analysis: &Analysis,
    position: &Position,
    disk: Disk,
    source: Option<Peg>,
) -> String {
    let Some(own) = position.peg_of(disk) else {
        return format!("does not exist: the disks are {}", all_disks(analysis));
    };
    let top = |peg| position.top(peg).map(|disk| phrases::disk(analysis, disk));
    match source
        .filter(|&source| source != own)
        .map(|source| (peg(analysis, source), top(source)))
    {
        None => format!(
            "is buried under disk {} on peg {}",
            top(own).unwrap_or_default(),
            peg(analysis, own)
        ),
        Some((_, None)) => format!("is on peg {}", peg(analysis, own)),
        Some((source, Some(top))) => format!(
            "is on peg {}; the top of peg {source} is disk {top}",
            peg(analysis, own)
        ),
    }
}

fn all_disks(analysis: &Analysis) -> String {
    let count = analysis.puzzle().disks;
    if analysis.settings.disk_labels.is_some() {
        return (1..=count)
            .map(|disk| phrases::disk(analysis, disk))
            .join(", ");
    }
    let [one, other] = [1, count].map(|disk| phrases::disk_number(analysis, disk));
    format!("{} to {}", one.min(other), one.max(other))
}

/// Whether every move would be legal with the disks numbered the other way round. One move alone
/// shows nothing, since moving the largest disk first is a classic mistake.
fn counts_from_largest(analysis: &Analysis) -> bool {
    let puzzle = analysis.puzzle();
    let is_open =
        analysis.settings.numbering.is_none() && analysis.setup.numbering == Numbering::From1;
    let mut position = puzzle.start;
    let mut attempts = analysis
        .steps(analysis.text.all())
        .filter_map(|step| step.statement.attempt());
    is_open
        && analysis.settings.disk_labels.is_none()
        && analysis
            .script
            .count_moves(|parsed| analysis.setup.roles.size(parsed).is_some())
            == 0
        && analysis.replay.moves > 1
        && attempts.all(|attempt| {
            let disk = attempt
                .disk
                .map(|disk| Numbering::Largest1.disk(disk.into(), puzzle.disks));
            puzzle
                .check(&position, Attempt { disk, ..attempt })
                .map(|legal| position.play(legal))
                .is_ok()
        })
}
