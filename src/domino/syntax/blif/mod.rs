//! Reads a combinational BLIF netlist, as Yosys and ABC write it, into the settings of a circuit.

mod model;
mod settings;

use super::declarations::Declarations;
use super::formulas::Recipe;
use super::malformed::Malformed;
use super::source;
use super::specification::specify;
use crate::text::Text;

/// Whether a text starts as a netlist does, after any comments.
pub fn looks_like_blif(text: &str) -> bool {
    let first = text
        .split(['\r', '\n'])
        .map(|line| line.trim_start_matches(['\u{feff}', ' ', '\t']))
        .find(|line| !line.is_empty() && !line.starts_with('#'));
    first.is_some_and(|line| {
        [".model", ".inputs", ".outputs", ".names"]
            .iter()
            .any(|command| line.starts_with(command))
    })
}

/// A netlist with more than `most_gates` is refused before all of it is turned into formulas.
pub fn parse(text: &str, most_gates: usize) -> Result<Recipe, Malformed> {
    let model = model::read(text)?;
    let (ports, formulas) = settings::write(&model, most_gates)?;
    let declarations: Declarations = source::read(&Text::new(ports + &formulas), None)
        .settings
        .declarations;
    let specification = specify(&declarations, &[]);
    match specification.faults.first() {
        Some(fault) => Err(Malformed {
            span: 0..0,
            ..fault.clone()
        }),
        None => Ok(Recipe {
            formulas,
            specification,
            unnamed: Vec::new(),
        }),
    }
}
