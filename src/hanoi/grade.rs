//! One answer's mark, against a puzzle that the grader sets.

use super::analysis::Analysis;
use super::diagnostics::diagnostics;
use super::model::Verdict;
use super::render::verdict_name;
use super::syntax::settings::Options;
use crate::report::{Severity, Version};
use crate::text::Text;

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

#[derive(Clone, Debug, Default)]
pub struct Grade {
    /// `None` for a text with no moves in it.
    pub verdict: Option<Verdict>,
    pub disks: u8,
    pub moves: usize,
    /// How many come before the first fault.
    pub legal_moves: usize,
    pub optimal: Option<u128>,
    pub remaining: Option<u128>,
    pub first_illegal_move: Option<usize>,
    pub first_wasted_move: Option<usize>,
    /// The code and the message of the first error.
    pub error: Option<(&'static str, String)>,
}

impl Grade {
    pub fn passed(&self) -> bool {
        self.verdict.is_some_and(Verdict::passes)
    }

    pub fn verdict_name(&self) -> &'static str {
        self.verdict.map_or("no-answer", verdict_name)
    }
}

/// Gives the reason if the puzzle itself is faulty.
pub fn grade(text: Text, options: &Options) -> Result<Grade, String> {
    if options.disks.is_none() && options.start.is_none() && options.goal.is_none() {
        return Err(
            "the number of disks is not given; set `--disks`, or a `disks` key in each record"
                .into(),
        );
    }
    let options = Options {
        is_grading: true,
        ..options.clone()
    };
    let analysis = Analysis::new(Version::of(text), options.clone());
    // A peg that the grader names may be missing from this answer alone.
    if !analysis.setup.misfits.is_empty() {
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
        disks: analysis.puzzle().disks,
        optimal: analysis.solver().optimum(),
        ..Grade::default()
    };
    if is_empty || is_code() {
        return Ok(grade);
    }
    let error = (!verdict.passes())
        .then(|| {
            super::diagnostics::errors(&analysis)
                .find(|diagnostic| diagnostic.severity == Severity::Error)
        })
        .flatten();
    Ok(Grade {
        verdict: Some(verdict),
        moves: analysis.replay.moves,
        legal_moves: judge.legal_moves,
        remaining: analysis.remaining(),
        first_illegal_move: judge.first_illegal,
        first_wasted_move: judge.first_wasted,
        error: error.map(|error| (error.rule.code, error.message)),
        ..grade
    })
}
