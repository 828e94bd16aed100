//! What the formulas come to for the present inputs.

use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::probes::{self, Probe};
use crate::domino::model::word::Word;
use crate::domino::render::ports::with_binary;
use crate::report::InlayHint;
use crate::report::words::{crop, list};
use crate::text::Span;
use itertools::Itertools;

const LONGEST_HINT: usize = 80;

/// The value of each `@let` and `@spec`, after its formula.
pub fn hints(analysis: &Analysis, within: &Span) -> Vec<InlayHint> {
    let mut hints = Vec::new();
    for (netlist, probes) in analysis.wiring.specification.probes.iter().enumerate() {
        let is_wanted = |probe: &&Probe| {
            probe.arguments.is_none() && (within.start..=within.end).contains(&probe.span.end)
        };
        let statements = probes.iter().filter(is_wanted).collect_vec();
        let results = statements.iter().map(|probe| &probe.result).collect_vec();
        for (probe, value) in statements.iter().zip(written(analysis, netlist, &results)) {
            hints.push(InlayHint {
                at: probe.span.end,
                label: format!("  → {}", crop(&value, LONGEST_HINT)),
            });
        }
    }
    // A `@let` that both a `@spec` and an assertion read has a probe in each netlist.
    hints.into_iter().unique_by(|hint| hint.at).collect()
}

/// What goes into the call that starts at this offset, and what comes out.
pub fn of_call(analysis: &Analysis, start: usize) -> Option<String> {
    let is_that_call = |probe: &&Probe| probe.span.start == start && probe.arguments.is_some();
    let mut netlists = analysis.wiring.specification.probes.iter().enumerate();
    let (netlist, call) = netlists
        .find_map(|(netlist, probes)| Some((netlist, probes.iter().find(is_that_call)?)))?;
    let words = call
        .arguments
        .iter()
        .flatten()
        .chain([&call.result])
        .collect_vec();
    let mut values = written(analysis, netlist, &words);
    let result = values.pop()?;
    Some(format!(
        "In this run, this call takes {}, and gives {result}.",
        list(&values, "and")
    ))
}

/// The values of some words of the first or the second netlist. There are none unless the grid fits the formulas.
fn written(analysis: &Analysis, netlist: usize, words: &[&Word]) -> Vec<String> {
    let Some(claims) = analysis.wiring.claims().filter(|_| !words.is_empty()) else {
        return Vec::new();
    };
    // In an assertion, the outputs of the dominoes are more inputs.
    let inputs = [analysis.bits(Side::Inputs), analysis.bits(Side::Outputs)].concat();
    let values = probes::values(
        [&claims.wanted, &claims.assertions][netlist],
        words,
        &inputs,
    );
    values
        .iter()
        .zip(words)
        .map(|(value, word)| with_binary(value, word.width()))
        .collect()
}
