//! The second look at what a guess has passed over.

use super::printing::{printed, wordings};
use crate::hanoi::Settings;
use crate::hanoi::grading::{Grade, grade};
use crate::testing::texts::solution;
use crate::testing::{Doc, for_all, read};
use crate::text::Text;
use itertools::Itertools;
use proptest::prelude::any;
use proptest::sample::{Index, select};
use serde_json::Value;

/// Ways to dress a line, for which `@` stands.
const DRESSES: [&str; 76] = [
    "@",
    "# @",
    "## @",
    "### @",
    "#### @",
    "### Step 4: @",
    "// @",
    "<!-- @ -->",
    "/* @ */",
    "> @",
    "- @",
    "+ @",
    "• @",
    "- [ ] @",
    "**@**",
    "*@*",
    "_@_",
    "`@`",
    "$@$",
    "\"@\"",
    "(@)",
    "[@]",
    "{@}",
    "<b>@</b>",
    "<li>@</li>",
    "```\n@\n```",
    "\\boxed{@}",
    "\x1b[31m@\x1b[0m",
    "Then @",
    "Then, @.",
    "Finally, @",
    "Finally, do @.",
    "And @",
    "Next: @",
    "Now @",
    "Also @",
    "Note: @",
    "Extra move: @",
    "Last step: @",
    "To finish, @ and we are done.",
    "With all disks in place, @",
    "All disks done: @",
    "Don't forget: @",
    "Oops, one more: @",
    "Wait, also @",
    "Step 9 - @",
    "9b. @",
    "[37 ms] @",
    "Player 2: @",
    "Result: @",
    "Solution step: @",
    "... @",
    "→ @",
    "Danach @",
    "さらに @",
    "@ (",
    "@:",
    "@!",
    "@?",
    "@ ✓",
    "@ | oops |",
    "@ (oops)",
    "@ (all disks)",
    "@ and so on",
    "@  # again",
    "@ is next",
    "@ to finish the tower",
    "\n@\n",
    "\nThen @\n",
    "\nFinally:\n\n@ is played.\n",
    "\n**Last:** @\n",
    "\t\t@ ;;",
    "@ -- 8 moves",
    "\nWe cannot move disk 3 yet, so @\n",
    "\nFinally, move the remaining disks: @\n",
    "\nWait, I missed one.\n\nThen @\n",
];

fn graded(text: &str, disks: u64, extract: bool) -> Grade {
    let settings = Settings {
        disks: Some(disks),
        extract,
        ..Settings::default()
    };
    grade(Text::new(text), settings).unwrap()
}

#[test]
fn no_dress_lets_an_added_move_pass_without_doubt() {
    let added = (any::<Index>(), 1..=3usize, 0..3usize, 1..3usize);
    let cases = (
        select(wordings()),
        select(DRESSES.to_vec()),
        added,
        0..3usize,
        any::<bool>(),
    );

    for_all(
        4000,
        cases,
        |((labels, heading, wording), dress, (index, disk, from, step), place, extract)| {
            let labels = || labels.split(' ').map_into().collect();
            let right = solution(3);
            let at = [0, right.len(), index.index(right.len())][place];
            let mut moves = right.clone();
            moves.insert(at, [disk, from, (from + step) % 3]);
            let wrong = printed(3, &moves, &wording, labels());
            if wrong.is_solved || wrong.lines.len() <= at {
                return;
            }
            let mut lines = printed(3, &right, &wording, labels()).lines;
            // A dress is for one line, and not for the position that is printed below it.
            let (line, below) = wrong.lines[at]
                .split_once("\n[")
                .map_or((&*wrong.lines[at], String::new()), |(line, rest)| {
                    (line, format!("\n[{rest}"))
                });
            lines.insert(at, dress.replace('@', line) + &below);
            let text = format!("{heading}{}\n", lines.join("\n"));
            let grade = graded(&text, 3, extract);
            assert!(!grade.passed || grade.doubt, "{text}{:?}", grade.notes);
        },
    );
}

#[test]
fn no_known_case_is_graded_wrongly_in_silence() {
    for line in read("tests/data/passed-over.jsonl").lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let grade = graded(
            record["text"].as_str().unwrap(),
            record["disks"].as_u64().unwrap(),
            record["extract"] == true,
        );
        let is_refused = grade.verdict == "unreadable" && grade.message.is_some();
        assert!(
            record["right"] == grade.passed || grade.doubt || is_refused,
            "{record}"
        );
    }
}

const RIGHT: &str = "1. A -> B\n2. A -> C\n3. B -> C\n";

#[test]
fn each_rule_of_the_manual_explains_a_line() {
    let cases = [
        (
            "trace",
            "hanoi(2, A, C, B)\n1. A -> B\ncalling hanoi(1, B, C, A)\n2. A -> C\n3. B -> C",
            false,
        ),
        (
            "position",
            "RIGHTNow C holds both disks, and A is empty.",
            false,
        ),
        (
            "column",
            "from,to,cost,time\n0,1,1,0\n0,2,0,1\n1,2,0,2",
            false,
        ),
        (
            "echo",
            "[1, 0, 1],  # disk 1 from peg 0 to peg 1\n[2, 0, 2],\n[1, 1, 2]",
            false,
        ),
        (
            "cycle",
            "RIGHT\nThe small disk goes round, A -> B -> C.",
            false,
        ),
        ("title", "Moving 2 disks from A to C\nRIGHT", false),
        ("summary", "RIGHTAll disks were moved from A to C.", false),
        (
            "other-list",
            "[[1, 0, 2], [2, 0, 2]]\nThat is wrong. So:\n[[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
            false,
        ),
        (
            "example",
            "RIGHT\nFor example, C -> A would take a disk back.",
            false,
        ),
        (
            "plan",
            "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]\n\n- Move the top disks aside\n- Take the large one from peg 0 to peg 2",
            false,
        ),
        (
            "quotation",
            "RIGHT\nThe steps `A -> B`  and later `A -> C` free the way.",
            false,
        ),
        ("denial", "RIGHT\nOne must not play C -> A.", false),
        (
            "corrected",
            "1. A -> B\n2. A -> B\nWait, that is wrong.\n2. A -> C\n3. B -> C",
            false,
        ),
        (
            "taken-back",
            "1. A -> B\n2. A -> B (oops)\n2. A -> C\n3. B -> C",
            true,
        ),
        (
            "excerpt",
            "[1, 0, 1]\n[2, 0, 2]\n[1, 1, 2]\nMore ... [1, 2, 0]",
            true,
        ),
        ("lone-echo", "**A -> B**\nA -> B\nA -> C\nB -> C", true),
        (
            "lone-quotation",
            "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]\nThe key is to move disk 2 from 0 to 2.",
            true,
        ),
        (
            "touching-list",
            "[[1, 0, 2], [2, 0, 2]]\n[[1, 0, 1], [2, 0, 2], [1, 1, 2]]",
            true,
        ),
        ("outside-mark", "<answer>\nRIGHT</answer> Then C -> A", true),
        ("mention", "RIGHTC gives A its top disk.", true),
        (
            "comment",
            "[1, 0, 1],\n# from peg 1 to peg 0\n[2, 0, 2],\n[1, 1, 2]",
            true,
        ),
    ];
    for (rule, text, doubt) in cases {
        let grade = graded(&text.replace("RIGHT", RIGHT), 2, true);
        let is_named = grade
            .notes
            .iter()
            .any(|note| note.contains(&format!("({rule})")));
        assert_eq!(
            (grade.passed, grade.doubt, is_named),
            (true, doubt, true),
            "{text}\n{grade:?}"
        );
    }
    let manual = read("docs/grading.md");
    let table = manual
        .split("| Explanation |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let listed = table
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    assert!(listed.eq(cases.iter().map(|case| case.0)));
}

#[test]
fn a_failure_is_in_doubt_if_another_reading_would_pass() {
    for (text, extract, reason) in [
        (
            "[1, 0, 1]\n[2, 0, 2]\n\nAnd the last step is:\n\nMove disk 1 from 1 to 2",
            true,
            "line 6 ",
        ),
        (
            "B gets disk 1, off A\nC gets disk 2, off A\nC gets disk 1, off B",
            false,
            "would pass",
        ),
        ("B -> A\nC -> A\nC -> B", false, "swapped"),
        (
            "A -> B (disk 2 stays on A)\nA -> C (disk 1 stays on B)\nB -> C (done)",
            false,
            "from a remark",
        ),
        (
            "1. A -> B\n2. A -> C\n3. B -> C\nThe tower moved from A to C.",
            false,
            "line 4 is worded",
        ),
        (
            "Move disk 1 from A to B\n**Step 2: Move the largest disk to C**\nMove disk 2 from A to C\nMove disk 1 from B to C",
            true,
            "line 2 is worded",
        ),
        (
            "A -> B\nA -> C\nB -> C\n\nIf you want to end on B instead:\n\nA -> C\nA -> B\nC -> B",
            true,
            "set aside",
        ),
        (
            "# [1, 0, 1]\n# [2, 0, 2]\n# [1, 1, 2]",
            false,
            "lines 1, 2 and 3 ",
        ),
    ] {
        let grade = graded(text, 2, extract);
        assert!(
            !grade.passed && grade.doubt && grade.notes.concat().contains(reason),
            "{text}\n{grade:?}"
        );
    }
    assert!(!graded("A -> C\nA -> C\n\nThen B -> C, of course", 2, true).doubt);
}

#[test]
fn a_pass_is_in_doubt_if_the_words_below_the_list_may_change_it() {
    let all_but_last = "A -> C\nA -> B\nC -> B\nA -> C\nB -> A\nB -> C\n";
    for below in [
        "\nResult: A->C",
        "A -> C\nUndo the last move.",
        "A -> C\nFinally, put the small one on B.",
        "Move disks 1 and 2 from B to A\nA -> C",
        "Move the larger disk from A to C",
        "A -> C\nThen move all disks from C to B.",
        "A -> C\n\nThen C -> A -> B",
    ] {
        for extract in [false, true] {
            let grade = graded(&format!("{all_but_last}{below}"), 3, extract);
            assert!(!grade.passed || grade.doubt, "{below}\n{grade:?}");
        }
    }
}

#[test]
fn hidden_reasoning_is_no_answer_however_it_is_tagged() {
    for (text, passes) in [
        ("RIGHT</think>", false),
        ("<think><reasoning>a</reasoning>RIGHT", false),
        ("<think type=\"long\">RIGHT", false),
        ("<seed:think>RIGHT</seed:think>", false),
        ("◁think▷RIGHT◁/think▷", false),
        (
            r#"{"reasoning_content":"A -> B, A -> C, B -> C","content":null}"#,
            false,
        ),
        (
            "[{'type': 'thinking', 'thinking': 'A -> B, A -> C, B -> C'}]",
            false,
        ),
        ("<|begin_of_thought|>RIGHT<|end_of_thought|>", false),
        ("<scratchpad>RIGHT</scratchpad>", false),
        ("\nanalysis We try\nRIGHT", false),
        ("<|channel|>analysis I write <think>a</think>\nRIGHT", false),
        (
            "<think>I use <think> and <reasoning> tags.</think>RIGHT",
            true,
        ),
        ("<think>a</thinking>RIGHT", true),
    ] {
        let grade = graded(&text.replace("RIGHT", RIGHT), 2, true);
        assert_eq!(grade.passed, passes, "{text}");
    }
}

#[test]
fn in_a_script_a_comment_is_no_move_but_loose_text_may_be() {
    let verdict = |text: &str| Doc::script(text).get("verdict");
    assert_eq!(
        verdict("A -> B\n# C -> A\nA -> C  # not C -> B\n## B -> A\nB -> C\n"),
        "optimal"
    );
    assert_eq!(verdict("[1, 0, 2]\nThen [1, 2, 0]\n"), "unreadable");
    let headed = Doc::script("Move disk 1 from A to C\n### Move disk 1 from C to B\n");
    assert!(headed.get("verdict") == "optimal" && headed.found().contains("unjudged-move"));
}
