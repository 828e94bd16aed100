//! One answer's mark, against a puzzle that the grader sets.

use super::doubt::doubts;
use super::no_answer;
use crate::hanoi::analysis::{Analysis, GivenPuzzle};
use crate::hanoi::diagnostics::errors;
use crate::hanoi::model::{Solution, Verdict};
use crate::hanoi::render::{ProgramFault, notes, program_faults, solution, verdict_name};
use crate::hanoi::syntax::{ExtractRule, Setting, Settings, telling_words};
use crate::report::{Diagnostic, Extent, Severity};
use crate::text::{MAX_BYTES, Text, Unit};
use itertools::Itertools;
use serde::{Serialize, Serializer};
use std::collections::BTreeMap;

/// The verdict on a text with no moves in it.
pub(super) const NO_ANSWER: &str = "no-answer";

/// One row of a mark sheet. Its fields are the keys and the columns that programs read.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Grade {
    pub passed: bool,
    pub verdict: &'static str,
    pub disks: u8,
    pub moves: usize,
    /// How many moves come before the first fault.
    pub legal_moves: usize,
    pub optimal: Option<u128>,
    pub remaining: Option<u128>,
    pub first_illegal_move: Option<usize>,
    pub first_wasted_move: Option<usize>,
    /// The code and the message of the first error.
    pub code: Option<&'static str>,
    pub message: Option<String>,
    /// Where the judged text is, what chose it, and how it was read.
    pub judged: Option<Extent>,
    pub rule: Option<&'static str>,
    pub notation: Option<&'static str>,
    /// Each thing that was inferred or assumed.
    pub notes: Vec<String>,
    /// A guess decided `passed`.
    pub doubt: bool,
    /// A row has this key only if it is asked for, and then `null` if nothing is found.
    #[serde(
        skip_serializing_if = "Option::is_none",
        serialize_with = "null_if_empty"
    )]
    pub diagnosis: Option<Vec<ProgramFault>>,
}

fn null_if_empty<S: Serializer>(
    faults: &Option<Vec<ProgramFault>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    faults
        .as_ref()
        .filter(|faults| !faults.is_empty())
        .serialize(serializer)
}

impl Grade {
    /// The row of a text that was too large to read, against the puzzle of this one.
    pub fn too_large(self) -> Self {
        let fault = Diagnostic::file_too_large();
        Self {
            passed: false,
            verdict: verdict_name(Verdict::Unreadable),
            code: Some(fault.rule.code),
            message: Some(fault.message),
            ..self
        }
    }

    pub fn of(analysis: &Analysis) -> Self {
        let judge = &analysis.replay.judge;
        let verdict = analysis.verdict();
        let rule = analysis.reading.extraction.rule;
        let doubts = analysis
            .given
            .as_ref()
            .map_or(Vec::new(), |puzzle| doubts(analysis, puzzle));
        let grade = Self {
            verdict: NO_ANSWER,
            disks: analysis.puzzle().disks,
            optimal: analysis.solver().optimum(),
            rule: (rule == ExtractRule::HiddenReasoning).then(|| rule.into()),
            doubt: !doubts.is_empty(),
            diagnosis: analysis.settings.diagnose.then(|| program_faults(analysis)),
            ..Self::default()
        };
        if let Some(cause) = no_answer::cause(analysis) {
            let is_empty = analysis.text.contents().trim().is_empty();
            return Self {
                message: (!is_empty).then(|| cause.into()),
                notes: doubts,
                ..grade
            };
        }
        let is_cause = |found: &Diagnostic| {
            found.severity == Severity::Error
                && found.rule.is_unreadable == (verdict == Verdict::Unreadable)
        };
        let error = (!verdict.passes())
            .then(|| errors(analysis).find(is_cause))
            .flatten();
        Self {
            passed: verdict.passes(),
            verdict: verdict_name(verdict),
            moves: analysis.replay.moves,
            legal_moves: judge.legal_moves,
            remaining: analysis.remaining(),
            first_illegal_move: judge.first_illegal,
            first_wasted_move: judge.first_wasted,
            code: error.as_ref().map(|error| error.rule.code),
            message: error.map(|error| error.message),
            judged: analysis
                .script
                .judged_span()
                .map(|span| Extent::of(&span, &mut analysis.text.locator(Unit::Char))),
            rule: Some(rule.into()),
            notation: analysis
                .script
                .moves()
                .max_by_key(|(_, count)| *count)
                .map(|(parsed, _)| parsed.notation.name()),
            notes: [notes(analysis), explained(analysis), doubts].concat(),
            ..grade
        }
    }
}

/// A note on the lines that may be moves, with the rule by which each is taken to be none.
fn explained(analysis: &Analysis) -> Vec<String> {
    let mut by_rule = BTreeMap::<&str, (usize, usize)>::new();
    for finding in &analysis.passed_over {
        if let Some(rule) = finding.rule {
            by_rule
                .entry(rule.name)
                .or_insert((finding.suspect.span.start, 0))
                .1 += 1;
        }
    }
    let described =
        by_rule
            .into_iter()
            .sorted_by_key(|&(_, first)| first)
            .map(|(rule, (start, times))| {
                let line = analysis.text.position(start, Unit::Utf8).line + 1;
                match times {
                    1 => format!("line {line} ({rule})"),
                    _ => format!("line {line} and {} more ({rule})", times - 1),
                }
            });
    if described.len() == 0 {
        return Vec::new();
    }
    vec![format!("passed over: {}", described.format(", "))]
}

/// Gives the reason if the puzzle itself is faulty.
pub fn grade(text: Text, settings: Settings) -> Result<Grade, String> {
    if text.end() > MAX_BYTES {
        return grade(Text::new(""), settings).map(Grade::too_large);
    }
    analyze(text, settings).map(|analysis| Grade::of(&analysis))
}

/// An answer as the grader sees it.
pub fn analyze(text: Text, settings: Settings) -> Result<Analysis, String> {
    let puzzle = GivenPuzzle::new(settings)?;
    check_labels(puzzle.settings())?;
    let analysis = Analysis::of_answer(text.into(), puzzle);
    // A peg that the grader names may be missing from this answer alone.
    if !analysis.setup.errors.is_empty() {
        check_puzzle(&analysis.settings)?;
    }
    Ok(analysis)
}

/// Labels that the guesser cannot read would fail every right answer.
fn check_labels(settings: &Settings) -> Result<(), String> {
    match (&settings.labels, &settings.template) {
        (Some(names), None) if telling_words(&names.0).is_none() => Err(format!(
            "{} needs {}, since one word does not tell these pegs apart",
            settings.name_of(Setting::Labels),
            settings.name_of(Setting::Template)
        )),
        _ => Ok(()),
    }
}

/// The puzzle by itself, or what is wrong with it.
pub fn check_puzzle(settings: &Settings) -> Result<Analysis, String> {
    let alone = Analysis::of_answer(Text::new("").into(), GivenPuzzle::new(settings.clone())?);
    let fault = errors(&alone).find(|diagnostic| diagnostic.rule.is_unreadable);
    fault.map_or(Ok(alone), |fault| Err(fault.message))
}

/// A shortest way from the puzzle's start to its goal.
pub fn solve(settings: &Settings) -> Result<Solution, String> {
    solution(&check_puzzle(settings)?)
}
