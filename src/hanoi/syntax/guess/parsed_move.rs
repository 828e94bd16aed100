//! Turns what a notation has found in a phrase into the move that the script keeps.

use super::choice::Choice;
use super::cut::{CLOSING, OPENING, nesting};
use super::lex::Token;
use super::notations::Found;
use super::phrase::Phrase;
use super::vocabulary::{TokenKind, number_in};
use crate::hanoi::syntax::notation::Notation;
use crate::hanoi::syntax::shape::{ParsedMove, Source, Word};
use crate::hanoi::syntax::sizes::Size;
use crate::text::Span;
use compact_str::CompactString;
use rustc_hash::FxBuildHasher;
use std::hash::BuildHasher;

/// No disk has a number of more digits than this.
const MOST_DIGITS_OF_DISK: usize = 2;
/// The text of every leading number that is too long to be a disk. Such a number counts the steps,
/// and its value is kept apart, so that the lines of a long numbered list can share a few shapes.
const TOO_LARGE_FOR_A_DISK: &str = "999";

/// The phrase starts so far into its piece.
pub fn parsed_move(choice: &Choice, phrase: &Phrase, mut found: Found, start: usize) -> ParsedMove {
    put_disk_name_in_place(choice, phrase, &mut found);
    add_stripped_step(phrase, &mut found);
    let mut parsed = assemble(phrase, found, start);
    if !choice.disk_labels.is_empty() {
        look_up_disk(&choice.disk_labels, phrase, &mut parsed, start);
    }
    parsed
}

pub fn shifted(span: Span, by: usize) -> Span {
    span.start + by..span.end + by
}

/// A declared disk's name is lexed as a number, but unlike a number it cannot be the step or the source.
fn put_disk_name_in_place(choice: &Choice, phrase: &Phrase, found: &mut Found) {
    let is_name = |span: &mut Span| choice.glossary.is_disk(&phrase.text[span.clone()]);
    let leading_name = found
        .step
        .take_if(is_name)
        .or_else(|| found.lead.take_if(is_name));
    if let Some(name) = leading_name {
        let number = found.disk.replace(name);
        found.step = found.step.take().or(number);
    } else if found.disk.is_none()
        && matches!(found.source, Source::Number | Source::PegOrDisk)
        && let Some(name) = found.from.take_if(is_name)
    {
        found.disk = Some(name);
        found.source = Source::Peg;
    }
}

/// Adds a step such as `3.` that was stripped from the phrase. Once either the step or the disk is
/// known, a leading number must be the other.
fn add_stripped_step(phrase: &Phrase, found: &mut Found) {
    let finds_own_steps = matches!(found.notation, Notation::Table | Notation::Pddl);
    if found.step.is_none() && !finds_own_steps {
        found.step = phrase.step.clone();
    }
    match (&found.step, &found.disk) {
        (None, Some(_)) => found.step = found.lead.take(),
        (Some(_), None) => found.disk = found.lead.take(),
        _ => {}
    }
}

fn assemble(phrase: &Phrase, found: Found, start: usize) -> ParsedMove {
    let shift = |span: Span| shifted(span, start);
    let word = |span: Span| Word {
        text: phrase.text[span.clone()].into(),
        span: shift(span),
    };
    // These two notations read the whole piece, so nothing of it was stripped.
    let reads_all = matches!(found.notation, Notation::Table | Notation::Keys);
    let prompt = phrase.prompt.clone().filter(|_| !reads_all);
    let position = match (found.stacks.first(), found.stacks.last(), &phrase.position) {
        (Some(first), Some(last), _) => Some(first.span.start..last.span.end),
        (_, _, Some((span, _))) if !reads_all => Some(span.clone()),
        _ => None,
    };
    let core = core(phrase, &found, prompt.as_ref());
    let mut lead = found.lead.map(word);
    if let Some(lead) = &mut lead
        && lead.text.len() > MOST_DIGITS_OF_DISK
    {
        lead.text = TOO_LARGE_FOR_A_DISK.into();
    }
    let remarks = prompt.into_iter().chain(found.extras).chain(found.tail);
    let is_described_disk = |index: usize| {
        phrase.kind(index) == TokenKind::Disk && phrase.kind(index - 1) == TokenKind::Word
    };
    let opening = phrase.first_word().filter(|word| word.len() > 2);
    ParsedMove {
        notation: found.notation,
        step: found.step.map(shift),
        lead,
        disk: found.disk.map(word),
        declared_disk: None,
        from: found.from.map(word),
        source: found.source,
        to: word(found.to),
        core: shift(core),
        remarks: remarks.map(shift).collect(),
        position: position.map(shift),
        describes_disk: (1..phrase.len()).any(is_described_disk),
        opening: opening.map_or(0, |word| FxBuildHasher.hash_one(word) as u32),
    }
}

/// The text of the move itself, which is the model for moves that are written in its wording.
fn core(phrase: &Phrase, found: &Found, prompt: Option<&Span>) -> Span {
    let start = match (prompt, &found.step) {
        (Some(prompt), Some(step)) if step.start <= prompt.start => 0,
        (Some(prompt), _) => prompt.end,
        (None, _) => 0,
    };
    let end = found
        .tail
        .as_ref()
        .map_or(phrase.text.len(), |tail| tail.start);
    without_list_marks(phrase.text, start..end)
}

/// Leaves out the commas and brackets that belong to the list around a move.
fn without_list_marks(text: &str, mut span: Span) -> Span {
    loop {
        let inner = &text[span.clone()];
        let unclosed = nesting(inner).change;
        let is_list_of_one = inner.starts_with('[')
            && inner[1..].trim_start().starts_with(OPENING)
            && inner.ends_with(']')
            && unclosed == 0;
        let closes_list = inner.ends_with(CLOSING) && unclosed < 0;
        let ends_item = inner.ends_with([',', ';']) && inner.contains(OPENING);
        if inner.starts_with(char::is_whitespace) {
            span.start = span.end - inner.trim_start().len();
        } else if inner.ends_with(char::is_whitespace) {
            span.end = span.start + inner.trim_end().len();
        } else if inner.starts_with(OPENING) && (unclosed > 0 || is_list_of_one) {
            span.start += 1;
        } else if closes_list || ends_item {
            span.end -= 1;
        } else {
            return span;
        }
    }
}

/// Finds the move's disk among the declared names, which are in order from the smallest.
fn look_up_disk(names: &[CompactString], phrase: &Phrase, parsed: &mut ParsedMove, start: usize) {
    let place_of = |word: &Word| {
        let written = word.text.to_lowercase();
        names.iter().position(|name| name.to_lowercase() == written)
    };
    if parsed.disk.is_none() {
        let candidates = may_name_disk(phrase, parsed, start);
        parsed.disk = candidates.into_iter().find(|word| place_of(word).is_some());
    }
    let Some(disk) = &parsed.disk else {
        return;
    };
    parsed.declared_disk = match place_of(disk) {
        Some(place) => Some(place as u8 + 1),
        None if number_in(&disk.text).is_some() || Size::of(&disk.text).is_some() => None,
        None => Some(0),
    };
}

/// The words before the destination, and those that are a whole remark, as in `A -> C (red)`.
fn may_name_disk(phrase: &Phrase, parsed: &ParsedMove, start: usize) -> Vec<Word> {
    let word = |token: &Token| Word {
        text: token.text(phrase.text).into(),
        span: shifted(token.span.clone(), start),
    };
    let is_before_destination =
        |word: &Word| word.span.start < parsed.to.span.start && Some(word) != parsed.from.as_ref();
    let is_whole_remark = |word: &Word| {
        parsed.remarks.iter().any(|remark| {
            let text = &phrase.text[remark.start - start..remark.end - start];
            remark.contains(&word.span.start)
                && text.trim_matches(|c: char| !c.is_alphabetic()) == word.text
        })
    };
    let before = phrase
        .tokens()
        .iter()
        .map(word)
        .filter(is_before_destination);
    let remarks = phrase.all.iter().map(word).filter(is_whole_remark);
    before.chain(remarks).collect()
}
