//! Which peg a label names. The labels that most moves use set the family.

use crate::hanoi::rules::MAX_PEGS;
use itertools::Itertools;
use std::cmp::Reverse;

/// Spaces part the pegs, and slashes the names of one.
const ROLES: &str = "source/src/start/origin/initial \
    helper/auxiliary/aux/spare/temp/temporary/tmp/via/buffer/intermediate/extra/other/middle/mid/help \
    target/destination/dest/dst/goal/end/final/finish";
const NAMED_FAMILIES: [&str; 5] = [
    "left middle/centre/center/mid right",
    ROLES,
    "first second/middle third/last fourth fifth",
    "one two three four five",
    "i ii iii iv v",
];
const INITIALS: [&str; 9] = ["l m/c r", "s a d", "s h d", "s t d", "s i d", "s m d", "s a t", "s h t", "s m e"];
const LETTERS: &str = "a b c d e f g h i";

pub struct Labels {
    /// For each peg that the family has, its names in lower case.
    family: Vec<Vec<String>>,
    /// For each, the label as it is written.
    shown: Vec<String>,
    /// How many pegs the labels show.
    pub count: u8,
}

/// A label in lower case, as it is most often written, and how often it is used.
type Use<'a> = (String, &'a str, usize);
type Family = Vec<Vec<String>>;

/// Every word that names a peg in some family.
pub fn names() -> impl Iterator<Item = &'static str> {
    NAMED_FAMILIES.iter().flat_map(|family| family.split([' ', '/']))
}

/// 0 for the source, 1 for the helper and 2 for the target.
pub fn role(word: &str) -> Option<usize> {
    ROLES.split_whitespace().position(|names| names.split('/').any(|name| name.eq_ignore_ascii_case(word)))
}

impl Labels {
    /// `declared` are the labels in settings, and `first` is the source of the first move.
    pub fn new<'a>(used: Vec<(&'a str, usize)>, declared: &[&'a str], first: Option<&str>, pegs: Option<u8>) -> Self {
        let has_moves = !used.is_empty();
        let mut uses = tally(used.into_iter().chain(declared.iter().map(|&label| (label, usize::from(!has_moves)))));
        let is_zero = |label: &str| label.trim_start_matches(char::is_alphabetic) == "0";
        let starts_at_zero = first.into_iter().chain(declared.iter().copied().take(1)).any(is_zero);
        let mut families: Vec<Family> =
            [LETTERS].iter().chain(&NAMED_FAMILIES).chain(&INITIALS).map(|it| family(it)).collect();
        families.insert(1, numbered(&uses, starts_at_zero, pegs));

        let uses_of =
            |names: &[String]| uses.iter().filter(|(name, ..)| names.contains(name)).map(|it| it.2).sum::<usize>();
        // `D E F` are three names, not the last of six pegs.
        let starts_early = |family: &Family| !has_moves || pegs.is_some() || uses_of(&family[..3].concat()) > 0;
        let score = |family: &Family| if starts_early(family) { uses_of(&family.concat()) } else { 0 };
        let best = families.into_iter().rev().max_by_key(score).unwrap_or_default();
        let total: usize = uses.iter().map(|it| it.2).sum();
        let is_steady_trio = uses.len() == 3 && uses.iter().all(|it| it.2 >= 3) && score(&best) < total;
        let family = if score(&best) * 2 >= total && !is_steady_trio { best } else { sorted(&uses, pegs) };

        uses.retain(|(name, ..)| family.iter().any(|names| names.contains(name)));
        let model = uses.first().map_or("A", |it| it.1);
        let written = |names: &Vec<String>| uses.iter().find(|(name, ..)| names.contains(name)).map(|it| it.1);
        let shown = family
            .iter()
            .map(|names| written(names).map_or_else(|| in_case_of(model, &names[0]), String::from))
            .collect();
        let is_moved_to =
            |names: &Vec<String>| has_moves && uses.iter().any(|(name, _, count)| *count > 0 && names.contains(name));
        let count = family.iter().rposition(is_moved_to).map_or(3, |last| last.max(2) + 1) as u8;
        Self { family, shown, count }
    }

    pub fn peg(&self, label: &str) -> Option<u8> {
        let label = label.to_lowercase();
        self.family.iter().position(|names| names.contains(&label)).map(|peg| peg as u8)
    }

    pub fn name(&self, peg: u8) -> &str {
        &self.shown[usize::from(peg)]
    }

    /// Gives labels to as many pegs, and to no more.
    pub fn limit_to(&mut self, pegs: u8) {
        for peg in self.family.len()..usize::from(pegs) {
            self.family.push(vec![format!("peg{}", peg + 1)]);
            self.shown.push(format!("peg{}", peg + 1));
        }
        self.family.truncate(pegs.into());
    }
}

/// The most used first.
fn tally<'a>(used: impl Iterator<Item = (&'a str, usize)>) -> Vec<Use<'a>> {
    let spellings = used.into_grouping_map().sum().into_iter().sorted_by_key(|&(label, count)| (Reverse(count), label));
    let by_name = spellings.into_group_map_by(|(label, _)| label.to_lowercase());
    let uses = by_name.into_iter().map(|(name, all)| (name, all[0].0, all.iter().map(|it| it.1).sum()));
    uses.sorted_by_key(|it: &Use| (Reverse(it.2), it.1)).collect()
}

fn family(names: &str) -> Family {
    names.split_whitespace().map(|names| names.split('/').map(String::from).collect()).collect()
}

/// Digits from 0 or from 1, after whatever prefix the most used of them has.
fn numbered(uses: &[Use], starts_at_zero: bool, pegs: Option<u8>) -> Family {
    let prefixes = uses.iter().filter_map(|(name, ..)| name.strip_suffix(|c: char| c.is_ascii_digit()));
    let prefix = prefixes
        .into_iter()
        .find(|prefix| !prefix.ends_with(|c: char| c.is_ascii_digit() || c == '-'))
        .unwrap_or_default();
    let uses_of = |digit: u8| uses.iter().find(|(name, ..)| *name == format!("{prefix}{digit}")).map(|it| it.2);
    // One stray 0 among 1, 2 and 3 is a slip, not a fourth peg.
    let is_from_zero = starts_at_zero || uses_of(0).map(|count| 2 * count) > uses_of(pegs.unwrap_or(3));
    (0..MAX_PEGS).map(|peg| vec![format!("{prefix}{}", peg + u8::from(!is_from_zero))]).collect()
}

/// A real peg beyond the third is used twice at least: a disk goes on, and comes off.
fn sorted(uses: &[Use], pegs: Option<u8>) -> Family {
    let kept = uses
        .iter()
        .enumerate()
        .filter(|(rank, it)| *rank < usize::from(pegs.unwrap_or(3)) || (pegs.is_none() && it.2 > 1));
    let mut names = kept.map(|(_, it)| it.0.clone()).take(MAX_PEGS.into()).collect_vec();
    let letters = names.iter().filter_map(|name| name.parse().ok()).filter(char::is_ascii_lowercase).collect_vec();
    let first = letters.iter().min().map(|&first| first.min('x')).filter(|_| letters.len() == names.len());
    let spare =
        first.into_iter().flat_map(|first| first..='z').map(String::from).chain(["other".into(), "spare".into()]);
    let missing = spare.filter(|name| !names.contains(name)).take(3usize.saturating_sub(names.len())).collect_vec();
    names.extend(missing);
    names.into_iter().sorted_by_key(|name| (super::words::number(name), name.clone())).map(|name| vec![name]).collect()
}

fn in_case_of(model: &str, name: &str) -> String {
    let capitals = if model.chars().any(char::is_lowercase) {
        usize::from(model.starts_with(char::is_uppercase))
    } else {
        usize::MAX
    };
    name.chars().enumerate().map(|(index, c)| if index < capitals { c.to_ascii_uppercase() } else { c }).collect()
}
