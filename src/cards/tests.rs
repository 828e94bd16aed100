use crate::languages::Language;
use crate::testing::{Doc, for_all};
use proptest::collection::vec;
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
fn random_scripts_equal_a_plain_vector() {
    for_all(500, vec((0..9, 0..7usize, 1..=10usize), 0..40), |steps| {
        let mut script = String::new();
        let mut printed = String::new();
        let mut model = Some(Vec::new());
        for (kind, position, card) in steps {
            let lines = [
                format!("stack {card} 5 {card}"),
                format!("get {position}"),
                format!("set {position} {card}"),
                format!("insert top {card}"),
                format!("insert bottom {card}"),
                format!("remove {position}"),
                "remove top".into(),
                "remove bottom".into(),
                "size".into(),
            ];
            script += &format!("{}\n", lines[kind as usize]);
            if kind == 0 {
                model = Some(vec![card, 5, card]);
                continue;
            }
            model.take_if(|stack| match kind {
                1 | 2 | 5 => position == 0 || position > stack.len(),
                _ => (kind == 6 || kind == 7) && stack.is_empty(),
            });
            let Some(stack) = &mut model else { continue };
            match kind {
                2 => stack[position - 1] = card,
                3 => stack.push(card),
                4 => stack.insert(0, card),
                5 => _ = stack.remove(position - 1),
                6 => _ = stack.pop(),
                7 => _ = stack.remove(0),
                _ => {}
            }
            printed += &match kind {
                1 => format!("{}\n", stack[position - 1]),
                8 => format!("{}\n", stack.len()),
                _ if stack.is_empty() => "empty\n".into(),
                _ => format!("{stack:?}\n").replace(['[', ']', ','], ""),
            };
        }
        let doc = Doc::new(Language::Cards, &script);
        assert_eq!((doc.run(), doc.get("stack")), (printed, json!(model)));
    });
}

#[test]
fn hints_are_right_far_into_a_long_script() {
    let doc = Doc::new(Language::Cards, &"insert top 7\nsize\n".repeat(3000));
    assert_eq!(
        doc.analysis.inlay_hints(doc.at(5000, 1)..doc.at(5001, 1))[0]
            .label
            .trim(),
        "→ 2500"
    );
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
