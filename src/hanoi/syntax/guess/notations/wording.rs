//! Lines that repeat one wording, in any language. The words that change are the move.
//!
//! The lines are set one above the other, and each word is a column:
//!
//! ```text
//! Bewege Scheibe 1 von A nach C
//! Bewege Scheibe 2 von A nach B
//! Bewege Scheibe 1 von C nach B
//! fixed  fixed   disk  from   to
//! ```

use super::parse::{Found, MoveParser, Parse, Sample};
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::TokenKind;
use crate::hanoi::syntax::shape::{Broken, Source};
use itertools::Itertools;
use std::ops::Range;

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

/// Parts of the words for "disk". A number after one is no step, even where the first few count up.
const DISK_WORDS: [&str; 10] = [
    "disk", "disco", "disque", "scheibe", "schijf", "skiv", "anel", "диск", "盘", "盤",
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
    /// A word such as `Scheibe` says that the first number is the disk.
    is_disk_marked: bool,
}

/// The words of a line, and how often the line comes.
struct Line<'a> {
    words: Vec<(TokenKind, &'a str)>,
    count: usize,
}

/// The lines that have the commonest wording.
struct Columns<'a> {
    lines: Vec<Line<'a>>,
    /// The commonest word of each column.
    usual: Vec<(TokenKind, &'a str)>,
    /// The word of each column that does not change.
    fixed: Vec<Option<String>>,
}

pub fn learn(sample: &Sample) -> Option<Box<dyn MoveParser>> {
    let columns = Columns::of(sample)?;
    let parts = columns.parts_of_move();
    let (numbers, &[first, second]) = parts.split_last_chunk()?;
    let is_backwards = !columns.is_number(first)
        && columns.is_marked_as_source(second)
        && !columns.is_marked_as_source(first);
    let (from, to) = if is_backwards {
        (second, first)
    } else {
        (first, second)
    };
    let is_source_marked = columns.is_marked_as_source(from);
    let is_move = columns.are_pegs(first, second)
        && numbers.len() <= 2
        && numbers.iter().all(|&column| columns.is_number(column))
        && (total(&columns.lines) > 1 || is_source_marked);
    if !is_move {
        return None;
    }
    // A peg that never changed in the sample is not read, so a line with another must not fit.
    let mut fixed = columns.fixed.clone();
    for column in columns
        .all()
        .filter(|column| columns.is_value(*column) && !parts.contains(column))
    {
        fixed[column] = Some(columns.word(column).into());
    }
    Some(Box::new(Wording {
        fixed,
        numbers: numbers.into(),
        from,
        to,
        is_source_marked,
        is_disk_marked: numbers
            .first()
            .is_some_and(|&column| columns.is_marked_as_disk(column)),
    }))
}

impl<'a> Columns<'a> {
    fn of(sample: &Sample<'a>) -> Option<Self> {
        let foreign = sample
            .doubtful
            .iter()
            .filter(|(phrase, _)| is_foreign(phrase));
        let lines = foreign.map(|&(phrase, count)| {
            let word = |index| (phrase.kind(index), phrase.word(index));
            Line {
                words: words(phrase).into_iter().map(word).collect(),
                count,
            }
        });
        let (length, mut lines) = lines
            .into_group_map_by(|line| line.words.len())
            .into_iter()
            .max_by_key(|(length, lines)| (total(lines), *length))?;
        let mut usual = Vec::new();
        let mut fixed = Vec::new();
        for column in 0..length {
            let ((kind, word), count) = commonest(&lines, column)?;
            // No peg is the source of more than two moves in three.
            let is_fixed = !kind.is_value() && count * 3 > total(&lines) * 2;
            usual.push((kind, word));
            fixed.push(is_fixed.then(|| word.to_string()));
        }
        lines.retain(|line| fits(&fixed, line.words.iter().map(|(_, word)| *word)));
        Some(Self {
            lines,
            usual,
            fixed,
        })
    }

    /// The columns that hold the move: any step and disk first, and then the two pegs as they are written.
    fn parts_of_move(&self) -> Vec<usize> {
        let mut parts = if total(&self.lines) == 1 {
            // In a single line nothing changes, so its numbers and capitals are the move.
            let is_article = |column| {
                self.word(column).len() == 1 && self.word(column).starts_with(char::is_lowercase)
            };
            self.all()
                .filter(|&column| self.is_value(column) && !is_article(column))
                .collect_vec()
        } else {
            let changes =
                |column: usize| self.fixed[column].is_none() && !self.words_in(column).all_equal();
            self.all().filter(|&column| changes(column)).collect_vec()
        };
        // Endings that change with the word before them are not parts of the move.
        if parts
            .iter()
            .filter(|&&column| self.is_value(column))
            .count()
            >= 2
        {
            parts.retain(|&column| self.is_value(column));
        }
        if let Some(peg) = self.stuck_peg(&parts) {
            parts.push(peg);
            parts.sort_unstable();
        }
        if let Some(disk) = self.stuck_disk(&parts) {
            parts.push(disk);
            parts.sort_unstable();
        }
        if parts
            .iter()
            .filter(|&&column| !self.is_number(column))
            .count()
            <= 2
        {
            parts.sort_by_key(|&column| !self.is_number(column));
        }
        parts
    }

    /// A peg that never changes. The first moves of a list all leave one peg, and a faulty program may print no other.
    fn stuck_peg(&self, changing: &[usize]) -> Option<usize> {
        let constant = self
            .all()
            .filter(|&column| self.is_value(column) && !changing.contains(&column));
        match changing
            .iter()
            .copied()
            .filter(|&column| !self.is_number(column))
            .at_most_one()
            .ok()?
        {
            Some(peg) => {
                let is_capital = |column| self.word(column).starts_with(char::is_uppercase);
                let alike = constant.filter(|&column| {
                    self.usual[column].0 == self.usual[peg].0
                        && is_capital(column) == is_capital(peg)
                });
                alike.exactly_one().ok()
            }
            None if changing.len() == 2
                && !changing
                    .iter()
                    .any(|&column| self.is_marked_as_source(column)) =>
            {
                constant
                    .filter(|&column| column > changing[0] && self.is_marked_as_source(column))
                    .exactly_one()
                    .ok()
            }
            None => None,
        }
    }

    /// A disk that never changes. Printing the same disk on every line is a common bug.
    fn stuck_disk(&self, changing: &[usize]) -> Option<usize> {
        let earliest = match *changing {
            [_, _] => 0,
            [step, _, _] if self.lines.len() > 2 && self.words_in(step).all_unique() => step,
            _ => return None,
        };
        (earliest..self.usual.len()).find(|&column| {
            self.is_number(column) && !self.only_counts(column) && !changing.contains(&column)
        })
    }

    /// Whether a 1 only says how many disks move, as in `1 Scheibe von A nach C`.
    fn only_counts(&self, column: usize) -> bool {
        let next = self.word(column + 1).to_lowercase();
        // `第` makes a number an ordinal.
        let is_ordinal = self.word(column.wrapping_sub(1)).ends_with('第');
        self.word(column) == "1"
            && !is_ordinal
            && COUNTED.iter().any(|start| next.starts_with(start))
    }

    /// Whether two columns have few enough different words to be pegs.
    fn are_pegs(&self, first: usize, second: usize) -> bool {
        let names = self
            .lines
            .iter()
            .flat_map(|line| [line.words[first], line.words[second]])
            // In `Scheibe 1 nach C` the numbers are disks.
            .filter(|(kind, _)| *kind != TokenKind::Number || self.is_number(second))
            .map(|(_, name)| name)
            .unique()
            .count();
        let look_like_pegs = self.is_value(first) && self.is_value(second);
        names <= 3 + total(&self.lines) / 4 || (look_like_pegs && names <= 4)
    }

    /// Whether a word for "from" goes with this column.
    fn is_marked_as_source(&self, column: usize) -> bool {
        let stands_before = [1, 2].into_iter().any(|back| {
            let word = self.word(column.wrapping_sub(back)).to_lowercase();
            FROM_BEFORE.contains(&word.as_str()) || word.ends_with('从')
        });
        stands_before
            || FROM_AFTER
                .iter()
                .any(|mark| self.word(column + 1).starts_with(mark))
    }

    fn is_marked_as_disk(&self, column: usize) -> bool {
        let before = self.word(column.wrapping_sub(1)).to_lowercase();
        DISK_WORDS.iter().any(|word| before.contains(word))
    }

    fn all(&self) -> Range<usize> {
        0..self.usual.len()
    }

    /// The usual word of a column, or nothing beyond either end.
    fn word(&self, column: usize) -> &'a str {
        self.usual.get(column).map_or("", |(_, word)| word)
    }

    fn words_in(&self, column: usize) -> impl Iterator<Item = &'a str> {
        self.lines.iter().map(move |line| line.words[column].1)
    }

    fn is_value(&self, column: usize) -> bool {
        self.usual[column].0.is_value()
    }

    fn is_number(&self, column: usize) -> bool {
        self.usual[column].0 == TokenKind::Number
    }
}

impl MoveParser for Wording {
    fn read(&self, phrase: &Phrase) -> Parse {
        let words = words(phrase);
        // A line that breaks off after two of the fixed words was meant to be a move.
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
        let is_number = |&column: &usize| phrase.kind(words[column]) == TokenKind::Number;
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
            [step, disk] => {
                found.step = Some(span(step));
                found.disk = Some(span(disk));
            }
            [disk] if self.is_disk_marked => found.disk = Some(span(disk)),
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
    let is_english = |kind: TokenKind| {
        matches!(
            kind,
            TokenKind::From | TokenKind::Not | TokenKind::Many | TokenKind::BackArrow
        )
    };
    phrase.has(TokenKind::Word) && !phrase.has_any(is_english) && words(phrase).len() >= 3
}

fn words(phrase: &Phrase) -> Vec<usize> {
    phrase.positions(|kind| !kind.is_mark()).collect()
}

/// Whether a line has as many words as the wording, and each of its fixed ones.
fn fits<'a>(fixed: &[Option<String>], words: impl ExactSizeIterator<Item = &'a str>) -> bool {
    fixed.len() == words.len()
        && fixed
            .iter()
            .zip(words)
            .all(|(fixed, word)| fixed.as_ref().is_none_or(|fixed| fixed == word))
}

fn total(lines: &[Line]) -> usize {
    lines.iter().map(|line| line.count).sum()
}

/// The commonest word of a column, and how often it comes.
fn commonest<'a>(lines: &[Line<'a>], column: usize) -> Option<((TokenKind, &'a str), usize)> {
    let counts = lines
        .iter()
        .map(|line| (line.words[column], line.count))
        .into_grouping_map()
        .sum();
    counts
        .into_iter()
        .max_by_key(|&((kind, word), count)| (count, kind.is_value(), word))
}
