//! `topple shrink`.

use super::args::Shrink;
use super::files::{Output, Source};
use super::grid::{Needed, as_grid, read_grid, spare_inputs, with_progress, write_grid};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::Analysis;
use crate::domino::commands::goal::check_table_size;
use crate::domino::commands::{self};
use crate::domino::model::Circuit;
use crate::report::words::{count, number};
use crate::report::{Diagnostic, TOO_LARGE};

pub fn shrink(args: &Shrink) -> anyhow::Result<Status> {
    let output = Output::open(args.grid.output.as_deref())?;
    let source = Source::new(&args.grid.file.path, args.grid.file.language.named);
    let Some(document) = read_grid(&source, Needed::CellsAndSettings)? else {
        return Ok(Status::Faulty);
    };
    let grid = as_grid(&source, &document)?;
    let form = args.searching.form();
    spare_inputs(&output, &source, &document, form)?;
    if let Some(fault) = too_large(grid) {
        lines::tell_excerpt(&source.name(), document.text(), fault);
        return Ok(Status::Faulty);
    }
    let refuse = |reason: &str| {
        terminal::complain(format_args!("{}: {reason}", source.name()));
        Ok(Status::Faulty)
    };
    let (outcome, ending) = with_progress("Shrinking", |monitor| {
        commands::shrink::shrink(grid, form, args.searching.effort(), monitor)
    })?;
    let smaller = match outcome {
        Ok(smaller) => smaller.map(|rewritten| rewritten.grid),
        Err(reason) => return refuse(&reason),
    };
    let result = smaller.as_ref().unwrap_or(grid);
    if !form.allows(result.board()) {
        return refuse("no circuit as small as this one was found in the challenge's form");
    }
    write_grid(output, &document, result, form, ending)?;
    if grid.is_table_wrong() {
        terminal::tell(
            "warning: The circuit does not compute its `@table` or `@spec`; what it computes was kept.",
        );
    }
    terminal::tell(match smaller {
        Some(smaller) => format!(
            "Shrunk from {} to {}.",
            number(grid.board().domino_count()),
            count(smaller.board().domino_count(), "domino")
        ),
        None => "No smaller circuit was found.".into(),
    });
    Ok(Status::Clean)
}

fn too_large(grid: &Analysis) -> Option<Diagnostic> {
    let circuit = Circuit::find(grid.board(), grid.bounds?);
    let reason = check_table_size(circuit.inputs.len(), circuit.outputs.len()).err()?;
    let first_port = circuit.inputs.first().or(circuit.outputs.first())?;
    Some(Diagnostic::new(&TOO_LARGE, grid.span(*first_port), reason))
}
