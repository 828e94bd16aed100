//! Clients that are fast, odd, broken or gone.

use crate::support::client::{Client, at, change, frame, lines, notification, range};
use serde_json::{Value, json};
use std::io::Read;
use std::process::Stdio;

const URI: &str = "file:///a.dom";

fn opened(capabilities: Value) -> Client {
    let mut client = Client::start(capabilities);
    client.open(URI, "domino", "D|A\n");
    client
}

fn assert_serving(client: &mut Client) {
    assert_eq!(
        client.request("textDocument/inlayHint", lines(URI, 0, 1))[0]["label"],
        "  │#|#"
    );
}

#[test]
fn fast_typing_in_a_huge_file_drops_stale_work_and_delays_no_other_file() {
    let mut client = opened(json!({}));
    let huge = "file:///huge.dom";
    client.open(
        huge,
        "domino",
        &format!("D{}\n", "|".repeat(2000)).repeat(2000),
    );
    let typing: Vec<u8> = (2..=300)
        .flat_map(|version| change(huge, version, [0, 1, 0, 1], "|"))
        .collect();
    let (slow, slow_id) = client.prepare("textDocument/hover", at(huge, 0, 0));
    let (quick, quick_id) = client.prepare("textDocument/hover", at(URI, 0, 0));
    client.write(&[typing, slow, quick].concat());
    assert_eq!(
        client.wait(|message| message["id"] == slow_id || message["id"] == quick_id)["id"],
        quick_id
    );
    client.reply(slow_id);
    let versions: Vec<_> = client
        .unread
        .iter()
        .filter_map(|message| message["params"]["version"].as_u64())
        .collect();
    assert!(
        versions.is_sorted() && versions.len() < 150 && versions.last() == Some(&300),
        "{versions:?}"
    );
}

#[test]
fn ranges_are_exact_in_either_encoding() {
    let cases = [
        ("é", 2, 1),
        ("e\u{301}", 3, 2),
        ("😀", 4, 2),
        ("\u{feff}", 3, 1),
    ];
    for (encoding, is_bytes) in [("utf-16", false), ("utf-8", true)] {
        let mut client = Client::start(json!({"general": {"positionEncodings": [encoding]}}));
        for (before, bytes, units) in cases {
            let found = client.open(URI, "domino", &format!("{before} D|A ||\n"));
            let column = if is_bytes { bytes } else { units } + 2;
            assert_eq!(
                found.as_array().unwrap().last().unwrap()["range"],
                range([0, column, 0, column + 1]),
                "{before}"
            );
            client.write(&change(URI, 2, [0, column, 0, column], "|"));
            assert!(
                !client
                    .diagnostics(URI, 2)
                    .to_string()
                    .contains("conflict-lock")
            );
        }
    }
}

#[test]
fn only_lf_crlf_and_cr_end_a_line() {
    let found =
        Client::start(json!({})).open(URI, "domino", "; \x0c \u{85} \u{2028} D\r;\r\n;\nD|A");
    assert_eq!(
        (found.as_array().unwrap().len(), &found[0]["range"]),
        (1, &range([3, 1, 3, 2]))
    );
}

#[test]
fn places_past_the_end_are_clamped_and_unopened_files_have_no_answer() {
    let mut client = opened(json!({}));
    for language in ["domino", "hanoi", "cards"] {
        client.open("untitled:empty", language, "");
        for method in [
            "hover",
            "definition",
            "references",
            "completion",
            "codeAction",
            "inlayHint",
            "semanticTokens/range",
        ] {
            let method = format!("textDocument/{method}");
            client.request(&method, at(URI, 0, u32::MAX as usize));
            client.request(&method, at("untitled:empty", u32::MAX as usize, 7));
            assert!(
                [json!(null), json!([])]
                    .contains(&client.request(&method, at("file:///unopened.dom", 0, 0)))
            );
        }
    }
    client.write(&change(URI, 2, [9, 9, 0, 99], "\nD|A"));
    assert_eq!(client.diagnostics(URI, 2)[1]["range"], range([1, 1, 1, 2]));
}

#[test]
fn any_uri_works_and_the_language_id_decides_before_the_extension() {
    let mut client = Client::start(json!({}));
    for (uri, language) in [
        ("untitled:Untitled-1", "domino"),
        ("file:///a b/[x]/é.DOM", "plaintext"),
        ("file:///c%3A/a.hanoi", "domino"),
    ] {
        let found = client.open(uri, language, "d|A\n");
        assert_eq!(found[1]["relatedInformation"][0]["location"]["uri"], uri);
        assert!(
            client.request("textDocument/codeAction", at(uri, 0, 0))[0]["edit"]["changes"][uri]
                .is_array()
        );
    }
}

#[test]
fn after_a_change_and_a_close_the_last_publish_is_empty() {
    let mut client = opened(json!({}));
    client.write(
        &[
            change(URI, 2, [0, 0, 0, 0], "?"),
            notification("textDocument/didClose", at(URI, 0, 0)),
        ]
        .concat(),
    );
    client.request("shutdown", Value::Null);
    client.notify("exit", Value::Null);
    client.exit_code();
    assert_eq!(
        client.unread.back().unwrap()["params"],
        json!({"uri": URI, "diagnostics": []})
    );
}

#[test]
fn settings_that_are_null_an_error_late_or_never_given_block_nothing() {
    let mut client = opened(
        json!({"workspace": {"configuration": true, "didChangeConfiguration": {"dynamicRegistration": true}}}),
    );
    for _ in 0..12 {
        client.notify(
            "workspace/didChangeConfiguration",
            json!({"settings": null}),
        )
    }
    assert_serving(&mut client);
    for (key, value) in [
        ("result", json!(null)),
        ("result", json!([null])),
        ("error", json!({"code": -1, "message": "no"})),
        ("result", json!([{"inlayHints": 7}])),
    ] {
        client.answer("workspace/configuration", key, value);
        assert_serving(&mut client);
    }
    client.write(&frame(r#"{"jsonrpc":"2.0","id":9999,"result":null}"#));
    assert_serving(&mut client);
}

#[test]
fn a_client_with_no_capabilities_gets_plain_answers_and_no_requests() {
    let mut client = opened(json!({}));
    assert_eq!(
        client.request("textDocument/hover", at(URI, 0, 1))["contents"]["kind"],
        "plaintext"
    );
    assert!(
        client.request("textDocument/codeAction", at(URI, 0, 1))[0]["edit"]["changes"][URI]
            .is_array()
    );
    client.notify(
        "workspace/didChangeConfiguration",
        json!({"settings": {"inlayHints": {"cards": false}}}),
    );
    client.notify("textDocument/didSave", at(URI, 0, 0));
    assert_serving(&mut client);
    assert!(
        client
            .unread
            .iter()
            .all(|message| message.get("id").is_none()),
        "{:?}",
        client.unread
    );
}

#[test]
fn exit_ends_it_with_stdin_left_open() {
    for (shuts_down, code) in [(true, 0), (false, 1)] {
        let mut client = opened(json!({}));
        if shuts_down {
            assert_eq!(client.request("shutdown", Value::Null), Value::Null);
        }
        client.notify("exit", Value::Null);
        assert_eq!(client.exit_code(), code);
    }
}

#[test]
fn a_closed_stdin_ends_it_with_a_request_unanswered() {
    let mut client = opened(json!({"workspace": {"configuration": true}}));
    client.wait(|message| message["method"] == "workspace/configuration");
    client.input = None;
    assert_eq!(client.exit_code(), 1);
}

#[cfg(unix)]
#[test]
fn it_ends_when_the_editor_is_gone() {
    use std::process::Command;
    for is_flag in [true, false] {
        let mut editor = Command::new("cat").stdin(Stdio::piped()).spawn().unwrap();
        let flags = [
            format!("--clientProcessId={}", editor.id()),
            "--stdio".into(),
        ];
        let params = json!({"capabilities": {}, "processId": (!is_flag).then(|| editor.id())});
        let mut client = Client::spawn(Client::command().args(flags.iter().filter(|_| is_flag)))
            .initialized(params);
        client.open(URI, "domino", "");
        editor.kill().unwrap();
        editor.wait().unwrap();
        assert_eq!(client.exit_code(), 1);
    }
}

#[test]
fn a_bad_frame_gets_an_error_and_it_keeps_serving() {
    let mut client = opened(json!({}));
    let request = |name: &[u8]| {
        frame(
            [
                br#"{"jsonrpc":"2.0","id":"x","method":"a","params":[""#,
                name,
                br#""]}"#,
            ]
            .concat(),
        )
    };
    for (bytes, id, code) in [
        (frame("{not json"), json!(null), -32700),
        (frame("[1, 2]"), json!(null), -32600),
        (request(b"\xff"), json!("x"), -32700),
        (request(br"\ud800"), json!("x"), -32700),
        (
            request(br"\ud83d\ude00\\ud800").to_ascii_lowercase(),
            json!("x"),
            -32601,
        ),
        (
            b"Content-Length: lots\r\n\r\n{}".to_vec(),
            json!(null),
            -32700,
        ),
        (
            b"Content-Length: 99999999999999\r\n\r\n{\"jsonrpc\":".to_vec(),
            json!(null),
            -32700,
        ),
    ] {
        client.write(&bytes);
        let reply = client.wait(|message| message.get("error").is_some());
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&id, &json!(code)));
        assert_serving(&mut client);
    }
}

#[test]
fn an_edit_with_a_lone_surrogate_is_not_lost() {
    let mut client = opened(json!({}));
    let edit = String::from_utf8(change(URI, 2, [0, 0, 0, 0], "??????")).unwrap();
    client.write(edit.replace("??????", r"\udc00").as_bytes());
    assert_eq!(client.diagnostics(URI, 2)[1]["range"], range([0, 2, 0, 3]));
}

#[test]
fn a_panic_gets_an_error_and_a_log_line_and_logging_keeps_off_stdout() {
    let mut command = Client::command();
    command
        .env("TOPPLE_TEST_PANIC", "1")
        .env("TOPPLE_LOG", "trace")
        .stderr(Stdio::piped());
    let mut client = Client::spawn(&mut command).initialized(json!({"capabilities": {}}));
    client.open(URI, "domino", "D|A\n");
    for uri in [URI, "file:///unopened.dom"] {
        assert_eq!(
            client.exchange("topple/testPanic", at(uri, 0, 0))["error"]["code"],
            -32603
        );
        assert_serving(&mut client);
    }
    client.input = None;
    let mut log = String::new();
    client
        .process
        .stderr
        .take()
        .unwrap()
        .read_to_string(&mut log)
        .unwrap();
    assert!(
        log.matches("asked to panic").count() == 2 && log.contains("textDocument/inlayHint"),
        "{log}"
    );
}

#[test]
fn cancelled_unknown_and_early_requests_are_answered() {
    assert_eq!(
        Client::spawn(&mut Client::command()).exchange("textDocument/hover", at(URI, 0, 0))["error"]
            ["code"],
        -32002
    );
    let mut client = opened(json!({}));
    for _ in 0..50 {
        let (hover, id) = client.prepare("textDocument/hover", at(URI, 0, 0));
        client.write(&[hover, notification("$/cancelRequest", json!({"id": id}))].concat());
        let reply = client.reply(id);
        assert!(
            reply["result"].is_object() || reply["error"]["code"] == -32800,
            "{reply}"
        );
    }
    assert_eq!(
        client.exchange("$/unknown", json!({}))["error"]["code"],
        -32601
    );
    assert_eq!(
        client.exchange("textDocument/hover", json!({}))["error"]["code"],
        -32602
    );
}
