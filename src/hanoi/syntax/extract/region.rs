//! Reads a part of an answer. That may use several notations, so a move in any of them counts.

use crate::hanoi::syntax::choice::{Choice, Hints};
use crate::hanoi::syntax::notation::{Sample, may_be_heading};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::reader::Reader;
use crate::hanoi::syntax::script::Script;
use crate::hanoi::syntax::shape::Kind;
use crate::hanoi::syntax::vocabulary::is_unspaced;
use crate::text::Span;
use itertools::Itertools;
use std::sync::Arc;

/// A foreign wording is learnt from lines of at most this many bytes.
const LONGEST_WORDING: usize = 100;

pub fn read(text: &str, part: Span, hints: &Hints) -> Script {
    let inside = &text[part.clone()];
    let start = part.start;
    let script = read_at(inside, start, hints);
    if script.moves().next().is_some() || !inside.contains("# ") {
        return script;
    }
    // Markdown's headings are this language's comments, but they may be the only moves.
    let unmarked = inside.split_inclusive(['\n', '\r']).map(|line| {
        let rest = line.trim_start_matches('#');
        " ".repeat(line.len() - rest.len()) + rest
    });
    read_at(&unmarked.collect::<String>(), start, hints)
}

pub fn is_one_move(text: &str, hints: &Hints) -> bool {
    let script = read_at(text, 0, hints);
    let moves: usize = script.moves().map(|(_, count)| count).sum();
    moves == 1 && text.trim().parse::<u64>().is_err()
}

fn read_at(text: &str, start: usize, hints: &Hints) -> Script {
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
    let headings = lines
        .tuple_windows()
        .filter(|(line, next)| could_head(line, next));
    let mut sample = Sample {
        lines: headings.map(|(line, _)| line).collect(),
        doubtful: Vec::new(),
    };
    let read_with = |sample: &Sample| {
        let choice = Choice::lenient(sample, hints);
        Script::of_block(start, Reader::read(text, &choice, false), Arc::new(choice))
    };
    let script = read_with(&sample);
    let unread = script.pieces().filter(|piece| {
        piece.shape.kind == Kind::Text && piece.shape.content.len() <= LONGEST_WORDING
    });
    let unread = unread
        .map(|piece| &text[piece.content().start - start..piece.content().end - start])
        .collect_vec();
    let alike = unread
        .iter()
        .tuple_windows()
        .filter(|(line, next)| starts_alike(line, next));
    let mut repeated = alike
        .flat_map(|(line, next)| [*line, *next])
        .dedup_by(|a, b| a.as_ptr() == b.as_ptr())
        .collect_vec();
    if unread.len() == 1 && script.moves().next().is_none() {
        repeated = unread;
    }
    let phrases = repeated
        .into_iter()
        .map(|line| hints.glossary.phrase(line))
        .collect_vec();
    let is_foreign = |phrase: &&Phrase| {
        phrase
            .tokens()
            .iter()
            .all(|token| token.kind.is_name() || token.kind.is_mark())
    };
    sample.doubtful = phrases
        .iter()
        .filter(is_foreign)
        .map(|phrase| (phrase, 1))
        .collect();
    if sample.doubtful.is_empty() {
        script
    } else {
        read_with(&sample)
    }
}

/// Prose has commas too, but a heading stands above a row with as many.
fn could_head(line: &str, next: &str) -> bool {
    let is_wordy = !line
        .trim_start_matches([' ', '|'])
        .starts_with(|c: char| c.is_ascii_digit() || c == '[');
    let parts_both = |delimiter: char| {
        line.contains(delimiter)
            && next.matches(delimiter).count() >= line.matches(delimiter).count()
    };
    let is_ruled = next.starts_with('|') && next.contains("--");
    is_wordy && may_be_heading(line) && (is_ruled || "|\t,;".chars().any(parts_both))
}

/// Whether two lines have as many words, and the same first letters after any number.
/// In a script without spaces the verb often comes last.
fn starts_alike(line: &str, other: &str) -> bool {
    let opening = |line: &str| {
        line.chars()
            .skip_while(|c| !c.is_alphabetic())
            .take(2)
            .collect::<String>()
    };
    let ending = |line: &str| {
        line.chars()
            .next_back()
            .filter(|&c| is_unspaced(c) && c.is_alphabetic())
    };
    let ends_alike = ending(line).is_some() && ending(line) == ending(other);
    (opening(line) == opening(other) || ends_alike)
        && line.split(' ').count() == other.split(' ').count()
}
