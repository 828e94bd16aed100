//! `--extract`: finds the moves that a longer answer means to be judged by.
//!
//! `marks` finds the part of the text that holds the answer, `candidates` the lists in that part,
//! and `rules` picks one of them.

mod candidates;
mod corrections;
mod echoes;
mod marks;
mod phrases;
mod region;
mod rules;

use super::blanking::{blank, without_colours};
use super::guess::choice::{Choice, Hints};
use super::script::Script;
use super::shape::Broken;
use crate::text::{Span, Text};
use candidates::Candidate;
use marks::{Mark, MarkKind};
pub use rules::ExtractRule;

/// The words with which some text after a list seems to take that list back.
pub fn retraction_in(after_list: &str) -> Option<String> {
    phrases::disowning(after_list).map(String::from)
}

/// How the judged part of a text was chosen.
#[derive(Default)]
pub struct Extraction {
    pub rule: ExtractRule,
    /// The text has hidden reasoning, which was not read.
    pub has_reasoning: bool,
    /// The declared pattern matches nowhere.
    pub is_unmatched: bool,
    /// Something was marked as the answer.
    pub is_marked: bool,
    /// The step numbers that came again, and replaced that step.
    pub corrected: Vec<u32>,
    /// The other lists that were not clearly superseded.
    pub rivals: Vec<Rival>,
    /// The words after the list with which the answer seems to take it back.
    pub retraction: Option<String>,
    /// The text between the tags or the braces that mark the answer.
    pub marked: Option<Span>,
    /// Where the lists of several moves are that are not judged, in order.
    other_lists: Vec<Span>,
    /// All the pieces of the part in which the list was found.
    pub region: Option<Script>,
    /// The text that may hold the answer. What comes before a mark is blank in it.
    pub spoken: Option<Text>,
}

impl Extraction {
    pub fn is_in_other_list(&self, offset: usize) -> bool {
        let index = self.other_lists.partition_point(|list| list.end <= offset);
        self.other_lists
            .get(index)
            .is_some_and(|list| list.start <= offset)
    }
}

pub struct Rival {
    pub script: Script,
    /// It is shorter than the judged list and comes before it, so it may be only a part of that.
    pub may_be_part: bool,
}

/// The part of an answer that is searched for lists.
struct Region {
    script: Script,
    choice: Choice,
    /// The mark that holds it. Without one, it is all the text before any `pointer`.
    mark: Option<Mark>,
    /// A later mark that only points back, as `Answer: see above` does.
    pointer: Option<Mark>,
    /// The mark is offered as an alternative to the one before it.
    is_hedged: bool,
}

/// Gives a script in which everything but the list to be judged is blank, how that list was chosen,
/// and the notations that it was read with.
pub fn extract(text: &Text, hints: &Hints) -> (Script, Extraction, Choice) {
    let mut spoken = marks::without_markup(&without_colours(&text.contents()));
    let marks = marks::find(&mut spoken, |inside| region::is_one_move(inside, hints));
    let region = Region::find(&spoken, text.start(), marks, hints);
    let mark_kind = region.mark.as_ref().map(|mark| mark.kind);
    let mark_span = region
        .mark
        .as_ref()
        .or(region.pointer.as_ref())
        .map(|mark| mark.span.clone());
    let lists = candidates::find(&region.script, &spoken);
    let mut other_lists = spans_of_several_moves(&lists);
    let pick = rules::pick(lists, &spoken, mark_kind);
    if let Some(chosen) = &pick.chosen {
        other_lists.retain(|list| list.end <= chosen.span.start || chosen.span.end <= list.start);
    }
    let marked = region
        .mark
        .as_ref()
        .filter(|mark| mark.kind != MarkKind::Words)
        .map(|mark| mark.answer.clone());
    if let Some(marked) = &marked {
        let (script, _) = region::read(&spoken, marked.end..spoken.len(), hints);
        other_lists.extend(spans_of_several_moves(&candidates::find(&script, &spoken)));
    }

    let rule = match (pick.rule, mark_kind) {
        _ if region.is_hedged => ExtractRule::Choice,
        (Some(rule), _) => rule,
        _ if region.pointer.is_some() => ExtractRule::MarkPointsBack,
        (None, Some(MarkKind::Boxes)) => ExtractRule::Boxes,
        (None, Some(_)) => ExtractRule::LastMark,

        (None, None) => ExtractRule::WholeText,
    };
    let mut extraction = Extraction {
        rule,
        is_marked: mark_span.is_some(),
        marked,
        other_lists,
        ..Extraction::default()
    };
    let runs_to_end = matches!(mark_kind, None | Some(MarkKind::Words));
    let script = if runs_to_end && let Some(opening) = phrases::cut_off_list(&spoken) {
        extraction.rule = ExtractRule::CutOff;
        extraction.is_marked = true;
        Script::broken(opening, Broken::Incomplete)
    } else if rule == ExtractRule::Choice
        && let Some(mark) = mark_span.clone()
    {
        Script::broken(mark, Broken::NoOneList)
    } else if let Some(chosen) = pick.chosen {
        judged(chosen, pick.rivals, &spoken, &mut extraction)
    } else {
        without_list(&region.script, mark_span)
    };
    // In JSON, the key of the list parts it from the reasoning as a mark would.
    let list_start = script.judged_span().map_or(0, |list| list.start);
    let key = spoken[..list_start].rfind("\"moves\":");
    blank(
        &mut spoken,
        0..key
            .max(region.mark.map(|mark| mark.span.start))
            .unwrap_or(0),
    );
    extraction.region = Some(region.script);
    extraction.spoken = Some(Text::new(spoken));
    (script, extraction, region.choice)
}

fn spans_of_several_moves(lists: &[Candidate]) -> Vec<Span> {
    let several = lists.iter().filter(|list| list.moves.len() > 1);
    several
        .map(|list| list.pieces[0].start..list.span.end)
        .collect()
}

impl Region {
    /// Takes the last mark, or goes back from it for as long as the marks only point back.
    fn find(spoken: &str, start: usize, mut marks: Vec<Mark>, hints: &Hints) -> Self {
        let mut end = spoken.len();
        let mut pointer = None;
        loop {
            let mark = marks.pop();
            let part = match &mark {
                Some(mark) => mark.answer.start..mark.answer.end.min(end),
                None => start..end,
            };
            let (script, choice) =
                region::read(spoken, phrases::without_count(spoken, part.clone()), hints);
            match mark {
                // In `Answer: \boxed{7}` the words only lead up to the box that points back.
                Some(mark)
                    if !has_list(&script, spoken)
                        && (phrases::points_back(&spoken[part]) || end < mark.answer.end) =>
                {
                    end = mark.span.start;
                    pointer.get_or_insert(mark);
                }
                _ => {
                    let is_hedged = match (&mark, marks.last()) {
                        (Some(mark), Some(before)) => mark.is_alternative_to(before, spoken),
                        _ => false,
                    };
                    return Self {
                        script,
                        choice,
                        mark,
                        pointer,
                        is_hedged,
                    };
                }
            }
        }
    }
}

fn has_list(script: &Script, text: &str) -> bool {
    let lists = candidates::find(script, text);
    lists
        .iter()
        .any(|list| list.moves.len() > 1 || !list.is_in_prose)
}

/// The script of the chosen list. What was set aside for it is noted in `extraction`.
fn judged(
    chosen: Candidate,
    rivals: Vec<Candidate>,
    text: &str,
    extraction: &mut Extraction,
) -> Script {
    let rival = |rival: Candidate| Rival {
        may_be_part: rival.span.start < chosen.span.start && rival.moves.len() < chosen.moves.len(),
        script: corrections::apply(&rival.pieces).0,
    };
    extraction.rivals = rivals.into_iter().map(rival).collect();
    extraction.retraction = retraction_in(&text[chosen.span.end..]);
    let (script, corrected) = corrections::apply(&chosen.pieces);
    extraction.corrected = corrected;
    script
}

/// With no moves, printed positions may be the answer. A mark that holds neither is an error.
fn without_list(script: &Script, mark: Option<Span>) -> Script {
    let positions = candidates::positions(script);
    match mark {
        Some(mark) if positions.is_empty() => Script::broken(mark, Broken::NoOneList),
        _ => Script::of_pieces(positions.into_iter()),
    }
}
