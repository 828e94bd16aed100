//! Whether an answer would get another grade if other moves were taken from its text.

use crate::hanoi::analysis::{Analysis, Finding, SecondLook};
use crate::hanoi::model::Attempt;
use crate::hanoi::syntax::Labels;
use crate::report::words::list;
use crate::text::{Span, Unit};
use itertools::Itertools;

/// So many lines are tried one at a time. Each trial plays the whole list.
const MOST_TRIED_ALONE: usize = 16;
/// The later part of a list, played from the start, goes wrong within so many moves.
const MOST_LEGAL_BY_CHANCE: usize = 15;
const MOST_LINES_NAMED: usize = 4;

/// A reason for doubt, if the grade would be another with some text that was passed over.
pub fn passed_over(analysis: &Analysis) -> Option<String> {
    // A mark that holds no one list is refused on purpose, and not by a guess.
    let is_refused = analysis.reading.extraction.is_marked && !analysis.script.has_moves();
    if analysis.settings.template.is_some() || is_refused {
        return None;
    }
    let passes = analysis.verdict().passes();
    let near = analysis
        .passed_over
        .iter()
        .filter(|finding| !finding.is_explained())
        .collect_vec();
    let mut trials = near
        .iter()
        .take(MOST_TRIED_ALONE)
        .map(|&finding| vec![finding])
        .collect_vec();
    trials.push(near);

    // The rest of a list that has failed may stand further away, and may have passed for another list.
    let judge = &analysis.replay.judge;
    let is_wrong_in_itself =
        judge.first_illegal.is_some() && judge.legal_moves > MOST_LEGAL_BY_CHANCE;
    let everywhere = if passes || is_wrong_in_itself {
        Vec::new()
    } else {
        everywhere(analysis)
    };
    let list_start = analysis.first_move.as_ref().map_or(0, |first| first.start);
    let far = everywhere
        .iter()
        .filter(|finding| finding.may_be_of_list())
        .collect_vec();
    let (above, below) =
        far.split_at(far.partition_point(|finding| finding.suspect.span.start < list_start));
    trials.extend([above.to_vec(), below.to_vec(), far.clone()]);

    trials.retain(|trial| !trial.is_empty());
    let decisive = trials
        .into_iter()
        .find(|trial| passes_with(analysis, trial) != passes)?;
    let line_of = |finding: &&Finding| {
        analysis
            .text
            .position(finding.suspect.span.start, Unit::Utf8)
            .line
            + 1
    };
    let mut lines = decisive
        .iter()
        .map(line_of)
        .dedup()
        .take(MOST_LINES_NAMED + 1)
        .map(|line| line.to_string())
        .collect_vec();
    if let Some(last) = lines.get_mut(MOST_LINES_NAMED) {
        *last = "more".into();
    }
    let otherwise = if passes { "fail" } else { "pass" };
    Some(match &lines[..] {
        [line] => format!(
            "line {line} may have a move that was not judged, and with it the answer would {otherwise}"
        ),
        _ => format!(
            "lines {} may have moves that were not judged, and with them the answer would {otherwise}",
            list(&lines, "and")
        ),
    })
}

/// A reason for doubt, if an answer that has failed may name each move's destination first.
pub fn swapped(analysis: &Analysis) -> Option<String> {
    if analysis.verdict().passes()
        || analysis.settings.template.is_some()
        || !analysis.script.has_moves()
    {
        return None;
    }
    let swap = |(_, attempt): (Span, Attempt)| {
        Some(Attempt {
            from: Some(attempt.to),
            to: attempt.from?,
            ..attempt
        })
    };
    let attempts = analysis.replay.attempts(&analysis.script).map(swap);
    would_pass(analysis, attempts).then(|| {
        "with the source and the destination of each move swapped, the answer would pass".into()
    })
}

/// All that may be a move. If no move was read, nothing has shown what the pegs are called.
fn everywhere(analysis: &Analysis) -> Vec<Finding> {
    let look = analysis.second_look();
    if analysis.script.has_moves() || analysis.settings.labels.is_some() {
        return look.everywhere();
    }
    let digits_from = |first: u8| {
        Labels::exact(
            &(first..first + analysis.puzzle().pegs)
                .map(|digit| digit.to_string().into())
                .collect_vec(),
        )
    };
    let [from_0, from_1] = [0, 1].map(digits_from);
    let findings =
        [look.labels, &from_0, &from_1].map(|labels| SecondLook { labels, ..look }.everywhere());
    findings
        .into_iter()
        .max_by_key(Vec::len)
        .unwrap_or_default()
}

fn passes_with(analysis: &Analysis, findings: &[&Finding]) -> bool {
    let look = analysis.second_look();
    let added = findings
        .iter()
        .map(|finding| (finding.suspect.span.start, look.attempt(&finding.suspect)));
    let judged = analysis
        .replay
        .attempts(&analysis.script)
        .map(|(span, attempt)| (span.start, Some(attempt)));
    let merged = judged.merge_by(added, |judged, added| judged.0 <= added.0);
    would_pass(analysis, merged.map(|(_, attempt)| attempt))
}

/// A move that is `None` names a peg that there is not.
pub fn would_pass(analysis: &Analysis, attempts: impl Iterator<Item = Option<Attempt>>) -> bool {
    let puzzle = analysis.puzzle();
    let mut position = puzzle.start;
    let mut moves = 0;
    for attempt in attempts {
        let Some(Ok(legal)) = attempt.map(|attempt| puzzle.check(&position, attempt)) else {
            return false;
        };
        position.play(legal);
        moves += 1;
    }
    position == puzzle.goal
        && analysis
            .settings
            .budget
            .is_none_or(|budget| moves <= budget)
}
