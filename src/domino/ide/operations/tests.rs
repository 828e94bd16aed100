use super::{Outcome, operate};
use crate::monitor::Monitor;
use crate::testing::texts::grids;
use crate::testing::{Doc, for_all};
use serde_json::{Value, json};

fn at(line: usize, column: usize) -> Value {
    json!({"line": line, "column": column})
}

fn done(doc: &Doc, operation: Value) -> Result<(Doc, Outcome), String> {
    let analysis = doc.as_grid();
    let outcome = operate(
        analysis,
        serde_json::from_value(operation).unwrap(),
        &Monitor::default(),
    )?;
    Ok((doc.rewritten(&outcome.rewrite)?, outcome))
}

fn text_after(text: &str, operation: Value) -> Result<String, String> {
    done(&Doc::grid(text), operation).map(|(doc, _)| doc.source())
}

#[test]
fn each_stamp_computes_its_table_and_only_the_first_writes_it() {
    for name in ["and", "or", "xor", "not", "fork", "crossing", "delay"] {
        let (first, _) = done(
            &Doc::grid(""),
            json!({"kind": "stamp", "name": name, "at": at(0, 0)}),
        )
        .unwrap();
        assert!(
            first.source().starts_with("@table")
                && !first.found().contains("mismatch")
                && !first.found().contains("invalid"),
            "{name}: {}",
            first.found()
        );
        let second = text_after(
            &first.source(),
            json!({"kind": "stamp", "name": name, "at": at(14, 2)}),
        )
        .unwrap();
        assert_eq!(second.matches("@table").count(), 1);
    }
}

#[test]
fn nothing_is_overwritten_and_the_reason_is_given() {
    let selection = json!({"from": at(0, 0), "to": at(0, 1), "isBox": true});
    for (text, operation, reason) in [
        (
            "D|-\n",
            json!({"kind": "move", "selection": selection, "down": 0, "right": 1}),
            "line 1, column 3 is in the way",
        ),
        (
            "D|\n; note\n",
            json!({"kind": "move", "selection": selection, "down": 1, "right": 0}),
            "overwrite the text",
        ),
        (
            "D|\n",
            json!({"kind": "move", "selection": selection, "down": -1, "right": 0}),
            "no room",
        ),
        (
            "D-\n",
            json!({"kind": "stamp", "name": "or", "at": at(0, 1)}),
            "in the way",
        ),
        (
            "D|\n",
            json!({"kind": "put", "text": "?", "at": at(0, 1)}),
            "a cell is one of",
        ),
        (
            "D\n",
            json!({"kind": "draw", "stroke": [], "path": [at(0, 0), at(0, 1), at(1, 0)]}),
            "so sharp a bend",
        ),
    ] {
        let refusal = text_after(text, operation).unwrap_err();
        assert!(refusal.contains(reason), "{refusal}");
    }
}

#[test]
fn cells_are_drawn_copied_turned_and_stretched_in_place() {
    let selection = json!({"from": at(0, 0), "to": at(1, 0), "isBox": false});
    for (text, operation, expected) in [
        (
            "D  ; go\n",
            json!({"kind": "draw", "stroke": [], "path": [at(0, 0), at(0, 1), at(1, 1), at(2, 1)]}),
            "D/ ; go\n -\n -\n",
        ),
        (
            "D|\n",
            json!({"kind": "copy", "selection": selection, "down": 1, "right": 0}),
            "D|\n\nD|\n",
        ),
        ("D|\\\n", json!({"kind": "turn", "at": at(0, 2)}), "D|\n"),
        (
            "@inputs 1\n|||\n",
            json!({"kind": "turn", "at": at(1, 0)}),
            "@inputs 0\n|||\n",
        ),
        (
            "D|/\n  -\n",
            json!({"kind": "insertColumn", "at": at(0, 2)}),
            "D||/\n   -\n",
        ),
        (
            "D|/\n  -\n  -\n",
            json!({"kind": "insertRow", "at": at(2, 0)}),
            "D|/\n  -\n  -\n  -\n",
        ),
    ] {
        assert_eq!(text_after(text, operation).as_deref(), Ok(expected));
    }
}

#[test]
fn four_rotations_or_two_mirrorings_of_a_selection_change_nothing() {
    for_all(200, grids(r"|/\\ D-"), |rows| {
        let start = Doc::grid(&(rows.join("\n") + "\nX\n"));
        for (name, times) in [
            ("clockwise", 4),
            ("anticlockwise", 4),
            ("leftRight", 2),
            ("topBottom", 2),
        ] {
            let mut selection =
                json!({"from": at(0, 0), "to": at(rows.len() + 1, 0), "isBox": false});
            let mut doc = Doc::grid(&start.source());
            for _ in 0..times {
                let (next, outcome) = done(
                    &doc,
                    json!({"kind": "transform", "name": name, "selection": selection}),
                )
                .unwrap();
                doc = next;
                selection = json!(outcome.selection);
            }
            assert_eq!(
                doc.formatted().source().trim_end(),
                start.formatted().source().trim_end(),
                "{name}"
            );
        }
    });
}
