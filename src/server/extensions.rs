//! The methods that Topple adds to the protocol, or that the library lacks. `docs/protocol.md` describes them.

use super::convert::View;
use super::convert::drawing::{self, EditParams, FollowParams};
use super::document::Job;
use super::state::{Server, refusal};
use crate::domino::design::follow::Heading;
use crate::languages::playback;
use crate::monitor::Monitor;
use serde::Deserialize;
use tower_lsp::jsonrpc::{Error, Result};
use tower_lsp::lsp_types as lsp;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct DocumentParams {
    text_document: lsp::TextDocumentIdentifier,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct PictureParams {
    text_document: lsp::TextDocumentIdentifier,
    #[serde(default)]
    is_animated: bool,
}

impl Server {
    pub async fn picture(&self, params: PictureParams) -> Result<Option<String>> {
        let draw =
            move |view: &mut View| Some(playback::svg_text(&view.analysis, params.is_animated));
        self.ask(&params.text_document.uri, draw)
            .await?
            .transpose()
            .map_err(refusal)
    }

    pub async fn timeline(&self, params: DocumentParams) -> Result<Option<playback::Timeline>> {
        self.ask(&params.text_document.uri, |view| {
            playback::timeline(&view.analysis, view.version).transpose()
        })
        .await?
        .transpose()
        .map_err(refusal)
    }

    pub async fn edit(&self, params: EditParams) -> Result<Option<drawing::Edited>> {
        let uri = params.text_document.uri;
        let operation = params.operation;
        let edited = if operation.is_search() {
            let route = |view: &View, monitor: &Monitor| drawing::edit(view, operation, monitor);
            match self.search(&uri, ("Route".into(), None), route).await? {
                Some((_, Some(stop))) => {
                    self.editor.warn(stop.message("Route"));
                    None
                }
                finished => finished.map(|(edited, _)| edited),
            }
        } else {
            self.ask(&uri, |view| {
                Some(drawing::edit(view, operation, &Monitor::default()))
            })
            .await?
        };
        edited.transpose().map_err(refusal)
    }

    pub async fn follow(&self, params: FollowParams) -> Result<Option<lsp::Position>> {
        let heading = if params.is_forwards {
            Heading::Forwards
        } else {
            Heading::Backwards
        };
        let next = move |view: &View, at| drawing::next_stop(view, at, heading);
        Ok(self.ask_at(params.at, next).await?.flatten())
    }

    /// Says whether the ticks are now shown.
    pub async fn toggle_ticks(&self, params: DocumentParams) -> Result<Option<bool>> {
        let toggle = |view: &mut View| {
            view.shows_ticks = !view.shows_ticks;
            Some(view.shows_ticks)
        };
        let shows_ticks = self.ask(&params.text_document.uri, toggle).await?;
        self.editor.refresh_hints();
        Ok(shows_ticks)
    }

    pub async fn focus(&self, params: lsp::TextDocumentPositionParams) {
        self.send(&params.text_document.uri, Job::Focus(params.position));
    }

    pub async fn cancel_progress(&self, params: lsp::WorkDoneProgressCancelParams) {
        self.searches.cancel(&params.token);
    }

    /// Lets the tests see that a bug cannot end the server: in a document's turn, or else here.
    pub async fn test_panic(&self, params: DocumentParams) -> Result<()> {
        if std::env::var_os("TOPPLE_TEST_PANIC").is_none() {
            return Err(Error::method_not_found());
        }
        self.ask::<()>(&params.text_document.uri, |_| panic!("asked to panic"))
            .await?;
        panic!("asked to panic")
    }
}
