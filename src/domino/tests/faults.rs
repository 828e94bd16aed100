//! What a grid is told of its faults, and what their fixes do.

use crate::testing::{Doc, read};
use crate::text::Edit;

#[test]
fn each_fault_is_named_at_its_place() {
    for (grid, found) in [
        ("D|\t|\n", "1:3 invalid-character"),
        ("D|##|\n", "1:3 invalid-character"),
        ("D||hello||\n", "1:4 invalid-character"),
        ("D|\u{200b}|\n", "1:3 invalid-character"),
        (
            "d|\u{a0}|\n",
            "1:1 nonstandard-character, 1:3 nonstandard-character",
        ),
        (
            "Dead end\n```\nD||\n```\n",
            "1:1 stray-text, 2:1 stray-text, 4:1 stray-text",
        ),
        ("D|\nOops\nD|\n", "2:1 invalid-character"),
        ("2 1\nD||\n", "1:1 size-mismatch"),
        ("9 9\nD||\n", ""),
        (" ||\n", "1:2 no-push"),
        (
            "@expect all\nD| || \n\n   --\n",
            "2:4 left-standing, 4:4 left-standing",
        ),
        ("@table 0,0\n|||\n", "1:10 table-mismatch"),
        ("@table 0,1,1\n|||\n", "1:1 invalid-setting"),
        ("@table 0,1\n---\n", "1:1 invalid-setting"),
        ("@inputs 2\n|||\n", "1:1 invalid-setting"),
        ("@allow left-standing\nD|\n", "1:8 invalid-setting"),
        (
            &format!("@table 0,1\n{}", "||\n".repeat(21)),
            "1:1 too-large",
        ),
        (
            &format!("@table 0,1\n{}{}", "| |\n".repeat(20), "  |\n".repeat(5000)),
            "1:1 too-large",
        ),
        ("# OR\nD||\nOR\n", "1:1 stray-text, 3:1 stray-text"),
        ("D|\n     ╲││\n", "2:6 invalid-character"),
        (
            "@table 1,1\n////\n  /\n|  |||\n",
            "1:8 table-mismatch, 2:1 short-power-line",
        ),
        ("D| | --> ## #\n", "1:4 result-mismatch"),
        (
            "[\"D|?\",\n 'd|']\n",
            "1:5 invalid-character, 2:3 nonstandard-character",
        ),
        ("[\"D|\"", "1:1 invalid-character"),
        ("[\"D/\\/\"]", "1:5 invalid-character"),
        ("", ""),
    ] {
        assert_eq!(Doc::grid(grid).found(), found, "{grid:?}");
    }
}

#[test]
fn the_preview_goes_on_around_a_bad_character() {
    assert_eq!(
        Doc::grid("😀D|é|\n  word X\nD|     -\n").run(),
        "😀##é|\n  word #\n##     #\n"
    );
}

#[test]
fn a_misplaced_setting_is_explained() {
    let message = |grid| Doc::grid(grid).first_message();
    assert!(message("@inputs10\n||\n").ends_with("did you mean `@inputs 10`?"));
    assert!(message("D|| @expect all\n").contains("a line of its own"));
}

#[test]
fn a_gate_without_an_inner_domino_names_the_failing_inputs() {
    for (gate, line, column, inputs) in [
        ("or", 4, 3, "10"),
        ("and", 8, 9, "11"),
        ("xor", 8, 6, "01"),
        ("not", 6, 7, "0"),
        ("half-adder", 5, 9, "11"),
    ] {
        let doc = Doc::grid(&read(&format!("tests/data/gates/{gate}.dom")));
        assert!(!doc.found().contains("table-mismatch"));
        let at = doc.at(line, column);
        let broken = doc.edited(&[Edit::replace(at..at + 1, " ")]);
        let mismatch = broken
            .analysis
            .diagnostics()
            .find(|it| it.rule.code == "table-mismatch")
            .expect(gate);
        assert!(
            mismatch
                .message
                .starts_with(&format!("for inputs {inputs},")),
            "{gate}: {}",
            mismatch.message
        );
        assert_eq!(
            &*broken
                .text()
                .slice(mismatch.related.last().unwrap().0.clone()),
            "|"
        );
    }
}

#[test]
fn a_fix_for_one_stray_character_spares_the_strokes_beside_it() {
    let doc = Doc::grid("D│││o│││\n");
    assert_eq!(
        doc.found(),
        "1:2 invalid-character, 1:5 invalid-character, 1:6 invalid-character"
    );
    let stray = doc.analysis.diagnostics().nth(1).unwrap();
    assert_eq!(
        doc.edited(&stray.fixes[0].rewrite.edits).source(),
        "D│││ │││\n"
    );
    assert_eq!(doc.fixed().source(), "D|||o|||\n");
}

#[test]
fn the_message_about_a_drawn_line_names_the_domino_that_the_fix_writes() {
    let doc = Doc::grid("D─── ──┐\n       │\n");
    assert!(
        doc.first_message().ends_with("made of `|`"),
        "{}",
        doc.first_message()
    );
    assert!(doc.fixed().source().starts_with("D||| "));
}

#[test]
fn an_ordinary_space_is_never_blamed() {
    assert!(
        Doc::grid("D|\n     ╲││\n")
            .first_message()
            .contains("only looks like")
    );
    assert!(
        Doc::grid(" \"D||\"\n")
            .first_message()
            .contains("quotes belong")
    );
}

#[test]
fn a_mismatch_names_only_the_first_few_outputs() {
    let doc = Doc::grid(&format!(
        "@table {0},{0}\n||\n{1}",
        "1".repeat(300),
        " |\n".repeat(299)
    ));
    let mismatch = doc.analysis.diagnostics().next().unwrap();
    assert_eq!(
        (mismatch.related.len(), mismatch.message.len() < 200),
        (4, true)
    );
}

#[test]
fn fixing_never_blanks_quotes_or_words() {
    for grid in ["\"D||/\"\n", "D|| -> ###\n", "D||hello||\n"] {
        assert_eq!(Doc::grid(grid).fixed().source(), grid);
    }
}
