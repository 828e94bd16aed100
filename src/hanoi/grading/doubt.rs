//! Where a guess decided whether an answer passes.

use super::{odd_lines, other_moves};
use crate::hanoi::analysis::{Analysis, GivenPuzzle, Step};
use crate::hanoi::syntax::{Notation, ParsedMove, Rival, Setting, TokenKind, words};
use crate::report::words::quote;
use crate::text::Unit;

/// Each reason for doubt, as a sentence.
pub fn doubts(analysis: &Analysis, puzzle: &GivenPuzzle) -> Vec<String> {
    let passes = analysis.verdict().passes();
    let extraction = &analysis.reading.extraction;
    let otherwise = if passes { "fail" } else { "pass" };
    let grades_otherwise = |rival: &&Rival| {
        !(passes && rival.may_be_part) && analysis.passes_with(puzzle, &rival.script) != passes
    };
    let rival = extraction
        .rivals
        .iter()
        .find(grades_otherwise)
        .and_then(|rival| rival.script.judged_span());
    let rival = rival.map(|span| {
        let line = analysis.text.position(span.start, Unit::Utf8).line + 1;
        format!("the list on line {line} was set aside, and would {otherwise}")
    });
    let retraction = extraction.retraction.as_ref().filter(|_| passes);
    let retraction = retraction.map(|words| {
        format!(
            "after its list the answer says {}, which may take that back",
            quote(words)
        )
    });
    let guesses = [
        (
            analysis.has_other_reading,
            "the numbers can be read in another way, in which the answer would fail",
        ),
        (
            passes && has_guessed_ends(analysis),
            "the pegs' names have no order, so the goal is taken to be where the moves end",
        ),
        (
            passes && has_unchecked_disks(analysis),
            "some moves were read without a disk, although a word beside them may name one, so their disks are not checked",
        ),
        (
            passes && belies_comparative(analysis),
            "a move calls the smallest disk the larger, or the largest the smaller",
        ),
        (
            passes && has_steps_in_tuples(analysis),
            "each tuple's first number counts up, so it is taken for the step and not the disk",
        ),
    ];
    let guesses = guesses
        .into_iter()
        .filter(|(applies, _)| *applies)
        .map(|(_, reason)| reason.into());
    let of_text = [
        rival,
        retraction,
        other_moves::passed_over(analysis),
        other_moves::swapped(analysis),
        odd_lines::doubt(analysis),
    ];
    of_text.into_iter().flatten().chain(guesses).collect()
}

fn has_guessed_ends(analysis: &Analysis) -> bool {
    let is_named = analysis
        .settings
        .to
        .as_ref()
        .is_some_and(|name| name.label().is_some());
    analysis.setup.labels.are_unordered
        && (!is_named || analysis.setup.reason_for(Setting::To).is_some())
}

/// `The larger disk` names no one disk, but it is never the smallest.
fn belies_comparative(analysis: &Analysis) -> bool {
    let comparative = |parsed: &ParsedMove| {
        let word = parsed.disk.as_ref()?.text.to_lowercase();
        match word.as_str() {
            "larger" | "bigger" => Some(1),
            "smaller" => Some(analysis.puzzle().disks),
            _ => None,
        }
    };
    let is_belied = |step: Step| {
        let ruled_out = step.piece.parsed_move().and_then(comparative);
        step.played()
            .is_some_and(|played| Some(played.disk) == ruled_out)
    };
    analysis
        .script
        .moves()
        .any(|(parsed, _)| comparative(parsed).is_some())
        && analysis.steps(analysis.text.all()).any(is_belied)
}

fn has_steps_in_tuples(analysis: &Analysis) -> bool {
    let mut moves = analysis.script.moves();
    analysis.setup.roles.is_numbered
        && analysis.script.has_brackets()
        && moves.any(|(parsed, _)| parsed.notation == Notation::Bare && parsed.lead.is_some())
}

/// Only the grader knows whether `little` or `purple` describes a declared disk, or names another.
fn has_unchecked_disks(analysis: &Analysis) -> bool {
    let settings = &analysis.settings;
    let setup = &analysis.setup;
    let (Some(names), None) = (&settings.disk_labels, &settings.template) else {
        return false;
    };
    let may_name_disk = |(word, kind): (&str, TokenKind)| {
        let is_declared = names.0.iter().any(|name| name.eq_ignore_ascii_case(word));
        (is_declared || matches!(kind, TokenKind::Word | TokenKind::Label))
            && setup.labels.peg(word).is_none()
    };
    let has_name = |step: Step| {
        let text = analysis.text.slice(step.piece.span());
        words(&text).into_iter().any(may_name_disk)
    };
    let mut moves = analysis.script.moves();
    let judged = || analysis.script.judged_span();
    moves.any(|(parsed, _)| setup.roles.disk(parsed).is_none())
        && judged().is_some_and(|span| analysis.steps(span).any(has_name))
}
