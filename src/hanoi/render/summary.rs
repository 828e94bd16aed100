//! The verdict, its figures, and what had to be inferred for it.

use super::phase_counts::phase_note;
use super::phrases;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{MOST_POSITIONS, Position, Verdict};
use crate::hanoi::syntax::{ExtractRule, Notation, ParsedMove, disk_letter};
use crate::report::Summary;
use crate::report::words::{count, list, number};
use crate::text::Unit;
use itertools::Itertools;
use serde::Serialize;

const MOST_CORRECTIONS_NAMED: usize = 8;

#[derive(Serialize)]
struct Figures<'a> {
    verdict: &'static str,
    from: Option<&'a str>,
    to: Option<&'a str>,
    disks: Option<u8>,
    pegs: u8,
    moves: usize,
    optimal: Option<u128>,
    remaining: Option<u128>,
    first_illegal_move: Option<usize>,
    first_wasted_move: Option<usize>,
}

pub fn verdict_name(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Unreadable => "unreadable",
        Verdict::Illegal => "illegal",
        Verdict::OverBudget => "over-budget",
        Verdict::Unfinished => "unfinished",
        Verdict::Solved => "solved",
        Verdict::Optimal => "optimal",
    }
}

pub fn summary(analysis: &Analysis) -> Summary {
    let puzzle = analysis.puzzle();
    let judge = &analysis.replay.judge;
    let has_disks = analysis.setup.has_disks;
    let tower = |position: &Position| position.tower_peg().map(|peg| phrases::peg(analysis, peg));
    let figures = Figures {
        verdict: verdict_name(analysis.verdict()),
        from: tower(&puzzle.start),
        to: tower(&puzzle.goal),
        disks: has_disks.then_some(puzzle.disks),
        pegs: puzzle.pegs,
        moves: analysis.replay.moves,
        optimal: analysis.solver().optimum().filter(|_| has_disks),
        remaining: analysis.remaining(),
        first_illegal_move: judge.first_illegal,
        first_wasted_move: judge.first_wasted,
    };
    Summary {
        notes: notes(analysis)
            .into_iter()
            .chain(phase_note(analysis))
            .collect(),
        ..Summary::new(&figures, headline(analysis))
    }
}

pub fn headline(analysis: &Analysis) -> String {
    let judge = &analysis.replay.judge;
    let moves = analysis.replay.moves;
    let is_solved = analysis.open_end() == Some(analysis.puzzle().goal);
    let shorter = analysis
        .solver()
        .optimum()
        .filter(|&optimum| is_solved && optimum < moves as u128);
    let parts = [
        Some(count(moves, "move")),
        judge
            .first_wasted
            .map(|first| format!("move {} is the first wasted", number(first))),
        judge
            .first_illegal
            .map(|first| format!("move {} is illegal", number(first))),
        analysis
            .remaining()
            .filter(|&left| left > 0)
            .map(|left| format!("{} to go", number(left))),
        shorter.map(|optimum| format!("{} would do", number(optimum))),
    ];
    let task = analysis
        .setup
        .has_disks
        .then(|| format!(" ({})", task(analysis)));
    format!(
        "{}: {}{}",
        verdict_name(analysis.verdict()),
        parts.into_iter().flatten().join(", "),
        task.unwrap_or_default()
    )
}

pub fn notes(analysis: &Analysis) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(first) = analysis
        .script
        .pieces()
        .find(|piece| piece.parsed_move().is_some())
    {
        let inferred = analysis.setup.inferred.iter().map(|inferred| {
            format!(
                "{} {} ({})",
                inferred.setting.key(),
                inferred.value,
                phrases::reason(inferred.reason)
            )
        });
        if inferred.len() > 0 {
            notes.push(format!("inferred: {}", inferred.format(", ")));
        }
        notes.extend(
            first
                .parsed_move()
                .and_then(|parsed| order_of_parts(analysis, parsed)),
        );
        let is_lettered = |(parsed, _): (&ParsedMove, usize)| {
            parsed.declared_disk.is_none()
                && analysis.setup.roles.size(parsed).is_none()
                && parsed
                    .disk
                    .as_ref()
                    .is_some_and(|disk| disk_letter(&disk.text).is_some())
        };
        if analysis.script.moves().any(is_lettered) {
            notes.push("the disks are letters, and A is taken to be disk 1, the smallest".into());
        }
        if let Some(judged) = (analysis.reading.extraction.rule != ExtractRule::WholeText)
            .then(|| analysis.script.judged_span())
            .flatten()
        {
            let [first, last] = [judged.start, judged.end]
                .map(|at| analysis.text.position(at, Unit::Utf8).line + 1);
            let what = if analysis.reading.extraction.is_marked {
                "the marked answer"
            } else {
                "the list"
            };
            notes.push(format!("judged {what} on lines {first} to {last}"));
        }
    }
    if !analysis.reading.extraction.corrected.is_empty() {
        let steps = analysis
            .reading
            .extraction
            .corrected
            .iter()
            .take(MOST_CORRECTIONS_NAMED)
            .join(", ");
        notes.push(format!(
            "a step number that comes again replaces that step: {steps}"
        ));
    }
    if analysis.setup.has_disks
        && analysis.solver().optimum().is_none()
        && analysis.setup.errors.is_empty()
    {
        notes.push(format!("the fewest moves are not known: there is no formula, and more than {} positions to search", number(MOST_POSITIONS)));
    }
    notes
}

fn task(analysis: &Analysis) -> String {
    let puzzle = analysis.puzzle();
    let pegs = if puzzle.pegs > 3 {
        format!(" on {} pegs", puzzle.pegs)
    } else {
        String::new()
    };
    let [start, goal] = [&puzzle.start, &puzzle.goal]
        .map(|position| crate::report::words::crop(&phrases::end(analysis, position), 40));
    let rules = phrases::rules(analysis)
        .map(|rules| format!(", {rules}"))
        .unwrap_or_default();
    format!(
        "{}{pegs}, {start} to {goal}{rules}",
        count(puzzle.disks, "disk")
    )
}

/// A note on the order of a move's parts, wherever the text itself does not say it.
fn order_of_parts(analysis: &Analysis, parsed: &ParsedMove) -> Option<String> {
    let roles = analysis.setup.roles;
    let describes_disk =
        parsed.disk.is_none() && parsed.notation == Notation::Sentence && parsed.describes_disk;
    let says_it = !matches!(
        parsed.notation,
        Notation::Bare | Notation::Pair | Notation::Wording
    ) && parsed.lead.is_none()
        && !describes_disk;
    if says_it && !roles.is_ambiguous && !roles.is_by_disk {
        return None;
    }
    let step = roles.step(parsed);
    let parts = [
        (step, "step"),
        (roles.disk(parsed).map(|word| &word.span), "disk"),
        (roles.source(parsed).map(|word| &word.span), "source"),
        (Some(&parsed.to.span), "destination"),
    ];
    let present = parts
        .into_iter()
        .filter_map(|(span, part)| Some((span?.start, part)));
    Some(format!(
        "each move is read as {}",
        list(&present.sorted().map(|(_, part)| part).collect_vec(), "and")
    ))
}
