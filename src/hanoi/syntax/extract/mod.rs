//! `--extract`: finds the moves that a longer answer means to be judged by.

mod corrections;
mod echoes;
mod excerpt;
mod grouping;
mod judged;
mod list;
mod marks;
mod retractions;

use super::choice::Choice;
use super::notation::{Sample, may_be_heading};
use super::phrase::Phrase;
use super::reader::{Block, Reader};
use super::script::Script;
use super::shape::{Broken, Kind, Notation, Shape};
use super::vocabulary::is_unspaced;
use crate::text::{Span, Text};
use excerpt::keep_only;
use itertools::Itertools;
use judged::Wanted;
use memchr::memmem;
use std::sync::Arc;

/// A foreign wording is learnt from lines of at most this many bytes.
const LONGEST_WORDING: usize = 100;

#[derive(Default)]
pub struct Extraction {
    /// Something was marked as the answer.
    pub is_marked: bool,
    /// The step numbers that came again, and replaced that step.
    pub corrected: Vec<u32>,
}

/// A script in which everything but the list to be judged is blank.
pub fn extract(text: &Text, named: Option<Notation>) -> (Script, Extraction) {
    let whole = text.contents();
    let thoughts = marks::thoughts(&whole);
    // Thoughts that open the answer are often most of it, and need not be read even as spaces.
    let first_word = whole.len() - whole.trim_start().len();
    let opening = thoughts.iter().rfind(|thought| thought.start <= first_word);
    let start = opening.map_or(text.start(), |thought| thought.end);
    let spoken = marks::blanked(&whole, thoughts);
    let mark = marks::answer(&spoken);
    let region = mark.clone().map_or(start..spoken.len(), |mark| mark.answer);
    let mut extraction = Extraction {
        is_marked: mark.is_some(),
        corrected: Vec::new(),
    };

    let wanted = match &mark {
        Some(mark) if mark.is_enclosed => Wanted::Enclosed,
        Some(_) => Wanted::Announced,
        None => Wanted::Last,
    };

    let spoken = marks::without_typesetting(&spoken);
    let (region, mut script) = named_list(&spoken, &region, wanted)
        .and_then(|tail| read_from_list(&spoken, tail, named))
        .unwrap_or_else(|| (region.clone(), read(&spoken, &region, named)));
    let mut list = judged::find(&script, &spoken, wanted);
    if script.moves().next().is_none() && spoken[region.clone()].contains("# ") {
        // Markdown's headings are this language's comments, but they may be the only moves.
        let unmarked = marks::without_heading_marks(&spoken);
        script = read(&unmarked, &region, named);
        list = judged::find(&script, &unmarked, wanted);
    }
    let corrections = corrections::find(&script, &list, &mut extraction.corrected);
    let mut block = keep_only(&script, &list, &corrections);
    match mark {
        Some(mark) if list.is_empty() => {
            block = Block::default();
            let content = 0..mark.span.len();
            block.push(
                Shape {
                    content,
                    kind: Kind::Broken(Broken::EmptyAnswer),
                    ..Shape::blank(mark.span.len(), 0)
                },
                None,
            );
            (
                Script::of_block(mark.span.start, block, script.choice.clone()),
                extraction,
            )
        }
        _ => (
            Script::of_block(region.start, block, script.choice.clone()),
            extraction,
        ),
    }
}

/// From a list that is called `moves` to the end. What comes before it need not be read, since a
/// list in brackets replaces any earlier one.
fn named_list(text: &str, region: &Span, wanted: Wanted) -> Option<Span> {
    let starts_of = |words: &'static str| {
        let found = memmem::find_iter(text[region.clone()].as_bytes(), words);
        found.map(|at| region.start + at)
    };
    let starts_line = |&at: &usize| text[..at].trim_end_matches(' ').ends_with('\n');
    // An empty list is a line of a program, and replaces nothing.
    let is_filled = |&at: &usize| !text[at..].starts_with("moves = []");
    let assignment = starts_of("moves = [")
        .last()
        .filter(|at| starts_line(at) && is_filled(at));
    // A JSON object may have its reasoning on the same line.
    let key = || starts_of("\"moves\":").exactly_one().ok();
    let start = assignment
        .filter(|_| wanted != Wanted::Announced)
        .or_else(key)?;
    Some(start..region.end)
}

/// `None` unless a move comes first.
fn read_from_list(text: &str, tail: Span, named: Option<Notation>) -> Option<(Span, Script)> {
    let script = read(text, &tail, named);
    let opens_with_move = script
        .pieces()
        .find(|piece| piece.shape.kind != Kind::Blank)?
        .parsed_move()
        .is_some();
    opens_with_move.then_some((tail, script))
}

/// An answer may use several notations, so a move in any of them counts.
fn read(text: &str, region: &Span, named: Option<Notation>) -> Script {
    let region_text = &text[region.clone()];
    // Prose has commas too, but a heading has no spaces after them or stands above a row with a number.
    let ends =
        memchr::memchr2_iter(b'\r', b'\n', region_text.as_bytes()).chain([region_text.len()]);
    let lines = ends
        .scan(0, |next, end| {
            Some(&region_text[std::mem::replace(next, end + 1)..end])
        })
        .filter(|line| !line.is_empty())
        .tuple_windows();
    let headings = lines
        .filter(|(line, next)| could_head(line, next))
        .map(|(line, _)| line);
    let mut sample = Sample {
        lines: headings.collect(),
        doubtful: Vec::new(),
    };
    let read_with = |sample: &Sample| {
        let choice = Choice::lenient(sample, named);
        Script::of_block(
            region.start,
            Reader::read(region_text, &choice, false),
            Arc::new(choice),
        )
    };
    let script = read_with(&sample);

    let is_unread =
        |shape: &Shape| matches!(shape.kind, Kind::Text) && shape.content.len() <= LONGEST_WORDING;
    let counts = script
        .shapes()
        .filter(|(shape, _)| is_unread(shape))
        .map(|(_, count)| count);
    if counts.sum::<usize>() < 2 {
        return script;
    }
    let unread = script.pieces_of(0).filter(|piece| is_unread(piece.shape));
    let alike = unread
        .map(|piece| &text[piece.content()])
        .tuple_windows()
        .filter(|(line, next)| starts_alike(line, next));
    let phrases = alike
        .flat_map(|(line, next)| [line, next])
        .dedup_by(|a, b| a.as_ptr() == b.as_ptr())
        .map(Phrase::new)
        .collect_vec();
    let doubtful = phrases.iter().filter(|phrase| {
        phrase
            .find_all(|kind| kind.is_name() || kind.is_mark())
            .len()
            == phrase.len()
    });
    sample.doubtful = doubtful.map(|phrase| (phrase, 1)).collect();
    if sample.doubtful.len() < 2 {
        script
    } else {
        read_with(&sample)
    }
}

fn could_head(line: &str, next: &str) -> bool {
    let count = |line: &str, delimiter: u8| memchr::memchr_iter(delimiter, line.as_bytes()).count();
    let first = line.bytes().find(|byte| !matches!(byte, b' ' | b'|'));
    let is_wordy = !matches!(first, Some(b'0'..=b'9' | b'['));
    let parts_both = |&delimiter: &u8| {
        let own = count(line, delimiter);
        own > 0 && count(next, delimiter) >= own
    };
    is_wordy && may_be_heading(line) && b"|\t,;".iter().any(parts_both)
}

/// Whether two lines have as many words, and the same first letters after any number.
/// In a script without spaces the verb often comes last.
fn starts_alike(line: &str, other: &str) -> bool {
    let opening = |line: &str| {
        let mut letters = line.chars().skip_while(|c| !c.is_alphabetic());
        [letters.next(), letters.next()]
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
