use crate::domino::analysis::{Analysis, Side};
use crate::domino::diagnostics::preview::set_inputs;
use crate::domino::diagnostics::verdict::{Verdict, verdict};
use crate::domino::formula::ports::PortWord;
use crate::domino::model::Table;
use crate::domino::render::headline;
use crate::domino::render::table::bits;
use crate::report::words::crop;
use crate::report::{CodeLens, LensAction};
use itertools::Itertools;

const MOST_SWITCHES: usize = 20;
/// A table is cropped to so many characters, since the counts after it should stay on the screen.
const LONGEST_TABLE: usize = 28;
const LONGEST_VALUE: usize = 40;

pub fn code_lenses(analysis: &Analysis) -> Vec<CodeLens> {
    if analysis.bounds.is_none() {
        return Vec::new();
    }
    // A narrow editor cuts off the last lenses, so the values come before the words.
    let mut lenses = vec![CodeLens::play()];
    if analysis.wiring.circuit.is_some() {
        lenses.extend(outputs(analysis).into_iter().map(CodeLens::label));
        lenses.extend(switches(analysis));
        lenses.extend(check(analysis).map(CodeLens::label));
    }
    lenses.push(CodeLens::label(headline(analysis)));
    lenses
}

/// The input bits, with one of them switched.
pub fn switched(analysis: &Analysis, input: usize) -> Vec<bool> {
    analysis
        .wiring
        .bits
        .iter()
        .enumerate()
        .map(|(other, &bit)| bit != (other == input))
        .collect()
}

/// The verdict, or the table where that is all that is claimed or is what fails.
fn check(analysis: &Analysis) -> Option<String> {
    let expected = analysis.wiring.expected.as_ref();
    let table = analysis.table();
    let table_holds = table
        .zip(expected)
        .map(|(table, expected)| table.agrees_with(expected));
    let waits_for_save = expected.is_some() && table.is_none() && !analysis.has_work_due();
    match verdict(analysis) {
        Some(Verdict::Pending) if waits_for_save => Some("The table is checked on save".into()),
        Some(verdict) if analysis.declarations.makes_claims() && table_holds != Some(false) => {
            Some(verdict.label())
        }
        _ => {
            let mark = table_holds.map_or("", |holds| if holds { " ✓" } else { " ✗" });
            Some(format!("Table: {}{mark}", first_rows(table?)))
        }
    }
}

/// A click on a word adds one to it.
fn switches(analysis: &Analysis) -> Vec<CodeLens> {
    let now = &analysis.wiring.bits;
    let lens = |title, bits: Vec<bool>| CodeLens {
        title,
        action: LensAction::Apply(set_inputs(analysis, &bits)),
    };
    let of_word = |(name, word): (&String, &PortWord)| {
        let mut bits = now.clone();
        for &port in word.ports.iter().flatten() {
            bits[port] = !bits[port];
            if bits[port] {
                break;
            }
        }
        lens(equation(name, word, now), bits)
    };
    let of_bit = |(input, &is_on)| {
        lens(
            format!("Input {}: {}", input + 1, if is_on { "on" } else { "off" }),
            switched(analysis, input),
        )
    };
    match analysis.wiring.names(Side::Inputs) {
        Some(names) => names
            .words
            .iter()
            .take(MOST_SWITCHES)
            .map(of_word)
            .collect(),
        None => now
            .iter()
            .enumerate()
            .take(MOST_SWITCHES)
            .map(of_bit)
            .collect(),
    }
}

fn outputs(analysis: &Analysis) -> Vec<String> {
    let now = analysis.bits(Side::Outputs);
    match analysis.wiring.names(Side::Outputs) {
        Some(names) => names
            .words
            .iter()
            .take(MOST_SWITCHES)
            .map(|(name, word)| format!("→ {}", equation(name, word, &now)))
            .collect(),
        None => vec![format!("Outputs: {}", crop(&bits(now), LONGEST_VALUE))],
    }
}

fn equation(name: &str, word: &PortWord, bits: &[bool]) -> String {
    format!(
        "{name} = {}",
        crop(&word.value(bits).to_string(), LONGEST_VALUE)
    )
}

fn first_rows(table: &Table) -> String {
    let mut rows = (0..table.row_count().min(LONGEST_TABLE))
        .map(|row| bits(table.outputs_of(row).take(LONGEST_TABLE + 1)));
    crop(&rows.join(","), LONGEST_TABLE)
}
