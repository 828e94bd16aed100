//! What a text comes to, in a line for people and in figures for programs.

use serde::Serialize;
use serde_json::value::RawValue;

pub struct Summary {
    /// The language's own struct, as JSON.
    pub figures: Box<RawValue>,
    pub headline: String,
    /// What was inferred, where the file did not say.
    pub notes: Vec<String>,
}

impl Summary {
    pub fn new(figures: &impl Serialize, headline: String) -> Self {
        let figures = serde_json::value::to_raw_value(figures).expect("figures are plain data");
        Self {
            figures,
            headline,
            notes: Vec::new(),
        }
    }
}
