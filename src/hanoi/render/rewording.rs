//! Writes a move in the wording of one that is already there.

use super::phrases;
use crate::hanoi::analysis::Analysis;
use crate::hanoi::model::{Disk, Move, Peg, Position};
use crate::hanoi::syntax::{Piece, Size, Source, Stack, Word, disk_letter};
use crate::text::{Edit, Span};
use itertools::Itertools;

/// The edits that make a piece say another move, which is played from `before`.
pub fn reworded(analysis: &Analysis, piece: &Piece, before: &Position, played: Move) -> Vec<Edit> {
    let (Some(parsed), roles) = (piece.parsed_move(), analysis.setup.roles) else {
        return Vec::new();
    };
    let disk = |model: &Word, disk: Disk| match disk_letter(&model.text) {
        _ if parsed.declared_disk.is_some() => phrases::disk(analysis, disk),
        _ if roles.size(parsed).is_some() => by_size(analysis, &model.text, disk),
        Some(_) if disk <= 26 => char::from(b'A' + disk - 1).into(),
        _ => with_number(&model.text, phrases::disk_number(analysis, disk)),
    };
    let place = |peg: Peg, support: Option<Disk>| match (parsed.source, support, &parsed.disk) {
        (Source::Support, Some(support), Some(model)) => disk(model, support),
        _ => phrases::peg(analysis, peg).into(),
    };
    let words = [
        roles
            .disk(parsed)
            .map(|word| (word, disk(word, played.disk))),
        roles
            .source(parsed)
            .map(|word| (word, place(played.from, before.below(played.disk)))),
        Some((&parsed.to, place(played.to, before.top(played.to)))),
    ];
    let words = words
        .into_iter()
        .flatten()
        .filter(|(word, _)| !word.span.is_empty());
    let mut edits = words
        .map(|(word, text)| Edit::replace(piece.absolute(&word.span), text))
        .collect_vec();
    edits.extend(reprinted(analysis, piece, &before.after(played)));
    edits.sort_by_key(|edit| edit.span.start);
    edits
}

/// The edits that make the stacks that a piece prints show this position.
pub fn reprinted(analysis: &Analysis, piece: &Piece, position: &Position) -> Vec<Edit> {
    let stacks = analysis.reading.stacks(&analysis.text, piece);
    if stacks.is_empty() {
        return Vec::new();
    }
    let text = &analysis.text;
    let actual = phrases::stacks(analysis, position).0;
    let content = text.slice(piece.content());
    let longest = stacks
        .iter()
        .max_by_key(|stack| stack.disks.len())
        .map(|stack| text.slice(stack.span.clone()))
        .unwrap_or_default();
    let is_bracketed = content.contains('[') && !longest.contains(' ') && !longest.contains(',');
    let between = if longest.contains(", ") || is_bracketed {
        ", "
    } else if longest.contains(',') {
        ","
    } else {
        " "
    };
    let nothing = if content.contains(" / ") { "-" } else { "" };
    let edit = |(index, stack): (usize, &Stack)| {
        let disks = actual.get(usize::from(peg_of(analysis, index, stack)?))?;
        Some(Edit::replace(
            stack.span.clone(),
            if disks.is_empty() {
                nothing.into()
            } else {
                disks.iter().join(between)
            },
        ))
    };
    stacks.iter().enumerate().filter_map(edit).collect()
}

/// The peg that a printed stack belongs to. One with no label, or with `left` in a script of
/// numbered pegs, goes by its place among the others.
pub fn peg_of(analysis: &Analysis, index: usize, stack: &Stack) -> Option<Peg> {
    let Some(label) = &stack.label else {
        return Peg::try_from(index).ok();
    };
    let labels = &analysis.setup.labels;
    let without_word = label.trim_start_matches(|c: char| c.is_alphabetic() || c == '_');
    let by_place = || {
        ["left", "middle", "right"]
            .iter()
            .position(|name| name.eq_ignore_ascii_case(label))
            .map(|peg| peg as Peg)
    };
    labels
        .peg(label)
        .or_else(|| labels.peg(without_word))
        .or_else(|| by_place().filter(|_| labels.pegs == 3))
}

/// The part `within` of the text, with those of the edits that lie in it.
pub fn applied(analysis: &Analysis, within: Span, edits: &[Edit]) -> String {
    let mut result = String::new();
    let mut done = within.start;
    for edit in edits.iter().sorted_by_key(|edit| edit.span.start) {
        if edit.span.start >= done && edit.span.end <= within.end {
            result += &analysis.text.slice(done..edit.span.start);
            result += &edit.text;
            done = edit.span.end;
        }
    }
    result + &analysis.text.slice(done..within.end)
}

/// The word for a disk's size, in the style of a `model` such as `small`, `Largest` or `M`.
fn by_size(analysis: &Analysis, model: &str, disk: Disk) -> String {
    let roles = analysis.setup.roles;
    let disks = analysis.puzzle().disks;
    let plain = ["small", "medium", "large", "smallest", "largest"];
    let superlative = ["smallest", "medium", "largest"];
    let words = if model.ends_with("est") {
        &superlative[..]
    } else {
        &plain[..]
    };
    let names_disk = |word: &&&str| {
        Size::of(word).and_then(|size| roles.disk_of_size(size, disks)) == Some(disk)
    };
    let Some(word) = words.iter().find(names_disk) else {
        return ordinal(phrases::disk_number(analysis, disk));
    };
    let (initial, rest) = word.split_at(1);
    match model.len() {
        1 => initial.to_uppercase(),
        _ if model.starts_with(char::is_uppercase) => initial.to_uppercase() + rest,
        _ => word.to_string(),
    }
}

fn ordinal(number: u64) -> String {
    let ending = match (number % 100, number % 10) {
        (11..=13, _) => "th",
        (_, 1) => "st",
        (_, 2) => "nd",
        (_, 3) => "rd",
        _ => "th",
    };
    format!("{number}{ending}")
}

/// `d3` for `d1`. A word such as `two` just becomes the number.
fn with_number(model: &str, number: u64) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    match (model.find(is_digit), model.rfind(is_digit)) {
        (Some(first), Some(last)) => format!("{}{number}{}", &model[..first], &model[last + 1..]),
        _ => number.to_string(),
    }
}
