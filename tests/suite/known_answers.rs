//! Files whose answers are known, through the real program.

use crate::support::{checked, read, topple};
use serde_json::json;

fn every_row_holds(folder: &str, rows: usize) {
    let index = read(&format!("tests/data/{folder}/index.tsv"));
    let all: Vec<Vec<&str>> = index
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    assert_eq!(all.len(), 1 + rows);
    for row in &all[1..] {
        let summary =
            &checked(&format!("tests/data/{folder}/{} {}", row[0], row[1]), "")["summary"];
        let cells = all[0].iter().zip(row).skip(2);
        for (key, expected) in
            cells.filter(|(key, expected)| !expected.is_empty() && **key != "release_1_says")
        {
            assert_eq!(
                summary[key].to_string().trim_matches('"'),
                *expected,
                "{key} of {}",
                row[0]
            );
        }
    }
}

#[test]
fn what_programs_print_is_judged_as_known() {
    every_row_holds("hanoi", 42);
}

#[test]
fn what_is_easy_to_misread_is_judged_as_known() {
    every_row_holds("misread", 22);
}

#[test]
fn the_worked_examples_fall_as_published() {
    for name in ["and-gate", "bend", "dense", "race"] {
        let ran = topple(&format!("run tests/data/grids/{name}.dom"), "");
        assert_eq!(
            (ran.code, ran.out),
            (0, read(&format!("tests/data/grids/{name}.fallen")))
        );
    }
    for (name, line, column, tick) in [("race", 7, 17, "tick 22"), ("and-gate", 5, 8, "tick 7")] {
        let lock = &checked(&format!("tests/data/grids/{name}.dom"), "")["diagnostics"][0];
        assert_eq!(
            (&lock["line"], &lock["column"]),
            (&json!(line), &json!(column))
        );
        assert!(lock["message"].as_str().unwrap().contains(tick));
    }
}
#[test]
fn solve_piped_into_check_is_optimal_for_every_start_and_goal() {
    let label = |peg: u8| char::from(b'A' + peg);
    for (pegs, disks) in [(3, 1), (3, 6), (4, 2), (4, 7), (5, 1), (5, 11)] {
        for (from, to) in (0..pegs * pegs)
            .map(|pair| (label(pair / pegs), label(pair % pegs)))
            .filter(|(from, to)| from != to)
        {
            let script = topple(
                &format!("solve --disks {disks} --pegs {pegs} --from {from} --to {to}"),
                "",
            )
            .out;
            let file = checked("- --language hanoi", script);
            let summary =
                ["verdict", "from", "to", "disks", "pegs"].map(|key| &file["summary"][key]);
            assert_eq!(
                (json!(summary), &file["diagnostics"]),
                (json!(["optimal", from, to, disks, pegs]), &json!([]))
            );
        }
    }
    assert_eq!(
        checked(
            "- --language hanoi",
            topple("solve --disks 64 --pegs 9", "").out
        )["summary"]["verdict"],
        "optimal"
    );
}

#[test]
fn a_script_of_many_blocks_is_checked() {
    let summary = &checked("- --language hanoi", topple("solve --disks 16", "").out)["summary"];
    assert_eq!(
        (&summary["verdict"], &summary["moves"]),
        (&json!("optimal"), &json!(65_535))
    );
}
