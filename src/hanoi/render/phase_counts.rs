//! A verdict for each of the three phases: clear the smaller disks, move the largest, and rebuild on top.

use crate::hanoi::analysis::Analysis;
use crate::report::words::number;
use itertools::Itertools;

/// The moves of each phase that has begun, beside the fewest, as in `clear 9 of 7, largest 1 of 1`. The
/// middle phase lasts until the largest disk has reached the goal for good.
pub fn phase_counts(analysis: &Analysis) -> Option<String> {
    let puzzle = analysis.puzzle();
    let (_, goal) = puzzle
        .classic_ends()
        .filter(|_| puzzle.pegs == 3 && puzzle.disks > 1)?;
    let judge = &analysis.replay.judge;
    let cleared = analysis
        .first_move_of(puzzle.disks)
        .map_or(judge.legal_moves, |first| first.number - 1);
    let is_at_goal = judge.position.peg_of(puzzle.disks) == Some(goal);
    let arrival = is_at_goal
        .then(|| analysis.last_move_of(puzzle.disks, analysis.text.end()))
        .flatten();
    let arrived = arrival.map_or(judge.legal_moves, |last| last.number);
    let smaller_tower = (1u64 << (puzzle.disks - 1)) - 1;
    let phases = [
        ("clear", cleared, smaller_tower),
        ("largest", arrived - cleared, 1),
        ("rebuild", judge.legal_moves - arrived, smaller_tower),
    ];
    let begun = phases.into_iter().filter(|&(_, made, _)| made > 0);
    let counts = begun
        .map(|(name, made, fewest)| format!("{name} {} of {}", number(made), number(fewest)))
        .join(", ");
    let ending = if judge.position == puzzle.goal {
        ""
    } else {
        " so far"
    };
    (!counts.is_empty()).then(|| counts + ending)
}

/// As a note, which only a script with a wasted move needs.
pub fn phase_note(analysis: &Analysis) -> Option<String> {
    analysis.replay.judge.first_wasted?;
    Some(format!("phases: {}", phase_counts(analysis)?))
}
