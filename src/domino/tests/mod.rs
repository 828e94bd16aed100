//! Grids as a whole: from a text to its diagnostics and its result.

mod formulas;

use crate::report::Version;
use crate::testing::texts::{grids, scraps};
use crate::testing::{Doc, for_all, read};
use crate::text::{Edit, Text};
use itertools::Itertools;
use serde_json::json;

#[test]
fn an_analysis_that_reuses_an_earlier_one_equals_a_fresh_one() {
    let parts = || (grids(r"||||//\- DC"), scraps("domino", 4));
    for_all(
        3000,
        (parts(), parts(), 0.0..1.1, 0..6usize, scraps("domino", 3)),
        |(top, bottom, part, length, typed)| {
            let whole = [top.0.join("\n"), top.1, bottom.0.join("\r\n"), bottom.1].concat();
            let mut text = Text::editable(&whole);
            let earlier = Doc::grid(&whole);
            let start = text.floor((whole.len() as f64 * part) as usize);
            let unchanged = text.apply(&Edit::replace(start..text.floor(start + length), typed));
            let reused = earlier.followed_by(earlier.analysis.after_edit(
                Version::of(text),
                unchanged,
                &Default::default(),
            ));
            let seen = |doc: &Doc| (doc.run(), doc.found(), doc.figures());
            assert_eq!(seen(&reused), seen(&Doc::grid(&reused.source())));
        },
    );
}

#[test]
fn the_small_cases_of_the_format() {
    for (grid, result, found) in [
        ("D|A\n", "#|#\n", "1:2 conflict-lock"),
        ("D||A\n", "####\n", ""),
        ("  Z\nD\\A\n", "  #\n#\\#\n", "2:2 conflict-lock"),
        (" X\nD-A\n", " #\n###\n", ""),
        (" Z\n\\A\n", " #\n##\n", ""),
        ("   Z\n  \\\nD|A\n", "   #\n  #\n#|#\n", "3:2 conflict-lock"),
        (
            "; note\n@allow conflict-lock\n3 1\n\nD|A ; D|\n",
            "; note\n@allow conflict-lock\n3 1\n\n#|# ; D|\n",
            "",
        ),
    ] {
        let doc = Doc::grid(grid);
        assert_eq!((&*doc.run(), &*doc.found()), (result, found));
    }
}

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
fn a_row_means_the_same_when_tree_sitter_reads_it_whole_or_in_pieces() {
    for_all(100, grids(r"|-/\  QWEADZXC"), |rows| {
        for times in [1, 1000] {
            let plain: String = rows.iter().map(|row| row.repeat(times) + "\n").collect();
            assert_eq!(
                Doc::grid(&plain.replace('\n', ";\n"))
                    .run()
                    .replace(';', ""),
                Doc::grid(&plain).run()
            );
        }
    });
}

#[test]
fn a_grid_is_the_same_as_a_list_a_nested_list_or_beside_its_result() {
    for_all(300, grids(r"||--//\\   QWEADZXC"), |mut rows| {
        rows[0].insert(0, '|');
        let plain = Doc::grid(&(rows.join("\n") + "\n"));
        let result = plain.run();
        let as_lists = |rows: &[String]| {
            let nested = rows
                .iter()
                .map(|row| format!("{row:10}").chars().collect_vec())
                .collect_vec();
            let python = rows
                .iter()
                .map(|row| format!("'{}'", row.replace('\\', r"\\")))
                .join(",\n ");
            [
                format!("{}\n", json!(rows)),
                format!("{:#}\n", json!(nested)),
                format!("11 {}\n({python},)\n", rows.len()),
                format!("11, 9, {}\n", json!(rows)),
            ]
        };
        let results = as_lists(&result.lines().map(String::from).collect_vec());
        let beside = rows.iter().zip(result.lines()).enumerate();
        let beside: String = beside
            .map(|(index, (row, fallen))| {
                format!(
                    "{row:12}{:5}{fallen}\n",
                    if index == rows.len() / 2 { "-->" } else { "" }
                )
            })
            .collect();
        for (form, result) in as_lists(&rows)
            .into_iter()
            .zip(results.map(Some))
            .chain([(beside, None)])
        {
            let doc = Doc::grid(&form);
            assert_eq!(doc.figures(), plain.figures(), "{form}");
            assert!(
                !doc.found().contains("invalid") && !doc.found().contains("mismatch"),
                "{form}{}",
                doc.found()
            );
            assert_eq!(result.unwrap_or(doc.run()), doc.run());
            assert_eq!(
                (doc.formatted().source(), doc.fixed().source()),
                (form.clone(), form)
            );
            assert_eq!(
                doc.act(0..0, "Convert to a plain").unwrap().figures(),
                plain.figures()
            );
        }
    });
}

#[test]
fn hovers_point_into_the_strings_of_a_list() {
    let doc = Doc::grid("[\"D||/\",\n \"   -\"]\n");
    assert!(
        doc.hover(2, 6)
            .contains("pushed by the domino at line 1, column 6")
    );
}

#[test]
fn fixing_never_blanks_quotes_or_words() {
    for grid in ["\"D||/\"\n", "D|| -> ###\n", "D||hello||\n"] {
        assert_eq!(Doc::grid(grid).fixed().source(), grid);
    }
}
