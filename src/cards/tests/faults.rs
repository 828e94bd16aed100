//! What a card script is told of its faults.

use crate::languages::Language;
use crate::testing::Doc;
use serde_json::json;

const FORMAT_EXAMPLE: &str = "\
stack 1 2 4 1
get 3             => 4
set 3 6           => 1 2 6 1

stack 5 9 7 1
insert top 8      => 5 9 7 1 8

stack 3 2 6 4 8
remove 3          => 3 2 4 8

stack 3 2 6 4 8
remove top        => 3 2 6 4

stack 5 9 7 1
insert bottom 8   => 8 5 9 7 1
remove bottom     => 5 9 7 1

stack 3 2 6 4 8
size              => 5
";

#[test]
fn every_operation_checks_clean() {
    let doc = Doc::new(Language::Cards, FORMAT_EXAMPLE);
    assert_eq!(
        (doc.found(), doc.get("operations"), doc.get("stack")),
        ("".into(), json!(8), json!([3, 2, 6, 4, 8]))
    );
    assert_eq!(doc.formatted().source(), FORMAT_EXAMPLE);
    assert_eq!(doc.analysis.document_symbols().len(), 6);
    assert_eq!(
        doc.hover(3, 1),
        "Yields `1 2 6 1`. The stack, bottom first:\nbefore  1 2 4 1\nafter   1 2 6 1"
    );
    assert_eq!(
        Doc::new(Language::Cards, " STACK 1,2\nRemove  TOP=>1 #ok")
            .formatted()
            .source(),
        "stack 1 2\nremove top        => 1  #ok\n"
    );
}

#[test]
fn each_fault_is_at_its_word_with_no_cascade() {
    for (script, found, said) in [
        (
            "stack 1 11 0\nsize => 9\n",
            "1:9 invalid-card, 1:12 invalid-card",
            "1 to 10",
        ),
        (
            "stack 1 2\nget 3\nget 4\nstack 1\nget 0\n",
            "2:5 position-out-of-range, 5:5 position-out-of-range",
            "1 to 2",
        ),
        (
            "stack 1\nset 0 1\n",
            "2:5 position-out-of-range",
            "positions start at 1",
        ),
        ("remove top\nremove bottom\n", "1:8 empty-stack", "empty"),
        (
            "stack 1 2\nget 1 => 2\nremove top => 1\n",
            "2:10 expectation-failed",
            "expected `2`, but the result is `1`",
        ),
        (
            "stack 1\nremove 1 => 1\nsize => 0\n",
            "2:13 expectation-failed",
            "`empty`",
        ),
        (
            "stack 1\nremvoe top\nsize => 0\n",
            "2:1 unreadable-operation",
            "did you mean `remove`",
        ),
        (
            "insert tpo 1\n",
            "1:8 unreadable-operation",
            "did you mean `top`",
        ),
        ("stack 1\nget 1 2\n", "2:7 unreadable-operation", "`2`"),
        ("get\n", "1:1 unreadable-operation", "a position"),
        (
            "size =>\n",
            "1:6 unreadable-operation",
            "a number after `=>`",
        ),
        ("=> 1\n", "1:1 unreadable-operation", "before `=>`"),
        (
            "stack10 2\n",
            "1:1 unreadable-operation",
            "did you mean `stack 10`",
        ),
    ] {
        let doc = Doc::new(Language::Cards, script);
        let message = doc.first_message();
        assert!(
            doc.found() == found && message.contains(said),
            "{script:?}: {}: {message}",
            doc.found()
        );
    }
}

#[test]
fn a_line_that_is_parsed_in_pieces_means_the_same() {
    let cards = "1 2,3 ".repeat(3000);
    let doc = Doc::new(
        Language::Cards,
        &format!("stack {cards}# 4 {cards}\nremove 4500\nsize => 8999\nget 4500 => 1\n"),
    );
    assert_eq!((doc.found(), doc.get("operations")), ("".into(), json!(3)));
}
