//! `topple grade`: its rows, its table and its plot.

use crate::support::{topple, topple_in};
use serde_json::{Value, json};
use std::fs;

const RIGHT: &str = "A -> B\nA -> C\nB -> C\n";

fn lines(records: &[Value]) -> String {
    records.iter().map(|record| format!("{record}\n")).collect()
}

fn rows(out: &str) -> Vec<Value> {
    out.lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn a_folder_of_outputs_is_marked_against_the_grader_s_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let source = "def hanoi(n, a, c, b):\n    move(n, a, c)\n    print(f\"Move disk {n} from {a} to {c}\")\n    move(1, a, b)\n";
    let answers = [
        ("a.txt", RIGHT, "optimal"),
        ("b", "disks 1\nA -> C\n", "unfinished"),
        ("c.out", "pegs 4\nA -> D\nA -> C\nD -> C\n", "unreadable"),
        (
            "d.log",
            "Solution for 2 disks:\nto B\n1 3\n1 2\n3 2\n",
            "unfinished",
        ),
        ("e.py", source, "no-answer"),
        ("f.txt", "", "no-answer"),
        ("g.txt", "Segmentation fault (core dumped)\n", "no-answer"),
        (
            "h.txt",
            "disks 99\nallow nonsense\nrules cyclic\nbudget 1\nA -> B\nA -> C\nB -> C\n",
            "optimal",
        ),
    ];
    for (name, text, _) in answers.into_iter().chain([(".gitignore", "*.log", "")]) {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let ran = topple_in(folder.path(), "grade . --disks 2 --format jsonl", "");
    let marks: Vec<_> = rows(&ran.out)
        .iter()
        .map(|row| json!([row["id"], row["verdict"]]))
        .collect();
    assert_eq!(
        (ran.code, marks),
        (
            0,
            answers
                .map(|(name, _, verdict)| json!([name, verdict]))
                .to_vec()
        )
    );
    assert!(
        topple_in(folder.path(), "grade . --disks 2", "")
            .out
            .ends_with("2 of 8 answers passed (25%)\n")
    );
    assert_eq!(topple_in(folder.path(), "grade a.txt", "").code, 2);
    assert_eq!(
        topple_in(folder.path(), "grade a.txt --disks 2 --plot a.txt", "").code,
        2
    );
}

#[test]
fn a_record_sets_its_own_puzzle_and_a_bad_one_stops_no_other() {
    let records = lines(&[
        json!({"id": 7, "text": "A -> C\nA -> C", "disks": 2}),
        json!({"text": "B -> C", "start": [[], [1], [2]], "goal": "- / - / 2 1", "rules": "cyclic"}),
        json!({"text": RIGHT}),
        json!({"disks": 2}),
        json!({"text": "0 1", "disks": "1", "from": 0, "to": 1, "budget": null}),
    ]);
    let ran = topple(
        "grade - --format jsonl",
        format!("\u{feff}{records}\nnot json\n"),
    );
    let rows = rows(&ran.out);
    let first = json!({
        "id": 7, "passed": false, "verdict": "illegal", "disks": 2, "moves": 2, "legal_moves": 1, "optimal": 3, "remaining": null,
        "first_illegal_move": 2, "first_wasted_move": 1, "code": "larger-on-smaller", "message": "move 2 puts disk 2 on the smaller disk 1 on peg C",
        "judged": {"line": 1, "column": 1, "end_line": 2, "end_column": 7}, "rule": "whole-text", "notation": "arrow",
        "notes": ["inferred: from A (by default), to C (by default)"], "doubt": false,
    });
    assert_eq!((ran.code, rows.len(), &rows[0]), (2, 3, &first));
    assert_eq!(
        json!([rows[1]["id"], rows[1]["passed"], rows[2]["passed"]]),
        json!(["-:2", true, true])
    );
    assert!(
        [
            "-:3: the number of disks",
            "-:4: the record has no `text`",
            "-:7: this is no JSON"
        ]
        .iter()
        .all(|said| ran.err.contains(said)),
        "{}",
        ran.err
    );
}

#[test]
fn rows_keep_their_order_and_a_formula_stays_text() {
    let records: Vec<_> = (0..2500)
        .map(|index| json!({"id": format!("={index},\"x"), "answer": RIGHT}))
        .collect();
    let ran = topple(
        "grade - --disks 2 --text-key answer --format csv",
        lines(&records),
    );
    let expected = (0..2500).map(|index| format!("\"'={index},\"\"x\",true,optimal,2,3,3,3,0,,,,"));
    assert!(
        ran.out.starts_with("id,passed,verdict,") && ran.out.lines().skip(1).eq(expected),
        "{}",
        ran.out
    );
}

#[test]
fn the_table_and_the_plot_have_each_group() {
    let folder = tempfile::tempdir().unwrap();
    let record = |(model, disks)| json!({"model": model, "disks": disks, "text": RIGHT});
    let ran = topple_in(
        folder.path(),
        "grade - --by model --plot rate.svg",
        lines(&[("<big>", 2), ("<big>", 3), ("small\x1b", 2)].map(record)),
    );
    insta::assert_snapshot!(ran.out);
    let svg = fs::read_to_string(folder.path().join("rate.svg")).unwrap();
    let tree = roxmltree::Document::parse(&svg).unwrap();
    let lines = tree
        .descendants()
        .filter_map(|node| node.attribute("points"));
    assert_eq!(lines.collect::<Vec<_>>(), ["217,56 497,376", "223,56"]);
    assert!(tree.descendants().any(|node| node.text() == Some("<big>")));
}
