//! What the player shows of a text in any language.

use super::analysis::Analysis;
use crate::domino::PanelCheck;
use crate::report::{Framing, Shot};
use crate::{domino, hanoi};
use serde::Serialize;
use std::io::{self, Write};

const MOST_STAMPS: usize = 50;

#[derive(Serialize)]
pub struct Timeline {
    version: i32,
    summary: String,
    check: Option<PanelCheck>,
    /// The paths of other grids, which can be stamped.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stamps: Vec<String>,
    #[serde(flatten)]
    content: Content,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Grid(Box<domino::render::Timeline>),
    Pegs(Box<hanoi::render::Timeline>),
}

/// A picture that is ready to be written, as an SVG.
pub type Picture<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

/// Gives `None` for a language that is not played, and the reason if the text is too large to play.
pub fn timeline(analysis: &Analysis, version: i32) -> Result<Option<Timeline>, String> {
    let (content, check) = match analysis {
        Analysis::Domino(grid) => (
            Content::Grid(domino::render::timeline(grid)?.into()),
            domino::panel_check(grid),
        ),
        Analysis::Hanoi(script) => (Content::Pegs(hanoi::render::timeline(script)?.into()), None),
        Analysis::Cards(_) => return Ok(None),
    };
    let mut stamps = match analysis {
        Analysis::Domino(grid) => domino::ide::part_paths::nearby(grid),
        _ => Vec::new(),
    };
    stamps.truncate(MOST_STAMPS);
    Ok(Some(Timeline {
        stamps,
        version,
        summary: analysis.summary().headline,
        check,
        content,
    }))
}

/// Prepares a picture, so that any refusal comes before something is written.
pub fn picture(analysis: &Analysis, framing: Framing) -> Result<Picture<'_>, String> {
    match analysis {
        Analysis::Domino(grid) => Ok(Box::new(move |out| domino::render::svg(grid, framing, out))),
        Analysis::Hanoi(script) => {
            if framing.shot == Shot::Animation
                && let Some(obstacle) = hanoi::render::animation_obstacle(script)
            {
                return Err(obstacle);
            }
            Ok(Box::new(move |out| {
                hanoi::render::svg(script, framing, out)
            }))
        }
        Analysis::Cards(_) => Err("only grids and pegs can be drawn".into()),
    }
}

/// The picture that an editor saves: of the end, or of the whole run.
pub fn svg_text(analysis: &Analysis, is_animated: bool) -> Result<String, String> {
    let shot = if is_animated {
        Shot::Animation
    } else {
        Shot::End
    };
    let mut svg = Vec::new();
    picture(analysis, shot.into())?(&mut svg).map_err(|error| error.to_string())?;
    Ok(String::from_utf8_lossy(&svg).into())
}
