//! One answer's mark, against a puzzle that the grader sets.

use crate::hanoi::analysis::Analysis;
use crate::hanoi::diagnostics::{diagnostics, errors};
use crate::hanoi::model::Verdict;
use crate::hanoi::render::verdict_name;
use crate::hanoi::syntax::settings::Options;
use crate::report::{Diagnostic, Severity, Version};
use crate::text::Text;
use serde::Serialize;

/// Signs of a program's source or of its crash, whose `print` lines can look like moves.
const CODE: [&str; 8] = [
    "def ",
    "#include",
    "void ",
    "function ",
    "public class",
    "fn main",
    "Traceback (",
    "Exception in thread",
];

/// The verdict on a text with no moves in it.
const NO_ANSWER: &str = "no-answer";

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
}

/// Gives the reason if the puzzle itself is faulty.
pub fn grade(text: Text, options: &Options) -> Result<Grade, String> {
    if options.disks.is_none() && options.start.is_none() && options.goal.is_none() {
        return Err(format!(
            "the number of disks is not given; set `{}disks`",
            options.prefix
        ));
    }
    let options = Options {
        is_grading: true,
        ..options.clone()
    };
    let analysis = Analysis::new(Version::of(text), options.clone());
    // A peg that the grader names may be missing from this answer alone.
    if !analysis.setup.errors.is_empty() {
        let alone = Analysis::new(Version::of(Text::new("")), options);
        if let Some(fault) = diagnostics(&alone).find(|diagnostic| diagnostic.rule.is_unreadable) {
            return Err(fault.message);
        }
    }
    let (judge, verdict) = (&analysis.replay.judge, analysis.verdict());
    let is_code = || {
        verdict == Verdict::Unreadable
            && !analysis.options.extract
            && CODE
                .iter()
                .any(|sign| analysis.text.contents().contains(sign))
    };
    let is_empty =
        analysis.replay.moves == 0 && !verdict.passes() && !analysis.extraction.is_marked;
    let grade = Grade {
        verdict: NO_ANSWER,
        disks: analysis.puzzle().disks,
        optimal: analysis.solver().optimum(),
        ..Grade::default()
    };
    if is_empty || is_code() {
        return Ok(grade);
    }
    let error = (!verdict.passes())
        .then(|| errors(&analysis).find(|diagnostic| diagnostic.severity == Severity::Error))
        .flatten();
    Ok(Grade {
        passed: verdict.passes(),
        verdict: verdict_name(verdict),
        moves: analysis.replay.moves,
        legal_moves: judge.legal_moves,
        remaining: analysis.remaining(),
        first_illegal_move: judge.first_illegal,
        first_wasted_move: judge.first_wasted,
        code: error.as_ref().map(|error| error.rule.code),
        message: error.map(|error| error.message),
        ..grade
    })
}
