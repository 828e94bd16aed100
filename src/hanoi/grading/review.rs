//! What a student is shown of one output of their program.

use super::grade::{Grade, NO_ANSWER, analyze};
use crate::hanoi::analysis::{Analysis, Reason};
use crate::hanoi::diagnostics::diagnostics;
use crate::hanoi::model::{Attempt, Move};
use crate::hanoi::render::phrases::{disk, peg};
use crate::hanoi::syntax::native::values::Numbering;
use crate::hanoi::syntax::{Notation, Setting, Settings};
use crate::report::words::crop;
use crate::report::{Diagnostic, Severity};
use crate::text::{Text, Unit};
use itertools::{EitherOrBoth, Itertools};

/// So many moves are shown before the first that differs, and so many in all.
const MOVES_BEFORE: usize = 4;
const MOST_MOVES: usize = 16;
const MOST_LINES: usize = 5;
const MOST_WARNINGS: usize = 3;
const WIDEST_LINE: usize = 100;

pub struct Review {
    pub grade: Grade,
    /// The peg on which the whole tower ends, if that is not the goal.
    pub wrong_peg: Option<String>,
    pub unread: Option<Unread>,
    /// The warnings that are not about a wasted move, which the grade tells of.
    pub warnings: Vec<String>,
    /// The moves around the first that differs from a shortest solution.
    pub comparison: Vec<ComparedMove>,
}

/// What could not be read in an output that fails.
pub enum Unread {
    /// The first such line, and its number.
    Line(usize, String),
    /// No move was found, or a guess at an unknown wording has decided. These are the first lines.
    Whole(Vec<String>),
}

/// Either side is empty once its list has ended.
pub struct ComparedMove {
    pub number: usize,
    pub expected: String,
    pub printed: String,
    pub differs: bool,
}

impl Review {
    /// Gives the reason if the puzzle itself is faulty.
    pub fn new(output: Text, settings: Settings) -> Result<Self, String> {
        let analysis = analyze(output.clone(), settings.clone())?;
        // A disk 0 in a list that is too long is a disk too many, and no sign of counting from 0.
        let is_too_long = analysis
            .solver()
            .optimum()
            .is_some_and(|fewest| analysis.replay.moves as u128 > 2 * fewest);
        if analysis.setup.reason_for(Setting::Numbering) == Some(Reason::DiskZero)
            && is_too_long
            && !analysis.verdict().passes()
        {
            let settings = Settings {
                numbering: Some(Numbering::From1),
                ..settings
            };
            return Ok(Self::of(&analyze(output, settings)?));
        }
        Ok(Self::of(&analysis))
    }

    fn of(analysis: &Analysis) -> Self {
        let grade = Grade::of(analysis);
        let tower = analysis
            .open_end()
            .filter(|end| *end != analysis.puzzle().goal && *end != analysis.puzzle().start);
        let line_of = |found: Diagnostic| {
            let text = &analysis.text;
            let line = text.slice(text.line_at(found.span.start).span());
            (
                text.position(found.span.start, Unit::Utf8).line + 1,
                crop(line.trim(), WIDEST_LINE),
            )
        };
        let is_remark = |found: &Diagnostic| {
            found.severity == Severity::Warning
                && !analysis
                    .step_at(found.span.start)
                    .is_some_and(|step| step.is_wasted)
        };
        let first_ones = || diagnostics(analysis).take(100);
        Self {
            wrong_peg: tower.and_then(|end| Some(peg(analysis, end.tower_peg()?).into())),
            unread: match first_ones()
                .find(|found| found.rule.is_unreadable)
                .map(line_of)
            {
                _ if grade.passed => None,
                _ if grade.verdict == NO_ANSWER
                    || (grade.doubt && grade.notation == Some(Notation::Wording.name())) =>
                {
                    first_lines(&analysis.text).map(Unread::Whole)
                }
                line => line.map(|(number, line)| Unread::Line(number, line)),
            },
            warnings: first_ones()
                .filter(is_remark)
                .take(MOST_WARNINGS)
                .map(|found| {
                    let message = found.message.clone();
                    format!("`{}`: {message}", line_of(found).1)
                })
                .collect(),
            comparison: if grade.passed {
                Vec::new()
            } else {
                comparison(analysis)
            },
            grade,
        }
    }
}

fn first_lines(text: &Text) -> Option<Vec<String>> {
    let contents = text.contents();
    let lines = contents
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty());
    let first = lines
        .take(MOST_LINES)
        .map(|line| crop(line, WIDEST_LINE))
        .collect_vec();
    (!first.is_empty()).then_some(first)
}

fn comparison(analysis: &Analysis) -> Vec<ComparedMove> {
    let pairs = || {
        let expected = analysis.solver().best_moves(analysis.puzzle().start);
        expected.zip_longest(analysis.replay.attempts(&analysis.script))
    };
    let differs = |pair: &EitherOrBoth<Move, (_, Attempt)>| match pair {
        EitherOrBoth::Both(right, (_, attempt)) => !attempt.states(*right),
        _ => true,
    };
    let Some(first) = pairs().position(|pair| differs(&pair)) else {
        return Vec::new();
    };
    let shown = pairs()
        .enumerate()
        .skip(first.saturating_sub(MOVES_BEFORE))
        .take(MOST_MOVES);
    let described = |right: Move| {
        format!(
            "disk {} from {} to {}",
            disk(analysis, right.disk),
            peg(analysis, right.from),
            peg(analysis, right.to)
        )
    };
    shown
        .map(|(index, pair)| {
            let differs = differs(&pair);
            let (expected, printed) = pair.left_and_right();
            ComparedMove {
                number: index + 1,
                expected: expected.map(described).unwrap_or_default(),
                printed: printed.map_or(String::new(), |(span, _)| {
                    crop(&analysis.text.slice(span), WIDEST_LINE)
                }),
                differs,
            }
        })
        .collect()
}
