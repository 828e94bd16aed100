//! Reads a move by its arrows and cue words: `A -> C`, `Move disk 1 from A to C`.

use super::labels::role;
use super::phrase::{Class, Phrase, Slots};
use super::words::{self, Cue};

impl Phrase {
    pub(super) fn cued(&self) -> Option<(Class, Slots)> {
        let source = self.indices().find(|&index| self.is(index, Cue::From));
        let disk = self.named_disk();
        let slots = match (&self.links(source)[..], source) {
            (&[link], Some(source)) => {
                Slots { disk, from: Some(self.label_after(source)?), to: self.label_after(link)?, ..Slots::default() }
            }
            (&[link], None) => self.around(link, disk)?,
            (&[first, second], None) => self.chained(first, second, disk)?,
            _ => return None,
        };
        // In `from D1 to D2` the codes are pegs.
        let slots = Slots { disk: slots.disk.filter(|&disk| disk != slots.to && Some(disk) != slots.from), ..slots };
        let class = if self.is_surely_a_move(slots) { Class::Cued } else { Class::Loose };
        Some((class, self.with_numbers(slots, &self.leading_numbers(slots)?)?))
    }

    /// The arrows and `to`s that lead to a peg, or else the last `on`.
    fn links(&self, source: Option<usize>) -> Vec<usize> {
        let is_link = |&index: &usize| self.words[index].cue.is_link() && self.label_after(index).is_some();
        let leads_to_value = |&link: &usize| self.label_after(link).is_some_and(|label| self.is_value(label));
        let mut links: Vec<usize> = self.indices().filter(is_link).collect();
        // In `A to C to free the way`, the second is only grammar.
        if links.iter().any(leads_to_value) {
            links.retain(|link| leads_to_value(link) || self.is(*link, Cue::Arrow));
        }
        if links.is_empty() {
            links.extend(self.indices().rfind(|&index| self.is(index, Cue::On) && source < Some(index)));
        }
        links
    }

    fn around(&self, link: usize, disk: Option<usize>) -> Option<Slots> {
        let to = self.label_after(link)?;
        let rides_arrow = |from: usize| {
            from > 0
                && self.is(from, Cue::Number)
                && self.is(from - 1, Cue::Label)
                && self.gap(from - 1).starts_with('-')
        };
        let is_verb = |from: usize| !self.is_value(from) && self.is_value(to) && !self.is(link, Cue::Arrow);
        let (from, disk) = match (self.label_before(link), disk) {
            // `A --1--> C`
            (Some(number), None) if rides_arrow(number) => (Some(number - 1), Some(number)),
            // `disk 1 to C`, `disk 1 flies to C`
            (Some(before), Some(named)) if before == named || is_verb(before) => (None, disk),
            plain => plain,
        };
        Some(Slots { disk, from, to, ..Slots::default() })
    }

    /// `a -> 1 -> c`, `a -> word -> c`, or `1 -> a -> c`.
    fn chained(&self, first: usize, second: usize, disk: Option<usize>) -> Option<Slots> {
        let middle = self.label_after(first).filter(|&middle| self.label_before(second) == Some(middle))?;
        let (opening, to) = (self.label_before(first)?, self.label_after(second)?);
        if self.is(middle, Cue::Number) && disk.is_none() && self.word(first) == self.word(second) {
            return Some(Slots { disk: Some(middle), from: Some(opening), to, ..Slots::default() });
        }
        if self.is(middle, Cue::Other) && self.is(opening, Cue::Label) && self.is(to, Cue::Label) {
            return Some(Slots { disk, from: Some(opening), to, ..Slots::default() });
        }
        self.is(opening, Cue::Number).then(|| Slots { disk, from: Some(middle), to, ..Slots::default() })
    }

    /// `None` if another value close by could be a peg too, so that the move would be a guess.
    fn leading_numbers(&self, Slots { disk, from, to, .. }: Slots) -> Option<Vec<usize>> {
        let (first, last) = (from.or(disk)?.min(to), from.unwrap_or(0).max(to));
        // In `Move 1 disk from A`, the 1 may be a count.
        let is_count = |index: usize| {
            disk.is_none() && self.is(index + 1, Cue::Disk) && self.word(index) == "1" && self.gap(index).is_empty()
        };
        let is_spare =
            |&index: &usize| self.is_value(index) && !is_count(index) && ![from, disk, Some(to)].contains(&Some(index));
        let is_prose = |&index: &usize| {
            let (word, is_disk_name) =
                (self.word(index), index > 0 && self.is(index - 1, Cue::Disk) && !self.word(index).starts_with('-'));
            (word.len() > 2 && !word.starts_with('-'))
                || word == "I"
                || is_disk_name
                || (word.eq_ignore_ascii_case("a") && self.is(index + 1, Cue::Disk))
        };
        let (numbers, strays): (Vec<_>, Vec<_>) =
            (0..last).filter(is_spare).partition(|&index| index < first && self.is(index, Cue::Number));
        let is_trailed = is_spare(&(last + 1)) && !self.gap(last).contains(['(', '[', '{', '|']);
        let goes_on =
            self.indices().any(|index| index > last && self.is(index, Cue::Arrow)) || self.gap(last).starts_with('?');
        (strays.iter().all(is_prose) && !is_trailed && !goes_on).then_some(numbers)
    }

    fn is_surely_a_move(&self, Slots { from, to, .. }: Slots) -> bool {
        let is_key = |index: usize| self.is(index, Cue::To) && role(self.word(index)).is_some();
        let is_odd = |index: usize| (self.is(index, Cue::Other) || is_key(index)) && index != to && Some(index) != from;
        // In `A to C. Done` the rest is a remark.
        let is_clause = from == Some(0) && self.is_value(0) && !self.gap(to).is_empty();
        let is_plain = !self.indices().any(|index| is_odd(index) && !(is_clause && index > to));
        let has_arrow = self.has(Cue::Arrow);
        match self.is_value(to) || from.is_some_and(|from| self.is_value(from)) {
            true => is_plain || has_arrow || self.has(Cue::Verb) || self.has(Cue::Disk),
            false => is_plain && has_arrow,
        }
    }

    /// `disk 1`, `disk number 1`, `1st disk` or `D1`. A later one in a sentence is not the one that moves.
    fn named_disk(&self) -> Option<usize> {
        let is_number = |&index: &usize| self.is(index, Cue::Number);
        let is_code = |index: usize| {
            let word = self.word(index).to_lowercase();
            ["d", "disk", "disc", "disk_"].contains(&word.trim_end_matches(|c: char| c.is_ascii_digit()))
                && words::number(&word).is_some()
        };
        let is_spelled = |index: usize| {
            self.word(index).chars().all(char::is_alphabetic) && words::number(self.word(index)).is_some()
        };
        let first = self.indices().find(|&index| self.is(index, Cue::Disk) || is_code(index))?;
        if is_code(first) {
            return Some(first);
        }
        let is_second = self.words[..first].iter().any(|word| word.cue.is_link())
            && !self.gap(first - 1).contains(['(', '[', ',', ':']);
        let after = (first + 1..)
            .find(|&index| self.cue(index) != Some(Cue::Filler))
            .filter(|&index| index < self.words.len() && (is_number(&index) || is_code(index) || is_spelled(index)));
        let before =
            first.checked_sub(1).filter(|index| is_number(index) && self.word(*index).ends_with(char::is_alphabetic));
        after.or(before).filter(|_| !is_second)
    }

    fn label_after(&self, cue: usize) -> Option<usize> {
        let next = |after: usize| (after + 1..).find(|&index| !matches!(self.cue(index), Some(Cue::Filler | Cue::Peg)));
        let label = next(cue).filter(|&index| self.is_name(index))?;
        // In `from source A` and `from source (A)` the role only describes the peg.
        let is_adjective = role(self.word(label)).is_some() && matches!(self.gap(label), "" | "(");
        let described =
            next(label).filter(|&index| is_adjective && self.is_value(index) && self.word(index).len() <= 2);
        described.or(Some(label))
    }

    fn label_before(&self, cue: usize) -> Option<usize> {
        (0..cue).rfind(|&index| self.cue(index) != Some(Cue::Peg)).filter(|&index| self.is_name(index))
    }

    fn is_name(&self, index: usize) -> bool {
        matches!(self.cue(index), Some(Cue::Number | Cue::Label | Cue::Other))
    }
}
