//! What the commands share that change a grid.

use super::files::{Document, Source};
use super::output::lines;
use crate::domino::Analysis;
use crate::languages::Options;
use anyhow::Context;

/// What a command cannot do without.
pub enum Needed {
    /// A `@table` that does not fit yet is no obstacle.
    Cells,
    CellsAndSettings,
}

/// `None` if its text cannot be read, which is then reported.
pub fn read_grid(source: &Source, needed: Needed) -> anyhow::Result<Option<Document>> {
    let document = source
        .read(&Options::default())
        .with_context(|| source.name())?;
    let obstacle = match needed {
        Needed::Cells if !document.is_too_large() => document.analysis.syntax_errors().next(),
        _ => document.obstacle(),
    };
    let Some(obstacle) = obstacle else {
        return Ok(Some(document));
    };
    lines::tell_excerpt(&source.name(), document.text(), obstacle);
    Ok(None)
}

pub fn as_grid<'a>(source: &Source, document: &'a Document) -> anyhow::Result<&'a Analysis> {
    let grid = document.analysis.as_language();
    grid.with_context(|| format!("{}: this command is for domino grids", source.name()))
}
