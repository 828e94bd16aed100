//! The stack after each operation, against a plain vector.

use crate::languages::Language;
use crate::testing::{Doc, for_all};
use proptest::collection::vec;
use serde_json::json;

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
