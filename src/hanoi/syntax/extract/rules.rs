//! The rules that pick one of an answer's lists. `docs/grading.md` has them by name.

use super::candidates::Candidate;
use super::marks::MarkKind;
use super::phrases::{announces_correction, has_retraction, heads_later_part, offers_choice};
use crate::hanoi::syntax::{Notation, Size, Word};
use std::iter::zip;
use strum::IntoStaticStr;

/// What chose the text that is judged.
#[derive(Clone, Copy, Debug, Default, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum ExtractRule {
    #[default]
    WholeText,
    AnswerPattern,
    HiddenReasoning,
    LastMark,
    MarkPointsBack,
    Boxes,
    CutOff,
    Choice,
    Parts,
    Correction,
    LoneMove,
    Example,
    Excerpt,
    FirstAfterMark,
    LastList,
}

/// What becomes of the later of two lists.
enum Effect {
    Joins,
    IsPassedOver,
    Replaces,
    Refuses,
}

/// The list that is picked so far, and the next one.
struct Pair<'a> {
    kept: &'a Candidate<'a>,
    next: &'a Candidate<'a>,
    /// The text just before the next list.
    between: &'a str,
    /// The text after the kept list takes it back.
    is_retracted: bool,
    mark: Option<MarkKind>,
}

type Test = fn(&Pair) -> bool;

/// The first that applies decides.
const RULES: [(ExtractRule, Test, Effect); 8] = [
    (ExtractRule::Choice, is_alternative, Effect::Refuses),
    (ExtractRule::Parts, goes_on, Effect::Joins),
    (ExtractRule::Correction, corrects, Effect::Replaces),
    (ExtractRule::LoneMove, is_lone_move, Effect::IsPassedOver),
    (ExtractRule::Example, is_example, Effect::IsPassedOver),
    (ExtractRule::Excerpt, is_excerpt, Effect::IsPassedOver),
    (
        ExtractRule::FirstAfterMark,
        follows_marked_list,
        Effect::IsPassedOver,
    ),
    (ExtractRule::LastList, |_| true, Effect::Replaces),
];

#[derive(Default)]
pub struct Pick<'a> {
    pub chosen: Option<Candidate<'a>>,
    /// The rule that decided last. There is none if there were not two lists.
    pub rule: Option<ExtractRule>,
    /// The lists that only a guess has set aside.
    pub rivals: Vec<Candidate<'a>>,
}

pub fn pick<'a>(lists: Vec<Candidate<'a>>, text: &str, mark: Option<MarkKind>) -> Pick<'a> {
    let mut pick = Pick::default();
    let mut lists = lists.into_iter();
    let Some(mut kept) = lists.next() else {
        return pick;
    };
    let mut previous_end = kept.span.end;
    let mut is_retracted = false;
    for next in lists {
        let between = &text[previous_end.min(next.span.start)..next.span.start];
        previous_end = next.span.end;
        is_retracted = is_retracted || has_retraction(between);
        let pair = Pair {
            kept: &kept,
            next: &next,
            between,
            is_retracted,
            mark,
        };
        let (rule, _, effect) = RULES
            .iter()
            .find(|(_, applies, _)| applies(&pair))
            .expect("the last rule always applies");
        pick.rule = Some(*rule);
        match effect {
            Effect::Refuses => return pick,
            Effect::Joins => kept.append(next),
            Effect::IsPassedOver => {
                if next.moves.len() > 1 && !is_quoted(&kept, &next) {
                    pick.rivals.push(next);
                }
                continue;
            }
            Effect::Replaces if is_retracted && mark.is_none() => {
                kept = next;
                pick.rivals.clear();
            }
            Effect::Replaces => pick.rivals.push(std::mem::replace(&mut kept, next)),
        }
        is_retracted = false;
    }
    Pick {
        chosen: Some(kept),
        ..pick
    }
}

/// A marked answer that offers two lists has given none.
fn is_alternative(pair @ &Pair { kept, next, .. }: &Pair) -> bool {
    let is_second_answer = || {
        let are_whole =
            kept.is_bracketed && next.is_bracketed && kept.moves.len() >= next.moves.len();
        pair.mark == Some(MarkKind::Enclosure)
            && are_whole
            && !pair.is_retracted
            && !next.is_in_prose
            && !is_quoted(kept, next)
    };
    let is_offered = pair.mark.is_some() && offers_choice(pair.between);
    is_offered || is_second_answer()
}

/// After a heading or a remark, a list may go on where it left off.
fn goes_on(pair @ &Pair { kept, next, .. }: &Pair) -> bool {
    let is_numbered = kept.first().step.is_some();
    let follows = match (kept.last_step, next.first_step) {
        (_, Some(1)) if corrects(pair) => false,
        // Each part of a list may count from 1.
        (Some(_), Some(1)) if is_numbered => !restarts(kept, next),
        // Steps that are missing do not make the rest a list of its own.
        (Some(last), Some(step)) if is_numbered && step > last => {
            step - last == 1 || next.moves.len() > 1
        }
        // A step that comes again replaces that step.
        (Some(last), Some(step)) if is_numbered => {
            step > 1 && (corrects(pair) || next.last_step >= Some(last))
        }
        (Some(last), Some(step)) => step.checked_sub(last) == Some(1),
        (None, None) => {
            // A story tells one move at a time, with other text between them.
            let goes_on_with_story =
                next.moves.len() == 1 && (kept.moves.len() == 1 || kept.is_spread);
            !restarts(kept, next) || goes_on_with_story || heads_later_part(pair.between)
        }
        _ => false,
    };
    let is_alike = kept.is_written_like(next) && kept.first().opening == next.first().opening;
    follows && is_alike && !kept.is_bracketed && !next.is_bracketed
}

/// Every attempt at one puzzle first takes the smallest disk off the same peg.
fn restarts(kept: &Candidate, next: &Candidate) -> bool {
    let [kept_source, next_source] =
        [kept, next].map(|list| list.first().from.as_ref().map(|from| &from.text));
    let is_smallest = |disk: &Word| {
        matches!(disk.text.as_str(), "1" | "A")
            || matches!(
                Size::of(&disk.text),
                Some(Size::Small | Size::FromSmallest(1))
            )
    };
    kept_source == next_source && next.first().disk_or_lead().is_none_or(is_smallest)
}

fn corrects(pair: &Pair) -> bool {
    announces_correction(pair.between) && pair.kept.is_written_like(pair.next)
}

fn is_lone_move(&Pair { kept, next, .. }: &Pair) -> bool {
    next.moves.len() == 1 && !next.is_bracketed && (kept.moves.len() > 1 || kept.is_bracketed)
}

/// A shorter list in the middle of a sentence only illustrates.
fn is_example(pair @ &Pair { kept, next, .. }: &Pair) -> bool {
    next.is_in_prose && next.moves.len() < kept.moves.len() && !pair.is_retracted
}

/// A shorter list in a different notation is commentary. Bare values count as commentary only if they have
/// step numbers, positions or remarks.
fn is_excerpt(&Pair { kept, next, .. }: &Pair) -> bool {
    let is_worded = matches!(next.first().notation, Notation::Arrow | Notation::Sentence)
        || next.first_step.is_some()
        || next.first().position.is_some()
        || next.moves.iter().all(|parsed| !parsed.remarks.is_empty());
    let is_reworded = !kept.is_written_like(next) || kept.is_bracketed;
    !next.is_bracketed && next.moves.len() < kept.moves.len() && is_reworded && is_worded
}

/// What follows the first whole list after words such as "final answer" only explains it.
fn follows_marked_list(pair @ &Pair { kept, next, .. }: &Pair) -> bool {
    let is_sample =
        || kept.moves.len() < next.moves.len() && (is_quoted(next, kept) || kept.has_gap());
    pair.mark == Some(MarkKind::Words) && !pair.is_retracted && kept.moves.len() > 1 && !is_sample()
}

/// Whether `part` repeats the start or the end of `whole`, or matches `whole` at its own step numbers.
fn is_quoted(whole: &Candidate, part: &Candidate) -> bool {
    let numbered = part
        .first_step
        .map_or(0, |step| step.saturating_sub(1) as usize);
    let last = whole.moves.len().saturating_sub(part.moves.len());
    [0, numbered, last].into_iter().any(|start| {
        let there = whole.moves.iter().skip(start);
        there.len() >= part.moves.len()
            && zip(there, &part.moves).all(|(own, other)| own.agrees_with(other))
    })
}
