//! Whether a grade hangs on a line that was played as a move, although it is worded unlike the list.
//! Such a line may be a heading or a closing remark.

use super::other_moves::would_pass;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Attempt, Spot};
use crate::hanoi::syntax::Size;
use crate::text::{Pattern, Span, Unit};
use itertools::Itertools;

/// A move that is none of the list makes the list go wrong within so many moves.
const REACH: usize = 16;

/// A reason for doubt, if the grade would be another without some such line.
pub fn doubt(analysis: &Analysis) -> Option<String> {
    if analysis.settings.template.is_some() {
        return None;
    }
    let line_of = |span: &Span| analysis.text.position(span.start, Unit::Utf8).line + 1;
    if analysis.verdict().passes() {
        let line = line_of(&closing_summary(analysis)?);
        return Some(format!(
            "line {line} was played as the last move, but may only sum up the task"
        ));
    }
    if let Some(span) = remark_on_other_disk(analysis) {
        return Some(format!(
            "the disk on line {} is taken from a remark, and without such disks the answer would pass",
            line_of(&span)
        ));
    }
    let line = line_of(&decisive_line(analysis)?);
    Some(format!(
        "line {line} is worded unlike the list, and without such lines the answer would pass"
    ))
}

/// The last move, if it is written as `Result: A -> C` is.
fn closing_summary(analysis: &Analysis) -> Option<Span> {
    static SUMS_UP: Pattern =
        Pattern::new(r"\b(?: result | summary | overall | goal | task | net | in\s+short )\b");
    let list = analysis.script.judged_span()?;
    let last_line = analysis.text.line_at(analysis.text.floor(list.end - 1));
    if last_line.start <= list.start || !SUMS_UP.is_in(&last_line.text) {
        return None;
    }
    let (span, last) = analysis.replay.attempts(&analysis.script).last()?;
    let puzzle = analysis.puzzle();
    let task = [puzzle.start, puzzle.goal].map(|position| position.tower_peg().map(Spot::Peg));
    (last.disk.is_none() && [last.from, Some(last.to)] == task).then_some(span)
}

/// The first illegal move, if it is written as `A -> B (disk 2 stays on A)` is, and all the pegs are right.
fn remark_on_other_disk(analysis: &Analysis) -> Option<Span> {
    static GOES_ON: Pattern = Pattern::new(r"^ \s+ \w");
    let piece = analysis
        .move_number(analysis.replay.judge.first_illegal?)?
        .piece;
    let parsed = piece.parsed_move()?;
    let disk = parsed
        .disk
        .as_ref()
        .filter(|disk| disk.span.start > parsed.to.span.start)?;
    let after_disk = analysis
        .text
        .slice(piece.absolute(&disk.span).end..piece.end());
    let by_pegs = analysis
        .replay
        .attempts(&analysis.script)
        .map(|(_, attempt)| {
            Some(Attempt {
                disk: None,
                ..attempt
            })
        });
    (GOES_ON.is_in(&after_disk) && would_pass(analysis, by_pegs)).then(|| piece.content())
}

/// An odd line near the place where the answer fails. The answer passes without it, or without all odd lines.
fn decisive_line(analysis: &Analysis) -> Option<Span> {
    let moves = || analysis.replay.attempts(&analysis.script);
    let fault = analysis.replay.judge.legal_moves;
    let near = moves()
        .skip(fault.saturating_sub(REACH))
        .take(2 * REACH)
        .map(|(span, _)| (wording(analysis, &span), span))
        .collect_vec();
    let wordings = || near.iter().map(|(wording, _)| wording);
    let counts = wordings().counts();
    let usual = wordings().find(|wording| counts[wording] * 2 >= near.len())?;
    let odd = near.iter().filter(|(wording, _)| wording != usual);
    let odd = odd.map(|(_, span)| span).collect_vec();

    let passes_with = |is_kept: &dyn Fn(&Span) -> bool| {
        let kept = moves().filter(|(span, _)| is_kept(span));
        would_pass(
            analysis,
            kept.map(|(_, attempt): (_, Attempt)| Some(attempt)),
        )
    };
    let first = odd.first()?;
    if passes_with(&|span| wording(analysis, span) == *usual) {
        return Some((*first).clone());
    }
    odd.into_iter()
        .find(|&line| passes_with(&|span| span != line))
        .cloned()
}

/// The words of a move that name neither a peg nor a disk.
fn wording(analysis: &Analysis, span: &Span) -> String {
    let text = analysis.text.slice(span.clone());
    let is_name =
        |word: &str| analysis.setup.labels.peg(word).is_some() || Size::of(word).is_some();
    let words = text.split(|c: char| !c.is_alphabetic());
    words
        .filter(|word| word.len() > 1 && !is_name(word))
        .collect()
}
