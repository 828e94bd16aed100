//! `topple route` and `topple repair`, which print a changed grid.

use super::args::{Rewritten, Route};
use super::files::{Output, Source};
use super::grid::{Needed, as_grid, read_grid};
use super::output::terminal;
use super::status::Status;
use crate::domino::Analysis;
use crate::domino::ide::{find_repair, operations, patch::patch};
use crate::domino::model::Fate;
use crate::domino::render::phrases::{change, place_name};
use crate::report::{Monitor, Rewrite};
use anyhow::Context;

pub fn route(args: &Route) -> anyhow::Result<Status> {
    rewrite(&args.grid, Needed::Cells, |grid| {
        let [from, to] = [args.from, args.to].map(|position| {
            grid.place_at(position).ok_or(format!(
                "line {}, column {} is no cell",
                position.line + 1,
                position.column + 1
            ))
        });
        let from = from?;
        let to = to?;
        // An editor lays a chain ahead of its push. From here, that is more likely a slip in the place.
        if grid.wiring.circuit.is_none()
            && matches!(
                grid.simulation.fate(from),
                Fate::Standing(_) | Fate::Locked(_)
            )
        {
            return Err(format!(
                "the domino at {} does not fall",
                place_name(grid, from)
            ));
        }
        operations::route(grid, [from, to], args.ticks, &Monitor::default())
    })
}

pub fn repair(args: &Rewritten) -> anyhow::Result<Status> {
    rewrite(args, Needed::CellsAndSettings, |grid| {
        let changes = {
            let _progress = terminal::Progress::start("Searching");
            find_repair(grid, &Monitor::default())?
        };
        if changes.is_empty() {
            terminal::tell("There is nothing to repair.");
        }
        for &one in changes.iter() {
            terminal::tell(change(grid, one, None));
        }
        patch(grid, &changes)
    })
}

fn rewrite(
    args: &Rewritten,
    needed: Needed,
    search: impl FnOnce(&Analysis) -> Result<Rewrite, String>,
) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let source = Source::new(&args.file.path, args.file.language.named);
    let Some(document) = read_grid(&source, needed)? else {
        return Ok(Status::Faulty);
    };
    let grid = as_grid(&source, &document)?;
    let rewritten = match search(grid).and_then(|rewrite| document.analysis.verify(&rewrite)) {
        Ok(rewritten) => rewritten,
        Err(reason) => {
            terminal::complain(format_args!("{}: {reason}", source.name()));
            return Ok(Status::Faulty);
        }
    };
    let bytes = document
        .encode(rewritten.text())
        .with_context(|| source.name())?;
    output.write(&bytes)?;
    Ok(Status::Clean)
}
