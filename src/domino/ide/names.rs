//! The editor features of the names in settings: hover, completion, navigation and rename.

use super::values;
use crate::domino::analysis::{Analysis, Side};
use crate::domino::formula::names::is_name;
use crate::domino::formula::ports::assignments;
use crate::domino::render::ports::with_binary;
use crate::report::words::{count, quote};
use crate::report::{Completion, Hover, Intent, Rewrite};
use crate::text::{Edit, Span};
use itertools::Itertools;
use std::path::PathBuf;

/// Every name in the settings, and where it stands. The place that declares a name comes before its others.
fn mentions(analysis: &Analysis) -> Vec<(String, Span)> {
    let settings = &analysis.source.settings;
    let mut all: Vec<_> = analysis
        .declarations
        .mentions()
        .map(|mention| (mention.name.clone(), mention.span.clone()))
        .collect();
    if let Some(setting) = &settings.inputs {
        let values = analysis.text.slice(setting.value.clone());
        let start = setting.value.start;
        let names = assignments(&values)
            .unwrap_or_default()
            .into_iter()
            .map(|assignment| assignment.name);
        all.extend(names.map(|span| {
            (
                values[span.clone()].into(),
                start + span.start..start + span.end,
            )
        }));
    }
    all
}

/// The name at this offset, and where it stands.
pub fn name_at(analysis: &Analysis, at: usize) -> Option<(String, Span)> {
    let is_setting = analysis.text.line_at(at).text.trim_start().starts_with('@');
    is_setting
        .then(|| mentions(analysis))?
        .into_iter()
        .find(|(_, span)| (span.start..=span.end).contains(&at))
}

/// All the places of the name at this offset, the one that declares it first.
pub fn places(analysis: &Analysis, at: usize) -> Option<Vec<Span>> {
    let (name, _) = name_at(analysis, at)?;
    Some(
        mentions(analysis)
            .into_iter()
            .filter(|(other, _)| *other == name)
            .map(|(_, span)| span)
            .collect(),
    )
}

/// A use leads to the declaration, and the declaration of a word to its ports in the grid.
pub fn definition(analysis: &Analysis, at: usize) -> Option<Vec<Span>> {
    let (name, here) = name_at(analysis, at)?;
    let declared = places(analysis, at)?.swap_remove(0);
    let ports = [Side::Inputs, Side::Outputs]
        .into_iter()
        .filter(|_| here == declared)
        .find_map(|side| {
            let ports = analysis
                .wiring
                .names(side)?
                .words
                .get(&name)?
                .ports
                .iter()
                .flatten()
                .sorted();
            Some(
                ports
                    .map(|&port| analysis.span(analysis.wiring.ports(side)[port]))
                    .collect(),
            )
        });
    ports.or(Some(vec![declared]))
}

/// The file of the part that is called, or that a `@use` names, at this offset.
pub fn part_file(analysis: &Analysis, at: usize) -> Option<PathBuf> {
    let name = name_at(analysis, at).map(|(name, _)| name);
    let mut uses = analysis.declarations.uses.iter();
    let index = uses
        .position(|used| Some(&used.name.name) == name.as_ref() || used.path_span.contains(&at))?;
    analysis.options.home.as_ref()?;
    Some(analysis.part_files[index].path.clone())
}

pub fn rename(analysis: &Analysis, at: usize, new: &str) -> Result<Rewrite, String> {
    let (old, _) = name_at(analysis, at).ok_or("only a name in a setting can be renamed")?;
    if !is_name(new) {
        return Err(format!(
            "{} is no name: one has letters, digits and `_`, and starts with no digit",
            quote(new)
        ));
    }
    if new != old && mentions(analysis).iter().any(|(name, _)| name == new) {
        return Err(format!(
            "{} is already the name of something else",
            quote(new)
        ));
    }
    if !analysis.declarations.faults.is_empty() {
        return Err(
            "a setting cannot be read, so the name could be missed there; mend that first".into(),
        );
    }
    let places = places(analysis, at)
        .into_iter()
        .flatten()
        .sorted_by_key(|span| span.start);
    Ok(Rewrite {
        edits: places.map(|span| Edit::replace(span, new)).collect(),
        intent: Intent::Fix,
    })
}

pub fn completion(analysis: &Analysis, at: usize) -> Vec<Completion> {
    let line = analysis.text.line_at(at);
    let before = line.before(at);
    let stem = before.trim_end_matches(|c: char| c.is_alphanumeric() || c == '_');
    let word = at - (before.len() - stem.len())..at;
    let setting = before
        .split_whitespace()
        .next()
        .unwrap_or_default()
        .to_lowercase();
    let is_of = |side, name: &String| analysis.wiring.specified(side).words.contains_key(name);
    let is_target = !stem.contains('=');
    let fits = |name: &String| match setting.as_str() {
        _ if stem.ends_with('[') => false,
        "@inputs" => is_of(Side::Inputs, name) && !stem.ends_with('='),
        "@spec" if is_target => is_of(Side::Outputs, name),
        "@let" if is_target => false,
        _ => true,
    };
    let others = mentions(analysis)
        .into_iter()
        .filter(|(_, span)| span.start != word.start);
    let names = others.map(|(name, _)| name).unique().filter(fits);
    names
        .map(|name| Completion::new(&name, role(analysis, &name), &word))
        .collect()
}

pub fn hover(analysis: &Analysis, at: usize) -> Option<Hover> {
    let (name, span) = name_at(analysis, at)?;
    let value = [Side::Inputs, Side::Outputs].into_iter().find_map(|side| {
        let word = analysis.wiring.names(side)?.words.get(&name)?;
        let value = with_binary(&word.value(&analysis.bits(side)).into(), word.ports.len());
        Some(format!(" In this run it is {value}."))
    });
    let paragraph = format!(
        "`{name}` is {}.{}",
        role(analysis, &name),
        value.unwrap_or_default()
    );
    let paragraphs = [paragraph]
        .into_iter()
        .chain(values::of_call(analysis, span.start))
        .collect();
    Some(Hover {
        span,
        paragraphs,
        picture: String::new(),
    })
}

/// What a name stands for, as in "an input of 4 bits".
fn role(analysis: &Analysis, name: &str) -> String {
    for (side, noun) in [(Side::Inputs, "input"), (Side::Outputs, "output")] {
        if let Some(word) = analysis.wiring.specified(side).words.get(name) {
            return format!(
                "an {noun} of {}",
                count(word.ports.iter().flatten().count(), "bit")
            );
        }
    }
    let mut uses = analysis
        .declarations
        .uses
        .iter()
        .zip(&analysis.wiring.parts);
    match uses.find(|(used, _)| used.name.name == name) {
        Some((_, Some(part))) => format!("a part: {}", part.signature(name)),
        Some((_, None)) => "a part".into(),
        None => "a local name".into(),
    }
}
