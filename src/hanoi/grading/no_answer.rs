//! Texts that are no answer at all, as against answers that are wrong or cannot be read.

use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::Verdict;
use crate::hanoi::syntax::lacks_line_ends;
use crate::lazy::Lazy;
use regex::Regex;

/// Why a text is no answer, if it is none.
pub fn cause(analysis: &Analysis) -> Option<&'static str> {
    let extraction = &analysis.reading.extraction;
    let verdict = analysis.verdict();
    let is_declared = analysis.settings.template.is_some();
    if verdict == Verdict::Unreadable
        && !analysis.settings.extract
        && !is_declared
        && let Some(cause) = program_in(&analysis.text.contents())
    {
        return Some(cause);
    }
    if analysis.replay.moves > 0 {
        return None;
    }
    let is_unreadable_list = verdict == Verdict::Unreadable
        && (is_declared || lacks_line_ends(&analysis.text.contents()));
    let is_refused = extraction.is_marked || is_unreadable_list;
    match (extraction.is_unmatched, extraction.has_reasoning) {
        (true, true) => Some("the answer pattern matches nothing outside the hidden reasoning"),
        (true, false) => Some("the answer pattern matches nothing"),
        _ if verdict.passes() || is_refused => None,
        (false, true) => Some("no move was found outside the hidden reasoning"),
        (false, false) if lacks_line_ends(&analysis.text.contents()) => {
            Some("the moves run together; print a line end after each")
        }
        (false, false) if is_declared => Some("the answer has no move"),
        (false, false) => {
            Some("no move was found in any notation that is known; `--template` declares a format")
        }
    }
}

/// The `print` lines of a program's source, or of its crash, can look like moves.
fn program_in(text: &str) -> Option<&'static str> {
    static SIGN: Lazy<Regex> = Lazy::new(|| {
        let source = r"(?m-u)(Traceback \(|Exception in thread)|\b(?:def|void|function|fn) \w+ ?\(|^ *#include|\bpublic class \w";
        Regex::new(source).expect("the pattern is valid")
    });
    Some(match SIGN.captures(text)?.get(1) {
        Some(_) => "this is the crash of a program, and not its moves",
        None => "this is the source of a program, and not the moves that it prints",
    })
}
