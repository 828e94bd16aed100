//! Pegs, disks and moves in the script's own terms.

use crate::hanoi::analysis::{Analysis, Reason};
use crate::hanoi::model::{Disk, Move, Peg, Position, Rules};
use crate::hanoi::syntax::Setting;
use crate::hanoi::syntax::native::values::{Numbering, Stacks};
use itertools::Itertools;

pub fn peg(analysis: &Analysis, peg: Peg) -> &str {
    analysis.setup.labels.name(peg)
}

/// A disk as a sentence names it: by its declared name, or else by its number.
pub fn disk(analysis: &Analysis, disk: Disk) -> String {
    let names = analysis.settings.disk_labels.as_ref();
    let name = names.and_then(|names| names.0.get(usize::from(disk.checked_sub(1)?)));
    name.map_or_else(
        || disk_number(analysis, disk).to_string(),
        |name| name.to_string(),
    )
}

pub fn disk_number(analysis: &Analysis, disk: Disk) -> u64 {
    analysis
        .setup
        .numbering
        .written(disk, analysis.puzzle().disks)
}

pub fn native(analysis: &Analysis, Move { from, to, .. }: Move) -> String {
    format!("{} -> {}", peg(analysis, from), peg(analysis, to))
}

pub fn stacks(analysis: &Analysis, position: &Position) -> Stacks {
    let stack = |peg| {
        position
            .stack(peg)
            .map(|own| disk_number(analysis, own))
            .collect()
    };
    Stacks((0..analysis.puzzle().pegs).map(stack).collect())
}

/// `A: 9–4 1  B: 3 2  C: –`, each from the bottom up.
pub fn position(analysis: &Analysis, position: &Position, between: &str) -> String {
    let stack = |(label, disks): (&str, Vec<u64>)| {
        let mut runs = disks
            .chunk_by(|lower, upper| lower.abs_diff(*upper) == 1)
            .map(|run| match run {
                [bottom, _, _, .., top] => format!("{bottom}–{top}"),
                _ => run.iter().join(" "),
            });
        format!(
            "{label}: {}",
            if disks.is_empty() {
                "–".into()
            } else {
                runs.join(" ")
            }
        )
    };
    analysis
        .setup
        .labels
        .names()
        .into_iter()
        .zip(stacks(analysis, position).0)
        .map(stack)
        .join(between)
}

/// The peg of a tower, or else the whole position.
pub fn end(analysis: &Analysis, position: &Position) -> String {
    position.tower_peg().map_or_else(
        || stacks(analysis, position).to_string(),
        |tower| peg(analysis, tower).into(),
    )
}

/// As `rules` takes them. `None` for the classic ones.
pub fn rules(analysis: &Analysis) -> Option<String> {
    let rules = analysis.puzzle().rules;
    let pegs = analysis.puzzle().pegs;
    match rules {
        _ if rules == Rules::classic(pegs) => None,
        _ if rules == Rules::adjacent(pegs) => Some("adjacent".into()),
        _ if rules == Rules::cyclic(pegs) => Some("cyclic".into()),
        _ => Some(
            rules
                .moves()
                .map(|(from, to)| format!("{}->{}", peg(analysis, from), peg(analysis, to)))
                .join(" "),
        ),
    }
}

pub fn reason(reason: Reason) -> &'static str {
    match reason {
        Reason::Default => "by default",
        Reason::Header => "as the header says",
        Reason::Text => "as the text says",
        Reason::LargestNamed => "the largest named",
        Reason::MostAway => "the most that leave the start",
        Reason::Labels => "as the labels show",
        Reason::FirstMove => "where the first move starts",
        Reason::TowerEnds => "where the tower ends",
        Reason::DiskZero => "there is a disk 0",
    }
}

/// The lines that declare the puzzle, as far as they are wanted and say something.
pub fn declarations(analysis: &Analysis, is_wanted: impl Fn(Setting) -> bool) -> String {
    let puzzle = analysis.puzzle();
    let numbering = analysis.setup.numbering;
    let name_of = |position: &Position, tower: Setting, other: Setting| {
        if position.tower_peg().is_some() && puzzle.start != puzzle.goal {
            tower
        } else {
            other
        }
    };
    let declared = |position: &Position, name: Setting| {
        (
            name,
            if matches!(name, Setting::From | Setting::To) {
                end(analysis, position)
            } else {
                stacks(analysis, position).to_string()
            },
        )
    };
    let all = [
        Some((Setting::Disks, puzzle.disks.to_string())),
        (puzzle.pegs > 3).then(|| (Setting::Pegs, puzzle.pegs.to_string())),
        (numbering != Numbering::From1).then(|| (Setting::Numbering, numbering.name().into())),
        Some(declared(
            &puzzle.start,
            name_of(&puzzle.start, Setting::From, Setting::Start),
        )),
        Some(declared(
            &puzzle.goal,
            name_of(&puzzle.goal, Setting::To, Setting::Goal),
        )),
        rules(analysis).map(|rules| (Setting::Rules, rules)),
    ];
    let wanted = all
        .into_iter()
        .flatten()
        .filter(|(name, _)| is_wanted(*name));
    wanted
        .map(|(name, value)| format!("{} {value}\n", name.key()))
        .collect()
}
