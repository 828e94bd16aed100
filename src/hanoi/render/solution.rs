//! What `topple solve` prints.

use super::phrases::{declarations, disk, native, peg};
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Distance, MOST_POSITIONS, Move, Solution};
use crate::hanoi::syntax::Setting;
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
    if analysis.open_end().is_none() {
        return Ok(());
    }
    if let Some(template) = &analysis.settings.template {
        let moves = solution(analysis).map_err(io::Error::other)?;
        return (analysis.replay.moves + 1..)
            .zip(moves)
            .try_for_each(|(step, played)| {
                let [from, to] = [played.from, played.to].map(|end| peg(analysis, end));
                writeln!(
                    out,
                    "{}",
                    template.filled(step, &disk(analysis, played.disk), from, to)
                )
            });
    }
    let is_usual =
        puzzle.start.tower_peg() == Some(0) && puzzle.goal.tower_peg() == Some(puzzle.pegs - 1);
    let is_needed = |name| {
        analysis.text.all().is_empty() && !(is_usual && matches!(name, Setting::From | Setting::To))
    };
    let lines: Vec<String> = iproduct!(0..puzzle.pegs, 0..puzzle.pegs)
        .map(|(from, to)| native(analysis, Move { disk: 1, from, to }) + "\n")
        .collect();
    let mut moves = solution(analysis).map_err(io::Error::other)?;
    out.write_all(declarations(analysis, is_needed).as_bytes())?;
    moves.try_for_each(|Move { from, to, .. }| {
        out.write_all(lines[usize::from(from * puzzle.pegs + to)].as_bytes())
    })
}

/// The moves that finish a script, or why none are known.
pub fn solution(analysis: &Analysis) -> Result<Solution, String> {
    let judge = &analysis.replay.judge;
    analysis
        .solver()
        .solution(judge.position)
        .ok_or_else(|| match judge.distance {
            Distance::Never => "under these rules, the goal can no longer be reached".into(),
            _ => format!(
                "no formula is known for this puzzle, and it has more than {} positions to search",
                number(MOST_POSITIONS)
            ),
        })
}
