//! `topple shrink`.

use super::args::Shrink;
use super::files::{Output, Source};
use super::grid::{Needed, as_grid, read_grid, with_progress};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::Analysis;
use crate::domino::ide::building::size_refusal;
use crate::domino::ide::{self, replace::replace_with_shrunk};
use crate::domino::model::{Circuit, contest};
use crate::domino::render::circuit::padded;
use crate::report::words::{count, number};
use crate::report::{Diagnostic, TOO_LARGE};
use anyhow::Context;

pub fn shrink(args: &Shrink) -> anyhow::Result<Status> {
    let output = Output::open(args.grid.output.as_deref())?;
    let source = Source::new(&args.grid.file.path, args.grid.file.language.named);
    let Some(document) = read_grid(&source, Needed::CellsAndSettings)? else {
        return Ok(Status::Faulty);
    };
    let grid = as_grid(&source, &document)?;
    let is_contest = args.searching.contest;
    if let Some(fault) = too_large(grid) {
        lines::tell_excerpt(&source.name(), document.text(), fault);
        return Ok(Status::Faulty);
    }
    let refuse = |reason: &str| {
        terminal::complain(format_args!("{}: {reason}", source.name()));
        Ok(Status::Faulty)
    };
    let smaller = match with_progress("Shrinking", |monitor| {
        ide::shrink(grid, is_contest, args.searching.effort(), monitor)
    })? {
        Ok(smaller) => smaller,
        Err(reason) => return refuse(&reason),
    };

    let bytes = match &smaller {
        Some(board) if is_contest => padded(board).into_bytes(),
        None if is_contest && contest::breaches(grid.board()).next().is_some() => {
            return refuse("no circuit as small as this one was found in the challenge's form");
        }
        None if is_contest => padded(&grid.board().cropped()).into_bytes(),
        None => document
            .encode(document.text())
            .with_context(|| source.name())?,
        Some(board) => match document.analysis.verify(&replace_with_shrunk(grid, board)) {
            Ok(rewritten) => document
                .encode(rewritten.text())
                .with_context(|| source.name())?,
            Err(reason) => return refuse(&reason),
        },
    };
    output.write(&bytes)?;
    if grid.is_table_wrong() {
        terminal::tell(
            "warning: The circuit does not compute its `@table` or `@spec`; what it computes was kept.",
        );
    }
    terminal::tell(match smaller {
        Some(board) => format!(
            "Shrunk from {} to {}.",
            number(grid.board().domino_count()),
            count(board.domino_count(), "domino")
        ),
        None => "No smaller circuit was found.".into(),
    });
    Ok(Status::Clean)
}

fn too_large(grid: &Analysis) -> Option<Diagnostic> {
    let circuit = Circuit::find(grid.board(), grid.bounds?);
    let reason = size_refusal(circuit.inputs.len(), circuit.outputs.len())?;
    let first_port = circuit.inputs.first().or(circuit.outputs.first())?;
    Some(Diagnostic::new(&TOO_LARGE, grid.span(*first_port), reason))
}
