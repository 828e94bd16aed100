//! The few English words that give a move its shape, and the usual names of pegs.

use crate::lazy::Lazy;
use rustc_hash::FxHashMap;

/// What a token is. The kinds from `From` to `Not` are the words in [`KEYWORDS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum TokenKind {
    Number,
    /// It looks like the name of a peg: `B`, `T2`, `left`.
    Label,
    /// Any word that is not known.
    Word,
    From,
    To,
    On,
    Disk,
    Peg,
    Verb,
    Step,
    Filler,
    /// It speaks of several disks or moves, or asks how many.
    Many,
    /// It says that a move is not made, or not just once.
    Not,
    Arrow,
    BackArrow,
    /// Punctuation, or any other character that is no letter.
    Mark(char),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    Source,
    Helper,
    Target,
}

/// The names of the source, the helper and the target. Spaces part the pegs, and slashes the names of one.
pub const ROLES: &str = "source/src/start/origin/initial/origen/origem/origine/quelle \
    helper/auxiliary/aux/spare/temp/temporary/tmp/via/buffer/intermediate/extra/other/middle/mid/help/auxiliar/auxiliaire/ausiliario/hilfe \
    target/destination/dest/dst/goal/end/final/finish/destino/destinazione/ziel";
pub const NAMED_FAMILIES: [&str; 5] = [
    "left/leftmost middle/centre/center/mid right/rightmost",
    ROLES,
    "first second/middle third/last fourth fifth",
    "one two three four five",
    "i ii iii iv v",
];

const KEYWORDS: [(TokenKind, &str); 10] = [
    (
        TokenKind::From,
        "from off frompeg fromrod fromtower frompole",
    ),
    (
        TokenKind::To,
        "to onto into towards toward topeg torod totower topole",
    ),
    (TokenKind::On, "on"),
    (
        TokenKind::Disk,
        "disk disc ring plate piece diskid disknumber disksize",
    ),
    (
        TokenKind::Peg,
        "peg rod pole tower stack pin post needle stick column spindle pillar position",
    ),
    (
        TokenKind::Verb,
        "move moving moved shift transfer take put place placed goes go carry slide lift",
    ),
    (TokenKind::Step, "step turn"),
    (
        TokenKind::Filler,
        "the top topmost of no number num size id it and then is now next finally",
    ),
    (
        TokenKind::Many,
        "disks discs rings plates pieces all hanoi moves steps total enter input solution solving",
    ),
    (
        TokenKind::Not,
        "not cannot never illegal invalid error undo don didn twice times wrong instead",
    ),
];
const SPELLED: [&str; 10] = [
    "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
];

/// No known word has more bytes.
const LONGEST_KNOWN: usize = 16;

static KNOWN: Lazy<FxHashMap<&str, TokenKind>> = Lazy::new(|| {
    let labels = NAMED_FAMILIES
        .iter()
        .flat_map(|family| family.split([' ', '/']))
        .map(|name| (name, TokenKind::Label));
    let kinds = KEYWORDS
        .iter()
        .flat_map(|&(kind, words)| words.split(' ').map(move |word| (word, kind)));
    labels.chain(kinds).collect()
});

impl TokenKind {
    /// Whether it looks like a disk or a peg wherever it stands.
    pub fn is_value(self) -> bool {
        matches!(self, Self::Number | Self::Label)
    }

    /// Whether it could name a peg, if it stood where one belongs.
    pub fn is_name(self) -> bool {
        self.is_value() || self == Self::Word
    }

    pub fn is_arrow(self) -> bool {
        matches!(self, Self::Arrow | Self::BackArrow)
    }

    pub fn is_mark(self) -> bool {
        matches!(self, Self::Mark(_))
    }

    #[inline]
    pub fn is_one_of(self, marks: &str) -> bool {
        // For a few marks this is several times quicker than a search.
        matches!(self, Self::Mark(mark) if marks.chars().any(|other| other == mark))
    }

    pub fn of(word: &str) -> Self {
        let ending = word.trim_start_matches(|c: char| c.is_ascii_digit());
        if ending.len() < word.len() && ["", "st", "nd", "rd", "th"].contains(&ending) {
            return Self::Number;
        }
        // A key such as `from_peg` or `disk_id` is known by its first part.
        let underscore = word.bytes().position(|byte| byte == b'_');
        let stem = underscore
            .map(|at| (&word[..at], &word[at + 1..]))
            .filter(|(_, tail)| tail.len() > 1 && number_in(tail).is_none());
        let known = match stem {
            Some((stem, _)) => known(stem).filter(|&kind| kind != Self::Label),
            None => known(word),
        };
        let is_letter = word.chars().nth(1).is_none() && !word.starts_with(is_unspaced);
        let is_label = is_letter || word.ends_with(|c: char| c.is_ascii_digit());
        known.unwrap_or(if is_label { Self::Label } else { Self::Word })
    }
}

/// Whether a word is one of these, which spaces part, in any letter case.
pub fn is_among(word: &str, names: &str) -> bool {
    names.split(' ').any(|name| name.eq_ignore_ascii_case(word))
}

pub fn role(word: &str) -> Option<Role> {
    static BY_NAME: Lazy<Vec<(&str, Role)>> = Lazy::new(|| {
        let pegs = ROLES
            .split_whitespace()
            .zip([Role::Source, Role::Helper, Role::Target]);
        pegs.flat_map(|(names, role)| names.split('/').map(move |name| (name, role)))
            .collect()
    });
    let mut names = BY_NAME.iter();
    names.find_map(|&(name, role)| name.eq_ignore_ascii_case(word).then_some(role))
}

/// The value of a word such as `7`, `3rd`, `d2`, `D₂` or `two`.
pub fn number_in(word: &str) -> Option<u64> {
    if let Ok(number) = word.parse() {
        return Some(number);
    }
    if word.ends_with(is_subscript) {
        let digits = word.chars().filter(|&c| is_subscript(c));
        let value_of = |digit: char| u64::from(digit) - u64::from('₀');
        return Some(digits.fold(0, |value: u64, digit| {
            value.saturating_mul(10).saturating_add(value_of(digit))
        }));
    }
    match word
        .split(|c: char| !c.is_ascii_digit())
        .find(|digits| !digits.is_empty())
    {
        Some(digits) => Some(digits.parse().unwrap_or(u64::MAX)),
        None => SPELLED
            .iter()
            .position(|name| name.eq_ignore_ascii_case(word))
            .map(|index| index as u64 + 1),
    }
}

/// Whether a word is a disk with its number, such as `D1` or `disk_2`.
#[inline]
pub fn is_disk_code(word: &str) -> bool {
    if !word.starts_with(['d', 'D']) {
        return false;
    }
    let stem = word.trim_end_matches(|c: char| c.is_ascii_digit() || is_subscript(c));
    stem.len() < word.len() && is_among(stem, "d d_ disk disc disk_ disc_")
}

/// The number of a disk that is called by a capital letter. The smallest is `A`.
pub fn disk_letter(word: &str) -> Option<u64> {
    match word.as_bytes() {
        [letter @ b'A'..=b'Z'] => Some(u64::from(letter - b'A') + 1),
        _ => None,
    }
}

/// Whether it belongs to a script that puts no spaces between its words.
pub fn is_unspaced(c: char) -> bool {
    matches!(c, '\u{e00}'..='\u{eff}' | '\u{2e80}'..)
}

fn is_subscript(c: char) -> bool {
    matches!(c, '₀'..='₉')
}

fn known(word: &str) -> Option<TokenKind> {
    let mut buffer = [0; LONGEST_KNOWN];
    let lower = buffer.get_mut(..word.len())?;
    lower.copy_from_slice(word.as_bytes());
    lower.make_ascii_lowercase();
    KNOWN.get(str::from_utf8(lower).ok()?).copied()
}
