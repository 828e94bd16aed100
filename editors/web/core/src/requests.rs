//! What the page can ask. Each request is one call of the core.

use crate::answers::{self, Places, verified};
use crate::session::{Change, File, Point, Session, offset};
use crate::shelf::{self, Grids};
use serde::{Deserialize, Serialize};
use serde_json::json;
use serde_json::value::{RawValue, to_raw_value};
use std::path::PathBuf;
use topple::languages::{Analysis, Operation, offers, playback};
use topple::monitor::Monitor;

/// The cards are shown after so many statements of a script.
const MOST_STACKS: usize = 200;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Request {
    Open {
        file: File,
        others: Vec<File>,
    },
    Change {
        changes: Vec<Change>,
    },
    Finish,
    /// The bytes of a file become text as they do in the terminal.
    Decode {
        name: String,
        bytes: Vec<u8>,
    },
    Uses {
        grids: Grids,
    },
    HasStale {
        grids: Grids,
    },
    BuildStale {
        grids: Grids,
    },
    Rename {
        grids: Grids,
        from: PathBuf,
        to: PathBuf,
    },
    #[serde(untagged)]
    Question(Question),
}

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Question {
    Report { visible: [Point; 2] },
    Hover { at: Point },
    Completion { at: Point },
    Format,
    Actions { range: [Point; 2] },
    Act { range: [Point; 2], title: String },
    Edit { operation: Operation },
    Timeline,
    Stacks,
    Picture { animated: bool },
}

/// Gives the reason if it cannot be done.
pub fn answer(
    request: Request,
    session: &mut Option<Session>,
    monitor: &Monitor,
) -> Result<Box<RawValue>, String> {
    match (request, session.as_mut()) {
        (Request::Open { file, others }, _) => *session = Some(Session::open(file, others)?),
        (Request::Decode { name, bytes }, _) => return raw(shelf::decoded(name, bytes)?),
        (Request::HasStale { grids }, _) => return raw(shelf::has_stale(grids)),
        (Request::BuildStale { grids }, _) => return raw(shelf::build_stale(grids, monitor)),
        (Request::Uses { grids }, _) => return raw(shelf::uses(grids)),
        (Request::Rename { grids, from, to }, _) => {
            return raw(shelf::after_rename(grids, &from, &to)?);
        }
        (Request::Change { changes }, Some(session)) => session.change(changes),
        (Request::Finish, Some(session)) => session.finish(monitor),
        (Request::Question(question), Some(session)) => return ask(question, session, monitor),
        (_, None) => return Err("no file is open".into()),
    }
    raw(())
}

fn ask(question: Question, session: &Session, monitor: &Monitor) -> Result<Box<RawValue>, String> {
    let analysis = &session.analysis;
    let mut places = Places::of(analysis);
    let at = |point| offset(analysis.text(), point);
    let offered = |[from, to]: [Point; 2]| {
        offers(analysis, &session.diagnostics, at(from)..at(to), &[]).into_iter()
    };
    match question {
        Question::Report {
            visible: [from, to],
        } => raw(answers::report(session, at(from)..at(to))),
        Question::Hover { at: point } => {
            raw(analysis.hover(at(point)).map(|hover| places.hover(hover)))
        }
        Question::Completion { at: point } => raw(Vec::from_iter(
            analysis
                .completion(at(point))
                .into_iter()
                .map(|item| places.completion(item)),
        )),
        Question::Format if analysis.unreadable().next().is_some() => {
            Err("a text with such errors is not formatted".into())
        }
        Question::Format => raw(places.changes(analysis.verified_formatting())),
        Question::Actions { range } => raw(Vec::from_iter(
            offered(range).map(|offer| answers::offer(&offer)),
        )),
        Question::Act { range, title } => {
            let offer = offered(range)
                .find(|offer| offer.action.title == title)
                .ok_or("the text has changed")?;
            let found = offer.action.effect.carry_out(monitor)?;
            raw(
                json!({"changes": verified(analysis, found.rewrite)?, "warnings": found.warnings, "bestSoFar": found.best_so_far}),
            )
        }
        Question::Edit { operation } => {
            let outcome = operation.carry_out(analysis, monitor)?;
            raw(
                json!({"changes": verified(analysis, outcome.rewrite)?, "selection": outcome.selection}),
            )
        }
        Question::Timeline => raw(playback::timeline(analysis, 0)?),
        Question::Stacks => raw(match analysis {
            Analysis::Cards(script) => topple::cards::stacks(script).take(MOST_STACKS).collect(),
            _ => Vec::new(),
        }),
        Question::Picture { animated } => raw(playback::svg_text(analysis, animated)?),
    }
}

fn raw(answer: impl Serialize) -> Result<Box<RawValue>, String> {
    to_raw_value(&answer).map_err(|error| error.to_string())
}
