//! `--extract`: finds the moves that a longer answer means to be judged by.
//!
//! `marks` finds the part of the text that holds the answer, `candidates` the lists in that part,
//! and `rules` picks one of them. Text is blanked and never removed, so every place stays where it was.

mod candidates;
mod corrections;
mod echoes;
mod marks;
mod phrases;
mod region;
mod rules;

use super::choice::Hints;
use super::script::Script;
use super::shape::Broken;
use crate::text::{Span, Text};
use candidates::Candidate;
use marks::{Mark, MarkKind};
pub use rules::Rule;

/// How the judged part of a text was chosen.
#[derive(Default)]
pub struct Extraction {
    pub rule: Rule,
    /// Something was marked as the answer.
    pub is_marked: bool,
    /// The step numbers that came again, and replaced that step.
    pub corrected: Vec<u32>,
    /// The other lists that were not clearly superseded.
    pub rivals: Vec<Rival>,
    /// The words after the list with which the answer seems to take it back.
    pub retraction: Option<String>,
}

pub struct Rival {
    pub script: Script,
    /// It is shorter than the judged list and comes before it, so it may be only a part of that.
    pub may_be_part: bool,
}

/// A script in which everything but the list to be judged is blank.
pub fn extract(text: &Text, hints: &Hints) -> (Script, Extraction) {
    let (mut spoken, has_reasoning) = marks::spoken(&text.contents());
    let mut marks = marks::find(&mut spoken, |inside| region::is_one_move(inside, hints));
    let mut end = spoken.len();
    let mut pointer = None;
    let (mark, script) = loop {
        let mark = marks.pop();
        let part = mark.as_ref().map_or(text.start()..end, |mark| {
            mark.answer.start..mark.answer.end.min(end)
        });
        let region = phrases::without_count(&spoken, part.clone());
        let script = region::read(&spoken, region, hints);
        match mark {
            Some(mark) if !has_list(&script, &spoken) && phrases::points_back(&spoken[part]) => {
                end = mark.span.start;
                pointer.get_or_insert(mark);
            }
            _ => break (mark, script),
        }
    };
    let is_hedged = mark
        .as_ref()
        .zip(marks.last())
        .is_some_and(|(last, before)| last.is_alternative_to(before, &spoken));
    let kind = mark.as_ref().map(|mark| mark.kind);
    let mut pick = rules::pick(candidates::find(&script, &spoken), &spoken, kind);
    let mut extraction = Extraction {
        is_marked: mark.is_some() || pointer.is_some(),
        rule: match (pick.rule, kind) {
            _ if is_hedged => Rule::Choice,
            (Some(rule), _) => rule,
            _ if pointer.is_some() => Rule::MarkPointsBack,
            (None, Some(MarkKind::Boxes)) => Rule::Boxes,
            (None, Some(_)) => Rule::LastMark,
            (None, None) if has_reasoning => Rule::HiddenReasoning,
            (None, None) => Rule::LastList,
        },
        ..Extraction::default()
    };
    let place = mark.or(pointer).map(|Mark { span, .. }| span);
    if let Some(opening) =
        phrases::cut_off_list(&spoken).filter(|_| kind.is_none_or(|kind| kind == MarkKind::Words))
    {
        extraction.rule = Rule::CutOff;
        extraction.is_marked = true;
        return (Script::broken(opening, Broken::Incomplete), extraction);
    }
    let chosen = pick
        .chosen
        .take()
        .filter(|_| extraction.rule != Rule::Choice);
    let script = match (chosen, place) {
        (Some(chosen), _) => judged(&script, chosen, pick.rivals, &spoken, &mut extraction),
        (None, Some(place)) if extraction.rule == Rule::Choice => {
            Script::broken(place, Broken::NoOneList)
        }
        (None, place) => without_list(&script, place),
    };
    (script, extraction)
}

fn has_list(script: &Script, text: &str) -> bool {
    let lists = candidates::find(script, text);
    lists
        .iter()
        .any(|list| list.moves.len() > 1 || !list.is_in_prose)
}

fn judged(
    script: &Script,
    chosen: Candidate,
    rivals: Vec<Candidate>,
    text: &str,
    extraction: &mut Extraction,
) -> Script {
    let rival = |rival: Candidate| Rival {
        may_be_part: rival.span.start < chosen.span.start && rival.moves.len() < chosen.moves.len(),
        script: corrections::apply(script, &rival.pieces).0,
    };
    extraction.rivals = rivals.into_iter().map(rival).collect();
    extraction.retraction = phrases::disowning(&text[chosen.span.end..]).map(String::from);
    let (script, corrected) = corrections::apply(script, &chosen.pieces);
    extraction.corrected = corrected;
    script
}

/// With no moves, printed positions may be the answer. A mark that holds neither is an error.
fn without_list(script: &Script, mark: Option<Span>) -> Script {
    let positions = candidates::positions(script);
    match mark {
        Some(mark) if positions.is_empty() => Script::broken(mark, Broken::NoOneList),
        _ => script.excerpt(positions.into_iter()),
    }
}
