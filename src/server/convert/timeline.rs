//! `topple/timeline`.

use super::view::View;
use crate::report::{Diagnostic, Severity};
use crate::{domino, hanoi};
use serde::Serialize;

#[derive(Serialize)]
pub struct Timeline {
    version: i32,
    summary: String,
    /// What a circuit's `@table` comes to, or else the first error.
    check: Option<Check>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
struct Check {
    holds: bool,
    message: String,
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
    Some(content.map(|content| Timeline {
        version: view.version,
        summary: view.analysis.summary().headline,
        check: check(view),
        content,
    }))
}

fn check(view: &View) -> Option<Check> {
    let grid: &domino::Analysis = view.analysis.as_language()?;
    let is_error = |diagnostic: &&Diagnostic| diagnostic.severity == Severity::Error;
    let (holds, message) = match view.diagnostics.iter().find(is_error) {
        Some(error) => (false, error.message.clone()),
        None if grid.wiring.expected.is_some() && grid.table().is_some() => {
            (true, "The table holds.".into())
        }
        None => return None,
    };
    Some(Check { holds, message })
}
