//! Lines that repeat one wording, in any language. The words that change are the move.

use super::parse::{Found, MoveParser, Parse, Sample};
use crate::hanoi::syntax::phrase::Phrase;
use crate::hanoi::syntax::shape::{Broken, Source};
use crate::hanoi::syntax::vocabulary::TokenKind;
use crate::hanoi::syntax::vocabulary::TokenKind::*;
use itertools::Itertools;

/// Words for "from" that stand before their peg, and after it. Without one, the source comes first.
const FROM_BEFORE: [&str; 16] = [
    "von", "vom", "de", "del", "du", "desde", "depuis", "da", "dal", "van", "från", "fra", "dari",
    "từ", "с", "из",
];
const FROM_AFTER: [&str; 3] = ["から", "에서", "से"];
/// How words start that make a 1 before them a count: "disk", or a counter for pieces.
const COUNTED: [&str; 10] = [
    "dis", "sch", "skiv", "ring", "an", "диск", "个", "個", "枚", "개",
];

#[derive(Debug)]
struct Wording {
    /// For each word: what it always is, or `None` where it changes.
    fixed: Vec<Option<String>>,
    /// The words that are the step and the disk.
    numbers: Vec<usize>,
    from: usize,
    to: usize,
    /// A word such as `von` says that the source is a peg, even if it is a number.
    is_source_marked: bool,
}

/// A line's words, and how often it comes.
type Line<'a> = (Vec<(TokenKind, &'a str)>, usize);

pub fn learn(sample: &Sample) -> Option<Box<dyn MoveParser>> {
    let candidates = sample
        .doubtful
        .iter()
        .filter(|(phrase, _)| is_foreign(phrase));
    let lines = candidates.map(|&(phrase, count)| {
        let word = |index| (phrase.kind(index), phrase.word(index));
        (words(phrase).into_iter().map(word).collect_vec(), count)
    });
    let by_length = lines.into_group_map_by(|(words, _)| words.len());
    let (length, mut lines) = by_length
        .into_iter()
        .max_by_key(|(length, lines)| (total(lines), *length))?;

    // No peg is the source of more than two moves in three.
    let commonest: Vec<_> = (0..length)
        .map(|column| commonest(&lines, column))
        .collect::<Option<_>>()?;
    let is_fixed = |&(kind, _, count): &(TokenKind, &str, usize)| {
        !kind.is_value() && count * 3 > total(&lines) * 2
    };
    let mut fixed = commonest
        .iter()
        .map(|word| is_fixed(word).then(|| word.1.to_string()))
        .collect_vec();
    lines.retain(|(words, _)| fits(&fixed, words.iter().map(|word| word.1)));

    let changes = |&column: &usize| !lines.iter().map(|(words, _)| words[column].1).all_equal();
    let is_value = |&column: &usize| commonest[column].0.is_value();
    let is_number = |&column: &usize| commonest[column].0 == Number;
    let mut columns = (0..length)
        .filter(|&column| fixed[column].is_none())
        .filter(changes)
        .collect_vec();
    // In a single line nothing changes, so its numbers and capitals are the move, if a word marks the source.
    let is_single = total(&lines) == 1;
    if is_single {
        columns = (0..length)
            .filter(|column| {
                is_value(column)
                    && (commonest[*column].1.len() > 1
                        || !commonest[*column].1.starts_with(char::is_lowercase))
            })
            .collect();
    }
    // Endings that change with the word before them are not parts of the move.
    if columns.iter().copied().filter(is_value).count() >= 2 {
        columns.retain(is_value);
    }
    // Printing the same disk on every line is a common bug, but a 1 may only say how many move.
    let is_count = |&column: &usize| {
        let word = |column: usize| commonest.get(column).map_or("", |word| word.1);
        let next = word(column + 1).to_lowercase();
        // `第` makes a number an ordinal.
        let is_ordinal = word(column.wrapping_sub(1)).ends_with('第');
        word(column) == "1" && !is_ordinal && COUNTED.iter().any(|start| next.starts_with(start))
    };
    let is_stuck_disk =
        |column: &usize| is_number(column) && !is_count(column) && !columns.contains(column);
    let is_step = |column: usize| lines.iter().map(|(words, _)| words[column].1).all_unique();
    let first_disk_column = match columns[..] {
        [_, _] => 0,
        [step, _, _] if lines.len() > 2 && is_step(step) => step,
        _ => length,
    };
    if let Some(column) = (first_disk_column..length).find(is_stuck_disk) {
        columns.insert(columns.partition_point(|&other| other < column), column);
    }
    if columns.iter().filter(|column| !is_number(column)).count() <= 2 {
        columns.sort_by_key(|column| !is_number(column));
    }
    // A peg that never changed in the sample is not read, so a line with another must not fit.
    for column in (0..length).filter(|column| is_value(column) && !columns.contains(column)) {
        fixed[column] = Some(commonest[column].1.to_string());
    }
    let (numbers, &[first, second]) = columns.split_last_chunk()?;
    let names = lines
        .iter()
        .flat_map(|(words, _)| [words[first], words[second]])
        // In `Scheibe 1 nach C` the numbers are disks.
        .filter(|(kind, _)| *kind != Number || is_number(&second))
        .map(|(_, name)| name)
        .unique()
        .count();
    let are_pegs =
        names <= 3 + total(&lines) / 4 || (is_value(&first) && is_value(&second) && names <= 4);
    let is_marked_as_source = |column: usize| {
        let word = |column: usize| commonest.get(column).map_or("", |word| word.1);
        let before = [1, 2].map(|back| word(column.wrapping_sub(back)).to_lowercase());
        before
            .iter()
            .any(|word| FROM_BEFORE.contains(&word.as_str()) || word.ends_with('从'))
            || FROM_AFTER
                .iter()
                .any(|mark| word(column + 1).starts_with(mark))
    };
    let is_backwards =
        !is_number(&first) && is_marked_as_source(second) && !is_marked_as_source(first);
    let (from, to) = if is_backwards {
        (second, first)
    } else {
        (first, second)
    };
    let is_move = (!is_single || is_marked_as_source(from))
        && are_pegs
        && numbers.len() <= 2
        && numbers.iter().all(is_number);
    is_move.then(|| {
        Box::new(Wording {
            fixed,
            numbers: numbers.into(),
            from,
            to,
            is_source_marked: is_marked_as_source(from),
        }) as Box<dyn MoveParser>
    })
}

impl MoveParser for Wording {
    fn read(&self, phrase: &Phrase) -> Parse {
        let words = words(phrase);
        let opening = self
            .fixed
            .get(..words.len())
            .filter(|opening| opening.len() < self.fixed.len());
        let is_stump = opening.is_some_and(|opening| {
            opening.iter().flatten().count() >= 2
                && fits(opening, words.iter().map(|&index| phrase.word(index)))
        });
        if is_stump {
            return Parse::Broken(Broken::Incomplete);
        }
        let is_number = |&column: &usize| phrase.kind(words[column]) == Number;
        if !fits(&self.fixed, words.iter().map(|&index| phrase.word(index)))
            || !self.numbers.iter().all(is_number)
        {
            return Parse::NotMine;
        }
        let span = |&column: &usize| phrase.span_of(words[column]);
        let mut found = Found {
            from: Some(span(&self.from)),
            to: span(&self.to),
            ..Found::default()
        };
        match &self.numbers[..] {
            [step, disk] => (found.step, found.disk) = (Some(span(step)), Some(span(disk))),
            [lead] => found.lead = Some(span(lead)),
            _ if is_number(&self.from) && !self.is_source_marked => {
                found.source = Source::PegOrDisk
            }
            _ => {}
        }
        Parse::Move(found)
    }
}

/// English and arrows say what they mean, so a line with them is never guessed at.
fn is_foreign(phrase: &Phrase) -> bool {
    let is_english = |kind: TokenKind| matches!(kind, From | Not | Many | BackArrow);
    phrase.has(Word) && !phrase.has_any(is_english) && words(phrase).len() >= 3
}

fn words(phrase: &Phrase) -> Vec<usize> {
    phrase.positions(|kind| !kind.is_mark()).collect()
}

fn fits<'a>(fixed: &[Option<String>], words: impl ExactSizeIterator<Item = &'a str>) -> bool {
    fixed.len() == words.len()
        && fixed
            .iter()
            .zip(words)
            .all(|(fixed, word)| fixed.as_ref().is_none_or(|fixed| fixed == word))
}

fn total(lines: &[Line]) -> usize {
    lines.iter().map(|(_, count)| count).sum()
}

fn commonest<'a>(lines: &[Line<'a>], column: usize) -> Option<(TokenKind, &'a str, usize)> {
    let counts = lines
        .iter()
        .map(|(words, count)| (words[column], *count))
        .into_grouping_map()
        .sum();
    let words = counts
        .into_iter()
        .map(|((kind, word), count)| (kind, word, count));
    words.max_by_key(|&(kind, word, count)| (count, kind.is_value(), word))
}
