//! What only the whole file can settle: which pieces are moves, and what their numbers mean.

use super::form::{Form, Kind};
use super::phrase::{Class, Phrase, Slots};
use super::script::Script;
use super::template::Template;
use super::words::Cue;
use itertools::Itertools;
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Notation {
    /// What the moves are written in, apart from any native ones among them.
    pub class: Class,
    template: Option<Template>,
    /// Most moves have a number that is one more than the one before.
    pub is_numbered: bool,
    /// A move with two parts names a disk and a destination.
    pub by_disk: bool,
    /// The first of two parts could as well be a disk as a source.
    pub is_ambiguous: bool,
    /// In lower case: the first words of moves, and their pegs.
    openings: FxHashSet<String>,
    pegs: FxHashSet<String>,
}

impl Notation {
    pub fn of(script: &Script) -> Self {
        let (class, template) = choose(script);
        let (openings, pegs) = Default::default();
        let mut notation =
            Self { class, template, is_numbered: false, by_disk: false, is_ambiguous: false, openings, pegs };
        let (mut has_numbers, mut disks, mut others, mut has_numbered_pegs) = (false, 0, 0, false);
        for (Form { phrase, .. }, count) in script.forms() {
            let Some((class, slots)) = notation.read(phrase) else { continue };
            has_numbers |= slots.step.or(slots.lead).is_some();
            let is_number = |slot: Option<usize>| slot.and_then(|slot| phrase.cue(slot)) == Some(Cue::Number);
            has_numbered_pegs |= is_number(Some(slots.to));
            *if class == notation.class && is_number(slots.from) { &mut disks } else { &mut others } += count;
            notation.openings.extend(opening(phrase));
            notation.pegs.extend(pegs_of(phrase, slots));
        }
        if has_numbers {
            let steps = notation.steps(script).map(|(_, step)| step).tuple_windows();
            let (following, all) = steps.fold((0, 0), |(following, all), (a, b)| {
                (following + usize::from(b.checked_sub(a) == Some(1)), all + 1)
            });
            notation.is_numbered = following * 2 > all;
        }
        notation.is_ambiguous = notation.has_open_parts(script);
        // In `1 -> C` the number is a disk, unless it is a lone slip among other moves.
        notation.by_disk = !has_numbered_pegs && disks > others.min(1);
        notation
    }

    /// `None` unless it is a move. Its `lead` is settled.
    pub fn slots(&self, phrase: &Phrase) -> Option<Slots> {
        let (class, mut slots) = self.read(phrase)?;
        match slots.lead.take() {
            Some(lead) if self.is_numbered => slots.step = Some(lead),
            lead => slots.disk = slots.disk.or(lead),
        }
        if self.by_disk && class == self.class && has_two_parts(phrase, slots) {
            slots.disk = slots.from.take();
        }
        Some(slots)
    }

    pub fn other_reading(&self) -> Option<Self> {
        (self.is_ambiguous && !self.by_disk).then(|| Self { by_disk: true, ..self.clone() })
    }

    fn has_open_parts(&self, script: &Script) -> bool {
        let is_open = |phrase: &Phrase| {
            let is_sentence = self.class == Class::Template || (phrase.has(Cue::Verb) && phrase.has(Cue::To));
            is_sentence && self.slots(phrase).is_some_and(|slots| has_two_parts(phrase, slots))
        };
        let mut own =
            script.forms().filter(|(form, _)| self.read(&form.phrase).is_some_and(|(class, _)| class == self.class));
        self.class != Class::Native && own.all(|(form, _)| is_open(&form.phrase))
    }

    /// Of a phrase that is no move: whether it is too like the moves to be passed over.
    pub fn is_broken(&self, phrase: &Phrase) -> bool {
        let (words, values) = (phrase.words.len(), phrase.words.iter().filter(|word| word.cue.is_value()).count());
        let is_peg = |word: usize| self.pegs.contains(&phrase.word(word).to_lowercase());
        // `A` or `A too C`, but not the heading `A B C`.
        let is_pegs_and_slip = (1..=3).contains(&words)
            && !phrase.text.contains(':')
            && is_peg(0)
            && is_peg(words - 1)
            && !(words == 3 && is_peg(1));
        let starts_alike =
            opening(phrase).is_some_and(|word| self.openings.contains(&word) && !self.pegs.contains(&word));
        let is_stump =
            starts_alike && (words == 1 || (values > 0 && !phrase.text.contains(':'))) && !phrase.has(Cue::Many);
        let is_bare_alike = matches!(self.class, Class::Bare(_) | Class::Pair) && values == words && words > 1;
        phrase.is_like_a_move || is_pegs_and_slip || is_stump || is_bare_alike
    }

    /// The step numbers, each with where it is.
    pub fn steps<'a>(&'a self, script: &'a Script) -> impl Iterator<Item = (crate::text::Span, u64)> {
        let numbered =
            script.described(|form| self.read(&form.phrase).and_then(|(_, slots)| slots.step.or(slots.lead)));
        numbered.filter_map(|(piece, word)| Some((piece.word_span(word?), piece.number(word?))))
    }

    fn read(&self, phrase: &Phrase) -> Option<(Class, Slots)> {
        let own = phrase.reading.filter(|&(class, _)| class <= Class::Cued || class == self.class);
        own.or_else(|| Some((Class::Template, self.template.as_ref()?.read(phrase)?)))
    }
}

fn choose(script: &Script) -> (Class, Option<Template>) {
    let mut counts: BTreeMap<Class, usize> = BTreeMap::new();
    let readings = || script.forms().filter_map(|(form, count)| Some((&form.phrase, form.phrase.reading?, count)));
    readings().for_each(|(_, (class, _), count)| *counts.entry(class).or_default() += count);
    let natives = counts.remove(&Class::Native).unwrap_or(0);
    let (class, count) =
        counts.iter().rev().max_by_key(|(_, count)| **count).map_or((Class::Native, 0), |(a, b)| (*a, *b));

    let unread = script
        .forms()
        .filter(|(form, _)| form.kind == Kind::Words && form.phrase.reading.is_none() && !form.phrase.is_like_a_move);
    if let Some(template) = Template::find(unread)
        .filter(|template| template.lines > 4 * count || (template.lines > count && class > Class::Cued))
    {
        return (Class::Template, Some(template));
    }
    // A line or two in a doubtful notation may be a title or a total.
    let sure = readings().filter(|(_, (class, _), _)| *class <= Class::Cued);
    let known: FxHashSet<String> = sure.flat_map(|(phrase, (_, slots), _)| pegs_of(phrase, slots)).collect();
    let is_credible = |(phrase, (_, slots), _): (&Phrase, (Class, Slots), usize)| match class {
        Class::Pair if natives > 0 && phrase.has(Cue::Number) => false,
        Class::Pair if known.is_empty() && !phrase.has(Cue::Number) => {
            ["abc", "lmcr", "xyz"].iter().any(|family| pegs_of(phrase, slots).all(|peg| family.contains(&peg)))
        }
        _ if known.is_empty() => {
            phrase.cue(slots.to).is_some_and(Cue::is_value) || phrase.has(Cue::Verb) || class != Class::Loose
        }
        _ => pegs_of(phrase, slots).all(|peg| known.contains(&peg)),
    };
    let is_chosen =
        class <= Class::Cued || count >= 3 || readings().filter(|(_, (other, _), _)| *other == class).all(is_credible);
    (if is_chosen { class } else { Class::Native }, None)
}

fn has_two_parts(phrase: &Phrase, slots: Slots) -> bool {
    let starts_with_number = slots.from.and_then(|from| phrase.cue(from)) == Some(Cue::Number);
    starts_with_number && slots.disk.is_none() && !phrase.has(Cue::From) && !phrase.has(Cue::Peg)
}

fn pegs_of(phrase: &Phrase, slots: Slots) -> impl Iterator<Item = String> {
    slots.from.into_iter().chain([slots.to]).map(|slot| phrase.word(slot).to_lowercase())
}

/// The first word that is no number.
fn opening(phrase: &Phrase) -> Option<String> {
    phrase.words.iter().position(|word| word.cue != Cue::Number).map(|index| phrase.word(index).to_lowercase())
}
