//! What `workspace/executeCommand` runs: a code action that searches, a lens, and the build of the stale files.

use super::convert::View;
use super::convert::code_actions::{self, ActionId, BUILD_STALE_TITLE};
use super::convert::code_lenses::{self, Click};
use super::document::Job;
use super::project::edits::Workspace;
use super::searches::Stop;
use super::state::Server;
use crate::monitor::Monitor;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types as lsp;

impl Server {
    pub async fn run_action(&self, id: ActionId, token: Option<lsp::ProgressToken>) -> Result<()> {
        let uri = id.uri.clone();
        let title = id.title.clone();
        let version = id.version;
        let work = move |view: &View, monitor: &Monitor| code_actions::run(view, &id, monitor);
        let Some((outcome, stop)) = self.search(&uri, (title.clone(), token), work).await? else {
            return Ok(());
        };
        match (outcome.ok_or_else(Error::content_modified)?, stop) {
            (Ok(outcome), None) => self.editor.apply_outcome(title, outcome),
            (Ok(outcome), Some(Stop::Cancelled))
                if let Some(best) = outcome.best_so_far.clone() =>
            {
                let message = format!("{title}: cancelled. The best so far is {best}.");
                let editor = self.editor.clone();
                let document = self.documents().get(&uri).cloned();
                // The offer may stay on the screen while the user types on.
                let apply = move |view: Option<&mut View>| match view {
                    Some(view) if view.version == version => editor.apply_outcome(title, outcome),
                    _ => editor.warn(Stop::TextChanged.message(&title)),
                };
                self.editor
                    .offer(message, ["Use it", "Discard it"], move || {
                        if let Some(document) = document.filter(|document| document.is_open()) {
                            document.send(Job::Ask(Box::new(apply)));
                        }
                    });
            }
            (_, Some(stop)) => self.editor.warn(stop.message(&title)),
            (Err(reason), None) => self.editor.warn(format!("{title}: {reason}")),
        }
        Ok(())
    }

    /// A double click is one click, since both edits would be made for the same text.
    pub async fn apply_lens(&self, click: Click) -> Result<()> {
        let uri = click.uri.clone();
        let title = click.title.clone();
        let first_click = move |view: &mut View| {
            let edit = code_lenses::click(view, &click)?;
            Some((!std::mem::replace(&mut view.is_lens_clicked, true)).then_some(edit))
        };
        let edit = self
            .ask(&uri, first_click)
            .await?
            .ok_or_else(Error::content_modified)?;
        if let Some((edit, document)) = edit.zip(self.documents().get(&uri).cloned()) {
            let allow_another = |view: Option<&mut View>| {
                if let Some(view) = view {
                    view.is_lens_clicked = false;
                }
            };
            self.editor.apply(title, edit, move || {
                document.send(Job::Ask(Box::new(allow_another)))
            });
        }
        Ok(())
    }

    pub async fn build_stale(&self, token: Option<lsp::ProgressToken>) -> Result<()> {
        let title = BUILD_STALE_TITLE.to_string();
        let (editor, views) = (self.editor.clone(), self.open_grids().await);
        let work = move |monitor: &Monitor| Workspace::new(editor, views).build_stale(monitor);
        match self
            .searches
            .run((&self.editor, None), (title.clone(), token), work)
            .await?
        {
            (_, Some(stop)) => self.editor.warn(stop.message(&title)),
            (Ok(outcome), None) => self.editor.apply_outcome(title, outcome),
            (Err(reason), None) => self.editor.warn(format!("{title}: {reason}")),
        }
        Ok(())
    }
}
