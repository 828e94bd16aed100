//! Whether a stretch of text may be a move: it has the shape of the list's items, or names two different pegs.

use super::item::{Item, ItemShape, peg_named};
use super::tokens::{Token, tokens};
use crate::hanoi::model::Peg;
use crate::hanoi::syntax::Labels;
use crate::text::Span;
use itertools::Itertools;

/// The words of one move lie within so many tokens of each other.
const REACH: usize = 12;
const PEG_NOUNS: [&str; 7] = ["peg", "rod", "pole", "tower", "stick", "post", "stack"];
const DISK_NOUNS: [&str; 4] = ["disk", "disc", "ring", "plate"];
const COUNTED_NOUNS: [&str; 5] = ["disks", "discs", "rings", "moves", "steps"];

/// Some text that may be a move.
#[derive(Clone)]
pub struct Suspect {
    /// From its first value to its last.
    pub span: Span,
    pub evidence: Evidence,
    /// The number of the disk as it is written, if one is.
    pub disk: Option<u64>,
    /// Each is `None` if it is not named, or is no peg.
    pub from: Option<Peg>,
    pub to: Option<Peg>,
    /// Its stretch names three different pegs, which no move needs.
    pub names_three_pegs: bool,
}

impl Suspect {
    /// One that has the shape of an item, although it names no pegs.
    pub fn of_shape(span: Span) -> Self {
        Self {
            span,
            evidence: Evidence::ItemShape,
            disk: None,
            from: None,
            to: None,
            names_three_pegs: false,
        }
    }
}

/// Why a text is suspect, from the weakest reason to the strongest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Evidence {
    TwoPegs,
    /// Something leads from one peg to the other, or both are in a tuple.
    Link,
    ItemShape,
}

pub struct Detector<'a> {
    labels: &'a Labels,
    shapes: Vec<(ItemShape, Evidence)>,
    /// The list writes both pegs as one word, as in `13`.
    has_pairs: bool,
}

/// A token that names a peg.
#[derive(Clone, Copy)]
struct Mention {
    index: usize,
    peg: Peg,
}

impl<'a> Detector<'a> {
    pub fn new(labels: &'a Labels, items: Vec<ItemShape>, has_pairs: bool) -> Self {
        let items = items.into_iter().map(|shape| (shape, Evidence::ItemShape));
        let tuples = ItemShape::tuples().map(|shape| (shape, Evidence::Link));
        Self {
            labels,
            shapes: items.chain(tuples).collect(),
            has_pairs,
        }
    }

    /// All that may be a move in a text that starts at the offset `start`, in order.
    pub fn suspects(&self, text: &str, start: usize) -> Vec<Suspect> {
        let tokens = tokens(text, start);
        let mut suspects = Vec::new();
        let mut mentions = Vec::new();
        let mut index = 0;
        while index < tokens.len() {
            if let Some((length, suspect)) = self.item_at(&tokens, index) {
                suspects.push(suspect);
                index += length;
                continue;
            }
            mentions.extend(
                self.peg_at(&tokens, index)
                    .map(|peg| Mention { index, peg }),
            );
            index += 1;
        }
        suspects.extend(linked(&tokens, &mentions));
        let named = mentions
            .iter()
            .unique_by(|mention| mention.peg)
            .collect_vec();
        if suspects.is_empty()
            && let [&first, &second, ..] = named[..]
        {
            suspects.push(between(&tokens, first, second, Evidence::TwoPegs));
        }
        for suspect in &mut suspects {
            suspect.names_three_pegs = named.len() > 2;
        }
        suspects.sort_by_key(|suspect| suspect.span.start);
        suspects
    }

    /// The item that starts at this token, and how many tokens it has.
    fn item_at(&self, tokens: &[Token], index: usize) -> Option<(usize, Suspect)> {
        // In `disks 1 to 3` the numbers are no pegs.
        if index > 0 && tokens[index].is_number() && tokens[index - 1].is_any(&COUNTED_NOUNS) {
            return None;
        }
        let shaped = |(shape, evidence): &(ItemShape, Evidence)| {
            Some((shape.item(&tokens[index..], self.labels)?, *evidence))
        };
        let (item, evidence) = self
            .shapes
            .iter()
            .find_map(shaped)
            .or_else(|| self.pair(&tokens[index]))?;
        let suspect = Suspect {
            span: tokens[index].span.start..tokens[index + item.length - 1].span.end,
            evidence,
            disk: item
                .disk
                .and_then(number_in)
                .or_else(|| disk_before(tokens, index)),
            from: item.from.and_then(|from| self.labels.peg(from)),
            to: self.labels.peg(item.to),
            names_three_pegs: false,
        };
        Some((item.length, suspect))
    }

    /// A word such as `AC`.
    fn pair<'t>(&self, token: &Token<'t>) -> Option<(Item<'t>, Evidence)> {
        let (from, to) = token
            .text
            .split_at_checked(1)
            .filter(|(_, to)| to.len() == 1)?;
        let evidence = if self.has_pairs {
            Evidence::ItemShape
        } else {
            Evidence::Link
        };
        let may_be_pair =
            self.has_pairs || token.text.bytes().all(|byte| byte.is_ascii_uppercase());
        let is_pair = may_be_pair
            && [from, to]
                .iter()
                .all(|name| peg_named(self.labels, name).is_some());
        is_pair.then_some((
            Item {
                disk: None,
                from: Some(from),
                to,
                length: 1,
            },
            evidence,
        ))
    }

    /// The peg that a token names. A digit or an article names one only where a peg is expected.
    fn peg_at(&self, tokens: &[Token], index: usize) -> Option<Peg> {
        let token = &tokens[index];
        let peg = peg_named(self.labels, token.text)?;
        let before = tokens[..index]
            .iter()
            .rfind(|token| !token.opens() && !token.is_any(&["the", ":", "=", "#"]));
        let after = tokens[index + 1..]
            .iter()
            .find(|token| !token.is_any(&["-", "=", "–", "—", "─"]));
        let is_noun = |token: &Token| token.is_any(&DISK_NOUNS) || token.is_any(&COUNTED_NOUNS);
        let is_numbered = |token: &Token| is_noun(token) || token.is_any(&["step"]);
        let follows_noun = index > 0 && is_numbered(&tokens[index - 1]);
        if follows_noun || after.is_some_and(is_noun) {
            return None;
        }
        let is_expected = before.is_some_and(|before| {
            before.leads_on() || before.leads_back() || before.is_any(&PEG_NOUNS)
        }) || after.is_some_and(Token::leads_on);
        let is_article = token.is_any(&["a", "i"])
            && after.is_some_and(|after| {
                after.text.len() > 3 && after.text.starts_with(char::is_lowercase)
            });
        (is_expected || !(token.is_number() || is_article)).then_some(peg)
    }
}

/// The pairs of pegs with a link between them, and the destinations that follow a disk.
fn linked(tokens: &[Token], mentions: &[Mention]) -> Vec<Suspect> {
    let mut suspects = Vec::new();
    let mut rest = mentions;
    while let Some((&first, later)) = rest.split_first() {
        rest = later;
        if let Some((&second, after)) = later.split_first()
            && first.peg != second.peg
            && second.index - first.index <= REACH
        {
            let gap = &tokens[first.index + 1..second.index];
            let is_in_one_sentence = !gap.iter().any(|token| token.is_any(&[".", ";"]));
            let has_link = gap.iter().any(|token| {
                token.leads_on() || token.leads_back() || token.is_any(&["put", "place"])
            });
            let are_side_by_side = mentions.len() == 2 && !gap.iter().any(Token::is_word);
            if is_in_one_sentence && (has_link || are_side_by_side) {
                suspects.push(between(tokens, first, second, Evidence::Link));
                rest = after;
                continue;
            }
        }
        let lead = tokens[..first.index]
            .iter()
            .rfind(|token| !token.is_any(&PEG_NOUNS) && !token.is_any(&["the"]));
        let sentence = tokens[..first.index]
            .rsplit(|token| token.is_any(&[".", ";"]))
            .next()
            .unwrap_or_default();
        let has_any = |words: &[&str]| sentence.iter().any(|token| token.is_any(words));
        let puts_smallest = has_any(&["move", "put", "place"])
            && has_any(&["small", "smallest"])
            && lead.is_some_and(|lead| lead.leads_on() || lead.is_any(&["on"]));
        let numbered =
            disk_before(tokens, first.index).filter(|_| lead.is_some_and(Token::leads_on));
        if let disk @ Some(_) = numbered.or(puts_smallest.then_some(1)) {
            suspects.push(Suspect {
                disk,
                from: None,
                ..between(tokens, first, first, Evidence::Link)
            });
        }
    }
    suspects
}

fn between(tokens: &[Token], first: Mention, second: Mention, evidence: Evidence) -> Suspect {
    let mut gap = tokens[first.index..second.index].iter();
    let is_backwards = gap.clone().any(Token::leads_back) && !gap.any(Token::leads_on);
    let [from, to] = if is_backwards {
        [second, first]
    } else {
        [first, second]
    };
    Suspect {
        span: tokens[first.index].span.start..tokens[second.index].span.end,
        evidence,
        disk: disk_before(tokens, first.index),
        from: Some(from.peg),
        to: Some(to.peg),
        names_three_pegs: false,
    }
}

/// The number of the nearest `disk 3` before a token, in the same sentence.
fn disk_before(tokens: &[Token], index: usize) -> Option<u64> {
    let near = &tokens[index.saturating_sub(REACH)..index];
    let sentence = near.rsplit(|token| token.is_any(&[".", ";"])).next()?;
    let named = sentence
        .windows(2)
        .rfind(|pair| pair[0].is_any(&DISK_NOUNS) && pair[1].is_number())?;
    number_in(named[1].text)
}

fn number_in(word: &str) -> Option<u64> {
    word.trim_start_matches(char::is_alphabetic).parse().ok()
}
