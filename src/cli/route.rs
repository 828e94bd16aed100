//! `topple route`.

use super::args::Route;
use super::grid::{Needed, rewrite};
use super::status::Status;
use crate::domino::model::{Fate, Place};
use crate::domino::render::phrases::place_name;
use crate::domino::{Analysis, commands};
use crate::monitor::Monitor;
use crate::text::Position;

pub fn route(args: &Route) -> anyhow::Result<Status> {
    rewrite(&args.grid, Needed::Cells, |grid| {
        let from = place(grid, args.from)?;
        let to = place(grid, args.to)?;
        // An editor lays a chain ahead of its push. On a command line, that is more likely a slip in the place.
        let stands = matches!(
            grid.simulation.fate(from),
            Fate::Standing(_) | Fate::Locked(_)
        );
        if stands && grid.wiring.circuit.is_none() {
            return Err(format!(
                "the domino at {} does not fall",
                place_name(grid, from)
            ));
        }
        commands::route::route(grid, [from, to], args.ticks, &Monitor::default())
    })
}

fn place(grid: &Analysis, position: Position) -> Result<Place, String> {
    grid.place_at(position).ok_or_else(|| {
        format!(
            "line {}, column {} is no cell",
            position.line + 1,
            position.column + 1
        )
    })
}
