//! Nothing but the values: `1 3`, `A-C`, `[1, 0, 2]`, `("a", "c")`, `move(1, 'A', 'C')`.
//! The last two are the source and the destination, and numbers before them the step and the disk.

use super::parse::{Found, MoveParser, Parse, Sample};
use super::rest_of_line::is_remark;
use super::tuple;
use crate::hanoi::syntax::guess::phrase::Phrase;
use crate::hanoi::syntax::guess::vocabulary::{TokenKind, is_disk_code};
use crate::hanoi::syntax::settings::Setting;
use crate::hanoi::syntax::shape::{Broken, Source};
use itertools::Itertools;

#[derive(Debug)]
struct Bare {
    /// How many values each move has, if that is known.
    length: Option<usize>,
}

pub fn learn(sample: &Sample) -> Option<Box<dyn MoveParser>> {
    let lengths = sample
        .doubtful
        .iter()
        .filter_map(|&(phrase, count)| Some((values(phrase)?.len(), count)));
    let totals = lengths
        .filter(|(length, _)| (2..=4).contains(length))
        .into_grouping_map()
        .sum();
    let commonest = totals
        .into_iter()
        .map(|(length, count)| (count, length))
        .max();
    let length = commonest.map(|(_, length)| length);
    Some(Box::new(Bare { length }))
}

impl MoveParser for Bare {
    fn read(&self, phrase: &Phrase) -> Parse {
        let Some(mut values) = values(phrase).filter(|values| values.len() >= 2) else {
            return Parse::NotMine;
        };
        let is_number = |&index: &usize| phrase.kind(index) == TokenKind::Number;
        // `Start: A` is a field, and `Start` no peg.
        if values.len() == 2
            && phrase.kind(values[0] + 1).is_one_of(":")
            && Setting::of_keyword(phrase.word(values[0])).is_some()
        {
            return Parse::NotMine;
        }
        // The disk may come anywhere, if the pegs are no numbers.
        if values.iter().filter(|index| !is_number(index)).count() == 2 {
            values.sort_by_key(|index| !is_number(index));
        }
        let Some((numbers, &[from, to])) = values.split_last_chunk() else {
            return Parse::NotMine;
        };
        // `12 13 23` is three moves, and `A B C` is a heading.
        let are_pairs = values
            .iter()
            .all(|index| is_number(index) && phrase.word(*index).len() == 2);
        let are_only_names = !numbers.is_empty() && !numbers.iter().any(is_number);
        if are_pairs || are_only_names {
            return Parse::NotMine;
        }
        if self.length.is_some_and(|length| length != values.len())
            || numbers.len() > 2
            || !numbers.iter().all(is_number)
        {
            return Parse::Broken(Broken::Incomplete);
        }
        let span = |&index: &usize| phrase.span_of(index);
        let source = if numbers.is_empty() && is_number(&from) && !phrase.has(TokenKind::Peg) {
            Source::Number
        } else {
            Source::Peg
        };
        let mut found = Found {
            from: Some(span(&from)),
            source,
            to: span(&to),
            tail: remark(phrase).map(|start| phrase.span(start..phrase.len())),
            ..Found::default()
        };
        match numbers {
            [disk] if phrase.kind(0) == TokenKind::Disk => found.disk = Some(span(disk)),
            [lead] => found.lead = Some(span(lead)),
            [step, disk] => {
                found.step = Some(span(step));
                found.disk = Some(span(disk));
            }
            _ => {}
        }
        Parse::Move(found)
    }
}

/// The tokens that are values. `None` if there is any other word, or a sign of a sum, a doubt or a nested list.
fn values(phrase: &Phrase) -> Option<Vec<usize>> {
    let is_tuple = phrase.has(TokenKind::Mark(','))
        && (phrase.has(TokenKind::Mark('[')) || phrase.has(TokenKind::Mark('(')));
    let mut values: Vec<usize> = Vec::new();
    let mut is_closed = false;
    for index in 0..remark(phrase).unwrap_or(phrase.len()) {
        match phrase.kind(index) {
            TokenKind::Word if !is_tuple => return None,
            // `(move d1 d2)` is a broken step of a plan.
            TokenKind::Verb if index > 0 && is_disk_code(phrase.word(index + 1)) => return None,
            kind if kind.is_name() && is_closed => return None,
            kind if kind.is_name() => values.push(index),
            TokenKind::Verb | TokenKind::Step | TokenKind::Peg => {}
            // `Disk 1 A C` and `#1 A C` say what their number is.
            TokenKind::Disk | TokenKind::Mark('#')
                if index == 0
                    && phrase.len() == 4
                    && phrase.kind(1) == TokenKind::Number
                    && phrase.kind(2).is_value() => {}
            // `R: [E]` is a peg with its disks.
            TokenKind::Mark(':')
                if phrase.kind_before(index) == TokenKind::Label
                    && phrase.kind(index + 1).is_one_of("[({") =>
            {
                return None;
            }
            TokenKind::Mark(']' | ')' | '}') => is_closed = !values.is_empty(),
            // A dot within the line belongs to a fraction, or to dots that leave moves out.
            TokenKind::Mark('.')
                if phrase.kind(index + 1).is_one_of(".") || phrase.kind(index + 1).is_name() =>
            {
                return None;
            }
            kind if kind.is_one_of(",;|/-–:>([{.!") => {}
            _ => return None,
        }
    }
    // A tuple that is cut off may have lost a value.
    let is_cut_off = (phrase.has(TokenKind::Mark('[')) || phrase.has(TokenKind::Mark('(')))
        && !is_closed
        && phrase.position.is_none();
    (!is_cut_off).then_some(values)
}

/// Where the words after a whole tuple start, as in `[1, 0, 2] (the smallest)`.
fn remark(phrase: &Phrase) -> Option<usize> {
    let is_numbered = phrase.kind(0) == TokenKind::Verb && phrase.kind(2) == TokenKind::Mark(':');
    let opening = if is_numbered { 3 } else { 0 };
    // After a prompt, as in `Start: [3, 2, 1]`, the numbers are more often a stack.
    tuple::at(phrase, opening).filter(|_| phrase.prompt.is_none())?;
    let start = opening + tuple::LENGTH;
    let rest = || (start..phrase.len()).map(|index| phrase.kind(index));
    let is_set_off = phrase.kind(start).is_one_of("(:-–—✓✔✅");
    let says_something = rest().any(|kind| kind == TokenKind::Word || kind.is_one_of("✓✔✅"));
    let may_hide_more = rest().any(|kind| kind == TokenKind::Not || kind.is_one_of(",[?"));
    (is_set_off && says_something && !may_hide_more && is_remark(phrase, start)).then_some(start)
}
