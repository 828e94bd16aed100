//! However a text came about, the answers are those of a fresh open.

use crate::support::client::{Client, at, change, lines};
use crate::support::texts::{scraps, worded};
use crate::support::{for_all, read};
use proptest::collection::vec;
use serde_json::{Value, json};
use std::cell::RefCell;

const EDITED: &str = "untitled:edited";
const FRESH: &str = "untitled:fresh";

fn answers(client: &mut Client, uri: &str, places: &[(usize, usize)]) -> String {
    let whole = [
        "inlayHint",
        "semanticTokens/full",
        "documentSymbol",
        "foldingRange",
        "codeLens",
    ];
    let mut answers: Vec<Value> = whole
        .map(|method| client.request(&format!("textDocument/{method}"), lines(uri, 0, 9999)))
        .into();
    answers.push(
        client
            .request("topple/timeline", at(uri, 0, 0))
            .get("moves")
            .cloned()
            .unwrap_or_default(),
    );
    for &(line, character) in places {
        let methods = [
            "hover",
            "definition",
            "references",
            "documentHighlight",
            "completion",
            "codeAction",
            "formatting",
        ];
        answers.extend(methods.map(|method| {
            client.request(&format!("textDocument/{method}"), at(uri, line, character))
        }));
    }
    Value::from(answers).to_string().replace(uri, "")
}

/// The line and UTF-16 column of an offset.
fn position(text: &str, offset: usize) -> (usize, usize) {
    let before = text[..offset].replace("\r\n", "\n").replace('\r', "\n");
    (
        before.matches('\n').count(),
        before.rsplit('\n').next().unwrap().encode_utf16().count(),
    )
}

fn random_edits_equal_a_fresh_open(language: &str, start: &str) {
    let client = RefCell::new(Client::start(json!({})));
    for_all(
        12,
        vec((0.0..1.0, 0..12usize, scraps(language, 3)), 1..8),
        |edits| {
            let client = &mut *client.borrow_mut();
            let mut text = start.to_string();
            client.open(EDITED, language, &text);
            for (version, (part, length, typed)) in (2..).zip(edits) {
                let boundary = |at: usize| {
                    let at = text.floor_char_boundary(at);
                    at - usize::from(text[..at].ends_with('\r') && text[at..].starts_with('\n'))
                };
                let first = boundary((text.len() as f64 * part) as usize);
                let last = boundary(first + length);
                let from = position(&text, first);
                let to = position(&text, last);
                text.replace_range(first..last, &typed);
                client.write(&change(
                    EDITED,
                    version,
                    [from.0, from.1, to.0, to.1],
                    &typed,
                ));

                let found = client
                    .diagnostics(EDITED, version)
                    .to_string()
                    .replace(EDITED, "");
                assert_eq!(
                    found,
                    client
                        .open(FRESH, language, &text)
                        .to_string()
                        .replace(FRESH, ""),
                    "{text:?}"
                );
                assert_eq!(
                    answers(client, EDITED, &[from, (2, 1)]),
                    answers(client, FRESH, &[from, (2, 1)]),
                    "{text:?}"
                );
                client.close(FRESH);
            }
            client.close(EDITED);
        },
    );
}

#[test]
fn in_a_grid() {
    random_edits_equal_a_fresh_open("domino", &read("examples/gates/half-adder.dom"));
}

#[test]
fn in_a_hanoi_script() {
    random_edits_equal_a_fresh_open(
        "hanoi",
        &worded(7, "{n}. Move disk {d} from {f} to {t}", ["A", "B", "C"]),
    );
    random_edits_equal_a_fresh_open(
        "hanoi",
        &worded(7, "  [\n    {d},\n    {f},\n    {t}\n  ],", ["0", "1", "2"]),
    );
}

#[test]
fn in_a_card_script() {
    random_edits_equal_a_fresh_open("cards", &read("examples/trick.cards").repeat(15));
}

#[test]
fn after_500_changes_and_a_hover_in_one_write() {
    let mut client = Client::start(json!({}));
    let mut text = "D".to_string();
    client.open(EDITED, "domino", &text);
    let mut bytes = Vec::new();
    for version in 2..502 {
        let column = 1 + version * 7 % text.len();
        let typed = ["|", "/", "|", "\\", "|"][version % 5];
        text.insert_str(column, typed);
        bytes.extend(change(EDITED, version, [0, column, 0, column], typed));
    }
    let (hover, id) = client.prepare("textDocument/hover", at(EDITED, 0, 300));
    client.write(&[bytes, hover].concat());
    client.open(FRESH, "domino", &text);
    assert_eq!(
        client.reply(id)["result"],
        client.request("textDocument/hover", at(FRESH, 0, 300))
    );
    assert_eq!(
        answers(&mut client, EDITED, &[]),
        answers(&mut client, FRESH, &[])
    );
}
