//! Reads a move that is nothing but its values: `1 3`, `AC`, `[1, 0, 2]`.

use super::phrase::{Class, Phrase, Slots};
use super::words::{Cue, Word};

impl Phrase {
    pub(super) fn bare(&mut self) -> Option<(Class, Slots)> {
        let is_sum_or_doubt = self.text.contains("..") || self.text.contains(['…', '?', '<', '^', '+']);
        let is_pair = !is_sum_or_doubt && self.split_pair();
        let mut values = self.values();
        let is_number = |&index: &usize| self.is(index, Cue::Number);
        let is_tuple = self.text.contains(['[', '(']) && self.text.contains(',');
        let is_peg = |index: usize| self.is_value(index) || (is_tuple && self.is(index, Cue::Other));
        // A bracket among the values means a picture of the pegs.
        let mut inner = values.iter().skip(1).rev().skip(1);
        let is_picture = self.text.contains("[]")
            || inner.any(|&index| self.gap(index).contains(['[', ']']))
            || values.iter().any(|&index| self.heads_stack(index));
        // The disk may come anywhere, if the pegs are no numbers.
        if values.iter().filter(|index| !is_number(index)).count() == 2 {
            values.sort_by_key(|index| !is_number(index));
        }
        let (numbers, &[from, to]) = values.split_last_chunk()?;
        let is_move = !is_sum_or_doubt && !is_picture && numbers.iter().all(is_number) && is_peg(from) && is_peg(to);
        let slots =
            self.with_numbers(Slots { from: Some(from), to, ..Slots::default() }, numbers).filter(|_| is_move)?;
        Some((if is_pair { Class::Pair } else { Class::Bare(values.len()) }, slots))
    }

    fn values(&self) -> Vec<usize> {
        self.indices().filter(|&index| !self.is(index, Cue::Verb) && !self.is(index, Cue::Step)).collect()
    }

    /// Makes two words of a last word such as `AC` or `02`, if at most a step number comes before it.
    fn split_pair(&mut self) -> bool {
        let is_numbering = |step: usize, pair: usize| {
            self.is(step, Cue::Number) && (!self.is(pair, Cue::Number) || self.gap(step).contains(['.', ':', ')']))
        };
        let pair = match self.values()[..] {
            [pair] => pair,
            [step, pair] if is_numbering(step, pair) => pair,
            _ => return false,
        };
        let cue = match self.word(pair).as_bytes() {
            _ if pair + 1 < self.words.len() || self.gap(pair).starts_with(':') => return false,
            [b'0'..=b'9', b'0'..=b'9'] => Cue::Number,
            [b'A'..=b'Z', b'A'..=b'Z'] | [b'a'..=b'z', b'a'..=b'z'] => Cue::Label,
            _ => return false,
        };
        let start = self.words[pair].span.start;
        self.words.splice(pair.., [start, start + 1].map(|at| Word { span: at..at + 1, cue }));
        true
    }
}
