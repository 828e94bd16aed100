use crate::domino::analysis::Analysis;
use crate::domino::diagnostics::table_mismatch::set_inputs;
use crate::domino::model::Table;
use crate::domino::render::headline;
use crate::domino::render::table::bits;
use crate::report::words::crop;
use crate::report::{CodeLens, LensAction};
use itertools::Itertools;

const MOST_SWITCHES: usize = 20;
/// A table is cropped to so many characters, since the switches after it must stay on the screen.
const LONGEST_TABLE: usize = 28;

pub fn code_lenses(analysis: &Analysis) -> Vec<CodeLens> {
    if analysis.bounds.is_none() {
        return Vec::new();
    }
    let mut lenses = vec![CodeLens::label(headline(analysis)), CodeLens::play()];
    let Some(circuit) = &analysis.wiring.circuit else {
        return lenses;
    };
    if let Some(table) = analysis.table() {
        lenses.push(CodeLens::label(format!("Table: {}", first_rows(table))));
    } else if analysis.wiring.expected.is_some() {
        lenses.push(CodeLens::label("The table is checked on save"));
    }
    for (input, &is_on) in analysis.wiring.bits.iter().enumerate().take(MOST_SWITCHES) {
        let title = format!("Input {}: {}", input + 1, if is_on { "on" } else { "off" });
        lenses.push(CodeLens {
            title,
            action: LensAction::Apply(set_inputs(analysis, &switched(analysis, input))),
        });
    }
    let outputs = bits(
        circuit
            .outputs
            .iter()
            .map(|&place| analysis.simulation.has_fallen(place)),
    );
    lenses.push(CodeLens::label(format!("Outputs: {}", crop(&outputs, 40))));
    lenses
}

/// The input bits, with one of them switched.
pub fn switched(analysis: &Analysis, input: usize) -> String {
    bits(
        analysis
            .wiring
            .bits
            .iter()
            .enumerate()
            .map(|(other, &bit)| bit != (other == input)),
    )
}

fn first_rows(table: &Table) -> String {
    let mut rows = (0..table.row_count().min(LONGEST_TABLE))
        .map(|row| bits(table.outputs_of(row).take(LONGEST_TABLE + 1)));
    crop(&rows.join(","), LONGEST_TABLE)
}

#[cfg(test)]
mod tests {
    use crate::report::LensAction;
    use crate::testing::Doc;

    #[test]
    fn a_lens_switches_an_input_and_the_result_follows() {
        let doc = Doc::grid("@table 00,01,10,11\n||\n\n||\n");
        let lens = doc
            .analysis
            .code_lenses()
            .into_iter()
            .find(|lens| lens.title == "Input 1: on")
            .unwrap();
        let LensAction::Apply(edit) = lens.action else {
            panic!("it does nothing")
        };
        assert_eq!(
            doc.edited(&[edit]).run(),
            "@table 00,01,10,11\n@inputs 01\n||\n\n##\n"
        );
    }

    #[test]
    fn a_long_table_leaves_room_for_the_switches() {
        let lenses = Doc::grid(&format!("@inputs 111111\n{}", "||\n".repeat(6)))
            .analysis
            .code_lenses();
        assert_eq!(lenses[2].title, "Table: 000000,000001,000010,000011,…");
    }
}
