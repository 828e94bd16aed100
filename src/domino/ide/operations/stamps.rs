//! Ready-made blocks.

use crate::domino::analysis::Analysis;
use crate::domino::commands::patch::{in_the_way, patch};
use crate::domino::design::Changes;
use crate::domino::model::{Board, Place, Rectangle};
use crate::report::{Intent, Rewrite};
use crate::text::Edit;
use itertools::Itertools;

/// Each is a grid, with comments and settings around it.
const STAMPS: [(&str, &str); 7] = [
    ("and", include_str!("../../../../examples/gates/and.dom")),
    ("or", include_str!("../../../../examples/gates/or.dom")),
    ("xor", include_str!("../../../../examples/gates/xor.dom")),
    ("not", include_str!("../../../../examples/gates/not.dom")),
    ("fork", "@table 00,11\n||/|||\n   /\n    ||\n"),
    (
        "crossing",
        "@table 00,10,01,11\n||/  |||\n   /\\\n   \\/\n||\\  |||\n",
    ),
    (
        "delay",
        "@table 0,1\n||/   \\|||\n  -   -\n  -   -\n  /|||\\\n",
    ),
];

/// `corner` is the top left one. An empty file also gets the stamp's `@table`.
pub fn stamp(analysis: &Analysis, corner: Place, name: &str) -> Result<Rewrite, String> {
    let (_, source) = STAMPS.iter().find(|stamp| stamp.0 == name).ok_or_else(|| {
        format!(
            "the stamps are {}",
            STAMPS.iter().map(|stamp| stamp.0).join(", ")
        )
    })?;
    let rows = || {
        source
            .lines()
            .filter(|line| !line.is_empty() && !line.starts_with([';', '@']))
    };
    let text = &analysis.text;
    if analysis.bounds.is_none() && corner == Place::default() && text.contents().trim().is_empty()
    {
        let table = source.lines().filter(|line| line.starts_with("@table"));
        let whole: String = table
            .chain(rows())
            .flat_map(|line| [line.to_string(), text.newline().to_string()])
            .collect();
        return Ok(Rewrite {
            edits: vec![Edit::replace(text.all(), whole)],
            intent: Intent::Fix,
        });
    }
    let block = Board::from_rows(rows()).unwrap_or_default();
    let changes: Changes = block
        .dominoes()
        .map(|(place, cell)| (corner.by(Place::default().step_to(place)), cell))
        .collect();
    // A stamp may lie over its own dominoes, as over the end of a wire. Any other in its area would be caught inside it.
    let area = Rectangle::enclosing(changes.iter().map(|&(place, _)| place));
    let mut there = area
        .into_iter()
        .flat_map(|area| analysis.board().dominoes_in(area));
    match there.find(|domino| !changes.contains(domino)) {
        Some((place, _)) => Err(in_the_way(analysis, place)),
        None => patch(analysis, &changes),
    }
}
