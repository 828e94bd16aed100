//! Each feature of the protocol, once.

use crate::support::client::{Client, at, change, lines, range};
use serde_json::{Value, json};

const URI: &str = "file:///a.dom";

fn capable() -> Client {
    let capabilities = json!({
        "workspace": {
            "applyEdit": true,
            "workspaceEdit": {"documentChanges": true},
            "inlayHint": {"refreshSupport": true},
        },
        "textDocument": {
            "hover": {"contentFormat": ["markdown"]},
            "codeAction": {"resolveSupport": {"properties": ["edit"]}, "disabledSupport": true},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        },
    });
    let params = json!({"capabilities": capabilities, "initializationOptions": {"player": true}});
    Client::spawn(&mut Client::command()).initialized(params)
}

fn each(list: &Value, pointer: &str) -> Vec<Value> {
    list.as_array()
        .unwrap()
        .iter()
        .map(|item| item.pointer(pointer).cloned().unwrap_or_default())
        .collect()
}

#[test]
fn a_lock_points_at_its_pushers_and_is_explained_in_markdown() {
    let mut client = capable();
    let lock = &client.open(URI, "domino", "D|A\n")[0];
    assert_eq!(
        (&lock["code"], &lock["severity"], &lock["range"]),
        (&json!("conflict-lock"), &json!(2), &range([0, 1, 0, 2]))
    );
    assert_eq!(
        each(
            &lock["relatedInformation"],
            "/location/range/start/character"
        ),
        [2, 0]
    );
    let hover = client.request("textDocument/hover", at(URI, 0, 1));
    assert!(
        hover["contents"]["value"]
            .as_str()
            .unwrap()
            .ends_with("```text\n┌─↓─┐\n→#|#←\n└─↑─┘\n```"),
        "{hover}"
    );
    let tokens = client.request("textDocument/semanticTokens/full", at(URI, 0, 0));
    assert_eq!(
        tokens["data"],
        json!([0, 0, 1, 3, 0, 0, 1, 1, 2, 0, 0, 1, 1, 3, 0])
    );
}

#[test]
fn hints_line_up_whatever_range_is_asked_for_and_a_setting_turns_them_off() {
    let mut client = capable();
    client.open(URI, "domino", "; top\nD|||\n\n -\n");
    assert_eq!(
        each(
            &client.request("textDocument/inlayHint", lines(URI, 0, 9)),
            "/label"
        ),
        ["  │####", "      │", "    │ -"]
    );
    assert_eq!(
        each(
            &client.request("textDocument/inlayHint", lines(URI, 3, 4)),
            "/label"
        ),
        ["    │ -"]
    );
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"topple": {"inlayHints": {"domino": false}}}}),
    );
    client.answer("workspace/inlayHint/refresh", "result", Value::Null);
    assert_eq!(
        client.request("textDocument/inlayHint", lines(URI, 0, 9)),
        json!([])
    );
}

#[test]
fn settings_given_at_the_start_stay_until_others_are_sent() {
    let options = json!({"inlayHints": {"domino": false}});
    let mut client = Client::spawn(&mut Client::command())
        .initialized(json!({"capabilities": {}, "initializationOptions": options}));
    client.open(URI, "domino", "D|\n");
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": null}),
    );
    assert_eq!(
        client.request("textDocument/inlayHint", lines(URI, 0, 1)),
        json!([])
    );
    client.notify("workspace/didChangeConfiguration", json!({"settings": {}}));
    assert_eq!(
        client.request("textDocument/inlayHint", lines(URI, 0, 1)),
        json!([])
    );
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"inlayHints": {"domino": true}}}),
    );
    assert_eq!(
        each(
            &client.request("textDocument/inlayHint", lines(URI, 0, 1)),
            "/label"
        ),
        ["  │##"]
    );
}

#[test]
fn an_action_is_resolved_for_its_version_only() {
    let mut client = capable();
    client.open(URI, "domino", "D |\n");
    let repair = client.request("textDocument/codeAction", at(URI, 0, 2))[0].take();
    let edit = &client.request("codeAction/resolve", repair.clone())["edit"]["documentChanges"][0];
    assert_eq!(
        (&edit["textDocument"]["version"], &edit["edits"][0]["range"]),
        (&json!(1), &range([0, 1, 0, 2]))
    );
    client.write(&change(URI, 2, [0, 0, 0, 0], " "));
    assert_eq!(
        client.exchange("codeAction/resolve", repair)["error"]["code"],
        -32801
    );
}

#[test]
fn lenses_act_and_only_a_player_gets_play() {
    let mut client = capable();
    let mut plain = Client::start(json!({}));
    let [lenses, fewer] = [&mut client, &mut plain].map(|client| {
        client.open(URI, "domino", "@inputs 1\n||\n");
        client.request("textDocument/codeLens", at(URI, 0, 0))
    });
    assert_eq!(
        each(&lenses, "/command/command"),
        ["topple.play", "", "topple.applyLens", "", ""]
    );
    assert_eq!(each(&fewer, "/command/command"), ["", "", "", ""]);
    client.request("workspace/executeCommand", lenses[2]["command"].clone());
    let applied = client.answer("workspace/applyEdit", "result", json!({"applied": true}));
    assert_eq!(
        applied["params"]["edit"]["documentChanges"][0]["edits"][0]["newText"],
        " 0"
    );
}

#[test]
fn fix_all_is_in_the_menu_of_fixes_and_is_a_source_action_on_save() {
    let mut client = capable();
    client.open(URI, "domino", "D│││\n");
    for kind in ["quickfix", "source.fixAll"] {
        let mut asked = lines(URI, 0, 1);
        asked["context"] = json!({"diagnostics": [], "only": [kind]});
        let actions = client.request("textDocument/codeAction", asked);
        let fix_all = actions
            .as_array()
            .unwrap()
            .iter()
            .find(|action| action["title"] == "Fix all");
        assert_eq!(fix_all.unwrap()["kind"], kind);
    }
}

#[test]
fn unfinished_is_only_info_while_there_are_unsaved_changes() {
    let mut client = capable();
    let uri = "file:///a.hanoi";
    assert_eq!(
        each(&client.open(uri, "hanoi", "disks 2\n"), "/severity"),
        [1]
    );
    client.write(&change(uri, 2, [1, 0, 1, 0], "A -> B\n"));
    assert_eq!(each(&client.diagnostics(uri, 2), "/severity"), [3]);
    client.notify(
        "textDocument/didSave",
        json!({"textDocument": {"uri": uri}}),
    );
    assert_eq!(each(&client.diagnostics(uri, 2), "/severity"), [1]);
}

#[test]
fn a_costly_table_is_checked_on_save() {
    let mut client = capable();
    let table = vec!["0".repeat(13); 1 << 13].join(",");
    let text = format!(
        "@table {table}\n{}",
        format!("{}\n", "|".repeat(1300)).repeat(13)
    );
    assert_eq!(
        each(&client.open(URI, "domino", &text), "/code"),
        ["table-mismatch"]
    );
    client.write(&change(URI, 2, [14, 0, 14, 0], "; note"));
    assert_eq!(client.diagnostics(URI, 2), json!([]));
    client.notify(
        "textDocument/didSave",
        json!({"textDocument": {"uri": URI}}),
    );
    assert_eq!(
        each(&client.diagnostics(URI, 2), "/code"),
        ["table-mismatch"]
    );
}

#[test]
fn a_script_has_folds_and_a_timeline() {
    let mut client = capable();
    let uri = "file:///a.hanoi";
    client.open(
        uri,
        "hanoi",
        &crate::support::read("examples/three-disks.hanoi"),
    );
    let folds = client.request("textDocument/foldingRange", at(uri, 0, 0));
    assert_eq!(
        folds,
        json!([{"startLine": 4, "endLine": 6}, {"startLine": 8, "endLine": 10}])
    );
    let timeline = client.request("topple/timeline", at(uri, 0, 0));
    assert_eq!(
        (&timeline["moves"], &timeline["lines"]),
        (&json!("02012102101202"), &json!([[4, 7, 1]]))
    );
}

#[test]
fn every_answer_about_a_huge_file_is_bounded_and_follows_the_user() {
    let mut client = capable();
    let found = client.open(URI, "domino", &("D|A\n\n".repeat(5000) + "D?\n"));
    assert_eq!(
        (found.as_array().unwrap().len(), &found[0]["code"]),
        (501, &json!("invalid-character"))
    );
    assert!(
        found[500]["message"]
            .as_str()
            .unwrap()
            .starts_with("4,501 more")
    );
    let window = |client: &mut Client| {
        let hinted = each(
            &client.request("textDocument/inlayHint", lines(URI, 0, 20_000)),
            "/position/line",
        );
        hinted[0].as_u64().unwrap()..hinted[hinted.len() - 1].as_u64().unwrap() + 1
    };
    assert_eq!(window(&mut client), 0..300);
    client.request("textDocument/hover", at(URI, 6000, 0));
    assert_eq!(window(&mut client), 5850..6150);
    client.notify("topple/focus", at(URI, 3000, 0));
    assert_eq!(window(&mut client), 2850..3150);
    assert!(
        client.request("textDocument/semanticTokens/full", at(URI, 0, 0))["data"]
            .as_array()
            .unwrap()
            .len()
            < 5000
    );
}
