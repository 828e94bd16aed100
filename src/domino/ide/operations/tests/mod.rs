//! The operations of the draw mode.

mod cells;
mod least;
mod stamps;

use super::{Outcome, operate};
use crate::monitor::Monitor;
use crate::testing::Doc;
use serde_json::{Value, json};

fn at(line: usize, column: usize) -> Value {
    json!({"line": line, "column": column})
}

fn done(doc: &Doc, operation: Value) -> Result<(Doc, Outcome), String> {
    let analysis = doc.as_grid();
    let outcome = operate(
        analysis,
        serde_json::from_value(operation).unwrap(),
        &Monitor::default(),
    )?;
    Ok((doc.rewritten(&outcome.rewrite)?, outcome))
}

fn text_after(text: &str, operation: Value) -> Result<String, String> {
    done(&Doc::grid(text), operation).map(|(doc, _)| doc.source())
}
