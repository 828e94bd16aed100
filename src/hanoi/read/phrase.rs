//! Reads one piece of text alone: by its cue words and arrows, or else by its bare shape.

use super::labels::role;
use super::words::{self, Cue, Word};
use crate::text::describe_undecodable;

#[derive(Debug, Default)]
pub struct Phrase {
    pub text: Box<str>,
    /// Without a prompt before the move.
    pub words: Vec<Word>,
    pub reading: Option<(Class, Slots)>,
    /// Whatever the file's notation is, this is a move or was meant to be one.
    pub is_like_a_move: bool,
}

/// A notation. All but the first two are moves only where the file is written in them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Class {
    Native,
    Cued,
    /// So many values and nothing else.
    Bare(usize),
    /// `AC` or `02`.
    Pair,
    /// Has cues, but so has `Welcome to town`.
    Loose,
    Template,
}

/// Indices of words.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Slots {
    pub step: Option<usize>,
    /// A number that may be the step or the disk.
    pub lead: Option<usize>,
    pub disk: Option<usize>,
    pub from: Option<usize>,
    pub to: usize,
}

impl Phrase {
    pub fn new(text: &str) -> Self {
        let mut phrase = Self { text: text.into(), words: words::split(text), ..Self::default() };
        phrase.words.drain(..phrase.prompt());
        phrase.mark_keys();
        let is_damaged = text.chars().any(|c| describe_undecodable(c).is_some());
        let has_values = phrase.words.iter().any(|word| word.cue.is_value());
        let is_heading =
            phrase.speaks_of_many() || (text.trim_end_matches(['*', '_']).ends_with(':') && phrase.has(Cue::Other));
        if !is_heading && !is_damaged && !phrase.has(Cue::Not) && !phrase.is_pddl() {
            phrase.reading = phrase.cued().or_else(|| phrase.bare());
        }
        let has_cues = [Cue::Verb, Cue::Disk, Cue::From, Cue::To].iter().filter(|&&cue| phrase.has(cue)).count() >= 2;
        let has_shape = phrase.has(Cue::Arrow)
            || text.contains('←')
            || text.contains("<-")
            || (has_values && (has_cues || text.starts_with(['[', '('])));
        // Such as `Solution from A to C`.
        let is_title = matches!(phrase.reading, Some((Class::Loose, _))) && !phrase.has(Cue::Number);
        phrase.is_like_a_move = (has_shape && !is_heading && !is_title) || phrase.is_elision() || text.contains('\0');
        phrase
    }

    pub fn word(&self, index: usize) -> &str {
        &self.text[self.words[index].span.clone()]
    }

    pub fn number(&self, index: usize) -> u64 {
        words::number(self.word(index)).unwrap_or(0)
    }

    pub fn cue(&self, index: usize) -> Option<Cue> {
        self.words.get(index).map(|word| word.cue)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.words.iter().any(|word| word.cue == cue)
    }

    pub fn is_pddl(&self) -> bool {
        self.text.starts_with('(') && self.cue(0) == Some(Cue::Verb) && !self.text.contains(',') && !self.has(Cue::To)
    }

    /// Dots that stand for moves.
    pub fn is_elision(&self) -> bool {
        let text = self.text.trim_start_matches(['[', '(', ' ', '*', '`', '-']);
        text.starts_with("..") || text.starts_with(['…', '⋮'])
    }

    /// The punctuation after a word.
    pub fn gap(&self, index: usize) -> &str {
        let end = self.words.get(index + 1).map_or(self.text.len(), |next| next.span.start);
        self.text[self.words[index].span.end..end].trim()
    }

    /// Sorts numbers that no word explains: a step, one that may be either, or a step and a disk.
    pub fn with_numbers(&self, mut slots: Slots, numbers: &[usize]) -> Option<Slots> {
        let is_step = |index: usize| {
            let is_numbering = index == 0 && self.gap(0).starts_with(['.', ')']);
            is_numbering || (index > 0 && self.cue(index - 1) == Some(Cue::Step))
        };
        match (numbers, slots.disk) {
            ([], _) => {}
            (&[number], None) if !is_step(number) => slots.lead = Some(number),
            (&[step, disk], None) => (slots.step, slots.disk) = (Some(step), Some(disk)),
            (&[step], _) | (&[step, ..], Some(_)) => slots.step = Some(step),
            _ => return None,
        }
        Some(slots)
    }

    /// Not counting a remark in brackets after the move.
    fn speaks_of_many(&self) -> bool {
        let link = self.words.iter().position(|word| word.cue.is_link()).unwrap_or(self.words.len());
        let end =
            (link..self.words.len()).find(|&index| self.gap(index).contains(['(', '[', '|'])).unwrap_or(usize::MAX);
        self.words.iter().take(end.saturating_add(1)).any(|word| word.cue == Cue::Many)
    }

    /// How many words come before the move: `How many disks?` or `moves =`.
    fn prompt(&self) -> usize {
        let ends_prompt = |&last: &usize| {
            let (prompt, gap) = (&self.words[..=last], self.gap(last));
            let has = |cue| prompt.iter().any(|word| word.cue == cue);
            let brackets = gap.matches(['[', '(', '{']).count();
            let is_question =
                gap.contains(['?', '？']) || (gap.contains([':', '：', '=', '>']) && (last > 0 || brackets > 0));
            let is_state = (0..=last).any(|index| ["state", "pegs"].contains(&&*self.word(index).to_lowercase()));
            let is_plain =
                has(Cue::Many) || !prompt[1..].iter().any(|word| word.cue.is_value()) && prompt[0].cue != Cue::Number;
            let is_field =
                !has(Cue::Many) && matches!(prompt[last].cue, Cue::Disk | Cue::From | Cue::To | Cue::Step | Cue::Label);
            !is_state && !has(Cue::Arrow) && (brackets > 1 || (is_question && is_plain && !is_field))
        };
        (0..self.words.len().saturating_sub(1)).find(ends_prompt).map_or(0, |last| last + 1)
    }

    /// In `source: A, target: C` the roles are cues, not pegs.
    fn mark_keys(&mut self) {
        for index in 0..self.words.len().saturating_sub(1) {
            if self.gap(index).contains([':', '=']) {
                match role(&self.word(index).to_lowercase()) {
                    Some(0) => self.words[index].cue = Cue::From,
                    Some(2) => self.words[index].cue = Cue::To,
                    _ => {}
                }
            }
        }
    }

    fn cued(&self) -> Option<(Class, Slots)> {
        let all = || 0..self.words.len();
        let is = |index: usize, cue| self.cue(index) == Some(cue);
        let is_link = |&index: &usize| self.words[index].cue.is_link();
        let leads_to_value =
            |&link: &usize| self.label_after(link).is_some_and(|label| self.words[label].cue.is_value());
        let source = all().find(|&index| is(index, Cue::From));
        let mut links: Vec<usize> = all().filter(is_link).filter(|&link| self.label_after(link).is_some()).collect();
        if links.iter().any(leads_to_value) {
            links.retain(|link| leads_to_value(link) || is(*link, Cue::Arrow));
        }
        if links.is_empty() {
            links.extend(all().rfind(|&index| is(index, Cue::On) && source.is_none_or(|source| source < index)));
        }

        let mut slots = Slots { disk: self.named_disk(), ..Slots::default() };
        let is_number = |index: Option<usize>| index.is_some_and(|index| is(index, Cue::Number));
        match (&links[..], source) {
            (&[link], _) => {
                slots.to = self.label_after(link)?;
                slots.from = match source {
                    Some(source) => Some(self.label_after(source)?),
                    None => self.label_before(link).filter(|&from| Some(from) != slots.disk),
                };
            }
            // `a -> 1 -> c`, or `1: -> a -> c` with a number first.
            (&[first, second], None) if self.label_after(first) == self.label_before(second) => {
                let (opening, middle) = (self.label_before(first)?, self.label_after(first));
                slots.to = self.label_after(second)?;
                if is_number(middle) && slots.disk.is_none() && self.word(first) == self.word(second) {
                    (slots.from, slots.disk) = (Some(opening), middle);
                } else {
                    slots.from = Some(middle.filter(|_| is(opening, Cue::Number))?);
                }
            }
            _ => return None,
        }
        let is_value = |index: usize| self.words[index].cue.is_value();
        // In `A --1--> C` the number rides on the arrow.
        let rider = slots.from.filter(|&from| {
            from > 0 && is(from, Cue::Number) && is(from - 1, Cue::Label) && self.gap(from - 1).starts_with('-')
        });
        if let Some(rider) = rider.filter(|_| source.is_none() && slots.disk.is_none()) {
            (slots.from, slots.disk) = (Some(rider - 1), Some(rider));
        }
        // In `disk 1 flies to C`, the word before `to` is no peg.
        if source.is_none() && slots.disk.is_some() && is_value(slots.to) && !is(links[0], Cue::Arrow) {
            slots.from = slots.from.filter(|&from| is_value(from));
        }
        let first = slots.from.or(slots.disk)?.min(slots.to);
        let last = slots.from.unwrap_or(0).max(slots.to);

        // Any other value close by could be a peg too, and then the move would be a guess.
        let is_spare =
            |&index: &usize| is_value(index) && ![slots.from, slots.disk, Some(slots.to)].contains(&Some(index));
        let is_explained = |&index: &usize| {
            let word = self.word(index).to_lowercase();
            word.len() > 2
                || (word == "a" && is(index + 1, Cue::Disk))
                || self.word(index) == "I"
                || (index > 0 && is(index - 1, Cue::Disk))
        };
        let (numbers, strays): (Vec<_>, Vec<_>) =
            (0..last).filter(is_spare).partition(|&index| index < first && is(index, Cue::Number));
        let is_trailed = self.cue(last + 1).is_some_and(Cue::is_value)
            && is_spare(&(last + 1))
            && !self.gap(last).contains(['(', '[', '{', '|']);
        let has_loose_arrow = all().any(|index| is(index, Cue::Arrow) && index > last);
        if !strays.iter().all(is_explained) || is_trailed || has_loose_arrow || self.gap(last).starts_with('?') {
            return None;
        }
        let has_label = is_value(slots.to) || slots.from.is_some_and(is_value);
        let is_odd = |index: usize| {
            is(index, Cue::Other) || (is(index, Cue::To) && role(&self.word(index).to_lowercase()).is_some())
        };
        let is_plain = !all().any(|index| is_odd(index) && index != slots.to && Some(index) != slots.from);
        let has_arrow = self.has(Cue::Arrow);
        let is_sure = (is_plain && has_arrow)
            || (has_label && (is_plain || has_arrow || self.has(Cue::Verb) || self.has(Cue::Disk)));
        Some((if is_sure { Class::Cued } else { Class::Loose }, self.with_numbers(slots, &numbers)?))
    }

    fn bare(&mut self) -> Option<(Class, Slots)> {
        let is_tuple = self.text.contains(['[', '(']) && self.text.contains(',');
        let mut values: Vec<usize> =
            (0..self.words.len()).filter(|&index| !matches!(self.words[index].cue, Cue::Verb | Cue::Step)).collect();
        let &last = values.last()?;
        if self.text.contains("..") || self.text.contains(['…', '?', '<', '^', '+']) {
            return None;
        }
        let word = self.word(last).as_bytes();
        let is_same_kind =
            [u8::is_ascii_digit, u8::is_ascii_uppercase, u8::is_ascii_lowercase].iter().any(|is| word.iter().all(is));
        let is_alone = values.len() == 1
            || (values.len() == 2
                && self.cue(values[0]) == Some(Cue::Number)
                && (self.cue(last) != Some(Cue::Number) || self.gap(values[0]).contains(['.', ':', ')'])));
        let class = if word.len() == 2
            && is_same_kind
            && is_alone
            && last + 1 == self.words.len()
            && !self.gap(last).starts_with(':')
        {
            let (start, cue) =
                (self.words[last].span.start, if word[0].is_ascii_digit() { Cue::Number } else { Cue::Label });
            self.words.splice(last.., [start, start + 1].map(|at| Word { span: at..at + 1, cue }));
            values.push(last + 1);
            Class::Pair
        } else {
            Class::Bare(values.len())
        };
        let is_number = |&index: &usize| self.words[index].cue == Cue::Number;
        let is_peg =
            |&index: &usize| self.words[index].cue.is_value() || (is_tuple && self.words[index].cue == Cue::Other);
        // A bracket among the values means a picture of the pegs.
        let is_picture = self.text.contains("[]")
            || values.iter().skip(1).rev().skip(1).any(|&index| self.gap(index).contains(['[', ']']));
        // The disk may come anywhere, if the pegs are no numbers.
        if values.iter().filter(|index| !is_number(index)).count() == 2 {
            values.sort_by_key(|index| !is_number(index));
        }
        let (numbers, &[from, to]) = values.split_last_chunk()?;
        let slots = Slots { from: Some(from), to, ..Slots::default() };
        let is_move = !is_picture && numbers.iter().all(is_number) && is_peg(&from) && is_peg(&to);
        Some((class, self.with_numbers(slots, numbers).filter(|_| is_move)?))
    }

    /// `disk 1`, `disk number 1`, `1st disk` or `D1`. A later one in a sentence is not the one that moves.
    fn named_disk(&self) -> Option<usize> {
        let is_number = |&index: &usize| self.cue(index) == Some(Cue::Number);
        let is_code = |index: usize| {
            let word = self.word(index).to_lowercase();
            ["d", "disk", "disc", "disk_"].contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()))
                && words::number(&word).is_some()
        };
        let first = (0..self.words.len()).find(|&index| self.cue(index) == Some(Cue::Disk) || is_code(index))?;
        if is_code(first) {
            return Some(first);
        }
        let is_second = self.words[..first].iter().any(|word| word.cue.is_link())
            && !self.gap(first - 1).contains(['(', '[', ',', ':']);
        let after = (first + 1..)
            .find(|&index| self.cue(index) != Some(Cue::Filler))
            .filter(|index| is_number(index) || (*index < self.words.len() && is_code(*index)));
        let before =
            first.checked_sub(1).filter(|index| is_number(index) && self.word(*index).ends_with(char::is_alphabetic));
        after.or(before).filter(|_| !is_second)
    }

    fn label_after(&self, cue: usize) -> Option<usize> {
        let next = |after: usize| (after + 1..).find(|&index| !matches!(self.cue(index), Some(Cue::Filler | Cue::Peg)));
        let label = next(cue).filter(|&index| self.is_name(index))?;
        // In `from source A` the role only describes the peg.
        let is_adjective = role(&self.word(label).to_lowercase()).is_some() && self.gap(label).is_empty();
        let described = next(label)
            .filter(|&index| is_adjective && self.cue(index).is_some_and(Cue::is_value) && self.word(index).len() <= 2);
        described.or(Some(label))
    }

    fn label_before(&self, cue: usize) -> Option<usize> {
        (0..cue).rfind(|&index| self.cue(index) != Some(Cue::Peg)).filter(|&index| self.is_name(index))
    }

    fn is_name(&self, index: usize) -> bool {
        matches!(self.cue(index), Some(Cue::Number | Cue::Label | Cue::Other))
    }
}
