//! What the player shows of a text in any language.

use crate::domino::render::Check;
use crate::report::{AnyAnalysis, Diagnostic};
use crate::{domino, hanoi};
use serde::Serialize;
use std::io::{self, Write};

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
    Grid(Box<domino::render::Timeline>),
    Pegs(Box<hanoi::render::Timeline>),
}

/// Writes an SVG.
pub type Picture<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// `None` for a language that is not played. Gives the reason if the text is too large for that.
pub fn timeline(
    analysis: &dyn AnyAnalysis,
    diagnostics: &[Diagnostic],
    version: i32,
) -> Option<Result<Timeline, String>> {
    let content = match analysis.as_language() {
        Some(grid) => domino::render::timeline(grid).map(|grid| Content::Grid(grid.into())),
        None => {
            hanoi::render::timeline(analysis.as_language()?).map(|pegs| Content::Pegs(pegs.into()))
        }
    };
    Some(content.map(|content| {
        Timeline {
            version,
            summary: analysis.summary().headline,
            check: analysis
                .as_language()
                .and_then(|grid| domino::render::check(grid, diagnostics)),
            content,
        }
    }))
}

/// One tick, or the end, or else the whole run. Any refusal comes before something is written.
pub fn picture(
    analysis: &dyn AnyAnalysis,
    tick: Option<usize>,
    is_animated: bool,
) -> Result<Picture<'_>, String> {
    if let Some(grid) = analysis.as_language() {
        return Ok(Box::new(move |out| {
            domino::render::svg(grid, tick, is_animated, out)
        }));
    }
    let script = analysis
        .as_language()
        .ok_or("only grids and pegs can be drawn")?;
    if let Some(obstacle) = hanoi::render::animation_obstacle(script).filter(|_| is_animated) {
        return Err(obstacle);
    }
    Ok(Box::new(move |out| {
        hanoi::render::svg(script, tick, is_animated, out)
    }))
}
