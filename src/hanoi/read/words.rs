//! Cuts a piece of text into words, and knows the few English ones that give a move its shape.

use super::labels;
use crate::text::Span;
use rustc_hash::FxHashMap;
use std::sync::LazyLock;

#[derive(Clone, Debug)]
pub struct Word {
    pub span: Span,
    pub cue: Cue,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Number,
    /// Looks like the name of a peg: `B`, `T2`, `left`.
    Label,
    Other,
    Arrow,
    From,
    To,
    On,
    Disk,
    Peg,
    Verb,
    Step,
    Filler,
    /// The line speaks of several disks or moves, or asks how many.
    Many,
    /// The line says that this move is not made, or says it backwards.
    Not,
}

const VOCABULARY: [(Cue, &str); 10] = [
    (Cue::From, "from off"),
    (Cue::To, "to onto into towards toward"),
    (Cue::On, "on"),
    (Cue::Disk, "disk disc ring plate piece"),
    (Cue::Peg, "peg rod pole tower stack pin post needle stick column spindle pillar position"),
    (Cue::Verb, "move moving moved shift transfer take put place placed goes go carry slide lift"),
    (Cue::Step, "step turn"),
    (Cue::Filler, "the top topmost of no number num size id it and then is now next finally"),
    (Cue::Many, "disks discs rings plates pieces all hanoi moves steps total enter input"),
    (Cue::Not, "not cannot never illegal invalid error undo don didn twice times"),
];
const NUMBERS: [&str; 10] = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"];
const ARROWS: [&str; 6] = ["\\rightarrow", "\\Rightarrow", "\\longrightarrow", "\\to", "-&gt;", "&rarr;"];
const ARROW_SIGNS: &str = "→⟶➔➜➝➞➡⇒⟹⇨↦⭢";

static KNOWN: LazyLock<FxHashMap<&str, Cue>> = LazyLock::new(|| {
    let cues = VOCABULARY.iter().flat_map(|&(cue, words)| words.split(' ').map(move |word| (word, cue)));
    labels::names().map(|name| (name, Cue::Label)).chain(cues).collect()
});

pub fn split(text: &str) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let mut at = 0;
    while let Some(first) = text[at..].chars().next() {
        let (before, rest) = text.split_at(at);
        let is_minus = first == '-'
            && rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && before.ends_with([' ', ',', '[', '('])
            && (!before.trim_end().ends_with(char::is_alphanumeric)
                || words.last().is_some_and(|last| last.cue == Cue::Disk));
        let (length, cue) = if let Some(length) = arrow(rest) {
            (length, Some(Cue::Arrow))
        } else if rest.starts_with(['←', '↔']) || rest.starts_with("<-") || rest.starts_with("<=") {
            (first.len_utf8(), Some(Cue::Not))
        } else if let Some(code) = rest.strip_prefix("\x1b[") {
            // A terminal's colour code.
            (2 + code.find('m').filter(|&end| end < 24).map_or(0, |end| end + 1), None)
        } else if is_letter(first) || is_minus {
            // Scripts without spaces run straight into their digits and Latin letters.
            let goes_on = |c: char| (is_letter(c) || c == '_') && is_unspaced(c) == is_unspaced(first);
            let tail = rest[first.len_utf8()..].trim_start_matches(goes_on);
            let word = rest[..rest.len() - tail.len()].trim_end_matches('_');
            (word.len(), Some(cue(word)))
        } else {
            (first.len_utf8(), None)
        };
        // In `disk 1 moves` the word is a verb.
        let is_verb = rest[..length].eq_ignore_ascii_case("moves") && words.iter().any(|word| word.cue == Cue::Disk);
        let cue = if is_verb { Some(Cue::Verb) } else { cue };
        words.extend(cue.map(|cue| Word { span: at..at + length, cue }));
        at += length;
    }
    words
}

/// Of a word such as `7`, `3rd`, `d2` or `two`.
pub fn number(word: &str) -> Option<u64> {
    if let Some(index) = NUMBERS.iter().position(|name| name.eq_ignore_ascii_case(word)) {
        return Some(index as u64 + 1);
    }
    let digits = word.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty())?;
    Some(digits.parse().unwrap_or(u64::MAX))
}

impl Cue {
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Label)
    }

    pub fn is_link(self) -> bool {
        matches!(self, Self::To | Self::Arrow)
    }
}

fn arrow(text: &str) -> Option<usize> {
    let head = text.trim_start_matches(['-', '=', '–', '—', '─']);
    let shaft = text.len() - head.len();
    match head.chars().next() {
        Some('>') if shaft > 0 => Some(text.len() - head.trim_start_matches('>').len()),
        Some(sign) if ARROW_SIGNS.contains(sign) => Some(shaft + sign.len_utf8()),
        _ => ARROWS.iter().find(|arrow| text.starts_with(*arrow)).map(|arrow| arrow.len()),
    }
}

/// Counts combining marks in, which Rust does not call alphabetic.
fn is_letter(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '\u{300}'..='\u{36f}' | '\u{900}'..='\u{963}' | '\u{966}'..='\u{eff}')
}

fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..)
}

fn cue(word: &str) -> Cue {
    let lower = word.to_lowercase();
    let ending = lower.trim_start_matches(|c: char| c.is_ascii_digit());
    if ending.len() < lower.len() && ["", "st", "nd", "rd", "th"].contains(&ending) {
        return Cue::Number;
    }
    // As in the keys `from_peg` and `disk_id`.
    let is_key = |&(_, tail): &(&str, &str)| tail.len() > 1 && number(tail).is_none();
    let stem = lower.split_once('_').filter(is_key).map_or(&*lower, |(stem, _)| stem);
    let known = KNOWN.get(stem).filter(|&&cue| cue != Cue::Label || stem == lower);
    let is_short = lower.chars().count() == 1 && !lower.starts_with(is_unspaced);
    let is_label = is_short || lower.ends_with(|c: char| c.is_ascii_digit());
    known.map_or(if is_label { Cue::Label } else { Cue::Other }, |cue| *cue)
}
