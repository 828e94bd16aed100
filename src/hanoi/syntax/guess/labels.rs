//! Which peg a label names.
//!
//! A family is a set of names that go together and have an order, such as `A B C`, `0 1 2` or `left middle
//! right`. The family that most moves use is the script's. Names of no known family make one of their own.

use super::glossary::telling_word;
use super::vocabulary::{NAMED_FAMILIES, is_among, number_in};
use crate::hanoi::model::{MAX_PEGS, Peg};
use crate::lazy::Lazy;
use compact_str::CompactString;
use itertools::Itertools;
use std::cmp::Reverse;

/// Families of first letters, such as those of source, helper and destination.
const INITIALS: [&str; 9] = [
    "l m/c r", "s a d", "s h d", "s t d", "s i d", "s m d", "s a t", "s h t", "s m e",
];
const DIGITS: [&str; 10] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"];
const LETTERS: &str = "a b c d e f g h i";

/// For each peg, its names in lower case.
type Family = Vec<Vec<String>>;

static KNOWN: Lazy<Vec<Family>> = Lazy::new(|| {
    let family = |names: &&str| {
        names
            .split_whitespace()
            .map(|names| names.split('/').map(String::from).collect())
            .collect()
    };
    [LETTERS]
        .iter()
        .chain(&NAMED_FAMILIES)
        .chain(&INITIALS)
        .chain(&["left/l middle/m right/r"])
        .map(family)
        .collect()
});

pub struct Labels {
    /// It is empty if the labels count only as they are shown.
    family: Family,
    /// For each peg, its label as it is written.
    shown: Vec<CompactString>,
    pub pegs: Peg,
    /// The names have no order of their own, so the moves gave them one.
    pub are_unordered: bool,
    /// They are digits that could count from 0 as well as from 1.
    pub may_count_from_0: bool,
}

/// What a script shows of its pegs.
#[derive(Default)]
pub struct Evidence<'a> {
    /// The labels in moves, each with a count.
    pub used: Vec<(&'a str, usize)>,
    /// The labels in settings.
    pub declared: Vec<&'a str>,
    /// Where the tower starts, and where it ends.
    pub first: Option<&'a str>,
    pub last: Option<&'a str>,
    pub pegs: Option<Peg>,
    /// Digits count from 0, whichever of them are used.
    pub counts_from_0: bool,
}

/// How often one label is used.
struct Use<'a> {
    /// The label in lower case.
    name: String,
    /// The label as it is most often written.
    spelling: &'a str,
    count: usize,
}

impl Labels {
    /// Declared names, as a template reads them: whole, and in no other spelling.
    pub fn exact(names: &[CompactString]) -> Self {
        Self {
            family: Family::new(),
            shown: names.into(),
            pegs: names.len() as Peg,
            are_unordered: false,
            may_count_from_0: false,
        }
    }

    /// Declared names, as the guesser reads them: each by the one word that tells it from the others.
    pub fn by_telling_words(names: &[CompactString]) -> Self {
        let words = telling_words(names).unwrap_or_default();
        Self {
            family: words.into_iter().map(|word| vec![word]).collect(),
            ..Self::exact(names)
        }
    }

    pub fn new(evidence: &Evidence) -> Self {
        let has_moves = !evidence.used.is_empty();
        // Beside moves, the labels of settings have no vote.
        let declared = evidence
            .declared
            .iter()
            .map(|&label| (label, usize::from(!has_moves)));
        let uses = tally(evidence.used.iter().copied().chain(declared));
        let (mut family, are_unordered) = match known_family(&uses, evidence) {
            Some(family) => (family, false),
            None => own_family(&uses, evidence),
        };

        let written = |names: &Vec<String>| uses.iter().find(|used| names.contains(&used.name));
        let highest_used = family
            .iter()
            .rposition(|names| has_moves && written(names).is_some_and(|used| used.count > 0));
        let pegs = evidence
            .pegs
            .unwrap_or(highest_used.map_or(3, |last| last.max(2) as Peg + 1));
        family.extend((family.len()..pegs.into()).map(|peg| vec![format!("peg{}", peg + 1)]));
        family.truncate(pegs.into());
        let model = uses
            .iter()
            .find(|used| family.iter().any(|names| names.contains(&used.name)))
            .map_or("A", |used| used.spelling);
        let shown = family.iter().map(|names| {
            written(names).map_or_else(
                || in_style_of(model, &names[0]).into(),
                |used| used.spelling.into(),
            )
        });
        let is_inner_digit =
            |used: &Use| used.name.parse().is_ok_and(|peg| (1..pegs).contains(&peg));
        Self {
            may_count_from_0: has_moves
                && evidence.declared.is_empty()
                && uses.iter().all(is_inner_digit),
            shown: shown.collect(),
            family,
            pegs,
            are_unordered,
        }
    }

    pub fn peg(&self, label: &str) -> Option<Peg> {
        let as_shown = self.shown.iter().position(|shown| shown == label);
        let by_name = || {
            let name = without_noun(label);
            let is_meant = |known: &String| {
                let known = without_noun(known);
                name.eq_ignore_ascii_case(known)
                    || (!name.is_ascii() && name.to_lowercase() == known)
            };
            self.family
                .iter()
                .position(|names| names.iter().any(is_meant))
        };
        let found = as_shown.or_else(by_name);
        found.map(|peg| peg as Peg)
    }

    pub fn name(&self, peg: Peg) -> &str {
        &self.shown[usize::from(peg)]
    }

    pub fn names(&self) -> Vec<&str> {
        self.shown.iter().map(CompactString::as_str).collect()
    }
}

/// The guesser reads one word for a peg, such as `north` for `the North Tower`. `None` if one word cannot tell these apart.
pub fn telling_words(names: &[CompactString]) -> Option<Vec<String>> {
    let word_of = |name: &CompactString| telling_word(name, names).map(bare);
    let telling: Vec<String> = names.iter().map(word_of).collect::<Option<_>>()?;
    telling.iter().all_unique().then_some(telling)
}

/// Counts the uses of each label, and gives the most used first.
fn tally<'a>(used: impl Iterator<Item = (&'a str, usize)>) -> Vec<Use<'a>> {
    let mut counts: rustc_hash::FxHashMap<&str, usize> = Default::default();
    for (label, count) in used {
        *counts.entry(label).or_default() += count;
    }
    let spellings = counts
        .into_iter()
        .sorted_by_key(|&(label, count)| (Reverse(count), label));
    let by_name = spellings.into_group_map_by(|(label, _)| bare(label));
    let uses = by_name.into_iter().map(|(name, all)| Use {
        name,
        spelling: all[0].0,
        count: all.iter().map(|(_, count)| count).sum(),
    });
    // Beyond the most used few, every label is a slip.
    uses.sorted_by_key(|used| (Reverse(used.count), used.spelling))
        .take(8 * usize::from(MAX_PEGS))
        .collect()
}

/// The known family that covers at least half of the uses.
fn known_family(uses: &[Use], evidence: &Evidence) -> Option<Family> {
    let uses_of = |pegs: &[Vec<String>]| {
        uses.iter()
            .filter(|used| pegs.iter().flatten().contains(&used.name))
            .map(|used| used.count)
            .sum::<usize>()
    };
    // `D E F` are three names, and not the last of six pegs.
    let starts_early = |family: &Family| {
        evidence.used.is_empty() || evidence.pegs > Some(3) || uses_of(&family[..3]) > 0
    };
    let score = |family: &&Family| {
        if starts_early(family) {
            uses_of(family)
        } else {
            0
        }
    };
    let digits = numbered(uses, evidence);
    let total: usize = uses.iter().map(|used| used.count).sum();
    let families = KNOWN[..1].iter().chain([&digits]).chain(&KNOWN[1..]);
    let complete = families.clone().find(|family| score(family) == total);
    let best = complete.or_else(|| families.rev().max_by_key(score))?;
    // Three names that are each used again and again are meant, even if two belong to a known family.
    let is_steady_trio =
        uses.len() == 3 && uses.iter().all(|used| used.count >= 3) && score(&best) < total;
    (score(&best) * 2 >= total && !is_steady_trio).then(|| best.clone())
}

/// Digits from 0 or from 1, after whatever prefix the most used of them has.
fn numbered(uses: &[Use], evidence: &Evidence) -> Family {
    let mut prefixes = uses
        .iter()
        .filter_map(|used| used.name.strip_suffix(|c: char| c.is_ascii_digit()));
    let prefix = prefixes
        .find(|prefix| !prefix.ends_with(|c: char| c.is_ascii_digit() || c == '-'))
        .unwrap_or_default();
    let name_of = |digit: u8| [prefix, DIGITS[usize::from(digit)]].concat();
    let uses_of = |digit: u8| {
        let name = name_of(digit);
        uses.iter()
            .find(|used| used.name == name)
            .map(|used| used.count)
    };
    let is_zero = |label: &str| label.trim_start_matches(char::is_alphabetic) == "0";
    let starts_at_zero = evidence
        .first
        .into_iter()
        .chain(evidence.declared.iter().copied())
        .any(is_zero);
    // One stray 0 among 1, 2 and 3 is a slip, and not a fourth peg.
    let is_from_zero = starts_at_zero
        || evidence.counts_from_0
        || uses_of(0).map(|count| 2 * count) > uses_of(evidence.pegs.unwrap_or(3));
    (0..MAX_PEGS)
        .map(|peg| vec![name_of(peg + u8::from(!is_from_zero))])
        .collect()
}

/// A family of just the names that are used, and whether they have no order of their own.
fn own_family(uses: &[Use], evidence: &Evidence) -> (Family, bool) {
    // A real peg beyond the third is used twice at least: a disk goes on, and comes off.
    let wanted = usize::from(evidence.pegs.unwrap_or(3));
    let kept = uses
        .iter()
        .enumerate()
        .filter(|(rank, used)| *rank < wanted || (evidence.pegs.is_none() && used.count > 1));
    let mut names = kept
        .map(|(_, used)| used.name.clone())
        .take(MAX_PEGS.into())
        .collect_vec();
    let as_sequence = sequence(&names, wanted);
    let are_unordered = as_sequence.is_none();
    if let Some(sequence) = as_sequence {
        names = sequence;
    } else {
        let spare = ["other", "spare"]
            .into_iter()
            .map(String::from)
            .chain((4..).map(|peg| format!("peg{peg}")));
        let missing = spare
            .filter(|name| !names.contains(name))
            .take(wanted.saturating_sub(names.len()))
            .collect_vec();
        names.extend(missing);
        let is = |label: Option<&str>, name: &str| label.is_some_and(|label| bare(label) == name);
        names.sort_by_key(|name| (!is(evidence.first, name), is(evidence.last, name)));
    }
    let family = names.into_iter().map(|name| vec![name]);
    (family.collect(), are_unordered)
}

/// The names in order and without gaps, if they are like `X Y Z`, `rod_a rod_b rod_c` or `10 20 30`.
fn sequence(names: &[String], pegs: usize) -> Option<Vec<String>> {
    let stems = names
        .iter()
        .map(|name| name.trim_end_matches(|c: char| c.is_ascii_digit()));
    if names.len() >= pegs
        && stems.clone().all_equal()
        && names
            .iter()
            .all(|name| name.ends_with(|c: char| c.is_ascii_digit()))
    {
        let sorted = names.iter().sorted_by_key(|name| number_in(name));
        return Some(sorted.cloned().collect());
    }
    let split = names.iter().map(|name| {
        let (at, letter) = name.char_indices().next_back()?;
        Some((&name[..at], letter))
    });
    let (stems, letters): (Vec<&str>, Vec<char>) = split.collect::<Option<_>>()?;
    let (first, last) = letters.into_iter().minmax().into_option()?;
    let first = if matches!(first, 'y' | 'z') {
        'x'
    } else {
        first
    };
    let run = (first..).take(pegs.max(names.len())).collect_vec();
    (stems.iter().all_equal() && run.contains(&last)).then(|| {
        run.iter()
            .map(|letter| format!("{}{letter}", stems[0]))
            .collect()
    })
}

/// A label in lower case, without a word for "peg".
fn bare(label: &str) -> String {
    without_noun(label).to_lowercase()
}

/// `Peg2` is peg 2, but `pegs` is not peg s.
fn without_noun(label: &str) -> &str {
    if !label.starts_with(['p', 'P', 'r', 'R', 't', 'T']) {
        return label;
    }
    let Some((noun, name)) = label
        .split_at_checked(label.len().wrapping_sub(1))
        .filter(|(noun, _)| noun.len() > 2)
    else {
        return label;
    };
    let is_named = is_among(noun.trim_end_matches('_'), "peg rod pole tower")
        && !name.eq_ignore_ascii_case("s");
    if is_named { name } else { label }
}

/// A name that no move uses, written like one that is: `C` beside `A`, and `Peg3` beside `Peg1`.
fn in_style_of(model: &str, name: &str) -> String {
    if bare(model).len() == 1 && model.is_ascii() && model.len() > 3 && name.len() == 1 {
        return model[..model.len() - 1].to_string()
            + &in_style_of(&model[model.len() - 1..], name);
    }
    if !model.chars().any(char::is_lowercase) {
        return name.to_uppercase();
    }
    let mut name = name.to_string();
    let has_capital = model.starts_with(char::is_uppercase);
    if let Some(first) = name.get_mut(..1).filter(|_| has_capital) {
        first.make_ascii_uppercase();
    }
    name
}
