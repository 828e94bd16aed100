//! The words of one piece of text, and what they say without the rest of the file.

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
        phrase.drop_picture();
        phrase.words.drain(..phrase.prompt());
        phrase.mark_keys();
        let is_damaged = text.chars().any(|c| describe_undecodable(c).is_some());
        let has_values = phrase.words.iter().any(|word| word.cue.is_value());
        let is_heading = phrase.speaks_of_many(phrase.words.len())
            || (text.trim_end_matches(['*', '_']).ends_with(':') && phrase.has(Cue::Other));
        if !is_heading && !is_damaged && !phrase.has(Cue::Not) && !phrase.is_pddl() {
            phrase.reading = phrase.cued().or_else(|| phrase.bare());
        }
        let has_cues = [Cue::Verb, Cue::Disk, Cue::From, Cue::To].iter().filter(|&&cue| phrase.has(cue)).count() >= 2;
        // Such as `Move disk1fromAtoC`.
        let is_run_together = phrase.is(0, Cue::Verb) && text.contains("from") && text.contains("to");
        let has_shape = phrase.has(Cue::Arrow)
            || is_run_together
            || text.contains('←')
            || text.contains("<-")
            || (has_values && (has_cues || phrase.is_pddl() || text.starts_with(['[', '('])));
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

    pub fn indices(&self) -> std::ops::Range<usize> {
        0..self.words.len()
    }

    pub fn is(&self, index: usize, cue: Cue) -> bool {
        self.cue(index) == Some(cue)
    }

    pub fn is_value(&self, index: usize) -> bool {
        self.cue(index).is_some_and(Cue::is_value)
    }

    pub fn has(&self, cue: Cue) -> bool {
        self.words.iter().any(|word| word.cue == cue)
    }

    pub fn is_pddl(&self) -> bool {
        let is_action = |word: &Word| word.cue == Cue::Verb && self.text[..word.span.start].ends_with('(');
        self.words.iter().any(is_action)
            && !self.text.contains(',')
            && !self.words.iter().any(|word| word.cue.is_link())
    }

    /// Such as `Move 3 disks from A to C`: the task if it heads the moves, and otherwise a cheat.
    pub fn moves_several(&self) -> bool {
        let verb = self.words.iter().position(|word| word.cue != Cue::Number);
        verb.is_some_and(|verb| self.word(verb).eq_ignore_ascii_case("move"))
            && self.has(Cue::Many)
            && self.has(Cue::To)
    }

    /// As in `the small disk`, which cannot be checked.
    pub fn describes_disk(&self) -> bool {
        let is_described = |index| self.is(index, Cue::Other) && self.is(index + 1, Cue::Disk);
        self.reading.is_some_and(|(_, slots)| slots.disk.is_none()) && self.indices().any(is_described)
    }

    /// Dots that stand for moves.
    pub fn is_elision(&self) -> bool {
        let text = self.text.trim_start_matches(['[', '(', ' ', '*', '`', '-']);
        // In `...Program finished` they open a message.
        let opens_message = text.trim_start_matches(['.', '…']).starts_with(char::is_uppercase);
        (text.starts_with("..") || text.starts_with(['…', '⋮'])) && !opens_message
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
        // As in `1/7` and `1 of 7`.
        let is_out_of = |step: usize, total: usize| {
            (self.gap(step) == "/" && self.gap(total) != "/") || self.word(step + 1).eq_ignore_ascii_case("of")
        };
        match (numbers, slots.disk) {
            ([], _) => {}
            (&[step, total, ref rest @ ..], _) if is_out_of(step, total) && rest.len() < 2 => {
                (slots.step, slots.disk) = (Some(step), slots.disk.or(rest.first().copied()))
            }
            (&[number], None) if !is_step(number) => slots.lead = Some(number),
            (&[step, disk], None) => (slots.step, slots.disk) = (Some(step), Some(disk)),
            (&[step], _) | (&[step, ..], Some(_)) => slots.step = Some(step),
            _ => return None,
        }
        Some(slots)
    }

    /// Among so many first words, not counting a remark after the move.
    fn speaks_of_many(&self, words: usize) -> bool {
        let link = self.words.iter().position(|word| word.cue.is_link()).unwrap_or(words);
        let is_terse = |word: &Word| matches!(word.cue, Cue::Arrow | Cue::Disk);
        // A heading has clauses too, as in `From A to C, with 3 disks`.
        let is_move = self.words.iter().take(link + 1).any(is_terse) || (link == 1 && self.is_value(0));
        let marks: &[char] = if is_move { &['(', '[', '|', '.', ',', ';', '!', '—'] } else { &['(', '[', '|'] };
        let end = (link..words).find(|&index| self.gap(index).contains(marks)).map_or(words, |last| last + 1);
        self.words[..end].iter().any(|word| word.cue == Cue::Many)
    }

    /// How many words come before the move: `How many disks?`, `moves =` or `The moves are`.
    fn prompt(&self) -> usize {
        let ends_prompt = |&last: &usize| {
            let (prompt, gap) = (&self.words[..=last], self.gap(last));
            let has = |cue| prompt.iter().any(|word| word.cue == cue);
            let brackets = gap.matches(['[', '(', '{']).count();
            let is_question = gap.contains(['?', '？'])
                || (gap.contains([':', '：', '=', '>']) && (last > 0 || brackets > 0))
                || (self.word(last) == "are" && self.cue(last + 2).is_some_and(Cue::is_link));
            let has_many = is_question && self.speaks_of_many(last + 1);
            let is_state = (0..=last).any(|index| ["state", "pegs"].contains(&&*self.word(index).to_lowercase()));
            let is_plain =
                has_many || !prompt[1..].iter().any(|word| word.cue.is_value()) && prompt[0].cue != Cue::Number;
            let is_field =
                !has_many && matches!(prompt[last].cue, Cue::Disk | Cue::From | Cue::To | Cue::Step | Cue::Label);
            !is_state && !has(Cue::Arrow) && (brackets > 1 || (is_question && is_plain && !is_field))
        };
        (0..self.words.len().saturating_sub(1)).find(ends_prompt).map_or(0, |last| last + 1)
    }

    /// In `source: A, target: C` the roles are cues, not pegs.
    fn mark_keys(&mut self) {
        for index in 0..self.words.len().saturating_sub(1) {
            if self.gap(index).contains([':', '=']) {
                match role(self.word(index)) {
                    Some(0) => self.words[index].cue = Cue::From,
                    Some(2) => self.words[index].cue = Cue::To,
                    _ => {}
                }
            }
        }
    }
}
