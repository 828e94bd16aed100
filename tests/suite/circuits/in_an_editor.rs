//! Names, formulas and parts in the language server.

use super::parts::ripple;
use crate::support::buffer::edited;
use crate::support::client::{Client, at, change, lines, range};
use crate::support::read;
use serde_json::{Value, json};
use std::fs;

const URI: &str = "file:///adder.dom";

fn hover(client: &mut Client, line: usize, column: usize) -> String {
    client.request("textDocument/hover", at(URI, line, column))["contents"]["value"]
        .as_str()
        .unwrap()
        .into()
}

fn each(list: &Value, pointer: &str) -> Vec<String> {
    let item = |item: &Value| {
        item.pointer(pointer)
            .unwrap()
            .to_string()
            .trim_matches('"')
            .to_string()
    };
    list.as_array().unwrap().iter().map(item).collect()
}

#[test]
fn names_show_are_completed_followed_and_renamed() {
    let text = format!(
        "@in a b\n@out carry sum\n@spec carry = a & b\n@spec sum = a ^ b\n@inputs a=1\n{}",
        read("tests/data/gates/half-adder.dom")
            .split("\n\n")
            .last()
            .unwrap()
    );
    let mut client = Client::start(json!({}));
    assert_eq!(client.open(URI, "domino", &text), json!([]));
    let lenses = each(
        &client.request("textDocument/codeLens", at(URI, 0, 0)),
        "/command/title",
    );
    assert_eq!(
        lenses[..5],
        [
            "→ carry = 0",
            "→ sum = 1",
            "a = 1",
            "b = 0",
            "Proved for every input"
        ]
    );
    let hints = each(
        &client.request("textDocument/inlayHint", lines(URI, 0, 20)),
        "/label",
    );
    assert!(
        hints[7].contains(" a →     │###") && hints[10].contains(" → carry │"),
        "{hints:#?}"
    );
    assert!(
        client
            .request("textDocument/documentSymbol", at(URI, 0, 0))
            .to_string()
            .contains("sum = 1")
    );

    assert_eq!(
        each(
            &client.request("textDocument/completion", at(URI, 3, 6)),
            "/label"
        ),
        ["carry", "sum"]
    );
    assert_eq!(
        each(
            &client.request("textDocument/definition", at(URI, 3, 12)),
            "/range/start/line"
        ),
        ["0"]
    );
    assert_eq!(
        each(
            &client.request("textDocument/definition", at(URI, 0, 4)),
            "/range/start/line"
        ),
        ["10"]
    );
    assert_eq!(
        each(
            &client.request("textDocument/references", at(URI, 0, 4)),
            "/range/start/line"
        ),
        ["0", "2", "3", "4"]
    );

    let mut rename = |name: &str| {
        let params = json!({"textDocument": {"uri": URI}, "position": {"line": 2, "character": 14}, "newName": name});
        client.exchange("textDocument/rename", params)
    };
    let renamed = edited(&text, &rename("Größe")["result"]["changes"][URI]);
    assert_eq!(
        renamed,
        text.replace(" a ", " Größe ").replace(" a=", " Größe=")
    );
    assert!(
        rename("sum")["error"]["message"]
            .as_str()
            .unwrap()
            .contains("already")
            && rename("2x").get("error").is_some()
    );

    let operation =
        json!({"textDocument": {"uri": URI}, "operation": {"kind": "inputs", "values": "b=1"}});
    assert!(
        edited(&text, &client.request("topple/edit", operation)["edits"])
            .contains("@inputs a=1 b=1\n")
    );
    assert!(
        hover(&mut client, 13, 21).contains("It falls when `a & b`."),
        "{}",
        hover(&mut client, 13, 21)
    );
    assert!(hover(&mut client, 15, 22).contains("It falls when `!a & b | a & !b`."));
}

#[test]
fn a_hover_gives_the_slack_of_an_input_and_the_margin_of_a_race() {
    let mut client = Client::start(json!({}));
    client.open(URI, "domino", &read("tests/data/gates/not.dom"));
    assert!(
        hover(&mut client, 8, 0).contains("it may come 32 ticks or more early, or 2 ticks late."),
        "{}",
        hover(&mut client, 8, 0)
    );
    client.open("file:///race.dom", "domino", "D||A\n");
    let race = client
        .request("textDocument/hover", at("file:///race.dom", 0, 1))
        .to_string();
    assert!(
        race.contains(
            "The push from line 1, column 3 loses a race to that from line 1, column 1, by 1 tick."
        ),
        "{race}"
    );
}

#[test]
fn a_change_of_a_part_is_seen_in_its_editor_and_on_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("fa.dom");
    let text = read("examples/circuits/full-adder.dom");
    fs::write(&part, &text).unwrap();
    let settings = ripple(part.to_str().unwrap(), 2);
    let adder =
        super::build("--file - --effort 0", &settings).replace(part.to_str().unwrap(), "fa.dom");
    let [adder_uri, part_uri] = ["adder.dom", "fa.dom"].map(|name| {
        tower_lsp::lsp_types::Url::from_file_path(folder.path().join(name))
            .unwrap()
            .to_string()
    });
    let mut client = Client::start(json!({}));
    assert_eq!(client.open(&adder_uri, "domino", &adder), json!([]));
    assert_eq!(
        client.request("textDocument/definition", at(&adder_uri, 3, 10))[0]["uri"],
        part_uri
    );
    assert_eq!(
        each(
            &client.request("topple/timeline", at(&adder_uri, 0, 0))["parts"],
            "/name"
        ),
        ["s0", "s1"]
    );
    let expect = |client: &mut Client, wanted: &[&str]| {
        while each(&client.diagnostics(&adder_uri, 1), "/code") != wanted {}
    };

    let other = read("tests/data/gates/full-adder.dom");
    fs::write(&part, &other).unwrap();
    expect(&mut client, &["stale-part"]);
    client.open(&part_uri, "domino", &other);
    client.write(&change(&part_uri, 2, [0, 0, 999, 0], &text));
    expect(&mut client, &[]);
    client.close(&part_uri);
    expect(&mut client, &["stale-part"]);
}

#[test]
fn a_broken_cell_is_marked_in_the_panel_and_mended_from_the_start_of_the_spec() {
    let mut client = Client::start(json!({}));
    let text = "@in a\n@out y\n@spec y = a\n@inputs a=0\n|||-|||\n";
    assert_eq!(
        each(&client.open(URI, "domino", text), "/code"),
        ["spec-mismatch"]
    );
    let check = &client.request("topple/timeline", at(URI, 0, 0))["check"];
    assert_eq!(
        (&check["fault"], &check["inputs"]),
        (&json!([4, 3]), &json!("a=1"))
    );
    let params = json!({"textDocument": {"uri": URI}, "range": range([2, 0, 2, 0]), "context": {"diagnostics": []}});
    let actions = client.request("textDocument/codeAction", params);
    assert_eq!(
        each(&actions, "/title")[..2],
        [
            "Turn line 5, column 4 to `|`: the spec holds",
            "Preview inputs a=1"
        ]
    );
    // VS Code lists those that name a diagnostic first.
    assert_eq!(actions[0]["diagnostics"][0]["code"], "spec-mismatch");
}
