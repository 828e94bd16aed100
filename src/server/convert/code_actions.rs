//! Code actions. No edit leaves here unless it has been verified.

use super::diagnostics::diagnostic;
use super::view::View;
use crate::languages::{Offer, offers};
use crate::monitor::Monitor;
use crate::report::{ActionKind, CodeAction, Effect, Rewrite};
use crate::text::Span;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::lsp_types as lsp;

/// The server's command, behind a search, and behind every action for a client that only takes commands.
pub const BUILD_STALE: &str = "topple.buildStale";
pub const BUILD_STALE_TITLE: &str = "Build all stale files again";
pub const RUN_ACTION: &str = "topple.runAction";
/// The command of an editor that draws.
const TRANSFORM: &str = "topple.transform";
/// In a text up to this size, an action is tried at once, so that the list can say why one is not possible.
const TRIED_AT_ONCE: usize = 32 << 10;
/// The most that an action may write for a client that cannot ask for its edits later.
const MOST_UNASKED: usize = 256 << 10;

/// What the client holds of a code action, by which that is found again when its edits are wanted.
#[derive(Serialize, Deserialize)]
pub struct ActionId {
    pub uri: lsp::Url,
    pub version: i32,
    range: lsp::Range,
    #[serde(default)]
    pub title: String,
}

/// What an action has come to, as in [`crate::report::Found`].
pub struct Outcome {
    pub edit: lsp::WorkspaceEdit,
    pub warnings: Vec<String>,
    pub best_so_far: Option<String>,
}

pub fn code_actions(
    view: &View,
    range: lsp::Range,
    context: &lsp::CodeActionContext,
) -> Vec<lsp::CodeActionOrCommand> {
    let is_wanted = |offer: &Offer| {
        let kind = kind(offer.action.kind);
        let covers = |only: &lsp::CodeActionKind| {
            kind == *only
                || kind.as_str().starts_with(&format!("{}.", only.as_str()))
                || only.as_str().is_empty()
        };
        context
            .only
            .as_ref()
            .is_none_or(|only| only.iter().any(covers))
    };
    let mut asked_kinds = context.only.iter().flatten();
    let asks_for_source = asked_kinds.any(|kind| kind.as_str().starts_with("source"));
    let named: Vec<Span> = context
        .diagnostics
        .iter()
        .map(|diagnostic| view.span(diagnostic.range))
        .collect();
    offers(&view.analysis, &view.diagnostics, view.span(range), &named)
        .into_iter()
        .update(|offer| {
            // VS Code keeps the actions of the kind `source` out of its menu of fixes.
            if offer.action.kind == ActionKind::FixAll && !asks_for_source {
                offer.action.kind = ActionKind::QuickFix;
            }
        })
        .filter(is_wanted)
        .filter_map(|offer| convert(view, offer, range))
        .collect()
}

/// The action on the whole project, for a client that can take its edit and asks for fixes.
pub fn build_stale(
    view: &View,
    context: &lsp::CodeActionContext,
) -> Option<lsp::CodeActionOrCommand> {
    let kind = lsp::CodeActionKind::QUICKFIX;
    let is_wanted = context
        .only
        .as_ref()
        .is_none_or(|only| only.contains(&kind));
    view.grid()
        .filter(|_| is_wanted && view.client_capabilities.applies_edits)?;
    let command = lsp::Command::new(BUILD_STALE_TITLE.into(), BUILD_STALE.into(), None);
    Some(if view.client_capabilities.takes_action_literals {
        lsp::CodeAction {
            title: command.title.clone(),
            kind: Some(kind),
            command: Some(command),
            ..Default::default()
        }
        .into()
    } else {
        command.into()
    })
}

/// Carries an action out. `None` if the text has changed since it was offered.
pub fn run(view: &View, id: &ActionId, monitor: &Monitor) -> Option<Result<Outcome, String>> {
    if id.version != view.version {
        return None;
    }
    let offered = offers(&view.analysis, &view.diagnostics, view.span(id.range), &[]);
    let offer = offered
        .into_iter()
        .find(|offer| offer.action.title == id.title)?;
    let found = offer.action.effect.carry_out(monitor);
    Some(found.and_then(|found| {
        Ok(Outcome {
            edit: verified(view, Ok(found.rewrite))?,
            warnings: found.warnings,
            best_so_far: found.best_so_far,
        })
    }))
}

fn convert(view: &View, offer: Offer, range: lsp::Range) -> Option<lsp::CodeActionOrCommand> {
    let client_capabilities = view.client_capabilities;
    let CodeAction {
        title,
        kind: own_kind,
        effect,
        transform,
        ..
    } = offer.action;
    let range = offer.fixes.map_or(range, |fixed| view.range(&fixed.span));
    let id = json!(ActionId {
        uri: view.uri.clone(),
        version: view.version,
        range,
        title: title.clone()
    });
    let command = lsp::Command::new(title.clone(), RUN_ACTION.into(), Some(vec![id.clone()]));
    let mut action = lsp::CodeAction {
        title,
        kind: Some(kind(own_kind)),
        diagnostics: offer.fixes.map(|fixed| vec![diagnostic(view, fixed)]),
        is_preferred: offer.is_preferred.then_some(true),
        ..Default::default()
    };
    // The protocol has no box selections, and no way to select a result.
    if let Some(name) = transform.filter(|_| client_capabilities.draws) {
        action.command = Some(lsp::Command::new(
            command.title,
            TRANSFORM.into(),
            Some(vec![json!(name)]),
        ));
        return Some(action.into());
    }
    // A client with neither literals nor `applyEdit` can do nothing with a command, so it gets literals.
    let is_command =
        !client_capabilities.takes_action_literals && client_capabilities.applies_edits;
    let can_wait = is_command || (client_capabilities.resolves_edits && offer.fixes.is_none());
    let edit = match effect {
        Effect::Disabled(reason) => Err(reason),
        Effect::Search(_) if !client_capabilities.applies_edits => return None,
        Effect::Search(_) => {
            action.command = Some(command.clone());
            Ok(None)
        }
        Effect::Rewrite { size, .. } if can_wait && size.max(view.text().end()) > TRIED_AT_ONCE => {
            Ok(None)
        }
        Effect::Rewrite { size, .. } if size > MOST_UNASKED => {
            Err("this is too large for an editor that cannot resolve code actions".into())
        }
        Effect::Rewrite { make, .. } => {
            verified(view, make()).map(|edit| (!can_wait).then_some(edit))
        }
    };
    match edit {
        Ok(_) if is_command => return Some(command.into()),
        Ok(None) if action.command.is_none() => action.data = Some(id),
        Ok(edit) => action.edit = edit,
        Err(reason) if client_capabilities.shows_disabled_actions && !is_command => {
            action.disabled = Some(lsp::CodeActionDisabled { reason })
        }
        Err(_) => return None,
    }
    Some(action.into())
}

fn verified(view: &View, rewrite: Result<Rewrite, String>) -> Result<lsp::WorkspaceEdit, String> {
    let rewrite = rewrite?;
    view.analysis.verify(&rewrite)?;
    Ok(view.workspace_edit(rewrite.edits))
}

fn kind(kind: ActionKind) -> lsp::CodeActionKind {
    match kind {
        ActionKind::QuickFix => lsp::CodeActionKind::QUICKFIX,
        ActionKind::Rewrite => lsp::CodeActionKind::REFACTOR_REWRITE,
        ActionKind::FixAll => lsp::CodeActionKind::SOURCE_FIX_ALL,
    }
}
