//! What `topple solve` prints.

use super::phrases::{declarations, native};
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{MOST_POSITIONS, Move};
use crate::hanoi::syntax::Name;
use crate::report::words::number;
use itertools::iproduct;
use std::io::{self, Write};

/// The whole script for an empty text, and otherwise the moves that finish it.
pub fn print_solution(analysis: &Analysis, out: &mut dyn Write) -> io::Result<()> {
    let puzzle = analysis.puzzle();
    if !analysis.setup.has_disks {
        return Err(io::Error::other(
            "the number of disks is not known; give `--disks`",
        ));
    }
    let Some(position) = analysis.open_end() else {
        return Ok(());
    };
    let is_usual =
        puzzle.start.tower_peg() == Some(0) && puzzle.goal.tower_peg() == Some(puzzle.pegs - 1);
    let is_needed = |name| {
        analysis.text.all().is_empty() && !(is_usual && matches!(name, Name::From | Name::To))
    };
    // The settings wait for the first move, so that nothing is printed if there is no solution.
    let mut heading = Some(declarations(analysis, is_needed));
    let lines: Vec<String> = iproduct!(0..puzzle.pegs, 0..puzzle.pegs)
        .map(|(from, to)| native(analysis, Move { disk: 1, from, to }) + "\n")
        .collect();
    let mut print = |from: u8, to: u8| {
        heading
            .take()
            .map_or(Ok(()), |heading| out.write_all(heading.as_bytes()))?;
        out.write_all(lines[usize::from(from * puzzle.pegs + to)].as_bytes())
    };
    let unknown = || match analysis.replay.judge.distance {
        crate::hanoi::model::Distance::Never => {
            io::Error::other("under these rules, the goal can no longer be reached")
        }
        _ => io::Error::other(format!(
            "no formula is known for this puzzle, and it has more than {} positions to search",
            number(MOST_POSITIONS)
        )),
    };
    analysis
        .solver()
        .solve(position, &mut print)
        .ok_or_else(unknown)??;
    out.write_all(heading.unwrap_or_default().as_bytes())
}
