//! Adds a move that is made by hand on a picture of the pegs.

use super::add_moves::add_moves;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Attempt, Fault, Peg};
use crate::hanoi::render::phrases::{disk, peg};
use crate::report::Rewrite;

/// Gives the reason if the move is illegal, or if the script cannot take another.
pub fn play(analysis: &Analysis, from: Peg, to: Peg) -> Result<Rewrite, String> {
    if !analysis.setup.has_disks {
        return Err("say first how many disks there are, with a line such as `disks 3`".into());
    }
    let position = analysis
        .open_end()
        .ok_or("the script has an error; mend that first")?;
    let puzzle = analysis.puzzle();
    if from.max(to) >= puzzle.pegs {
        return Err(format!("there are only {} pegs", puzzle.pegs));
    }
    let refusal = |fault| match (fault, position.top(to)) {
        (Fault::EmptyPeg(_), _) => format!("peg {} is empty", peg(analysis, from)),
        (Fault::LargerOnSmaller(tried), Some(lower)) => {
            format!(
                "disk {} cannot go on the smaller disk {}",
                disk(analysis, tried.disk),
                disk(analysis, lower)
            )
        }
        _ => format!(
            "no disk may go from {} to {}",
            peg(analysis, from),
            peg(analysis, to)
        ),
    };
    let legal = puzzle
        .check(&position, Attempt::between(from, to))
        .map_err(refusal)?;
    add_moves(analysis, analysis.replay.moves, &[legal])
}
