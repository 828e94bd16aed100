//! Other starts, goals and rules than the classic ones, against a search.

use crate::hanoi::Settings;
use crate::hanoi::render::print_solution;
use crate::testing::reference::{after_move, distances_to};
use crate::testing::{Doc, for_all};
use itertools::{Itertools, iproduct};
use proptest::collection::vec;
use proptest::prelude::{Just, Strategy};
use serde_json::json;

fn stacks(position: &[usize], pegs: usize) -> String {
    let stack = |peg| {
        (1..=position.len())
            .rev()
            .filter(|disk| position[disk - 1] == peg)
            .join(" ")
    };
    (0..pegs)
        .map(stack)
        .map(|stack| if stack.is_empty() { "-".into() } else { stack })
        .join(" / ")
}

fn arrow((from, to): (usize, usize)) -> String {
    format!(
        "{}->{}",
        char::from(b'A' + from as u8),
        char::from(b'A' + to as u8)
    )
}

fn solved(doc: &Doc) -> String {
    let mut out = Vec::new();
    print_solution(doc.as_script(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

#[test]
fn every_figure_equals_a_search_on_random_starts_goals_and_rules() {
    let puzzles = (3..=4usize, 1..=4usize)
        .prop_flat_map(|(pegs, disks)| (Just(pegs), vec(0..pegs, disks), vec(0..pegs, disks)));
    for_all(
        1200,
        (puzzles, 0..4usize, 1..u16::MAX, vec(0..40usize, 0..12)),
        |((pegs, start, goal), kind, mask, choices)| {
            let pairs = iproduct!(0..pegs, 0..pegs)
                .filter(|(from, to)| from != to)
                .collect_vec();
            let is_allowed = |index: usize, from: usize, to: usize| {
                [
                    true,
                    from.abs_diff(to) == 1,
                    to == (from + 1) % pegs,
                    index == 0 || mask >> index & 1 == 1,
                ][kind]
            };
            let allowed = pairs
                .iter()
                .enumerate()
                .filter(|&(index, &(from, to))| is_allowed(index, from, to))
                .map(|(_, &pair)| pair)
                .collect_vec();
            let rules = ["classic", "adjacent", "cyclic"]
                .get(kind)
                .map_or(allowed.iter().copied().map(arrow).join(" "), |name| {
                    name.to_string()
                });
            let settings = format!(
                "start {}\ngoal {}\nrules {rules}\n",
                stacks(&start, pegs),
                stacks(&goal, pegs)
            );
            let distances = distances_to(&goal, &allowed);
            let Some(&optimum) = distances.get(&start) else {
                return assert_eq!(Doc::script(&settings).found(), "3:7 invalid-setting");
            };

            let mut position = start.clone();
            let mut script = settings.clone();
            let mut first_wasted = None;
            let mut first_illegal = None;
            for (number, choice) in (1..).zip(choices) {
                let legal = allowed
                    .iter()
                    .filter(|&&pair| after_move(&position, pair).is_some())
                    .collect_vec();
                let pair = if choice >= 37 || legal.is_empty() {
                    pairs[choice % pairs.len()]
                } else {
                    *legal[choice % legal.len()]
                };
                script += &(arrow(pair) + "\n");
                let Some(next) = after_move(&position, pair).filter(|_| allowed.contains(&pair))
                else {
                    first_illegal = Some(number);
                    break;
                };
                first_wasted = first_wasted.or((distances.get(&next).map(|left| left + 1)
                    != distances.get(&position).copied())
                .then_some(number));
                position = next;
            }
            let doc = Doc::script(&script);
            let remaining = distances.get(&position).filter(|_| first_illegal.is_none());
            let figures = [
                "optimal",
                "remaining",
                "first_wasted_move",
                "first_illegal_move",
            ]
            .map(|key| doc.get(key));
            assert_eq!(
                json!(figures),
                json!([optimum, remaining, first_wasted, first_illegal]),
                "{script}"
            );

            let options = Settings {
                start: stacks(&start, pegs).parse().ok(),
                goal: stacks(&goal, pegs).parse().ok(),
                rules: rules.parse().ok(),
                ..Settings::default()
            };
            let solution = Doc::script(&solved(&Doc::script_with("", options)));
            assert_eq!(
                (
                    solution.get("verdict"),
                    solution.get("moves"),
                    solution.found()
                ),
                (json!("optimal"), json!(optimum), "".into()),
                "{}",
                solution.source()
            );
            if let Some(remaining) = remaining {
                assert_eq!(solved(&doc).lines().count(), *remaining);
            }
        },
    );
}

#[test]
fn a_bad_position_or_rule_is_named() {
    for (script, said) in [
        ("start 3 1 / - / -", "is missing disk 2"),
        ("start 2 1 / 1 / -", "has disk 1 twice"),
        ("goal [[1, 2], [], []]", "has disk 2 on the smaller disk 1"),
        ("start 2 1 / -", "needs 3 to 9 pegs, but has 2"),
        ("start - / - / -", "has no disks"),
        ("start 2 x / 1 / -", "needs each peg's disks"),
        ("disks 3\nstart 2 / 1 / -", "another number of disks"),
        (
            "start 1 / - / -\ngoal - / - / - / 1",
            "other pegs or disks than `start`",
        ),
        (
            "start 2 / 1 / -\nfrom A",
            "does not have the whole tower there",
        ),
        ("rules adjecent", "did you mean `adjacent`?"),
        ("rules A->B B->Q", "needs one of A, B, C"),
        ("rules A->A", "goes nowhere"),
        ("disks 40\nrules A->B B->C", "cannot be reached"),
        ("numbering backwards", "`from-1`, `from-0` or `largest-1`"),
    ] {
        let doc = Doc::script(script);
        assert!(
            doc.found().ends_with(" invalid-setting")
                && !doc.found().contains(',')
                && doc.first_message().contains(said),
            "{script}: {}: {}",
            doc.found(),
            doc.first_message()
        );
    }
}

#[test]
fn past_the_search_only_legality_is_judged() {
    let doc = Doc::script("start 11 10 9 8 7 6 5 4 3 2 / 1 / - / -\nto A\nB -> A\n");
    assert_eq!(
        (doc.get("verdict"), doc.get("optimal")),
        (json!("solved"), json!(null))
    );
    assert!(doc.analysis.summary().notes[0].contains("not known"));
    assert!(
        Doc::script("disks 64\nrules adjacent\n")
            .analysis
            .summary()
            .figures
            .get()
            .contains(&(3u128.pow(64) - 1).to_string())
    );
}

#[test]
fn counting_from_the_largest_is_suggested_and_never_assumed() {
    let doc = Doc::script("disk 2: A -> B\ndisk 1: A -> C\ndisk 2: B -> C\n");
    let wrong = doc.analysis.diagnostics().next().unwrap();
    assert_eq!(
        (
            wrong.rule.code,
            doc.rewritten(&wrong.fixes[0].rewrite)
                .unwrap()
                .get("verdict")
        ),
        ("wrong-disk", json!("optimal"))
    );
}

#[test]
fn positions_and_plans_say_what_is_wrong() {
    for (script, found, said) in [
        (
            "[2, 1] [] []\n[] [1] [2]\n",
            "2:1 unreadable-move",
            "disks 1 and 2 have moved",
        ),
        (
            "A: 2 1\nB:\nC:\n\nA: 2\nB:\nC: 1\n\nA:\nB:\nC: 1 2\n",
            "7:1 detour, 11:1 larger-on-smaller",
            "puts disk 2 on the smaller",
        ),
        (
            "disks 2\n(move d1 peg1 peg2)\n(move d1 peg2 d2)\n",
            "2:1 wrong-disk",
            "off peg peg1, but it lies on disk 2",
        ),
        (
            "disks 2\n(move d1 d2 peg2)\n(move d2 peg1 peg2)\n",
            "3:1 wrong-disk",
            "covered by disk 1",
        ),
    ] {
        let doc = Doc::script(script);
        assert!(
            doc.found() == found
                && doc
                    .analysis
                    .diagnostics()
                    .any(|found| found.message.contains(said)),
            "{script}{}: {}",
            doc.found(),
            doc.first_message()
        );
    }
}

#[test]
fn a_scrambled_puzzle_is_solved_by_completion_and_its_goal_is_in_the_hover() {
    let mut doc = Doc::script("start 3 1 / 2 / -\ngoal - / 1 / 3 2\nrules adjacent\n");
    for _ in 0..doc.get("optimal").as_u64().unwrap() {
        doc = Doc::script(&format!(
            "{}{}\n",
            doc.source(),
            doc.analysis.completion(doc.text().end())[0].label
        ));
    }
    assert_eq!(doc.get("verdict"), "optimal");
    assert!(doc.hover(4, 1).contains("The goal:") && doc.analysis.document_symbols().is_empty());
}
