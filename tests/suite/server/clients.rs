//! What real editors send, and what they expect back.

use crate::support::client::{Client, at, change, lines};
use crate::support::texts::worded;
use serde_json::{Value, json};
use std::fs;

const URI: &str = "file:///a.hanoi";

fn with_text_document(capabilities: Value) -> Client {
    Client::start(json!({"textDocument": capabilities, "workspace": {"applyEdit": true}}))
}

#[test]
fn unsaved_means_that_it_differs_from_the_disk() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.hanoi");
    let mut client = Client::start(json!({}));
    let uri = format!(
        "file:///{}",
        file.display()
            .to_string()
            .replace('\\', "/")
            .trim_start_matches('/')
    );
    fs::write(&file, "disks 2\r\n").unwrap();
    assert_eq!(
        client.open(&uri, "hanoi", "disks 2\nA -> B\n")[0]["severity"],
        3,
        "a restart with unsaved changes"
    );
    client.write(&change(&uri, 2, [1, 0, 2, 0], ""));
    assert_eq!(
        client.diagnostics(&uri, 2)[0]["severity"],
        1,
        "the changes are undone"
    );
    fs::write(&file, "disks 10\n\n").unwrap();
    client.write(&change(&uri, 3, [0, 6, 0, 7], "10\n"));
    assert_eq!(
        client.diagnostics(&uri, 3)[0]["severity"],
        1,
        "the file is reloaded"
    );
    assert_eq!(
        client.open(URI, "hanoi", "")[0]["severity"],
        3,
        "an empty script"
    );
}

#[test]
fn unknown_values_in_the_capabilities_are_passed_over() {
    let mut client = with_text_document(
        json!({"hover": {"contentFormat": ["asciidoc", "markdown"]}, "foldingRange": 7}),
    );
    client.open(URI, "hanoi", "A -> C\n");
    assert_eq!(
        client.request("textDocument/hover", at(URI, 0, 0))["contents"]["kind"],
        "markdown"
    );
}

#[test]
fn a_client_without_literals_gets_commands_that_work() {
    let mut client = with_text_document(json!({}));
    client.open(URI, "hanoi", "disks 1\n");
    let command = client.request("textDocument/codeAction", at(URI, 0, 0))[0].take();
    assert_eq!(command["command"], "topple.runAction");
    client.request("workspace/executeCommand", command);
    let applied = client.answer("workspace/applyEdit", "result", json!({"applied": true}));
    assert_eq!(
        applied["params"]["edit"]["changes"][URI][0]["newText"],
        "A -> C\n"
    );
}

#[test]
fn symbol_kinds_fold_limits_and_declarations_are_honoured() {
    let capabilities = json!({"documentSymbol": {"symbolKind": {"valueSet": [2, 14]}}, "foldingRange": {"rangeLimit": 4}});
    let mut limited = with_text_document(capabilities);
    let mut free = Client::start(json!({}));
    let folds = [&mut limited, &mut free].map(|client| {
        client.open(URI, "hanoi", &worded(5, "{f} -> {t}", ["A", "B", "C"]));
        let folds = client.request("textDocument/foldingRange", at(URI, 0, 0));
        folds
            .as_array()
            .unwrap()
            .iter()
            .map(|fold| json!([fold["startLine"], fold["endLine"]]))
            .collect::<Vec<_>>()
    });
    assert_eq!(json!(folds[0]), json!([[0, 14], [1, 6], [8, 14], [16, 30]]));
    assert_eq!(
        json!(folds[1][..3]),
        json!([[0, 14], [1, 6], [4, 6]]),
        "a nested phase folds too"
    );
    let symbols = limited.request("textDocument/documentSymbol", at(URI, 0, 0));
    assert!(
        symbols
            .as_array()
            .unwrap()
            .iter()
            .all(|symbol| symbol["kind"] == 2 || symbol["kind"] == 14)
    );

    let counts = [true, false].map(|is_included| {
        let mut params = at(URI, 0, 0);
        params["context"]["includeDeclaration"] = is_included.into();
        free.request("textDocument/references", params)
            .as_array()
            .unwrap()
            .len()
    });
    assert_eq!(counts, [16, 15]);
}

#[test]
fn a_timeline_has_the_columns_of_a_list_and_the_illegal_move() {
    let mut client = Client::start(json!({}));
    client.open(URI, "hanoi", "[[1,0,2], [2,0,1], [2,1,2]]");
    let timeline = client.request("topple/timeline", at(URI, 0, 0));
    assert_eq!(
        (&timeline["columns"], &timeline["illegal"]),
        (
            &json!([[2, 10]]),
            &json!({"from": 1, "to": 2, "line": 0, "column": 19})
        )
    );
}

#[test]
fn a_huge_grid_is_neither_played_nor_rotated_unasked() {
    let mut client = Client::start(json!({}));
    client.open(
        URI,
        "domino",
        &format!("D{}\n", "|".repeat(999)).repeat(400),
    );
    assert_eq!(
        client.exchange("topple/timeline", at(URI, 0, 0))["error"]["code"],
        -32803
    );
    assert_eq!(
        client.request("textDocument/codeAction", at(URI, 0, 0)),
        json!([])
    );
}

#[test]
fn five_thousand_documents_can_be_open() {
    let mut client = Client::start(json!({}));
    for index in 0..5000 {
        assert_eq!(
            client.open(&format!("file:///a b/{index}.dom"), "domino", "D|A")[0]["code"],
            "conflict-lock"
        );
    }
    assert_eq!(
        client.request("textDocument/inlayHint", lines("file:///a b/0.dom", 0, 1))[0]["label"],
        "  │#|#"
    );
}

#[test]
fn a_table_that_takes_hours_holds_up_nothing_and_is_dropped_at_an_edit() {
    let mut client = Client::start(json!({}));
    let text = format!(
        "@table {}\n{}{}\n",
        "0,".repeat(1 << 20),
        "||\n".repeat(19),
        "|".repeat(300_000)
    );
    let item =
        json!({"uri": "file:///slow.dom", "languageId": "domino", "version": 1, "text": text});
    client.notify("textDocument/didOpen", json!({"textDocument": item}));
    assert!(
        client
            .request("textDocument/hover", at("file:///slow.dom", 1, 0))
            .is_object()
    );
    assert_eq!(
        client.open(URI, "hanoi", &"A -> B\nB -> A\n".repeat(100_000))[0]["source"],
        "topple"
    );
    client.write(&change("file:///slow.dom", 2, [1, 2, 1, 2], " "));
    assert_eq!(client.diagnostics("file:///slow.dom", 2), json!([]));
}

#[test]
fn a_client_that_stops_reading_is_only_kept_the_newest_diagnostics() {
    use crate::support::client::notification;
    use std::io::{Read, Write};
    use std::process::Stdio;
    let mut server = Client::command()
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = server.stdin.take().unwrap();
    let mut output = server.stdout.take().unwrap();
    input
        .write_all(&crate::support::client::frame(
            r#"{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}"#,
        ))
        .unwrap();
    for version in 1..=60 {
        let item = json!({"uri": URI, "languageId": "domino", "version": version, "text": "D|A\n\n".repeat(400)});
        input
            .write_all(&notification(
                "textDocument/didOpen",
                json!({"textDocument": item}),
            ))
            .unwrap();
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let mut received = Vec::new();
    let mut chunk = [0; 1 << 16];
    while !String::from_utf8_lossy(&received).contains("\"version\":60") {
        let length = output.read(&mut chunk).unwrap();
        received.extend(&chunk[..length]);
    }
    drop(input);
    server.wait().unwrap();
    assert!(
        String::from_utf8_lossy(&received)
            .matches("\"version\":")
            .count()
            < 6
    );
}
