//! Parts a text into pieces, each of which holds at most one move.

use super::notation::key_of_line;
use super::shape::Name;
use crate::text::{Text, line_length};
use std::iter;

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

/// How far a move that spans lines may reach, in bytes.
pub const REACH: usize = 512;

/// Gives the length of the first piece of a line that lists several moves.
pub type Cutter = fn(&str) -> usize;

/// In the order in which they are tried. Each takes at least one character.
pub const CUTTERS: [Cutter; 9] = [
    after_tuple,
    after_destination,
    |text| after(text, ";"),
    |text| after(text, ". "),
    |text| after(text, ","),
    |text| after(text, " then "),
    |text| after(text, "|"),
    after_arrow_and_peg,
    |text| after(text, " "),
];

/// How much of `rest` the first statement takes: a line, or the lines of one JSON or YAML item.
pub fn statement_length(rest: &str) -> usize {
    let (line, below) = rest.split_at(line_length(rest).1);
    let window = &below[..below.floor_char_boundary(REACH / 2)];
    let more = if line.trim_end().ends_with(OPENING) {
        rest_of_item(window)
    } else {
        more_fields(line, window)
    };
    line.len() + more.unwrap_or(0)
}

/// Whether a line could be the first of several in one statement.
pub fn may_go_on(line: &str) -> bool {
    line.trim_end().ends_with(OPENING) || key_of_line(line).is_some()
}

/// Whether the line that starts at `at` is sure to start a statement.
pub fn starts_statement(text: &Text, at: usize) -> bool {
    let before = text.slice(text.floor(at.saturating_sub(REACH))..at);
    let line = text.slice(at..text.floor(at + REACH / 4));
    let line = &line[..line_length(&line).0];
    let is_later_field = !line.trim_start().starts_with('-') && key_of_line(line).is_some();
    let is_in_item = before
        .split(['\n', '\r'])
        .any(|line| line.trim_end().ends_with(OPENING))
        && !line.trim_end().ends_with(OPENING);
    !is_later_field
        && (!is_in_item
            || before.trim_end().trim_end_matches(',').ends_with(CLOSING)
                && line.trim_start().starts_with(OPENING))
        || line.trim().len() == 1
            && line.trim().ends_with(OPENING)
            && before.trim_end().ends_with(',')
}

/// By how much brackets deepen within a text: at the deepest, and by its end.
pub fn nesting(text: &str) -> (i32, i32) {
    text.bytes().fold((0, 0), |(deepest, depth), byte| {
        let depth = depth + deepening(byte);
        (deepest.max(depth), depth)
    })
}

fn deepening(byte: u8) -> i32 {
    i32::from(OPENING.contains(&byte.into())) - i32::from(CLOSING.contains(&byte.into()))
}

pub fn pieces(mut text: &str, cutter: Cutter) -> impl Iterator<Item = &str> {
    iter::from_fn(move || {
        let piece;
        (piece, text) = text.split_at(cutter(text));
        (!piece.is_empty()).then_some(piece)
    })
}

/// Up to the bracket that closes an item with one value on each line, as JSON is often printed.
fn rest_of_item(window: &str) -> Option<usize> {
    let mut length = 0;
    let mut values = 0;
    for line in window.split_inclusive(['\n', '\r']) {
        let content = line.trim();
        if content.starts_with(CLOSING) {
            return (values >= 2).then(|| length + line_length(&window[length..]).1);
        }
        let is_field =
            content.contains("\":") && !content.ends_with(OPENING) && !content.starts_with(OPENING);
        let words = content.split([' ', ',']).filter(|word| !word.is_empty());
        let is_value = words.count() <= 2
            && !content.contains(OPENING)
            && !content.trim_end_matches(',').contains([',', '>']);
        if content.contains('#') || !(is_field || is_value) {
            return None;
        }
        values += usize::from(!content.is_empty());
        length += line.len();
    }
    None
}

/// The further `key: value` lines of a YAML item.
fn more_fields(first: &str, window: &str) -> Option<usize> {
    // Without a dash, `from: A` above `to: C` is two settings.
    let key = key_of_line(first).filter(|key| {
        first.trim_start().starts_with('-')
            || ["disk", "disc", "step", "move", "source"].contains(&&*key.to_lowercase())
    })?;
    let mut keys = vec![key];
    let mut length = 0;
    while let Some(key) = key_of_line(&window[length..][..line_length(&window[length..]).0]) {
        if keys.contains(&key)
            || window[length..].trim_start().starts_with('-')
            || Name::of(key).is_some_and(|name| name != Name::From && name != Name::To)
        {
            break;
        }
        keys.push(key);
        length += line_length(&window[length..]).1;
    }
    Some(length)
}

fn after(text: &str, separator: &str) -> usize {
    let words = text.trim_start();
    let found = memchr::memchr_iter(separator.as_bytes()[0], words.as_bytes())
        .find(|&at| words[at..].starts_with(separator));
    let rest = found.map_or("", |at| words[at + separator.len()..].trim_start());
    text.len() - rest.len()
}

fn after_tuple(text: &str) -> usize {
    let bytes = text.as_bytes();
    // Dots between two tuples are a piece of their own.
    let is_elision = bytes.starts_with(b"..") || text.starts_with('…');
    let wanted = if is_elision { 1 } else { -1 };
    let end = bytes.iter().position(|&byte| deepening(byte) == wanted);
    let mut end = end.unwrap_or(bytes.len());
    while let Some(b']' | b')' | b'}' | b',' | b' ' | b';' | b'`' | b'$') = bytes.get(end) {
        end += 1;
    }
    end + usize::from(bytes.get(end) == Some(&b'.') && bytes.get(end + 1) != Some(&b'.'))
}

/// Cuts prose at the first comma or full stop after a `to` and its peg.
fn after_destination(text: &str) -> usize {
    let ends_move = |&at: &usize| {
        text[..at]
            .rsplit(' ')
            .skip(1)
            .take(2)
            .any(|word| word == "to")
    };
    let marks = text.match_indices([',', '.', ';']).map(|(at, _)| at);
    let end = marks
        .filter(|&at| text[at + 1..].starts_with(' '))
        .find(ends_move);
    end.map_or(text.len(), |at| {
        text.len() - text[at + 1..].trim_start().len()
    })
}

/// Cuts a list that has no separators, such as `A -> B A -> C`.
fn after_arrow_and_peg(text: &str) -> usize {
    let peg = text
        .split_once(['>', '→'])
        .map_or("", |(_, rest)| rest.trim_start());
    text.len() - peg.len() + after(peg, " ")
}
