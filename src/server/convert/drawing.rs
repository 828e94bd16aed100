//! The requests with which an editor draws in a grid, or plays a move.

use super::view::View;
use crate::domino::design::follow::Heading;
use crate::domino::design::follow::follow;
use crate::domino::ide::operations::{At, Selection};
use crate::languages::Operation;
use crate::monitor::Monitor;
use serde::{Deserialize, Serialize};
use tower_lsp::lsp_types as lsp;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EditParams {
    pub text_document: lsp::TextDocumentIdentifier,
    pub operation: Operation,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct FollowParams {
    #[serde(flatten)]
    pub at: lsp::TextDocumentPositionParams,
    pub is_forwards: bool,
}

#[derive(Serialize)]
pub struct Edited {
    edits: Vec<lsp::TextEdit>,
    selection: Option<Selection>,
    stroke: Vec<At>,
}

pub fn edit(view: &View, operation: Operation, monitor: &Monitor) -> Result<Edited, String> {
    let outcome = operation.carry_out(&view.analysis, monitor)?;
    view.analysis.verify(&outcome.rewrite)?;
    Ok(Edited {
        edits: view.text_edits(outcome.rewrite.edits),
        selection: outcome.selection,
        stroke: outcome.stroke,
    })
}

pub fn next_stop(view: &View, at: lsp::Position, heading: Heading) -> Option<lsp::Position> {
    let grid = view.grid()?;
    let stop = follow(&grid.simulation, grid.place(view.offset(at))?, heading)?;
    Some(view.range(&grid.span(stop)).start)
}
