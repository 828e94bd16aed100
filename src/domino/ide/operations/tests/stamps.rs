//! The gates that can be stamped.

use super::{at, done, text_after};
use crate::testing::Doc;
use serde_json::json;

#[test]
fn each_stamp_computes_its_table_and_only_the_first_writes_it() {
    for name in ["and", "or", "xor", "not", "fork", "crossing", "delay"] {
        let (first, _) = done(
            &Doc::grid(""),
            json!({"kind": "stamp", "name": name, "at": at(0, 0)}),
        )
        .unwrap();
        assert!(
            first.source().starts_with("@table")
                && !first.found().contains("mismatch")
                && !first.found().contains("invalid"),
            "{name}: {}",
            first.found()
        );
        let second = text_after(
            &first.source(),
            json!({"kind": "stamp", "name": name, "at": at(14, 2)}),
        )
        .unwrap();
        assert_eq!(second.matches("@table").count(), 1);
    }
}
