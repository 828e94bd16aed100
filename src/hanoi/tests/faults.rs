//! What a script is told of its faults, and of what was inferred.

use super::{ABC, sentences};
use crate::testing::texts::worded;
use crate::testing::{Doc, read};
use serde_json::json;

#[test]
fn text_around_the_moves_is_used_or_reported() {
    for (above, below, found) in [
        (
            "Enter the number of disks: 3\n",
            "Total number of moves: 7\n",
            "",
        ),
        ("Enter n: ", "Solved in 7 moves.\n", ""),
        ("n = 3\n3\n", "7\n", ""),
        (
            "Steps to move 3 disks from A to C:\n",
            "Moves: 8\n",
            "9:8 count-mismatch",
        ),
        (
            "Welcome to Hanoi\n",
            "Time: 0.003 s\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        (
            "Solution from A to C\n",
            "A solution was found\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        (
            "Source: A, Target: C\n",
            "All disks moved to C\n",
            "1:1 ignored-text, 9:1 ignored-text",
        ),
        ("Start: [[3,2,1],[],[]]\nB: []\n", "", ""),
        (
            "Start: A\nRules: as ever\nGoal: 12/25/2026\nRules: standard\n",
            "",
            "1:1 ignored-text, 2:1 ignored-text, 3:1 ignored-text, 4:1 ignored-text",
        ),
        ("", "Move disk 1 from A to\n", "8:1 unreadable-move"),
        ("", "Move\n", "8:1 unreadable-move"),
        ("", "Move 3 disks from C to A\n", "8:1 unreadable-move"),
        ("Move n-1 disks from A to B\n", "", "1:1 ignored-text"),
        ("", "...\n", "8:1 unreadable-move"),
        (
            "",
            "...Program finished with exit code 0\n",
            "8:1 ignored-text",
        ),
        ("Move the tower from A to C, with 3 disks\n", "", ""),
    ] {
        let doc = Doc::script(&format!("{above}{}{below}", sentences()));
        assert_eq!(
            (&*doc.found(), doc.get("moves")),
            (found, json!(7)),
            "{above:?} {below:?}"
        );
    }
}

#[test]
fn a_wrong_disk_is_caught_however_it_is_named() {
    for wording in [
        "Mover disco 2 de {f} a {t}",
        "Move disk two from {f} to {t}",
    ] {
        assert_eq!(
            Doc::script(&worded(2, wording, ABC)).found(),
            "1:1 wrong-disk",
            "{wording}"
        );
    }
    let spelled = Doc::script("Move disk two from A to C").first_message();
    assert!(spelled.contains("names disk two,"), "{spelled}");
}

#[test]
fn one_mistake_gives_one_error() {
    for (script, verdict, found) in [
        (
            "disks 3\nA -> C\nA -> C\nB -> B\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        (
            "A -> B\nA -> C\nC -> B\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        (
            "disks 2\nA -> B\nMove disk 1 from A to C\n",
            "illegal",
            "3:1 wrong-disk",
        ),
        (
            "disks 1\nMove disk 2 from A to C\n",
            "illegal",
            "2:1 wrong-disk",
        ),
        (
            "disks 2\nA -> B\nA -> Z\nB -> Y\nA -> A\n",
            "unreadable",
            "3:6 unknown-peg, 4:6 unknown-peg",
        ),
        ("pegs 3\nA -> D\n", "unreadable", "2:6 unknown-peg"),
        ("to D\nA -> C\n", "unreadable", "1:4 invalid-setting"),
        (
            "from A\nto first\nA -> C\n",
            "unreadable",
            "2:4 invalid-setting",
        ),
        (
            "disks 1\ndisks 2\nA -> C\n",
            "unreadable",
            "2:7 invalid-setting",
        ),
        ("A -> C\nbudget 1\n", "unreadable", "2:1 invalid-setting"),
        ("disks 65\n", "unreadable", "1:7 too-large"),
        ("Move disk 65 from A to C\n", "unreadable", "1:1 too-large"),
        ("[[[[[[[[[1,0,2]]]]]]]]]", "unreadable", "1:1 too-large"),
        ("[[[[[[[[1,0,2]]]]]]]]", "optimal", ""),
        ("", "unfinished", "1:1 unfinished"),
        (
            "disks 3\nA -> C\nC -> A\n",
            "unfinished",
            "3:1 undone-move, 3:1 unfinished",
        ),
        (
            "BUDGET: 1\nA -> B\nB -> C\n",
            "over-budget",
            "2:1 largest-disk-again, 3:1 over-budget",
        ),
        ("pegs 4\nA -> B\nB -> C\nC -> D\n", "solved", "2:1 detour"),
        (
            "A C\nA B\nA B\nA C\nB A\nB C\nA C\n",
            "illegal",
            "3:1 larger-on-smaller",
        ),
        ("Start -> End\n", "optimal", ""),
        (
            "A -> C\nA: [1], B: [], C: []\n",
            "optimal",
            "2:5 wrong-position",
        ),
        ("C -> A\n", "optimal", "1:1 assumed-pegs"),
        ("from = last\nC -> A\n", "optimal", ""),
        ("allow assumed-pegs\nA -> D\n", "optimal", ""),
    ] {
        let doc = Doc::script(script);
        let mut codes: Vec<_> = doc.found().split(", ").map(String::from).collect();
        codes.sort();
        assert_eq!(
            (doc.get("verdict"), &*codes.join(", ")),
            (json!(verdict), found),
            "{script:?}"
        );
    }
}

#[test]
fn errors_point_at_their_causes() {
    for (script, code, cause) in [
        (
            "disks 3\nA -> C\nA -> B\nA -> C\n",
            "larger-on-smaller",
            "2:1",
        ),
        (
            "disks 3\nA -> C\nA -> B\nMove disk 1 from B to A\n",
            "wrong-disk",
            "2:1",
        ),
        (
            "disks 2\nbudget 4\nA -> C\nC -> B\nB -> A\nA -> B\nA -> C\n",
            "over-budget",
            "5:1",
        ),
    ] {
        let doc = Doc::script(script);
        let error = doc
            .analysis
            .diagnostics()
            .find(|it| it.rule.code == code)
            .unwrap();
        assert_eq!(doc.place(&error.related[0].0), cause);
    }
}

#[test]
fn what_was_inferred_is_shown() {
    let notes = |script: &str| Doc::script(script).analysis.summary().notes.join("; ");
    let hindi = notes(&read(
        "tests/data/hanoi/sentence-hindi-destination-only.hanoi",
    ));
    assert!(
        hindi.contains("disks 3 (the largest named)")
            && hindi.contains("read as disk and destination"),
        "{hindi}"
    );
    assert!(
        notes("Move the red disk from A to C")
            .ends_with("each move is read as source and destination")
    );
    assert!(notes("Move disk 0 from A to C").contains("numbering from-0"));
}
