//! Chooses a text's notation, by how much of the text it explains, and reads a phrase with it.

use super::glossary::Glossary;
use super::notation::{self, Found, MoveParser, Parse, Sample};
use super::phrase::Phrase;
use super::shape::{Broken, Notation};
use super::vocabulary::TokenKind;
use super::vocabulary::TokenKind::*;
use crate::text::has_undecodable;
use compact_str::CompactString;
use itertools::Itertools;
use regex::Regex;
use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::LazyLock;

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
    /// The chosen one comes first.
    notations: Vec<(Notation, Box<dyn MoveParser>)>,
    trust: Trust,
    /// In lower case: the first words of the moves, and their pegs.
    openings: BTreeSet<String>,
    pegs: BTreeSet<String>,
    /// The pegs of the moves that say what they are.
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
            .filter_map(|notation| Some((notation, notation::learn(notation, sample)?)))
            .collect();
        Self {
            notations,
            trust: Trust::All,
            glossary: hints.glossary.clone(),
            disk_labels: hints.disk_labels.clone(),
            ..Self::default()
        }
    }

    /// From some lines of a text, and the pieces of those lines.
    pub fn of(lines: Vec<&str>, pieces: &[(Phrase, usize)], hints: &Hints) -> Self {
        let named = hints.notation;
        let self_evident = Self {
            trust: Trust::Sure,
            ..Self::lenient(&Sample::default(), &Hints::default())
        };
        let is_doubtful =
            |phrase: &Phrase| named.is_some() || self_evident.find_move(phrase).is_none();
        let pieces = pieces
            .iter()
            .filter(|(phrase, _)| phrase.only_stacks().is_none())
            .map(|(phrase, count)| (phrase, *count))
            .collect_vec();
        let sample = Sample {
            lines,
            doubtful: pieces
                .iter()
                .copied()
                .filter(|(phrase, _)| is_doubtful(phrase))
                .collect(),
        };
        let mut choice = Self::lenient(&sample, hints);

        let explained = choice
            .notations
            .iter()
            .map(|(_, notation)| explained(&**notation, &sample, &pieces))
            .collect_vec();
        let best = explained.iter().map(Reverse).position_min();
        choice.trust = Trust::Sure;
        if let Some(best) = best.filter(|&best| explained[best] > 0 || named.is_some()) {
            choice.notations[..=best].rotate_right(1);
            choice.trust = Trust::First;
        }
        let sure = pieces.iter().filter_map(|(phrase, _)| {
            let found = choice.find_move(phrase)?;
            found.is_sure.then(|| pegs(phrase, &found).collect_vec())
        });
        choice.sure_pegs = sure.flatten().collect();
        for (phrase, _) in pieces {
            if let Some(found) = choice.find_move(phrase) {
                choice.pegs.extend(pegs(phrase, &found));
                choice.openings.extend(opening(phrase));
            }
        }
        choice
    }

    pub fn reads_native(&self) -> bool {
        self.notations
            .iter()
            .any(|(name, _)| *name == Notation::Arrow)
    }

    /// A text that is equal for two choices only if they read everything alike.
    pub fn fingerprint(&self) -> String {
        format!("{self:?}")
    }

    pub fn is_heading(&self, line: &str) -> bool {
        let is_trusted = |rank| rank == 0 || self.trust == Trust::All;
        let mut ranked = self.notations.iter().enumerate();
        ranked.any(|(rank, (_, notation))| is_trusted(rank) && notation.is_heading(line))
    }

    /// Parses a phrase. If that is a move, its notation is given too.
    pub fn read(&self, phrase: &Phrase) -> (Option<Notation>, Parse) {
        if is_from_runner(phrase.text) {
            return (None, Parse::NotMine);
        }
        if has_undecodable(phrase.text) {
            let is_lone_word = !phrase.has_any(TokenKind::is_value)
                && !phrase.text.contains('\0')
                && !phrase.has(Arrow);
            let broken = (!is_lone_word).then_some(Broken::Undecodable);
            return (None, broken.map_or(Parse::NotMine, Parse::Broken));
        }
        // A table's heading says what its rows are, even if one looks like a position.
        let has_heading = self
            .notations
            .first()
            .is_some_and(|(name, _)| *name == Notation::Table);
        if !has_heading && let Some(stacks) = phrase.only_stacks() {
            return (None, Parse::Stacks(stacks));
        }
        let mut broken = None;
        for (rank, (name, notation)) in self.notations.iter().enumerate() {
            match notation.read(phrase) {
                // Above lines in another language, `Respuesta con 3 discos (A -> C)` is a title.
                Parse::Move(_)
                    if rank > 0
                        && self.notations[0].0 == Notation::Wording
                        && phrase.has(Word)
                        && phrase.text.trim_end_matches(['.', ':']).ends_with(')') =>
                {
                    return (None, Parse::NotMine);
                }
                Parse::Move(found) if found.is_sure || self.trusts(rank, phrase, &found) => {
                    return (Some(*name), Parse::Move(found));
                }
                // A row that its table rejects, or a broken step of a plan, must not be read by the order of its values.
                reading @ (Parse::Stacks(_) | Parse::Broken(_))
                    if matches!(*name, Notation::Table | Notation::Pddl) =>
                {
                    return (None, reading);
                }
                Parse::Broken(why) if rank == 0 || *name != Notation::Bare => {
                    broken = broken.or(Some(why))
                }
                _ => {}
            }
        }
        if has_heading && let Some(stacks) = phrase.only_stacks() {
            return (None, Parse::Stacks(stacks));
        }
        let broken = broken
            .filter(|why| *why == Broken::SeveralDisks || !is_title(phrase))
            .or_else(|| self.resemblance(phrase));
        (None, broken.map_or(Parse::NotMine, Parse::Broken))
    }

    fn find_move(&self, phrase: &Phrase) -> Option<Found> {
        self.read(phrase).1.into_move()
    }

    fn trusts(&self, rank: usize, phrase: &Phrase, found: &Found) -> bool {
        match (self.trust, self.notations[rank].0) {
            (Trust::Sure, _) => false,
            // Below real moves, `Press any key to continue` names none of their pegs.
            (Trust::First, Notation::Sentence)
                if !self.sure_pegs.is_empty() && !phrase.has(Verb) =>
            {
                rank == 0 && pegs(phrase, found).any(|peg| self.sure_pegs.contains(&peg))
            }
            (Trust::First, _) => rank == 0,
            // Among prose, `Welcome to town` is no move and `(see above, page 2)` no tuple.
            (Trust::All, Notation::Sentence | Notation::Arrow) => {
                phrase.has(Verb) && phrase.has(From)
                    || phrase.len() <= 4
                        && found.from.is_some()
                        && !phrase.has(Filler)
                        && phrase.prompt.is_none()
            }
            (Trust::All, _) => true,
        }
    }

    /// Whether something that no notation reads is too like a move to be passed over.
    fn resemblance(&self, phrase: &Phrase) -> Option<Broken> {
        if is_elision(phrase.text) {
            return Some(Broken::Elision);
        }
        // Only a line of up to three words is judged by them all.
        let words = phrase
            .positions(|kind| !kind.is_mark())
            .take(4)
            .collect_vec();
        let has_value = phrase.has_any(TokenKind::is_value);
        let has_colon = phrase.text.contains(':');
        let kinds = [Verb, Disk, From, To]
            .into_iter()
            .filter(|&kind| phrase.has(kind))
            .count();
        let is_run_together =
            phrase.kind(0) == Verb && phrase.text.contains("from") && phrase.text.contains("to");
        let is_solution_title =
            phrase.has(Word) && !phrase.has(Number) && !phrase.has(Verb) && !phrase.has(Disk);
        let is_link = |kind: TokenKind| kind.is_arrow() || matches!(kind, To | Not);
        let links_two_pegs = matches!(words[..], [from, link, to]
            if phrase.kind(from).is_value() && is_link(phrase.kind(link)) && phrase.kind(to).is_value());
        let has_shape = is_run_together
            || links_two_pegs
            || (has_value
                && ((kinds >= 2 && !is_solution_title) || phrase.kind(0).is_one_of("[({")));
        // `A` or `A too C`, but not the heading `A B C`.
        let is_peg = |index: usize| {
            self.pegs
                .contains(&phrase.word(words[index]).to_lowercase())
        };
        let is_pegs_and_slip = (1..=3).contains(&words.len())
            && !has_colon
            && is_peg(0)
            && is_peg(words.len() - 1)
            && !(words.len() == 3 && is_peg(1));
        let is_count = words.len() == 1 && phrase.kind(words[0]) == Number;
        let starts_alike = !self.openings.is_empty()
            && opening(phrase)
                .is_some_and(|word| self.openings.contains(&word) && !self.pegs.contains(&word));
        let is_stump = starts_alike && (words.len() == 1 || (has_value && !has_colon));
        ((has_shape || is_stump || (is_pegs_and_slip && !is_count)) && !is_title(phrase))
            .then_some(Broken::Incomplete)
    }
}

/// In lower case.
fn pegs(phrase: &Phrase, found: &Found) -> impl Iterator<Item = String> {
    let spans = found.from.iter().chain([&found.to]);
    spans.map(|peg| phrase.text[peg.clone()].to_lowercase())
}

/// How many pieces a notation reads as moves, with any heading.
fn explained(notation: &dyn MoveParser, sample: &Sample, pieces: &[(&Phrase, usize)]) -> usize {
    let mut moves = 0;
    let mut are_credible = true;
    for &(phrase, count) in pieces {
        if let Parse::Move(found) = notation.read(phrase) {
            moves += count;
            let goes_to_peg = phrase.kind_at(&found.to).is_value();
            are_credible &=
                found.is_sure || goes_to_peg || phrase.has(Verb) || phrase.has(Mark(','));
        }
    }
    let has_heading = moves > 0 && sample.lines.iter().any(|line| notation.is_heading(line));
    if moves < FEWEST_CREDIBLE && !are_credible && !has_heading {
        0
    } else {
        moves + usize::from(has_heading)
    }
}

/// The first word that is no number, in lower case.
pub fn opening(phrase: &Phrase) -> Option<String> {
    let index = (0..phrase.len())
        .find(|&index| !phrase.kind(index).is_mark() && phrase.kind(index) != Number)?;
    Some(phrase.word(index).to_lowercase())
}

/// It speaks of the moves as a whole, or opens a section.
fn is_title(phrase: &Phrase) -> bool {
    let opens_section = phrase.kind(phrase.len().wrapping_sub(1)) == Mark(':') && phrase.has(Word);
    let has_link = phrase.has(Disk) && (phrase.has(To) || phrase.has(Arrow));
    opens_section || (phrase.has(Many) && !has_link)
}

/// A command, a call of the solver, a question with its answer, or a runner's last word.
fn is_from_runner(text: &str) -> bool {
    static LINE: LazyLock<Regex> = LazyLock::new(|| {
        let call = r"(>>> |\?- |\$ |[\w*]*> )?\(?[\w.-]*(hanoi|tower|solve)[\w-]* ?[( ][\w\s,'\x22]*\)[.;]?$";
        let others = r"(>>>|\?-) \w+\(([ -~]*,){3}|\[(finished|done|running|process)\b|[a-z ]+(disks|discs|rings)\?[ :=>-]*\d+$";
        Regex::new(&format!("(?i-u)^(?:{call}|{others})")).expect("the pattern is valid")
    });
    text.contains(['(', '[', '?']) && text.contains(char::is_alphabetic) && LINE.is_match(text)
}

fn is_elision(text: &str) -> bool {
    let text = text.trim_start_matches(['[', '(', ' ', '*', '`', '-', '|']);
    // In `...Program finished` the dots open a message.
    let opens_message = text
        .trim_start_matches(['.', '…'])
        .starts_with(char::is_uppercase);
    (text.starts_with("..") || text.starts_with(['…', '⋮'])) && !opens_message
}
