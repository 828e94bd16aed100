//! Ready-made blocks.

use crate::domino::analysis::{Analysis, beside};
use crate::domino::commands::patch::{in_the_way, patch};
use crate::domino::design::Changes;
use crate::domino::model::{Board, Place, Rectangle};
use crate::domino::syntax;
use crate::report::words::quote;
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

/// `corner` is the top left one, and `name` is a stamp's or the path of a grid. An empty file also gets the stamp's `@table`.
pub fn stamp(analysis: &Analysis, corner: Place, name: &str) -> Result<Rewrite, String> {
    let source = match STAMPS.iter().find(|stamp| stamp.0 == name) {
        Some((_, source)) => source.to_string(),
        None => own_stamp(analysis, name)?,
    };
    let rows = || {
        source
            .lines()
            .filter(|line| !line.starts_with([';', '@']))
            .skip_while(|line| line.is_empty())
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
        .map(|(place, cell)| (place.placed_at(corner), cell))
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

/// The rows of the grid at a path, which is relative to the file that is edited.
fn own_stamp(analysis: &Analysis, path: &str) -> Result<String, String> {
    let unknown = |cause: String| {
        let names = STAMPS.iter().map(|stamp| stamp.0).join(", ");
        format!(
            "the stamps are {names} and the paths of grids, and {} cannot be read: {cause}",
            quote(path)
        )
    };
    let files = analysis
        .options
        .home
        .as_ref()
        .and_then(|home| home.files.as_ref());
    let files = files.ok_or_else(|| unknown("this text is in no file".into()))?;
    let text = files
        .read(&files.identity(&beside(analysis.path(), path)))
        .map_err(unknown)?;
    let source = syntax::read(&text, None);
    if source.has_flaws(&text) || source.board.domino_count() == 0 {
        return Err(format!(
            "{} is no grid that can be stamped; open it to see why",
            quote(path)
        ));
    }
    Ok(source.board.cropped().to_string())
}
