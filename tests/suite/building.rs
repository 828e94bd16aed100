//! `topple build` and `topple shrink`.

use crate::support::{checked, read, topple};
use serde_json::json;

/// The codes of a grid's errors, once it is told to keep the challenge's rules.
fn errors(grid: &str) -> Vec<String> {
    let found = checked("- --language domino", format!("@expect contest\n{grid}"));
    let all = found["diagnostics"].as_array().unwrap().iter();
    all.filter(|found| found["severity"] == "error")
        .map(|found| found["code"].to_string())
        .collect()
}

fn table_of(grid: &str) -> String {
    let ran = topple("table - --language domino --format compact", grid);
    ran.out.trim().into()
}

fn dominoes(grid: &str) -> usize {
    checked("- --language domino", grid)["summary"]["dominoes"]
        .as_u64()
        .unwrap() as usize
}

fn comments(grid: &str) -> Vec<&str> {
    let mut all: Vec<_> = grid
        .lines()
        .flat_map(|line| line.split(';').skip(1))
        .map(str::trim)
        .collect();
    all.sort();
    all
}

#[test]
fn formulas_give_a_file_with_its_table_and_names_which_shrinking_keeps() {
    let built = topple("build carry=a&b;sum=a^b --effort 0", "");
    assert!(built.code == 0 && built.out.starts_with("@table 00,01,01,10\n"));
    let shrunk = topple("shrink - --language domino --effort 2000", &*built.out);
    assert!(dominoes(&shrunk.out) < dominoes(&built.out));
    for grid in [built.out, shrunk.out] {
        assert_eq!(
            (errors(&grid), comments(&grid)),
            (vec![], vec!["a", "b", "carry", "sum"])
        );
        let inputs = grid.lines().filter(|line| line.starts_with('|'));
        let names: Vec<_> = inputs
            .map(|line| line.split(';').nth(1).unwrap().trim())
            .collect();
        assert_eq!(names, ["a", "b"]);
    }
}

#[test]
fn the_contest_form_is_only_a_padded_grid() {
    let built = topple("build 0,1,1,0 --contest --effort 500 --seed 3", "").out;
    let shrunk = topple(
        "shrink tests/data/gates/xor.dom --contest --effort 20000",
        "",
    )
    .out;
    for grid in [built, shrunk] {
        let width = grid.lines().next().unwrap().len();
        assert!(grid.lines().all(|line| line.len() == width), "{grid}");
        assert_eq!(
            (errors(&format!("@table 0,1,1,0\n{grid}")), table_of(&grid)),
            (vec![], "0,1,1,0".into())
        );
    }
    let refused = topple("shrink - --language domino --contest --effort 100", "||\n");
    assert_eq!((refused.code, &*refused.out), (1, ""));
}

#[test]
fn shrinking_keeps_the_words_the_line_ends_and_the_table() {
    let given = read("tests/data/gates/half-adder.dom")
        .replace(
            "\n      -    /      -",
            "\n      -    /      - ; on the way",
        )
        .replace('\n', "\r\n");
    let shrunk = topple("shrink - --language domino --effort 3000", &*given).out;
    assert!(dominoes(&shrunk) < dominoes(&given));
    assert_eq!(
        (table_of(&shrunk), comments(&shrunk)),
        (table_of(&given), comments(&given))
    );
    assert_eq!(shrunk.matches('\n').count(), shrunk.matches("\r\n").count());

    let shrink = |given: &str| topple("shrink - --language domino --effort 500", given);
    assert_eq!(shrink("  || ; least\n").out, "  || ; least\n");
    assert_eq!(shrink("[\"|||||\"]\n").out, "@table 0,1\n||\n");
    assert_eq!(shrink("|||| ; ; out\n").out, "@table 0,1\n||  ; ; out\n");
    assert_eq!(shrink("5 1\n|||||\n").out, "@table 0,1\n2 1\n||\n");
    for no_circuit in ["", "D|||/\n", "|?|\n", "@expect all\n@table 0,1\n||||\n"] {
        let ran = shrink(no_circuit);
        assert_eq!((ran.code, &*ran.out), (1, ""), "{no_circuit}");
    }
}

#[test]
fn a_bad_table_is_pointed_at() {
    let nine_inputs = vec!["0"; 512].join(",");
    let seventeen_outputs = format!("{0},{0}", "1".repeat(17));
    for (table, code, place) in [
        ("0,1,2,1", "invalid-setting", "TABLE:1:5"),
        ("0,1,11,1", "invalid-setting", "TABLE:1:5"),
        ("0,1,1", "invalid-setting", "TABLE:1:1"),
        ("1", "invalid-setting", "TABLE:1:1"),
        ("x=a&&b", "invalid-setting", "TABLE:1:5"),
        (&nine_inputs, "too-large", "TABLE:1:1"),
        ("x=a[256:0]!=0", "too-large", "TABLE:1:1"),
        (&seventeen_outputs, "too-large", "TABLE:1:1"),
    ] {
        let ran = topple(&format!("build {table}"), "");
        assert_eq!(json!([ran.code, ran.out]), json!([2, ""]), "{table}");
        assert!(
            ran.err.contains(code) && ran.err.contains(place),
            "{}",
            ran.err
        );
    }
    let ran = topple("shrink - --language domino", "| |\n".repeat(9));
    assert!(
        ran.code == 1 && ran.err.contains("too-large"),
        "{}",
        ran.err
    );
}

#[cfg(target_os = "linux")]
#[test]
fn ctrl_c_prints_the_best_so_far() {
    use crate::support::PROGRAM;
    let arguments = ["build", "0,1,1,0", "--effort", "99999999999"];
    let output = crate::support::interrupted(std::process::Command::new(PROGRAM).args(arguments));
    assert!(output.status.success());
    assert_eq!(
        table_of(&String::from_utf8(output.stdout).unwrap()),
        "0,1,1,0"
    );
}
