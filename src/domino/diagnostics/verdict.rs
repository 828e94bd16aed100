//! Whether a circuit is proved. Every shell takes its word from [`verdict`], which sees all that could
//! make that word false.

use super::{RULES, broken_part, stale_part};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::model::proof::Proof;
use crate::domino::render::phrases::file_name;
use crate::report::Diagnostic;
use crate::report::words::{list, number};
use itertools::Itertools;
use rustc_hash::FxHashSet;

const MOST_OUTPUTS_NAMED: usize = 6;

pub enum Verdict {
    /// The file has this error, or a part has, at any depth.
    Faulty(Box<Diagnostic>),
    /// The copies of a part are out of date, here or at any depth.
    Stale(Box<Diagnostic>),
    /// A costly check of the file or of a part is still to be done.
    Pending,
    /// The proof was too hard, and so many random inputs pass. It names the part, if the proof was a part's.
    Sampled { inputs: usize, part: Option<String> },
    /// The only claim is a `@table`, and it holds.
    TableHolds,
    /// Every claim holds for every input. Nothing says what these outputs must be.
    Proved { unspecified: Vec<String> },
}

/// `None` if the file has no fault, and claims nothing. What `@allow` silences makes no difference.
pub fn verdict(analysis: &Analysis) -> Option<Verdict> {
    if let Some(broken) = broken_part::check(analysis, RULES).into_iter().next() {
        return Some(Verdict::Faulty(broken.into()));
    }
    if let Some(stale) = stale_part::check(analysis, &[]).into_iter().next() {
        return Some(Verdict::Stale(stale.into()));
    }
    if let Some(error) = broken_part::own_error(analysis, RULES) {
        return Some(Verdict::Faulty(error.into()));
    }
    let has_claims = analysis.wiring.claims().is_some();
    if !has_claims && analysis.wiring.expected.is_none() {
        return None;
    }
    let mut files = analysis.all_parts();
    files.push(analysis);
    if files.iter().any(|file| is_unchecked(file)) {
        return Some(Verdict::Pending);
    }
    for file in files.into_iter().rev() {
        if let Some(&Proof::Sampled(inputs)) = file.proof() {
            let part = (!std::ptr::eq(file, analysis)).then(|| file_name(file));
            return Some(Verdict::Sampled { inputs, part });
        }
    }
    Some(if has_claims {
        Verdict::Proved {
            unspecified: unspecified_outputs(analysis),
        }
    } else {
        Verdict::TableHolds
    })
}

fn is_unchecked(file: &Analysis) -> bool {
    let lacks_proof = file.wiring.claims().is_some() && file.proof().is_none();
    let lacks_table = file.wiring.expected.is_some() && file.table().is_none();
    lacks_proof || lacks_table
}

/// The outputs of which no `@spec`, `@table` or `@assert` speaks. A whole word is named as one.
fn unspecified_outputs(analysis: &Analysis) -> Vec<String> {
    let claims = &analysis.wiring.specification.claims;
    let names = analysis.wiring.specified(Side::Outputs);
    let asserted: FxHashSet<usize> = claims.asserted_outputs().collect();
    let is_unspecified = |&port: &usize| {
        let is_in_table = analysis
            .wiring
            .expected
            .as_ref()
            .is_some_and(|table| table.speaks_of(port));
        claims.wanted.outputs[port].is_none() && !is_in_table && !asserted.contains(&port)
    };
    let mut unspecified = Vec::new();
    for (name, word) in &names.words {
        let ports = word.ports.iter().flatten().copied();
        if ports.clone().all(|port| is_unspecified(&port)) {
            unspecified.push(name.clone());
        } else {
            unspecified.extend(ports.filter(is_unspecified).map(|port| names.name(port)));
        }
    }
    unspecified
}

impl Verdict {
    pub fn holds(&self) -> bool {
        matches!(self, Self::Proved { .. } | Self::TableHolds)
    }

    pub fn fault(&self) -> Option<&Diagnostic> {
        match self {
            Self::Faulty(fault) | Self::Stale(fault) => Some(fault),
            _ => None,
        }
    }

    /// A few words for a lens.
    pub fn label(&self) -> String {
        match self {
            Self::Faulty(error) => match error.rule.code {
                "spec-mismatch" => "The spec fails".into(),
                "assert-failed" => "An assertion fails".into(),
                "broken-part" => "A part is broken".into(),
                _ => "Not proved, since there is an error".into(),
            },
            Self::Stale(_) => "Not proved, since a part is stale".into(),
            Self::Pending => "Proving…".into(),
            Self::Sampled { inputs, part: None } => {
                format!("Unproved; {} random inputs pass", number(*inputs))
            }
            Self::Sampled {
                part: Some(part), ..
            } => format!("Unproved, since {part} is too hard to prove"),
            Self::TableHolds => "The table holds".into(),
            Self::Proved { unspecified } => {
                format!("Proved for every input{}", exception(unspecified))
            }
        }
    }

    /// What a summary ends with. A fault has a diagnostic of its own, so it adds nothing there.
    pub fn for_summary(&self) -> Option<String> {
        match self {
            Self::Proved { unspecified } => Some(format!("proved{}", exception(unspecified))),
            Self::Sampled {
                part: Some(part), ..
            } => Some(format!("{part} is too hard to prove")),
            _ => None,
        }
    }
}

fn exception(unspecified: &[String]) -> String {
    if unspecified.is_empty() {
        return String::new();
    }
    let mut names = unspecified
        .iter()
        .take(MOST_OUTPUTS_NAMED)
        .map(|name| format!("`{name}`"))
        .collect_vec();
    if unspecified.len() > MOST_OUTPUTS_NAMED {
        names.push(format!(
            "{} more",
            number(unspecified.len() - MOST_OUTPUTS_NAMED)
        ));
    }
    format!(", but nothing specifies {}", list(&names, "or"))
}
