//! A search ends only when the user ends it or changes its text, and any end is told.

use crate::support::buffer::{Buffer, URI};
use crate::support::topple;
use serde_json::json;

/// Starts Build, and gives the id of its request once it is running.
fn start_build(table: &str) -> (Buffer, u64) {
    let mut buffer = Buffer::grid(&format!("@table {table}\n"));
    let mut command = buffer.action(1, 1, "Build")["command"].take();
    command["workDoneToken"] = "build".into();
    let (request, id) = buffer.client.prepare("workspace/executeCommand", command);
    buffer.client.write(&request);
    buffer
        .client
        .wait(|message| message["method"] == "$/progress");
    (buffer, id)
}

#[test]
fn a_save_does_not_end_a_search() {
    let (mut buffer, id) = start_build("1,0");
    buffer.save();
    buffer.client.reply(id);
    assert!(
        buffer
            .client
            .unread
            .iter()
            .all(|message| message["method"] != "window/showMessage")
    );
    buffer.accept_edit();
    assert!(buffer.text.contains("///"));
}

#[test]
fn each_end_of_a_search_is_told_with_its_cause() {
    type Step = fn(&mut Buffer);
    let ends: [(Step, &str); 2] = [
        (|buffer| buffer.set("\n".into()), "the text has changed"),
        (|buffer| buffer.client.close(URI), "the file was closed"),
    ];
    for (end, cause) in ends {
        let (mut buffer, _) = start_build("011,101,110,000,111,010,001,100");
        end(&mut buffer);
        assert!(
            buffer
                .warning()
                .ends_with(&format!("stopped, since {cause}"))
        );
    }
}

#[test]
fn a_double_click_on_a_lens_edits_once_and_an_edit_that_is_not_applied_is_told() {
    let mut buffer = Buffer::grid("@table 0,1\n|||\n");
    let lens = buffer.lens("Input 1").unwrap();
    for _ in 0..2 {
        buffer
            .client
            .request("workspace/executeCommand", lens.clone());
    }
    buffer
        .client
        .answer("workspace/applyEdit", "result", json!({"applied": false}));
    buffer.lens("Input 1");
    assert!(
        buffer
            .client
            .unread
            .iter()
            .all(|message| message["method"] != "workspace/applyEdit")
    );
    assert!(buffer.warning().contains("did not apply"));
}

#[test]
fn the_lenses_are_refreshed_after_typing() {
    let mut buffer = Buffer::grid("|||\n");
    buffer.set("@table 0,1\n|||\n".into());
    buffer
        .client
        .answer("workspace/codeLens/refresh", "result", json!(null));
    assert!(buffer.lens("Input 1").is_some());
}

#[test]
fn cancel_offers_the_best_circuit_so_far_for_the_text_that_it_was_built_for() {
    for (choice, is_edited_first) in [("Use it", false), ("Use it", true), ("Discard it", false)] {
        let (mut buffer, id) = start_build("011,101,110,000,111,010,001,100");
        buffer
            .client
            .notify("window/workDoneProgress/cancel", json!({"token": "build"}));
        buffer.client.reply(id);
        if is_edited_first {
            buffer.set("; other\n".into());
        }
        let offer = buffer.client.answer(
            "window/showMessageRequest",
            "result",
            json!({"title": choice}),
        );
        assert!(
            offer["params"]["message"]
                .as_str()
                .unwrap()
                .contains("The best so far is a circuit of")
        );
        if is_edited_first {
            assert!(buffer.warning().ends_with("the text has changed"));
        } else if choice == "Use it" {
            buffer.accept_edit();
            assert_eq!(
                topple("table - --language domino --format compact", &*buffer.text).out,
                "011,101,110,000,111,010,001,100\n"
            );
        }
        buffer.lens("Play");
        assert!(
            buffer
                .client
                .unread
                .iter()
                .all(|message| message["method"] != "workspace/applyEdit")
        );
    }
}
