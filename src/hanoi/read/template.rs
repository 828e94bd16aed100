//! Lines that repeat one wording, in any language. The words that change are the move.

use super::form::Form;
use super::phrase::{Phrase, Slots};
use super::words::Cue;
use itertools::Itertools;
use rustc_hash::FxHashMap;

#[derive(Clone)]
pub struct Template {
    /// For each word: what it always is, or `None` where it changes.
    wording: Vec<Option<String>>,
    numbers: Vec<usize>,
    pegs: [usize; 2],
    pub lines: usize,
}

type Lines<'a> = Vec<(&'a Form, usize)>;

impl Template {
    /// Among forms, each with its count.
    pub fn find<'a>(forms: impl Iterator<Item = (&'a Form, usize)>) -> Option<Self> {
        let is_picture = |phrase: &Phrase| phrase.indices().any(|word| phrase.heads_stack(word));
        let candidates = forms
            .filter(|(Form { phrase, .. }, _)| phrase.words.len() >= 2 && !phrase.is_pddl() && !is_picture(phrase));
        let by_length = candidates.into_group_map_by(|(form, _)| form.phrase.words.len());
        let (length, mut lines) = by_length.into_iter().max_by_key(|(length, lines)| (total(lines), *length))?;

        // No peg is the source of more than two moves in three.
        let commonest: Vec<_> = (0..length).map(|column| commonest(&lines, column)).collect::<Option<_>>()?;
        let is_fixed = |&(_, cue, count): &(String, Cue, usize)| !cue.is_value() && count * 3 > total(&lines) * 2;
        let wording: Vec<_> = commonest.iter().map(|word| is_fixed(word).then(|| word.0.clone())).collect();
        lines.retain(|(form, _)| fits(&wording, &form.phrase));

        let changes = |&column: &usize| !lines.iter().map(|(form, _)| word(form, column)).all_equal();
        let mut columns = (0..length).filter(|&column| wording[column].is_none()).filter(changes).collect_vec();
        // Endings that change with the word before them are not parts of the move.
        if columns.iter().filter(|&&column| commonest[column].1.is_value()).count() >= 2 {
            columns.retain(|&column| commonest[column].1.is_value());
        }
        let is_number = |&column: &usize| commonest[column].1 == Cue::Number;
        // Printing the same disk on every line is a common bug. A 1 may only say how many move.
        let is_stuck_disk =
            |column: &usize| is_number(column) && commonest[*column].0 != "1" && !columns.contains(column);
        if let (2, Some(column)) = (columns.len(), (0..length).find(is_stuck_disk)) {
            columns.insert(columns.partition_point(|&other| other < column), column);
        }
        if columns.iter().filter(|column| !is_number(column)).count() <= 2 {
            columns.sort_by_key(|column| !is_number(column));
        }
        let (numbers, &pegs) = columns.split_last_chunk()?;
        let names = lines.iter().flat_map(|(form, _)| pegs.map(|column| word(form, column))).unique().count();
        let are_pegs = pegs.iter().all(|&column| commonest[column].1.is_value()) || names <= 3 + total(&lines) / 4;
        let is_move = are_pegs && numbers.len() <= 2 && numbers.iter().all(is_number);
        is_move.then(|| Self { wording, numbers: numbers.into(), pegs, lines: total(&lines) })
    }

    pub fn read(&self, phrase: &Phrase) -> Option<Slots> {
        let has_numbers = || self.numbers.iter().all(|&column| phrase.cue(column) == Some(Cue::Number));
        let slots = Slots { from: Some(self.pegs[0]), to: self.pegs[1], ..Slots::default() };
        (fits(&self.wording, phrase) && has_numbers()).then(|| phrase.with_numbers(slots, &self.numbers))?
    }
}

fn fits(wording: &[Option<String>], phrase: &Phrase) -> bool {
    let matches =
        |(column, fixed): (usize, &Option<String>)| fixed.as_ref().is_none_or(|fixed| fixed == phrase.word(column));
    wording.len() == phrase.words.len() && wording.iter().enumerate().all(matches)
}

fn total(lines: &Lines) -> usize {
    lines.iter().map(|(_, count)| count).sum()
}

/// A counter is the same word on every line, whichever line its form was first seen on.
fn word(form: &Form, column: usize) -> &str {
    if form.counter == Some(column) { "999" } else { form.phrase.word(column) }
}

fn commonest(lines: &Lines, column: usize) -> Option<(String, Cue, usize)> {
    let mut counts: FxHashMap<&str, (Cue, usize)> = FxHashMap::default();
    for (form, count) in lines {
        counts.entry(word(form, column)).or_insert((form.phrase.words[column].cue, 0)).1 += count;
    }
    let (word, (cue, count)) = counts.into_iter().max_by_key(|&(word, (cue, count))| (count, cue.is_value(), word))?;
    Some((word.into(), cue, count))
}
