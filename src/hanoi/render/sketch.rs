//! The pegs, as text.

use super::phrases;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Peg, Position};
use crate::report::words::crop;
use crate::text::printable;
use itertools::Itertools;
use std::io::{self, Write};

const WIDEST: usize = 72;

pub fn print_result(
    analysis: &Analysis,
    tick: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let stacks = phrases::stacks(analysis, &analysis.position_after(tick));
    for (label, disks) in analysis.setup.labels.names().into_iter().zip(stacks.0) {
        let disks = disks
            .iter()
            .filter(|_| analysis.setup.has_disks)
            .map(|disk| format!(" {disk}"));
        writeln!(out, "{}:{}", printable(label), disks.format(""))?;
    }
    Ok(())
}

/// A picture from the side, or a list if that would be too wide.
pub fn sketch(analysis: &Analysis, position: &Position) -> String {
    let disks = usize::from(analysis.puzzle().disks);
    let pegs = 0..analysis.puzzle().pegs;
    let width = (2 * disks + 3).max(9);
    if width * pegs.len() > WIDEST {
        return phrases::position(analysis, position, "\n");
    }
    let row = |cell: &dyn Fn(Peg) -> String| {
        pegs.clone()
            .map(|peg| format!("{:^width$}", cell(peg)))
            .join("")
            .trim_end()
            .to_string()
    };
    let drawn = |disk: u8| {
        format!(
            "{0}{1}{0}",
            "■".repeat(disk.into()),
            phrases::disk_number(analysis, disk)
        )
    };
    let level = |height| row(&|peg| position.stack(peg).nth(height).map_or("│".into(), drawn));
    let labels = row(&|peg| crop(phrases::peg(analysis, peg), width - 2));
    (0..disks)
        .rev()
        .map(level)
        .chain(["─".repeat(width * pegs.len()), labels])
        .join("\n")
}
