//! Reads a combinational BLIF netlist, as Yosys and ABC write it.
//!
//! `model` reads the file as it is written. `statements` turns each of its nets into a `@let` or a
//! `@spec`, whose formula is a `gate`, and `naming` finds the net a name that a formula can have.

mod gate;
mod model;
mod naming;
mod statements;

use super::recipe::Recipe;
use super::specification::specify;
use crate::report::Malformed;

/// Says whether a text starts as a netlist does, after any comments.
pub fn looks_like_blif(text: &str) -> bool {
    let mut lines = text
        .split(['\r', '\n'])
        .map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']));
    let Some(first) = lines.find(|line| !line.is_empty() && !line.starts_with('#')) else {
        return false;
    };
    [".model", ".inputs", ".outputs", ".names"]
        .iter()
        .any(|command| first.starts_with(command))
}

/// Reads a netlist. One with more than `most_gates` is refused before all of it is turned into formulas.
pub fn parse(text: &str, most_gates: usize) -> Result<Recipe, Malformed> {
    let model = model::read(text)?;
    let translation = statements::translate(&model, most_gates)?;
    let specification = specify(&translation.declarations, &[]);
    if let Some(fault) = specification.faults.first() {
        return Err(fault.clone());
    }
    Ok(Recipe {
        formulas: translation.lines,
        specification,
        unnamed: Vec::new(),
        warnings: translation.warnings,
    })
}
