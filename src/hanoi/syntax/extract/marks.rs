//! What an answer marks as its reasoning, and as its result.

use super::phrases::offers_choice;
use crate::hanoi::syntax::blanking::blank;
use crate::lazy::Lazy;
use crate::text::Span;
use itertools::Itertools;
use regex::Regex;

pub struct Mark {
    pub kind: MarkKind,
    /// The opening tag, or the words.
    pub span: Span,
    pub answer: Span,
}

#[derive(Clone, Copy, PartialEq)]
pub enum MarkKind {
    /// Tags or a box, which say where the answer ends.
    Enclosure,
    /// A box for each move.
    Boxes,
    /// Words such as "final answer". The answer runs to the end of the text.
    Words,
}

fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("the pattern is valid")
}

impl Mark {
    pub fn is_alternative_to(&self, before: &Self, text: &str) -> bool {
        let between = text.get(before.answer.end..self.span.start);
        let closing = between.and_then(|between| between.split_once(['>', '}']));
        closing.is_some_and(|(_, after)| offers_choice(after))
    }
}

/// The text without special tokens and typesetting.
pub fn without_markup(text: &str) -> String {
    static TOKEN: Lazy<Regex> = Lazy::new(|| pattern(r"<\|[a-z_]+\|>"));
    // The braces of LaTeX's `\text{…}` would pass for those of a list.
    static TYPESET: Lazy<Regex> = Lazy::new(|| pattern(r"\\text\{[^{}]*\}"));
    let mut spoken = text.to_string();
    for found in TYPESET.find_iter(text) {
        spoken.replace_range(found.start()..found.start() + 6, "      ");
        spoken.replace_range(found.end() - 1..found.end(), " ");
    }
    // A JSON object may have its reasoning on the line of its moves.
    let before_keys = text
        .match_indices("\"moves\":")
        .filter(|&(at, _)| text[..at].ends_with([' ', ',', '{']));
    let tokens = TOKEN.find_iter(text).map(|token| token.range());
    for span in before_keys.map(|(at, _)| at - 1..at).chain(tokens) {
        blank(&mut spoken, span);
    }
    spoken
}

/// The marks in order. What stands between boxes that each hold one move is blanked.
pub fn find(text: &mut String, is_one_move: impl Fn(&str) -> bool) -> Vec<Mark> {
    static OPENING: Lazy<Regex> = Lazy::new(|| {
        pattern(
            r"(?xim-u) <(answer|solution|final[_-]answer)> | (\\boxed\{)
            | \b(?: final\ answer(?:\ is)? | the\ answer\ is )\b
            | ^[\ *_]*answer[*_]*: | ^\#+[\ *]*(?:answer\b|final\ solution\b) | ^(\#\#\#\#\ )",
        )
    });
    let mut marks = Vec::<Mark>::new();
    let is_only_h4 = text.matches("#### ").count() == 1;
    let found = OPENING.captures_iter(text).collect_vec();
    let enclosures = found
        .iter()
        .filter(|opening| opening.get(1).or(opening.get(2)).is_some());
    let mut next_starts = enclosures
        .map(|opening| opening.get_match().start())
        .skip(1);
    for opening in &found {
        let span = opening.get_match().range();
        let is_enclosure = opening.get(1).or(opening.get(2)).is_some();
        let is_enclosed = marks
            .last()
            .is_some_and(|last| last.kind != MarkKind::Words && span.start < last.answer.end);
        let (kind, answer) = if is_enclosure {
            let inside = &text[span.end..next_starts.next().unwrap_or(text.len())];
            let length = opening.get(1).map_or_else(
                || closing_brace(inside),
                |name| closing_tag(inside, name.as_str()),
            );
            let end = span.end + length.unwrap_or(inside.len());
            (MarkKind::Enclosure, Some(span.end..end))
        } else if opening.get(3).is_some() && (!is_only_h4 || is_title(&text[span.end..])) {
            continue;
        } else {
            let answer = announced(text, span.end).filter(|_| !is_enclosed);
            (MarkKind::Words, answer)
        };
        marks.extend(answer.map(|answer| Mark { kind, span, answer }));
    }
    join_boxes(text, &mut marks, is_one_move);
    marks
}

fn join_boxes(text: &mut String, marks: &mut Vec<Mark>, is_one_move: impl Fn(&str) -> bool) {
    let is_boxed_move = |mark: &&Mark| {
        text[mark.span.clone()].ends_with('{') && is_one_move(&text[mark.answer.clone()])
    };
    let count = marks.iter().rev().take_while(is_boxed_move).count();
    if count > 1 {
        let boxes = marks.split_off(marks.len() - count);
        for (before, after) in boxes.iter().tuple_windows() {
            blank(text, before.answer.end..after.answer.start);
        }
        let answer = boxes[0].answer.start..boxes[count - 1].answer.end;
        marks.push(Mark {
            kind: MarkKind::Boxes,
            span: boxes[0].span.clone(),
            answer,
        });
    }
}

/// After `####`, which is also a Markdown heading, an answer starts with no word but `moves`.
fn is_title(rest: &str) -> bool {
    let words = rest.trim_start_matches(['*', ' ']);
    let (word, _) = words
        .split_once(|c: char| !c.is_alphabetic())
        .unwrap_or((words, ""));
    word.len() > 1 && word != "moves" && !rest.starts_with("Move disk")
}

fn closing_brace(inside: &str) -> Option<usize> {
    let mut depth = 1;
    inside.bytes().position(|byte| {
        depth += i32::from(byte == b'{') - i32::from(byte == b'}');
        depth == 0
    })
}

fn closing_tag(inside: &str, name: &str) -> Option<usize> {
    let closes = |&at: &usize| {
        inside
            .get(at + 2..at + 2 + name.len())
            .is_some_and(|found| found.eq_ignore_ascii_case(name))
    };
    inside.match_indices("</").map(|(at, _)| at).find(closes)
}

/// What follows some words, unless they only end a sentence, as in "That is my final answer."
fn announced(text: &str, end: usize) -> Option<Span> {
    let rest = text[end..].trim_start_matches(['*', '_', ' ']);
    let ends_sentence =
        rest.is_empty() || rest.starts_with(['.', '!', ',']) && !rest.starts_with("..");
    let is_comment = ["correct", "right", "optimal", "complete"]
        .iter()
        .any(|word| rest.starts_with(word));
    (!ends_sentence && !is_comment)
        .then(|| text.len() - rest.trim_start_matches([':', '*']).len()..text.len())
}
