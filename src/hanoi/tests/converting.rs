//! Convert keeps every word that says something. What a word is, these tests do not ask the reader.

use super::printing::{printed, wordings};
use crate::testing::texts::solution;
use crate::testing::{Doc, for_all};
use itertools::Itertools;
use proptest::collection::vec;
use proptest::sample::select;
use std::cell::Cell;

const PREFIXES: [&str; 10] = [
    "",
    "",
    "[% ms] ",
    "Player %: ",
    "Final step: ",
    "@: ",
    "@, ",
    "% ",
    "12:00:% ",
    "(@ %) ",
];
const SUFFIXES: [&str; 9] = [
    "", "", " (@)", " [% ms]", " - @", "  # @ %", " // @", ", @ %", " ✓",
];
const WORDS: [&str; 8] = [
    "alpha", "Bravo", "next", "then", "größer", "step", "finally", "quick",
];

fn words(text: &str) -> Vec<&str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '✓')
        .filter(|word| !word.is_empty())
        .collect()
}

#[test]
fn each_word_and_number_that_differs_between_lines_is_kept() {
    let converted = Cell::new(0);
    let variation = (select(WORDS.to_vec()), 20..60u32, 0..4usize);
    let lists = (
        select(wordings()),
        select(PREFIXES.to_vec()),
        select(SUFFIXES.to_vec()),
        vec(variation, 7),
    );
    for_all(
        3000,
        lists,
        |((labels, heading, wording), prefix, suffix, variations)| {
            let plain = printed(
                3,
                &solution(3),
                &wording,
                labels.split(' ').map_into().collect(),
            )
            .lines;
            let dresses = variations.iter().map(|&(word, number, presence)| {
                let filled = |part: &str, is_there: bool| {
                    if is_there {
                        part.replace('@', word).replace('%', &number.to_string())
                    } else {
                        String::new()
                    }
                };
                [filled(prefix, presence != 0), filled(suffix, presence != 1)]
            });
            let dresses = dresses.collect_vec();
            let lines = plain
                .iter()
                .zip(&dresses)
                .map(|(line, [prefix, suffix])| format!("{prefix}{line}{suffix}\n"));
            let doc = Doc::script(&(heading.to_string() + &lines.collect::<String>()));
            let mut actions = doc.analysis.code_actions(0..0).into_iter();
            let Some(action) = actions.find(|action| {
                action.title.starts_with("Convert")
                    && !matches!(action.effect, crate::report::Effect::Disabled(_))
            }) else {
                return;
            };
            let result = doc.apply(action).unwrap().source();
            converted.set(converted.get() + 1);
            let dresses = dresses.iter().map(|dress| dress.join(" ")).collect_vec();
            let is_on_every_line =
                |word: &str| dresses.iter().all(|dress| words(dress).contains(&word));
            let kept = words(&result).into_iter().counts();
            for (word, times) in dresses.iter().flat_map(|dress| words(dress)).counts() {
                assert!(
                    is_on_every_line(word) || kept.get(word) >= Some(&times),
                    "{word}\n{}{result}",
                    doc.source()
                );
            }
        },
    );
    assert!(converted.get() > 800, "{}", converted.get());
}

#[test]
fn a_line_is_kept_whole_only_if_it_says_more_than_the_others() {
    let converted = |text: &str| {
        Doc::script(text)
            .act(0..0, "Convert")
            .unwrap()
            .source()
            .replace("disks 2\nfrom A\nto C\n", "")
    };
    assert_eq!(
        converted("Step 1: A to B\nStep 2: A to C\nStep 3: B to C\n"),
        "A -> B\nA -> C\nB -> C\n"
    );
    assert_eq!(
        converted(
            "[37 ms] disk 1 from A to B\n[4 ms] disk 2 from A to C\n[37 ms] disk 1 from B to C\n"
        ),
        "A -> B  # [37 ms] disk 1 from A to B\nA -> C  # [4 ms] disk 2 from A to C\nB -> C  # [37 ms] disk 1 from B to C\n"
    );
    assert_eq!(
        converted("A to B\nA to C\nFinal step: B to C\n"),
        "A -> B\nA -> C\nB -> C  # Final step: B to C\n"
    );
}
