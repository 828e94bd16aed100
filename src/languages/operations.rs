//! The edits that a player or an editor asks for: drawing in a grid, and playing a move.

use super::analysis::Analysis;
use crate::domino::ide::operations::{self, Outcome};
use crate::hanoi::{self, model::Peg};
use crate::monitor::Monitor;
use serde::Deserialize;

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase")]
pub enum Operation {
    Play {
        from: Peg,
        to: Peg,
    },
    #[serde(untagged)]
    Draw(operations::Operation),
}

impl Operation {
    /// Whether it may take so long that it needs progress and Cancel.
    pub fn is_search(&self) -> bool {
        matches!(self, Self::Draw(operations::Operation::Route { .. }))
    }

    /// Gives the reason if it cannot be done. The outcome is still to be verified.
    pub fn carry_out(self, analysis: &Analysis, monitor: &Monitor) -> Result<Outcome, String> {
        match (self, analysis) {
            (Self::Draw(operation), Analysis::Domino(grid)) => {
                operations::operate(grid, operation, monitor)
            }
            (Self::Draw(_), _) => Err("only a grid can be drawn in".into()),
            (Self::Play { from, to }, Analysis::Hanoi(script)) => Ok(Outcome {
                rewrite: hanoi::play(script, from, to)?,
                selection: None,
                stroke: Vec::new(),
            }),
            (Self::Play { .. }, _) => Err("only a Hanoi script takes moves".into()),
        }
    }
}
