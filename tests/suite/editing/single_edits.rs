//! Single edits that must go through, lose nothing, or say why not.

use super::plain::{cells, comments, gate};
use crate::support::buffer::{Buffer, URI, cell, edited};
use crate::support::client::at;
use crate::support::{checked, read, topple};
use serde_json::{Value, json};

fn after(text: &str, operation: Value) -> Result<String, String> {
    let mut buffer = Buffer::grid(text);
    buffer.operate(operation).map(|_| buffer.text.clone())
}

#[test]
fn a_table_that_no_longer_fits_is_no_reason_to_refuse() {
    let two_wires = "@table 00,01,10,11\n@inputs 01\n|||\n\n|||\n";
    let top = json!({"from": cell(3, 1), "to": cell(3, 3), "isBox": true});
    for operation in [
        json!({"kind": "stamp", "name": "xor", "at": cell(8, 1)}),
        json!({"kind": "draw", "stroke": [], "path": [cell(3, 3), cell(3, 4)]}),
        json!({"kind": "put", "text": " ", "at": cell(3, 1)}),
        json!({"kind": "put", "text": "|", "at": cell(7, 1)}),
        json!({"kind": "move", "selection": top, "down": 0, "right": 1}),
        json!({"kind": "transform", "name": "clockwise", "selection": {"from": cell(5, 1), "to": cell(5, 3), "isBox": true}}),
    ] {
        assert_ne!(after(two_wires, operation).unwrap(), two_wires);
    }
}

#[test]
fn no_refusal_is_a_parser_s() {
    let far = after(
        "D|\n",
        json!({"kind": "put", "text": "|", "at": cell(1, 65_537)}),
    );
    assert_eq!(
        far.unwrap_err(),
        "only the first 65,536 lines and columns can be drawn in"
    );
    let nothing = json!({"from": cell(0, 0), "to": cell(0, 0), "isBox": false});
    let moved = after(
        "D|\n",
        json!({"kind": "move", "selection": nothing, "down": 1, "right": 0}),
    );
    assert_eq!(moved.unwrap_err(), "select some dominoes first");
}

#[test]
fn a_whole_gate_is_selected_from_any_of_its_dominoes() {
    let mut buffer = Buffer::grid(&read("tests/data/gates/xor.dom"));
    let selection = buffer
        .operate(json!({"kind": "select", "at": cell(6, 1)}))
        .unwrap()["selection"]
        .take();
    assert_eq!(
        (&selection["from"], &selection["to"]),
        (&cell(5, 1), &cell(11, 14))
    );
    buffer
        .operate(json!({"kind": "move", "selection": selection, "down": 1, "right": 2}))
        .unwrap();
    assert_eq!(cells(&buffer.text), gate("xor", (6, 3)));
}

#[test]
fn deleting_a_row_cuts_no_chain_and_drops_no_push() {
    let along = "D||/\n    /\n     /|||/\n          /\n           /\n";
    assert!(
        after(along, json!({"kind": "deleteRow", "at": cell(3, 1)}))
            .unwrap_err()
            .contains("would break")
    );
    assert!(
        after("|||\n\nD\n", json!({"kind": "deleteRow", "at": cell(3, 1)}))
            .unwrap_err()
            .contains("the push at line 3")
    );
}

#[test]
fn comments_move_with_the_grid() {
    let text = "D|/; a\n; b\n|| ; c\n";
    assert_eq!(
        after(text, json!({"kind": "insertColumn", "at": cell(1, 2)})).unwrap(),
        "D||/; a\n; b\n||| ; c\n"
    );
    assert_eq!(
        after(text, json!({"kind": "insertRow", "at": cell(1, 1)})).unwrap(),
        format!("\n{text}")
    );
    let shorter = after(
        "X\n- ; a\n-\n-\n",
        json!({"kind": "deleteRow", "at": cell(2, 1)}),
    )
    .unwrap();
    assert_eq!(comments(&shorter), ["a"]);
}

#[test]
fn a_fix_shifts_no_row_and_agrees_with_fix_all() {
    assert_eq!(
        topple("check --fix - --language domino", "D||/\n \x7f -\n   -\n").out,
        "D||/\n   -\n   -\n"
    );
    let mut buffer = Buffer::grid("D──╮\n   │\n");
    let actions = buffer.actions(1, 2);
    let params =
        json!({"diagnostics": buffer.client.open("untitled:again", "domino", &buffer.text)});
    let mut request = at(URI, 0, 1);
    request["context"] = params;
    let fixes = buffer.client.request("textDocument/codeAction", request);
    let fix = fixes
        .as_array()
        .unwrap()
        .iter()
        .chain(&actions)
        .find(|action| action["kind"] == "quickfix")
        .unwrap();
    assert!(edited(&buffer.text, &fix["edit"]["changes"][URI]).starts_with("D||/\n"));
}

#[test]
fn a_delay_has_its_length_and_its_effect_in_its_title() {
    let title =
        Buffer::grid("\n\n\n\nD|||||||||||||||||A\n").action(5, 10, "Delay")["title"].to_string();
    assert!(
        title.contains(" by ") && title.contains("tick") && title.contains(": "),
        "{title}"
    );
}

#[test]
fn a_list_of_exactly_the_most_cells_plays() {
    let row = format!("\"{}\"", "|".repeat(1000));
    let mut buffer = Buffer::grid(&format!("[{}]\n", vec![row; 300].join(",\n")));
    assert_eq!(
        buffer.client.request("topple/timeline", at(URI, 0, 0))["kind"],
        "grid"
    );
}

/// The words are compared as they stand in the two texts, without Topple's reader.
#[test]
fn convert_keeps_every_word_that_is_no_part_of_the_notation() {
    let notation = ["move", "disk", "from", "to", "peg", "step", "the", "top"];
    let asides = [
        ("Now that it is free, ", "", ""),
        ("", "smallest ", ""),
        ("Finally ", "", " as planned"),
        ("We then ", "little ", " (easy)"),
    ];
    for (lead, adjective, tail) in asides {
        for wording in [
            "{n}. {lead}move the {adjective}disk {d} from peg {f} to peg {t}{tail}.",
            "Step {n}: {lead}{adjective}disk {d}: {f} -> {t}{tail}",
        ] {
            let wording = wording
                .replace("{lead}", lead)
                .replace("{adjective}", adjective)
                .replace("{tail}", tail);
            let before = crate::support::texts::worded(2, &wording, ["A", "B", "C"]);
            let mut buffer = Buffer::open("hanoi", &before);
            buffer.act(1, 1, "Convert");
            let words = before.split(|c: char| !c.is_alphabetic());
            for word in
                words.filter(|word| word.len() > 1 && !notation.contains(&&*word.to_lowercase()))
            {
                assert!(
                    buffer.text.matches(word).count() >= 3,
                    "{word} in\n{}",
                    buffer.text
                );
            }
        }
    }
}

#[test]
fn the_first_completion_leads_to_the_goal_past_a_tower_on_the_way() {
    let mut buffer = Buffer::open("hanoi", "disks 3\nrules adjacent\n");
    for line in 2..28 {
        let items = buffer
            .client
            .request("textDocument/completion", at(URI, line, 0));
        buffer.set(format!(
            "{}{}\n",
            buffer.text,
            items[0]["label"].as_str().unwrap()
        ));
        if line == 14 {
            buffer.action(16, 1, "Finish the solution (13 moves)");
        }
    }
    let summary = checked("- --language hanoi", &*buffer.text)["summary"].take();
    assert_eq!(
        (&summary["verdict"], &summary["to"]),
        (&json!("optimal"), &json!("C"))
    );
}

#[test]
fn a_script_over_its_budget_offers_the_way_out() {
    let script = "disks 2\nbudget 3\nA -> C\nC -> B\nA -> C\nB -> C\n";
    for (line, title, verdict) in [
        (2, "Remove the detour", "optimal"),
        (6, "Remove the detour", "optimal"),
        (2, "Raise the budget to 4", "solved"),
    ] {
        let mut buffer = Buffer::open("hanoi", script);
        buffer.act(line, 1, title);
        assert_eq!(
            checked("- --language hanoi", &*buffer.text)["summary"]["verdict"],
            verdict
        );
    }
}
