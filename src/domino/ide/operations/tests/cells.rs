//! Drawing, copying and turning cells.

use super::{at, done, text_after};
use crate::testing::texts::grids;
use crate::testing::{Doc, for_all};
use serde_json::json;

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
