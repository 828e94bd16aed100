//! The text around a list of moves, and the goal that it states, as in `Moving 3 disks from A to C`.

use crate::hanoi::model::{Disk, Peg};
use crate::hanoi::syntax::{Labels, Script, number_in};
use crate::text::{Pattern, Text};
use itertools::Itertools;

/// So many bytes on either side of the list are searched.
const MOST_BYTES: usize = 4096;

/// The sentences above a list, and then those below it.
#[derive(Default)]
pub struct Prose(Vec<String>);

impl Prose {
    pub fn around(text: &Text, script: &Script) -> Self {
        let Some(first) = script.first_move() else {
            return Self::default();
        };
        let prompt = first.parsed_move().map_or(0, |parsed| parsed.core.start);
        let last = script.judged_span().map_or(text.end(), |list| list.end);
        let above = text.start()
            ..text
                .floor(MOST_BYTES)
                .min(first.start + prompt)
                .max(text.start());
        let below = last.min(text.end())..text.floor(last + MOST_BYTES);
        let mut sentences = Vec::new();
        for span in [above, below] {
            let lines = text.slice(span);
            // A comment is no part of the puzzle, but a deeper heading of Markdown may be.
            let spoken = lines.split(['\n', '\r']).filter(|line| {
                !line.trim_start().starts_with("# ") && !line.trim_start().starts_with("//")
            });
            let uncommented = spoken.map(|line| line.split(" # ").next().unwrap_or(line));
            sentences.extend(
                uncommented
                    .flat_map(|line| line.split(". "))
                    .filter(|sentence| sentence.len() > 8)
                    .map(String::from),
            );
        }
        Self(sentences)
    }

    /// The peg to which the first sentence about the whole tower takes it, if that starts on `from`.
    pub fn stated_goal(&self, labels: &Labels, disks: Disk, from: Peg) -> Option<Peg> {
        let mut tasks = self
            .0
            .iter()
            .filter_map(|sentence| stated_task(sentence, labels, disks.into()));
        tasks
            .find(|&(start, _)| start == from)
            .map(|(_, goal)| goal)
    }
}

/// The pegs from which and to which a sentence says that the whole tower of so many disks goes.
fn stated_task(sentence: &str, labels: &Labels, disks: u64) -> Option<(Peg, Peg)> {
    static WHOLE: Pattern = Pattern::new(
        r"\b(?: disks | discs | rings | hanoi | the \s+ (?:\w+\s+)? (?:tower|stack) | solution | goal | task | solv\w+ | source \W.* (?:target|destination) )\b",
    );
    static PART: Pattern = Pattern::new(
        r"\b(?: top\b | smaller | remaining | other | n\s*-\s*1 | (?:disk|disc|ring)s? \s+ \d | phase | step\b | first, )",
    );
    static COUNT: Pattern = Pattern::new(r"(\w+) [\s*-]+ (?:disks|discs|rings)\b");
    static PADDING: Pattern = Pattern::new(r"^(?: the | peg | rod | pole | tower | stick )$");
    let mut counts = COUNT
        .matches(sentence)
        .filter_map(|groups| number_in(&sentence[groups[1].clone()]));
    if !WHOLE.is_in(sentence) || PART.is_in(sentence) || counts.any(|count| count != disks) {
        return None;
    }
    let spelled = sentence.replace("->", " to ").replace('→', " to ");
    let words = spelled
        .split(|c: char| !c.is_alphanumeric() && c != '_')
        .filter(|word| !word.is_empty() && !PADDING.is_in(word))
        .collect_vec();
    let peg_at = |index: usize| peg_called(words.get(index)?, labels);
    let after = |names: &[&str]| {
        let mut positions = words
            .iter()
            .positions(|word| names.iter().any(|name| name.eq_ignore_ascii_case(word)));
        positions.find_map(|index| peg_at(index + 1))
    };
    let mut links = words
        .iter()
        .positions(|word| word.eq_ignore_ascii_case("to"));
    let ends = links.find_map(|link| peg_at(link.checked_sub(1)?).zip(peg_at(link + 1)));
    let (from, to) =
        ends.or_else(|| after(&["from", "source"]).zip(after(&["target", "destination"])))?;
    (from != to).then_some((from, to))
}

/// Prose may say `leftmost` although the moves say `A`.
fn peg_called(name: &str, labels: &Labels) -> Option<Peg> {
    labels
        .peg(name)
        .or_else(|| match name.to_lowercase().as_str() {
            _ if labels.are_unordered => None,
            "left" | "leftmost" | "first" => Some(0),
            "right" | "rightmost" | "last" => Some(labels.pegs - 1),
            _ => None,
        })
}
