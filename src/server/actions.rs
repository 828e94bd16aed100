//! What changes the text: code actions, lenses and formatting.

use super::view::View;
use crate::report::{Action, ActionKind, Lens, LensAction};
use serde::{Deserialize, Serialize};
use serde_json::json;
use tower_lsp::lsp_types::*;

/// The server's command, behind a lens that edits.
pub const APPLY_LENS: &str = "topple.applyLens";
/// The editor's command, if it has a player.
const PLAY: &str = "topple.play";

/// Finds an action again when its edits are wanted.
#[derive(Serialize, Deserialize)]
pub struct Receipt {
    pub uri: Url,
    version: i32,
    range: Range,
}

/// Finds a lens again when it is clicked.
#[derive(Serialize, Deserialize)]
pub struct Click {
    pub uri: Url,
    title: String,
}

impl View {
    pub fn code_actions(&self, range: Range, context: &CodeActionContext) -> Vec<CodeActionOrCommand> {
        let is_wanted = |kind: &CodeActionKind| {
            let covers = |only: &CodeActionKind| kind.as_str().starts_with(only.as_str());
            context.only.as_ref().is_none_or(|only| only.iter().any(covers))
        };
        let offered =
            self.analysis.actions(self.span(range)).into_iter().filter_map(|action| self.offer(action, range));
        let all = self.fixes(range, context).into_iter().chain(offered);
        all.filter(|action| action.kind.as_ref().is_some_and(is_wanted)).map(Into::into).collect()
    }

    /// `None` if the text has changed since the action was offered.
    pub fn resolve(&self, action: CodeAction, receipt: &Receipt) -> Option<CodeAction> {
        let offered = (receipt.version == self.version).then(|| self.analysis.actions(self.span(receipt.range)))?;
        let edits = offered.into_iter().find(|offered| offered.title == action.title)?.edits.ok()?;
        Some(CodeAction { edit: Some(self.workspace_edit(edits())), ..action })
    }

    pub fn lenses(&self) -> Vec<CodeLens> {
        let convert = |Lens { at, title, action }| {
            let (command, argument) = match action {
                LensAction::Play if !self.abilities.plays => return None,
                LensAction::Play => (PLAY, Some(json!({"uri": self.uri}))),
                LensAction::Apply(_) if self.abilities.applies_edits => {
                    (APPLY_LENS, Some(json!(Click { uri: self.uri.clone(), title: title.clone() })))
                }
                _ => ("", None),
            };
            let command = Command::new(title, command.into(), argument.map(|argument| vec![argument]));
            Some(CodeLens { range: self.range(&(at..at)), command: Some(command), data: None })
        };
        self.analysis.lenses().into_iter().filter_map(convert).collect()
    }

    /// `None` if the lens is no longer there.
    pub fn click(&self, click: &Click) -> Option<ApplyWorkspaceEditParams> {
        let lens = self.analysis.lenses().into_iter().find(|lens| lens.title == click.title)?;
        let LensAction::Apply(edit) = lens.action else { return None };
        Some(ApplyWorkspaceEditParams { label: Some(lens.title), edit: self.workspace_edit(vec![edit]) })
    }

    pub fn formatting(&self) -> Option<Vec<TextEdit>> {
        let is_readable = !self.analysis.diagnostics().any(|diagnostic| diagnostic.rule.unreadable);
        is_readable.then(|| self.text_edits(self.analysis.format()))
    }

    fn fixes(&self, range: Range, context: &CodeActionContext) -> Vec<CodeAction> {
        let mut spans = vec![self.span(range)];
        spans.extend(context.diagnostics.iter().map(|diagnostic| self.span(diagnostic.range)));
        let mut actions = Vec::new();
        for diagnostic in &self.diagnostics {
            let (at, selection) = (&diagnostic.span, &spans[0]);
            if (at.start <= selection.end && selection.start <= at.end) || spans.contains(at) {
                actions.extend(diagnostic.fixes.iter().map(|fix| CodeAction {
                    title: fix.title.clone(),
                    kind: Some(CodeActionKind::QUICKFIX),
                    diagnostics: Some(vec![self.diagnostic(diagnostic)]),
                    edit: Some(self.workspace_edit(fix.edits.clone())),
                    is_preferred: fix.safe.then_some(true),
                    ..CodeAction::default()
                }));
            }
        }
        actions
    }

    fn offer(&self, Action { title, kind, edits }: Action, range: Range) -> Option<CodeAction> {
        let kind = if kind == ActionKind::Fix { CodeActionKind::QUICKFIX } else { CodeActionKind::REFACTOR_REWRITE };
        let mut action = CodeAction { title, kind: Some(kind), ..CodeAction::default() };
        match edits {
            Ok(_) if self.abilities.resolves_edits => {
                action.data = Some(json!(Receipt { uri: self.uri.clone(), version: self.version, range }));
            }
            Ok(edits) => action.edit = Some(self.workspace_edit(edits())),
            Err(reason) if self.abilities.disables_actions => action.disabled = Some(CodeActionDisabled { reason }),
            Err(_) => return None,
        }
        Some(action)
    }
}
