//! What a piece of text is, wherever it stands, and how a line with several moves is cut up.

use super::phrase::{Class, Phrase, Slots};
use super::words::Cue;
use crate::text::{Node, Span};
use std::iter;

/// No move is longer, so no more of a piece is looked at.
const LONGEST_PHRASE: usize = 400;
pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

#[derive(Debug)]
pub struct Form {
    /// With any line end.
    pub length: usize,
    pub line_ends: u32,
    /// Without the spaces around it and the comment.
    pub content: Span,
    pub comment: Option<Span>,
    pub kind: Kind,
    /// Empty unless the kind is `Words`. Its spans count from the start of the content.
    pub phrase: Phrase,
    /// By how much brackets deepen within it: at the deepest, and by its end.
    pub nesting: (i32, i32),
    /// The word that was a long number, which differs between pieces of this form.
    pub counter: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// Spaces, a comment, a fence, or the brackets of a list.
    Blank,
    Setting {
        keyword: Span,
        value: Span,
        has_separator: bool,
    },
    Words,
}

/// Gives the length of the first piece of a text.
type Cutter = fn(&str) -> usize;

impl Form {
    /// A whole line, with the leaves of its syntax tree.
    pub fn of_line(line: &str, nodes: &[Node]) -> Self {
        let find = |kind| nodes.iter().find(|node| &*node.kind == kind).map(|node| node.span.clone());
        let mut form = Self::new(line, find("comment"));
        if let Some(keyword) = find("keyword") {
            let value = find("value").unwrap_or(form.content.end..form.content.end);
            let has_separator = line[keyword.end..value.start].contains([':', '=']);
            (form.kind, form.phrase) = (Kind::Setting { keyword, value, has_separator }, Phrase::default());
        } else if find("arrow").is_some() && form.phrase.words.len() == 3 {
            form.phrase.reading = Some((Class::Native, Slots { from: Some(0), to: 2, ..Slots::default() }));
        }
        form
    }

    pub fn new(piece: &str, comment: Option<Span>) -> Self {
        let before = &piece[..comment.as_ref().map_or(piece.len(), |comment| comment.start)];
        let comment = slashes(before).map(|start| start..piece.trim_end().len()).or(comment);
        let before = piece[..comment.as_ref().map_or(piece.len(), |comment| comment.start)].trim_end();
        let text = before.trim_start();
        let content = if text.is_empty() { 0..0 } else { before.len() - text.len()..before.len() };
        let mut phrase = if is_blank(text) {
            Phrase::default()
        } else {
            Phrase::new(&text[..text.floor_char_boundary(LONGEST_PHRASE)])
        };
        if text.len() > LONGEST_PHRASE {
            phrase.is_like_a_move |= phrase.reading.take().is_some();
            phrase.words.clear();
        }
        let nesting = text.chars().fold((0, 0), |(deepest, depth), c| {
            let depth = depth + i32::from(OPENING.contains(&c)) - i32::from(CLOSING.contains(&c));
            (deepest.max(depth), depth)
        });
        let line_ends = (piece.matches(['\r', '\n']).count() - piece.matches("\r\n").count()) as u32;
        let kind = if phrase.text.is_empty() { Kind::Blank } else { Kind::Words };
        Self { length: piece.len(), line_ends, content, comment, kind, phrase, nesting, counter: None }
    }

    /// Where a word of the phrase is within the piece.
    pub fn word_span(&self, index: usize) -> Span {
        let span = &self.phrase.words[index].span;
        self.content.start + span.start..self.content.start + span.end
    }

    /// Cheap enough to ask of every line, so that few have to be cut up on trial.
    pub fn may_hold_several(&self) -> bool {
        let links = self.phrase.words.iter().filter(|word| word.cue.is_link()).count();
        let is_one_move = self.phrase.reading.is_some_and(|(class, _)| class <= Class::Cued) && links < 2;
        self.kind == Kind::Words && !is_one_move
    }
}

/// The pieces of a line's content, if it is a list of moves.
pub fn cut(content: &str) -> Option<impl Iterator<Item = &str>> {
    let cutters: [Cutter; 6] = [
        after_tuple,
        |text| after(text, ";"),
        |text| after(text, ","),
        |text| after(text, "|"),
        |text| after(text, ". "),
        |text| after(text, " "),
    ];
    let window = &content[..content.floor_char_boundary(3 * LONGEST_PHRASE)];
    let cutter = cutters.into_iter().find(|&cutter| is_list(window, cutter))?;
    Some(pieces(content, cutter))
}

/// How much of `rest` belongs to a tuple that was opened at the end of the line before, with a
/// value on each line, as JSON is often printed.
pub fn rest_of_tuple(rest: &str, most: usize) -> Option<usize> {
    let window = &rest[..rest.floor_char_boundary(most)];
    let end = window.find(|c| OPENING.contains(&c) || CLOSING.contains(&c) || c == '#')?;
    let lines: Vec<&str> = window[..end].trim().split(['\r', '\n']).filter(|line| !line.is_empty()).collect();
    let is_field = |line: &&str| Phrase::new(line).words.len() <= 1 + usize::from(line.contains(':'));
    let is_tuple = window[end..].starts_with(CLOSING) && lines.len() >= 2 && lines.iter().all(is_field);
    is_tuple.then_some(end + 1).filter(|_| Phrase::new(&format!("[{}", &window[..=end])).reading.is_some())
}

/// Judges by the first two pieces.
fn is_list(text: &str, cutter: Cutter) -> bool {
    let mut pieces = pieces(text, cutter);
    let Some((first, second)) = pieces.next().zip(pieces.next()).filter(|_| !text.contains("[]")) else { return false };
    let class = |phrase: &Phrase| phrase.reading.map(|(class, _)| class).filter(|&class| class != Class::Loose);
    let opening = Form::new(first, None).phrase;
    let Some(opening_class) = class(&opening) else { return false };
    let next = Form::new(second, None).phrase;
    let is_tuple = matches!(opening_class, Class::Bare(_)) && first.contains(OPENING);
    let ends_list = is_tuple && (first.matches(CLOSING).count() > 1 || next.is_elision());
    // In `12. 13` and `10 13` the first number counts.
    let is_step = opening_class == Class::Pair && opening.has(Cue::Number) && !first.contains([',', ';']);
    (class(&next).is_some() || ends_list) && !(is_step && pieces.next().is_none())
}

fn pieces(mut text: &str, cutter: Cutter) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(cutter(text));
        (!piece.is_empty()).then_some(piece)
    })
}

fn after(text: &str, separator: &str) -> usize {
    let rest = text.split_once(separator).map_or("", |(_, rest)| rest.trim_start());
    text.len() - rest.len()
}

fn after_tuple(text: &str) -> usize {
    // Dots between two tuples are a piece of their own.
    let end = if text.starts_with(['.', '…']) { text.find(OPENING).filter(|&at| at > 0) } else { text.find(CLOSING) };
    let rest = text[end.unwrap_or(text.len())..].trim_start_matches(|c| CLOSING.contains(&c) || ", ;`$".contains(c));
    text.len() - if rest.starts_with("..") { rest } else { rest.trim_start_matches('.') }.len()
}

fn slashes(text: &str) -> Option<usize> {
    text.find("//").filter(|&at| !text[..at].ends_with(':'))
}

fn is_blank(text: &str) -> bool {
    let is_fence =
        text.strip_prefix("```").or(text.strip_prefix("~~~")).is_some_and(|tag| tag.chars().all(char::is_alphanumeric));
    let is_rule = text.chars().all(|c| "[](){},;:|+*_=~`$\\ \t-─━═".contains(c));
    let opens_list =
        text.ends_with(OPENING) && !text.contains(|c: char| c.is_ascii_digit() || CLOSING.contains(&c) || c == '>');
    is_fence || is_rule || opens_list
}
