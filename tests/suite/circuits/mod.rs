//! Circuits with names, formulas, proofs and parts, through the real program.

mod assertions;
mod blif;
mod broken_parts;
mod built_files;
mod in_an_editor;
mod outputs;
mod parts;
mod projects;
mod proofs;
mod tables;
mod wiring;
mod yosys;

use crate::support::{checked, topple};

/// Gives the file that is printed.
fn build(arguments: &str, input: &str) -> String {
    let ran = topple(&format!("build {arguments}"), input);
    assert_eq!(ran.code, 0, "{ran:?}");
    ran.out
}

/// `CODE: MESSAGE` for each error and warning.
fn faults(arguments: &str, text: &str) -> Vec<String> {
    let file = checked(arguments, text);
    let found = file["diagnostics"]
        .as_array()
        .unwrap()
        .iter()
        .filter(|found| found["severity"] != "info");
    found
        .map(|found| {
            format!(
                "{}: {}",
                found["code"].as_str().unwrap(),
                found["message"].as_str().unwrap()
            )
        })
        .collect()
}

fn faults_of(text: &str) -> Vec<String> {
    faults("- --language domino", text)
}
