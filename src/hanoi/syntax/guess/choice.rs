//! Decides which notation's parser to believe.
//!
//! Some moves say what they are, as `Move disk 1 from A to C` does, and count in any text. Others, such
//! as `1 3`, count only in a text that is mostly written so. A [`Choice`] knows which text this is.

use super::glossary::Glossary;
use super::notations::{self, Found, MoveParser, Parse, Sample};
use super::phrase::Phrase;
use super::resemblance::{Habits, is_from_runner, is_title};
use super::stacks::Stack;
use super::vocabulary::TokenKind;
use crate::hanoi::syntax::Notation;
use crate::hanoi::syntax::script::Piece;
use crate::hanoi::syntax::shape::Broken;
use crate::text::{Text, has_undecodable};
use compact_str::CompactString;
use itertools::Itertools;
use std::cmp::Reverse;
use std::collections::BTreeSet;

/// Fewer lines than this, in a notation that says nothing about itself, may be a title or a total.
const FEWEST_CREDIBLE: usize = 3;

/// What the user has said about how to read a text.
#[derive(Clone, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    pub glossary: Glossary,
    pub disk_labels: Vec<CompactString>,
}

#[derive(Debug, Default)]
pub struct Choice {
    pub glossary: Glossary,
    pub disk_labels: Vec<CompactString>,
    /// The parsers in the order in which they are asked. The chosen one comes first.
    notations: Vec<(Notation, Box<dyn MoveParser>)>,
    trust: Trust,
    habits: Habits,
    /// The pegs of the moves that say what they are, in lower case.
    sure_pegs: BTreeSet<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Trust {
    /// Only moves that say what they are count.
    #[default]
    Sure,
    /// Those count, and so does any move in the first notation.
    First,
    /// Any move counts, as in an answer that has several lists.
    All,
}

impl Choice {
    /// Reads a move in any notation that `sample` allows, or only in the one that is named.
    pub fn lenient(sample: &Sample, hints: &Hints) -> Self {
        let notations = Notation::guessed()
            .filter(|&notation| hints.notation.is_none_or(|named| named == notation))
            .filter_map(|notation| Some((notation, notations::learn(notation, sample)?)))
            .collect();
        Self {
            notations,
            trust: Trust::All,
            glossary: hints.glossary.clone(),
            disk_labels: hints.disk_labels.clone(),
            ..Self::default()
        }
    }

    /// Chooses by some lines of a text, and by the pieces of those lines, each with how often it comes.
    pub fn of(lines: Vec<&str>, pieces: &[(Phrase, usize)], hints: &Hints) -> Self {
        let pieces = pieces
            .iter()
            .filter(|(phrase, _)| phrase.only_stacks().is_none())
            .map(|(phrase, count)| (phrase, *count))
            .collect_vec();
        let sample = Sample {
            lines,
            doubtful: doubtful(&pieces, hints),
        };
        let mut choice = Self::lenient(&sample, hints);

        let scores = choice
            .notations
            .iter()
            .map(|(_, parser)| explained(&**parser, &sample, &pieces))
            .collect_vec();
        choice.trust = Trust::Sure;
        if let Some(best) = scores.iter().map(Reverse).position_min()
            && (scores[best] > 0 || hints.notation.is_some())
        {
            choice.notations[..=best].rotate_right(1);
            choice.trust = Trust::First;
        }
        choice.learn_habits(&pieces);
        choice
    }

    fn learn_habits(&mut self, pieces: &[(&Phrase, usize)]) {
        let mut sure_pegs = BTreeSet::new();
        for (phrase, _) in pieces {
            if let Some(found) = self.find_move(phrase).filter(|found| found.is_sure) {
                sure_pegs.extend(pegs(phrase, &found));
            }
        }
        // The sure pegs decide which other moves are trusted, so they are settled first.
        self.sure_pegs = sure_pegs;
        for (phrase, _) in pieces {
            if let Some(found) = self.find_move(phrase) {
                self.habits.pegs.extend(pegs(phrase, &found));
                self.habits.first_words.extend(phrase.first_word());
            }
        }
    }

    pub fn reads_native(&self) -> bool {
        self.notations
            .iter()
            .any(|(name, _)| *name == Notation::Arrow)
    }

    /// Whether two choices read every piece alike. A parser's `Debug` form shows all that it has learnt.
    pub fn reads_like(&self, other: &Self) -> bool {
        format!("{self:?}") == format!("{other:?}")
    }

    pub fn is_heading(&self, line: &str) -> bool {
        let trusted = if self.trust == Trust::All {
            self.notations.len()
        } else {
            1
        };
        self.notations
            .iter()
            .take(trusted)
            .any(|(_, parser)| parser.is_heading(line))
    }

    pub fn read(&self, phrase: &Phrase) -> Parse {
        if is_from_runner(phrase.text) {
            return Parse::NotMine;
        }
        if has_undecodable(phrase.text) {
            return undecodable(phrase);
        }
        // A table's heading says what its rows are, so there a row is a position only if it is no move.
        let is_table = self.chosen() == Some(Notation::Table);
        if !is_table && let Some(stacks) = phrase.only_stacks() {
            return Parse::Stacks(stacks);
        }
        let mut first_fault = None;
        for (notation, parser) in &self.notations {
            let is_chosen = self.chosen() == Some(*notation);
            match parser.read(phrase) {
                Parse::Move(_) if !is_chosen && self.is_foreign_title(phrase) => {
                    return Parse::NotMine;
                }
                Parse::Move(found) if found.is_sure || self.trusts(*notation, phrase, &found) => {
                    return Parse::Move(Found {
                        notation: *notation,
                        ..found
                    });
                }
                // What a table or a plan rejects must not go on to be read by the order of its values.
                parse @ (Parse::Stacks(_) | Parse::Broken(_))
                    if matches!(notation, Notation::Table | Notation::Pddl) =>
                {
                    return parse;
                }
                Parse::Broken(why) if is_chosen || *notation != Notation::Bare => {
                    first_fault.get_or_insert(why);
                }
                _ => {}
            }
        }
        if is_table && let Some(stacks) = phrase.only_stacks() {
            return Parse::Stacks(stacks);
        }
        match first_fault {
            Some(why) if why == Broken::SeveralDisks || !is_title(phrase) => Parse::Broken(why),
            _ => self
                .habits
                .resemblance(phrase)
                .map_or(Parse::NotMine, Parse::Broken),
        }
    }

    /// The stacks that a piece shows, with their spans in the text. They are read again on demand,
    /// since no two are alike and keeping them would take far more room than the text.
    pub fn stacks(&self, text: &Text, piece: &Piece) -> Vec<Stack> {
        if !piece.shape.prints_position() {
            return Vec::new();
        }
        let content = text.slice(piece.content());
        let phrase = self.glossary.phrase(&content);
        let mut stacks = match self.read(&phrase) {
            Parse::Stacks(stacks) => stacks,
            Parse::Move(found) if !found.stacks.is_empty() => found.stacks,
            _ => phrase.position.map_or(Vec::new(), |(_, stacks)| stacks),
        };
        let start = piece.content().start;
        for stack in &mut stacks {
            stack.span = start + stack.span.start..start + stack.span.end;
        }
        stacks
    }

    fn chosen(&self) -> Option<Notation> {
        self.notations.first().map(|(notation, _)| *notation)
    }

    /// Above lines in another language, `Respuesta con 3 discos (A -> C)` is a title.
    fn is_foreign_title(&self, phrase: &Phrase) -> bool {
        self.chosen() == Some(Notation::Wording)
            && phrase.has(TokenKind::Word)
            && phrase.text.trim_end_matches(['.', ':']).ends_with(')')
    }

    fn find_move(&self, phrase: &Phrase) -> Option<Found> {
        self.read(phrase).into_move()
    }

    /// Whether a move that does not say what it is counts here.
    fn trusts(&self, notation: Notation, phrase: &Phrase, found: &Found) -> bool {
        let is_chosen = self.chosen() == Some(notation);
        let has_verb = phrase.has(TokenKind::Verb);
        match (self.trust, notation) {
            (Trust::Sure, _) => false,
            // Below real moves, `Press any key to continue` names none of their pegs.
            (Trust::First, Notation::Sentence) if !self.sure_pegs.is_empty() && !has_verb => {
                is_chosen && pegs(phrase, found).any(|peg| self.sure_pegs.contains(&peg))
            }
            (Trust::First, _) => is_chosen,
            // Among prose, `Welcome to town` is no move.
            (Trust::All, Notation::Sentence | Notation::Arrow) => {
                let is_command = has_verb && phrase.has(TokenKind::From);
                let is_terse = phrase.len() <= 4
                    && found.from.is_some()
                    && !phrase.has(TokenKind::Filler)
                    && phrase.prompt.is_none();
                is_command || is_terse
            }
            (Trust::All, _) => true,
        }
    }
}

/// The pegs that a move names, in lower case.
fn pegs(phrase: &Phrase, found: &Found) -> impl Iterator<Item = String> {
    let spans = found.from.iter().chain([&found.to]);
    spans.map(|peg| phrase.text[peg.clone()].to_lowercase())
}

/// The pieces that a notation must learn from, because they do not say what they are.
fn doubtful<'a>(pieces: &[(&'a Phrase<'a>, usize)], hints: &Hints) -> Vec<(&'a Phrase<'a>, usize)> {
    let mut doubtful = pieces.to_vec();
    if hints.notation.is_none() {
        let only_sure = Choice {
            trust: Trust::Sure,
            ..Choice::lenient(&Sample::default(), &Hints::default())
        };
        doubtful.retain(|(phrase, _)| only_sure.find_move(phrase).is_none());
    }
    doubtful
}

/// Bytes that do not decode may have been a move, unless they are only a word such as a name.
fn undecodable(phrase: &Phrase) -> Parse {
    let may_be_move = phrase.has_any(TokenKind::is_value)
        || phrase.has(TokenKind::Arrow)
        || phrase.text.contains('\0');
    if may_be_move {
        Parse::Broken(Broken::Undecodable)
    } else {
        Parse::NotMine
    }
}

/// How many pieces a notation reads as moves, with any heading.
fn explained(notation: &dyn MoveParser, sample: &Sample, pieces: &[(&Phrase, usize)]) -> usize {
    let mut moves = 0;
    let mut are_credible = true;
    for &(phrase, count) in pieces {
        if let Parse::Move(found) = notation.read(phrase) {
            moves += count;
            let goes_to_peg = phrase.kind_at(&found.to).is_value();
            are_credible &= found.is_sure
                || goes_to_peg
                || phrase.has(TokenKind::Verb)
                || phrase.has(TokenKind::Mark(','));
        }
    }
    let has_heading = moves > 0 && sample.lines.iter().any(|line| notation.is_heading(line));
    if moves < FEWEST_CREDIBLE && !are_credible && !has_heading {
        0
    } else {
        moves + usize::from(has_heading)
    }
}
