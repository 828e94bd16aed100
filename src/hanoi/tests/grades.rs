//! The grades of answers in no declared format: the rule that decided, and doubt.

use crate::hanoi::grading::{Grade, grade};
use crate::hanoi::{Setting, Settings};
use crate::testing::{Doc, read};
use crate::text::Text;
use itertools::Itertools;
use serde_json::Value;

const RIGHT: &str = "[[1, 0, 1], [2, 0, 2], [1, 1, 2]]";

const WRONG: &str = "[[1, 0, 2], [2, 0, 2], [1, 2, 2]]";

/// `RIGHT` and `WRONG` in the text stand for such lists.
fn graded(text: &str, extract: bool) -> Grade {
    let options = Settings {
        disks: Some(2),
        extract,
        ..Settings::default()
    };
    grade(
        Text::new(text.replace("RIGHT", RIGHT).replace("WRONG", WRONG)),
        options,
    )
    .unwrap()
}

#[test]
fn each_rule_of_the_manual_decides_an_answer() {
    let cases = [
        (
            "hidden-reasoning",
            "[THINK]RIGHT[/THINK] I give up.",
            "no-answer",
        ),
        (
            "hidden-reasoning",
            "RIGHT\n<reasoning>WRONG</reasoning>",
            "optimal",
        ),
        (
            "hidden-reasoning",
            "analysisThe answer is WRONG.assistantfinalRIGHT",
            "optimal",
        ),
        (
            "last-mark",
            "<answer>WRONG</answer>\nANSWER: RIGHT",
            "optimal",
        ),
        (
            "last-mark",
            "<solution>WRONG</solution>\n{\"moves\": RIGHT}",
            "illegal",
        ),
        ("last-mark", "RIGHT\n#### WRONG", "illegal"),
        ("last-mark", "RIGHT\n## Answer\nWRONG", "illegal"),
        (
            "mark-points-back",
            "RIGHT\nSo it takes $\\boxed{15}$.",
            "optimal",
        ),
        (
            "mark-points-back",
            "<answer>RIGHT</answer>\nFinal answer: see above.",
            "optimal",
        ),
        (
            "boxes",
            "First \\boxed{A \\to B}, then \\boxed{A \\to C}\nand last \\boxed{B \\to C}.",
            "optimal",
        ),
        ("cut-off", "RIGHT\nNo. Instead:\nmoves = [", "unreadable"),
        (
            "choice",
            "<answer>WRONG</answer> or <answer>RIGHT</answer>",
            "unreadable",
        ),
        ("choice", "Final answer: WRONG or RIGHT", "unreadable"),
        (
            "parts",
            "1. A -> B\nNow the large one.\n2. A -> C\n3. B -> C",
            "optimal",
        ),
        (
            "correction",
            "1. A -> C\n2. A -> C\nCorrection:\n1. A -> B\n2. A -> C\n3. B -> C",
            "optimal",
        ),
        (
            "lone-move",
            "RIGHT\nThe key is to move disk 2 from 0 to 2.",
            "optimal",
        ),
        (
            "example",
            "RIGHT\n\nOne disk would only take [[1, 0, 2]].",
            "optimal",
        ),
        (
            "excerpt",
            "RIGHT\nIt starts:\nMove disk 1 from 0 to 1\nMove disk 2 from 0 to 2",
            "optimal",
        ),
        (
            "first-after-mark",
            "Final answer: WRONG\nA textbook has:\nRIGHT",
            "illegal",
        ),
        ("last-list", "RIGHT\nNo, rather:\nWRONG", "illegal"),
    ];
    for (rule, text, verdict) in cases {
        let grade = graded(text, true);
        assert_eq!((grade.rule, grade.verdict), (Some(rule), verdict), "{text}");
    }
    let manual = read("docs/grading.md");
    let table = manual
        .split("| Rule |")
        .nth(1)
        .unwrap()
        .split("\n\n")
        .next()
        .unwrap();
    let listed = table
        .lines()
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next());
    assert!(listed.eq(cases.iter().map(|case| case.0).dedup()));
}

#[test]
fn a_guess_that_decides_is_in_doubt_and_no_other() {
    for (text, passed, doubt) in [
        ("Option A:\nWRONG\nOption B:\nRIGHT", true, true),
        ("RIGHT\nOr else:\nWRONG", false, true),
        ("WRONG\nThat is wrong. Here it is:\nRIGHT", true, false),
        ("WRONG\n<answer>RIGHT</answer>", true, false),
        ("RIGHT\nBut this is wrong.", true, true),
        ("[[1, 0, 1], [2, 0, 2], [3, 1, 2]]", true, true),
        ("[[1, 0, 1], [2, 0, 2], [2, 1, 2]]", false, false),
        ("Tom -> Ann\nTom -> Joe\nAnn -> Joe", true, true),
    ] {
        let grade = graded(text, true);
        assert_eq!((grade.passed, grade.doubt), (passed, doubt), "{text}");
    }
}

#[test]
fn these_are_read_or_refused_with_or_without_extract() {
    let plain = "Move disk 1 from A to B\nMove disk 2 from A to C\nMove disk 1 from B to C\n";
    for (text, verdict) in [
        (
            "Move A from left to middle\nMove B from left to right\nMove A from middle to right",
            "optimal",
        ),
        ("B: L -> M\nA: L -> R\nB: M -> R", "illegal"),
        (
            "Left → Middle (A)\nLeft → Right (A)\nMiddle → Right (A)",
            "illegal",
        ),
        (
            "Move disk1 from Peg1 to Peg 2\nMove disk2 from Peg 1 to Peg3\nMove disk1 from Peg2 to Peg3",
            "optimal",
        ),
        (
            &format!(
                ">>> hanoi(2, 'A', 'C', 'B')\n{plain}[Finished in 0.1s]\nPress any key to continue . . ."
            ),
            "optimal",
        ),
        (
            &plain.replace("Move disk 1 from B", "To finish, move disk 1 from B"),
            "optimal",
        ),
        (
            &plain.replace("Move disk 2", "Now that disk 1 is on B, move disk 2"),
            "optimal",
        ),
        (
            "[\r[\r1,\r0,\r1\r],\r[\r2,\r0,\r2\r],\r[\r1,\r1,\r2\r]\r]\r",
            "optimal",
        ),
        (
            "(move d1 peg1 peg2)\n(move d2 peg1 peg3)\n(move d1 peg2 peg3)",
            "optimal",
        ),
        (
            "| Step | From | To | Step | From | To |\n|---|---|---|---|---|---|\n| 1 | A | B | 4 | C | A |\n| 2 | A | C | | | |\n| 3 | B | C | | | |",
            "unreadable",
        ),
        ("Bewege Scheibe 1 von A nach B", "unfinished"),
    ] {
        for extract in [false, true] {
            assert_eq!(graded(text, extract).verdict, verdict, "{text} {extract}");
        }
    }
    assert_eq!(
        Doc::script("Start: A\nGoal: C\nRules: as ever\nStart -> End\n").get("verdict"),
        "optimal"
    );
}

#[test]
fn an_unreadable_row_names_what_could_not_be_read_and_points_to_the_template() {
    let grade = graded("A -> A\nA ->\nB -> C", false);
    assert_eq!(
        (grade.verdict, grade.code),
        ("unreadable", Some("unreadable-move"))
    );
    assert!(
        grade
            .message
            .unwrap()
            .ends_with("`--template` declares a format")
    );
}

#[test]
fn few_of_the_hard_answers_get_the_wrong_grade_and_those_are_in_doubt() {
    let mut wrong = Vec::new();
    for line in read("tests/data/hard.jsonl").lines() {
        let record: Value = serde_json::from_str(line).unwrap();
        let mut options = Settings {
            extract: record["extract"] == true,
            ..Settings::default()
        };
        for (key, value) in Setting::of_records()
            .map(Setting::key)
            .filter_map(|key| Some((key, record.get(key)?)))
        {
            options
                .set_key(key, value.to_string().trim_matches('"'))
                .unwrap();
        }
        let grade = grade(Text::new(record["text"].as_str().unwrap()), options).unwrap();
        if record["right"] != grade.passed {
            assert!(grade.doubt, "{record}");
            wrong.push(record["id"].to_string());
        }
    }
    assert!(wrong.len() <= 7, "{wrong:?}");
}
