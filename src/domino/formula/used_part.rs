//! A part as a formula sees it: a function from words to words.

use super::ports::Ports;
use crate::domino::model::part::Part;
use itertools::Itertools;
use std::sync::Arc;
/// A part, with the names that its own file gives its ports. Without names, each port is a word of its own.
#[derive(Clone)]
pub struct UsedPart {
    pub part: Arc<Part>,
    pub inputs: Option<Ports>,
    pub outputs: Option<Ports>,
}

impl UsedPart {
    /// How it is called and what it gives, as in `fa(a, b, c)` gives `{carry, sum}`.
    pub fn signature(&self, name: &str) -> String {
        let list = |names: Option<&Ports>, ports: usize, stem: &str| match names {
            Some(names) => names
                .words
                .iter()
                .map(|(name, word)| word.declaration(name))
                .join(", "),
            None => (1..=ports).map(|port| format!("{stem}{port}")).join(", "),
        };
        let circuit = self.part.circuit();
        let inputs = list(self.inputs.as_ref(), circuit.inputs.len(), "in");
        let outputs = list(self.outputs.as_ref(), circuit.outputs.len(), "out");
        format!("`{name}({inputs})` gives `{{{outputs}}}`")
    }

    /// For each argument, the port of each of its bits.
    pub fn words(names: Option<&Ports>, ports: usize) -> Vec<Vec<Option<usize>>> {
        match names {
            Some(names) => names
                .words
                .values()
                .map(|word| word.ports.clone())
                .collect(),
            None => (0..ports).map(|port| vec![Some(port)]).collect(),
        }
    }
}
