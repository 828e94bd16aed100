//! Parts a text into pieces, each of which holds at most one move.

use super::notations::key_of_line;
use super::vocabulary::is_among;
use crate::hanoi::syntax::settings::Setting;
use crate::hanoi::syntax::shape::Nesting;
use crate::text::{Text, line_length};
use std::iter;

pub const OPENING: [char; 3] = ['[', '(', '{'];
pub const CLOSING: [char; 3] = [']', ')', '}'];

/// How far a move that spans lines may reach, in bytes.
pub const REACH: usize = 512;

/// Gives the length of the first piece of a line that lists several moves.
pub type Cutter = fn(&str) -> usize;

/// The ways to cut a line, in the order in which they are tried. Each takes at least one character.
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

/// Whether the line that starts at `at` is sure to start a statement, so that a block may start there.
pub fn starts_statement(text: &Text, at: usize) -> bool {
    let above = text.slice(text.floor(at.saturating_sub(REACH))..at);
    let ahead = text.slice(at..text.floor(at + REACH / 4));
    let whole_line = &ahead[..line_length(&ahead).0];
    let line = whole_line.trim();
    let is_lone_bracket = line.len() == 1 && line.ends_with(OPENING);
    if is_lone_bracket && above.trim_end().ends_with(',') {
        return true;
    }
    let may_be_later_field = !line.starts_with('-') && key_of_line(whole_line).is_some();
    if may_be_later_field {
        return false;
    }
    let opens_item = |line: &str| line.trim_end().ends_with(OPENING);
    let may_be_in_item = above.split(['\n', '\r']).any(opens_item) && !opens_item(line);
    let follows_item = above.trim_end().trim_end_matches(',').ends_with(CLOSING);
    !may_be_in_item || (follows_item && line.starts_with(OPENING))
}

pub fn nesting(text: &str) -> Nesting {
    let mut nesting = Nesting::default();
    for byte in text.bytes() {
        nesting.change += deepening(byte);
        nesting.deepest = nesting.deepest.max(nesting.change);
    }
    nesting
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

/// The length up to the bracket that closes an item with one value on each line, as JSON is often printed.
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

/// The length of the further `key: value` lines of a YAML item, whose `first` line is given.
fn more_fields(first: &str, window: &str) -> Option<usize> {
    let is_new_item = |line: &str| line.trim_start().starts_with('-');
    let first_key = key_of_line(first)?;
    // Without a dash, `from: A` above `to: C` is two settings.
    if !is_new_item(first) && !is_among(first_key, "disk disc step move source") {
        return None;
    }
    let mut keys = vec![first_key];
    let mut rest = window;
    while let Some(key) = key_of_line(&rest[..line_length(rest).0]) {
        let is_setting = Setting::of_keyword(key)
            .is_some_and(|setting| !matches!(setting, Setting::From | Setting::To));
        if keys.contains(&key) || is_new_item(rest) || is_setting {
            break;
        }
        keys.push(key);
        rest = &rest[line_length(rest).1..];
    }
    Some(window.len() - rest.len())
}

/// Cuts after the first separator, and the spaces that follow it.
fn after(text: &str, separator: &str) -> usize {
    let words = text.trim_start();
    let found = memchr::memchr_iter(separator.as_bytes()[0], words.as_bytes())
        .find(|&at| words[at..].starts_with(separator));
    let rest = found.map_or("", |at| words[at + separator.len()..].trim_start());
    text.len() - rest.len()
}

/// Cuts after the first closing bracket, and the punctuation that follows it.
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
