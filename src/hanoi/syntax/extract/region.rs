//! Reads a part of an answer. That may use several notations, so a move in any of them counts.

use crate::hanoi::syntax::PieceKind;
use crate::hanoi::syntax::blanking::without_heading_marks;
use crate::hanoi::syntax::guess::block_reader::{BlockReader, SettingsAre};
use crate::hanoi::syntax::guess::choice::{Choice, Hints};
use crate::hanoi::syntax::guess::notations::{Sample, may_be_heading};
use crate::hanoi::syntax::guess::vocabulary::is_unspaced;
use crate::hanoi::syntax::script::Script;
use crate::text::Span;
use itertools::Itertools;

/// A foreign wording is learnt from lines of at most this many bytes.
const LONGEST_WORDING: usize = 100;

pub fn read(text: &str, part: Span, hints: &Hints) -> (Script, Choice) {
    let inside = &text[part.clone()];
    let start = part.start;
    let (script, choice) = read_at(inside, start, hints);
    if script.has_moves() || !inside.contains("# ") {
        return (script, choice);
    }
    // Markdown's headings are this language's comments, but they may be the only moves.
    read_at(&without_heading_marks(inside, 1), start, hints)
}

pub fn is_one_move(text: &str, hints: &Hints) -> bool {
    let (script, _) = read_at(text, 0, hints);
    let is_count = text.trim().parse::<u64>().is_ok();
    script.move_count() == 1 && !is_count
}

/// Reads a text that stands so far into the answer. If some lines stay unread and share a foreign
/// wording, that is learnt and the text is read again.
fn read_at(text: &str, start: usize, hints: &Hints) -> (Script, Choice) {
    let read_with = |sample: &Sample| {
        let choice = Choice::lenient(sample, hints);
        let block = BlockReader::read(text, &choice, SettingsAre::Text);
        (Script::of_block(0, block), choice)
    };
    let mut sample = Sample {
        lines: possible_headings(text),
        doubtful: Vec::new(),
    };
    let (mut script, mut choice) = read_with(&sample);
    let phrases = repeated_wordings(text, &script)
        .into_iter()
        .map(|line| hints.glossary.phrase(line))
        .filter(|phrase| !phrase.has_any(|kind| !kind.is_name() && !kind.is_mark()))
        .collect_vec();
    if !phrases.is_empty() {
        sample.doubtful = phrases.iter().map(|phrase| (phrase, 1)).collect();
        (script, choice) = read_with(&sample);
    }
    (script.shifted(start), choice)
}

fn possible_headings(text: &str) -> Vec<&str> {
    let lines = text.split(['\r', '\n']).filter(|line| !line.is_empty());
    let headings = lines
        .tuple_windows()
        .filter(|(line, next)| could_head(line, next));
    headings.map(|(line, _)| line).collect()
}

/// The unread lines that are worded like their neighbour, or the one line of a text that has no other.
fn repeated_wordings<'a>(text: &'a str, script: &Script) -> Vec<&'a str> {
    let unread = script
        .pieces()
        .filter(|piece| piece.shape.kind == PieceKind::Text)
        .map(|piece| &text[piece.content()])
        .filter(|line| line.len() <= LONGEST_WORDING)
        .collect_vec();
    if unread.len() == 1 && !script.has_moves() {
        return unread;
    }
    let alike = (1..unread.len()).filter(|&index| starts_alike(unread[index - 1], unread[index]));
    let indices = alike.flat_map(|index| [index - 1, index]).dedup();
    indices.map(|index| unread[index]).collect()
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
