//! Pictures of the pegs, such as `A: [3, 2], B: [], C: [1]`, which must not pass for moves.

use super::phrase::Phrase;
use super::words::{Cue, Word};
use itertools::Itertools;

impl Phrase {
    /// Whether a word is the name of a peg in a picture such as `A: [3, 2]` or `A|3 2`.
    pub(super) fn heads_stack(&self, index: usize) -> bool {
        let gap = self.gap(index);
        let is_alone = || {
            let (before, after) = (&self.words[..index], &self.words[index + 1..]);
            !before.iter().any(|word| word.cue.is_value()) && after.iter().all(|word| word.cue == Cue::Number)
        };
        let opens_list = gap.starts_with([':', '=']) && gap.contains('[');
        self.is(index, Cue::Label) && (opens_list || (gap.starts_with([':', '=', '|', '[']) && is_alone()))
    }

    /// Leaves out a picture that follows a move.
    pub(super) fn drop_picture(&mut self) {
        let mut brackets = self.text.match_indices('[').map(|(at, _)| at);
        let Some(start) = brackets.find(|&start| self.is_picture_from(start)) else { return };
        let (before, after) = self.words.split_at(self.words.partition_point(|word| word.span.start < start));
        // The name of the first stack is a part of the picture, unless the others have none.
        let has_names = after.iter().any(|word| word.cue == Cue::Label);
        let mut values = before.iter().positions(|word| word.cue.is_value()).rev().skip(has_names.into());
        if let (Some(last), Some(_)) = (values.next(), values.next())
            && !self.has(Cue::Not)
        {
            self.text = self.text[..self.words[last].span.end].into();
            self.words.truncate(last + 1);
        }
    }

    /// Three lists or more, of nothing but numbers, and no number twice.
    fn is_picture_from(&self, start: usize) -> bool {
        let words = || self.words.iter().filter(|word| word.span.start > start);
        let disks = words().filter(|word| word.cue == Cue::Number).map(|word| &self.text[word.span.clone()]);
        let is_listed = |word: &Word| self.text[..word.span.start].rfind('[') > self.text[..word.span.start].rfind(']');
        self.text[start..].split('[').filter(|part| part.contains(']')).count() >= 3
            && words().all(|word| word.cue == Cue::Number || !(is_listed(word) || word.cue.is_link()))
            && disks.clone().next().is_some()
            && disks.into_iter().all_unique()
    }
}
