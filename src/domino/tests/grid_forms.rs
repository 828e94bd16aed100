//! The ways to write a grid: as rows, as lists, and beside its result.

use crate::testing::texts::grids;
use crate::testing::{Doc, for_all};
use itertools::Itertools;
use serde_json::json;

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
