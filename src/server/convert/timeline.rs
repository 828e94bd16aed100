//! `topple/timeline`.

use super::view::View;
use crate::domino::render::Check;
use crate::{domino, hanoi};
use serde::Serialize;

#[derive(Serialize)]
pub struct Timeline {
    version: i32,
    summary: String,
    check: Option<Check>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Grid(domino::render::Timeline),
    Pegs(hanoi::render::Timeline),
}

/// `None` for a language that is not played. Gives the reason if the text is too large for that.
pub fn timeline(view: &View) -> Option<Result<Timeline, String>> {
    let content = match view.analysis.as_language() {
        Some(grid) => domino::render::timeline(grid).map(Content::Grid),
        None => hanoi::render::timeline(view.analysis.as_language()?).map(Content::Pegs),
    };
    Some(content.map(|content| {
        Timeline {
            version: view.version,
            summary: view.analysis.summary().headline,
            check: view
                .analysis
                .as_language()
                .and_then(|grid| domino::render::check(grid, &view.diagnostics)),
            content,
        }
    }))
}
