//! Code lenses, and what happens when one is clicked.

use super::view::View;
use crate::report::{CodeLens, LensAction};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::lsp_types as lsp;

/// The server's command, behind a lens that edits.
pub const APPLY_LENS: &str = "topple.applyLens";
/// The editor's command, if it has a player.
const PLAY: &str = "topple.play";

/// The argument of a lens's command, by which the lens is found again when it is clicked.
#[derive(Serialize, Deserialize)]
pub struct Click {
    pub uri: lsp::Url,
    pub title: String,
}

pub fn code_lenses(view: &View) -> Vec<lsp::CodeLens> {
    let command = |CodeLens { title, action }| {
        let (command, argument) = match action {
            LensAction::Play if !view.client_capabilities.plays => return None,
            LensAction::Play => (PLAY, Some(json!({"uri": view.uri}))),
            LensAction::Apply(_) if view.client_capabilities.applies_edits => (
                APPLY_LENS,
                Some(json!(Click {
                    uri: view.uri.clone(),
                    title: title.clone()
                })),
            ),
            _ => ("", None),
        };
        Some(lsp::Command::new(
            title,
            command.into(),
            argument.map(|argument| vec![argument]),
        ))
    };
    let top = view.range(&view.text().top()).start;
    let lens = |(rank, command): (u32, lsp::Command)| {
        let at = lsp::Position {
            character: top.character
                + if view.client_capabilities.shuffles_lenses {
                    rank
                } else {
                    0
                },
            ..top
        };
        lsp::CodeLens {
            range: lsp::Range::new(at, at),
            command: Some(command),
            data: None,
        }
    };
    (0..)
        .zip(view.analysis.code_lenses().into_iter().filter_map(command))
        .map(lens)
        .collect()
}

/// `None` if the lens is no longer there.
pub fn click(view: &View, click: &Click) -> Option<lsp::WorkspaceEdit> {
    let lens = view
        .analysis
        .code_lenses()
        .into_iter()
        .find(|lens| lens.title == click.title)?;
    let LensAction::Apply(edit) = lens.action else {
        return None;
    };
    let rewrite = crate::report::Rewrite::fix(edit);
    view.analysis.verify(&rewrite).ok()?;
    Some(view.workspace_edit(rewrite.edits))
}
