//! What an editor's player needs, in the shape that `docs/protocol.md` gives.

use super::phase_counts::phase_counts;
use super::phrases;
use super::summary::verdict_name;
use crate::hanoi::analysis::{Analysis, Step};
use crate::hanoi::model::{Disk, Fault, Peg, Position, Spot};
use crate::report::words::number;
use crate::text::Unit;
use serde::Serialize;

/// A timeline is one message, which the server and the editor must each hold whole.
const MOST_MOVES: usize = 1 << 23;
const MOST_PLACES: usize = 300_000;

#[derive(Serialize)]
pub struct Timeline {
    pegs: Vec<String>,
    disks: Disk,
    from: Peg,
    to: Peg,
    start: Vec<Vec<Disk>>,
    goal: Vec<Vec<Disk>>,
    /// How the script numbers each disk, the smallest first.
    numbers: Vec<u64>,
    moves: String,
    /// Runs of a first line, a count, and how many lines lie between two moves.
    lines: Vec<[u32; 3]>,
    /// A move's number and its column, for each that does not start its line.
    columns: Vec<(usize, usize)>,
    illegal: Option<Illegal>,
    verdict: &'static str,
    phases: Option<String>,
    optimal: Option<u64>,
    budget: Option<u64>,
    /// The move after which the budget could no longer be met.
    doomed: Option<usize>,
    /// The pegs of a best move after the last one.
    next: Option<[Peg; 2]>,
}

/// The move that was tried after the last legal one.
#[derive(Serialize)]
struct Illegal {
    from: Option<Peg>,
    to: Option<Peg>,
    line: usize,
    column: usize,
}

/// Gives the reason if the script is too long.
pub fn timeline(analysis: &Analysis) -> Result<Timeline, String> {
    if analysis.replay.judge.legal_moves > MOST_MOVES {
        return Err(format!(
            "a script can be played with up to {} moves",
            number(MOST_MOVES)
        ));
    }
    let puzzle = analysis.puzzle();
    let disks = if analysis.setup.has_disks {
        puzzle.disks
    } else {
        0
    };
    let stacks = |position: &Position| {
        (0..puzzle.pegs)
            .map(|peg| position.stack(peg).take(disks.into()).collect())
            .collect()
    };
    let mut timeline = Timeline {
        pegs: analysis
            .setup
            .labels
            .names()
            .into_iter()
            .map(String::from)
            .collect(),
        disks,
        from: puzzle.start.peg_of(puzzle.disks).unwrap_or(0),
        to: puzzle.goal.peg_of(puzzle.disks).unwrap_or(0),
        start: stacks(&puzzle.start),
        goal: stacks(&puzzle.goal),
        numbers: (1..=disks)
            .map(|disk| phrases::disk_number(analysis, disk))
            .collect(),
        moves: String::new(),
        lines: Vec::new(),
        columns: Vec::new(),
        illegal: analysis
            .replay
            .judge
            .first_illegal
            .and_then(|number| illegal(analysis, &analysis.move_number(number)?)),
        verdict: verdict_name(analysis.verdict()),
        phases: phase_counts(analysis),
        optimal: analysis
            .solver()
            .optimum()
            .and_then(|optimum| optimum.try_into().ok()),
        budget: analysis.settings.budget,
        doomed: analysis.replay.judge.doomed,
        next: analysis
            .open_end()
            .and_then(|position| analysis.solver().best_move(&position))
            .map(|best| [best.from, best.to]),
    };
    let mut line = 0;
    let mut starts_line = true;
    let mut locator = analysis.text.locator(Unit::Char);
    for step in analysis.steps(analysis.text.all()) {
        if let Some(played) = step.played() {
            timeline
                .moves
                .extend([played.from, played.to].map(|peg| char::from(b'0' + peg)));
            timeline.add_line(line);
            if !starts_line && timeline.columns.len() < MOST_PLACES {
                timeline.columns.push((
                    step.number,
                    locator.position(step.piece.content().start).column,
                ));
            }
        }
        line += step.piece.shape.line_ends;
        starts_line = step.piece.shape.line_ends > 0;
    }
    timeline.lines.truncate(MOST_PLACES);
    Ok(timeline)
}

impl Timeline {
    fn add_line(&mut self, line: u32) {
        match self.lines.last_mut() {
            Some([first, count @ 1, stride]) if line <= *first + 1 => {
                (*count, *stride) = (2, line - *first)
            }
            Some([first, count, stride]) if line == *first + *count * *stride => *count += 1,
            _ => self.lines.push([line, 1, 1]),
        }
    }
}

fn illegal(analysis: &Analysis, step: &Step) -> Option<Illegal> {
    let attempt = step.statement.attempt()?;
    let position = step.position?;
    let peg = |spot: Spot| match spot {
        Spot::Peg(peg) | Spot::Floor(peg) => Some(peg),
        Spot::Disk(disk) => position.peg_of(disk),
    };
    let from = match step.outcome? {
        Err(Fault::LargerOnSmaller(tried) | Fault::Forbidden(tried)) => Some(tried.from),
        _ => attempt
            .from
            .and_then(peg)
            .or_else(|| position.peg_of(attempt.disk?)),
    };
    let place = analysis
        .text
        .position(step.piece.content().start, Unit::Char);
    Some(Illegal {
        from,
        to: peg(attempt.to),
        line: place.line,
        column: place.column,
    })
}
