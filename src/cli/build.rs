//! `topple build` and `topple shrink`.

use super::args::{Build, Searching, Shrink};
use super::files::{Output, Source};
use super::grid::{Needed, as_grid, read_grid};
use super::output::lines;
use super::output::terminal::{self, Progress};
use super::status::Status;
use crate::domino::ide::building::{self, replace_circuit, size_refusal};
use crate::domino::model::{Circuit, Table, contest};
use crate::domino::render::circuit::{Labels, labelled, padded};
use crate::domino::syntax::table::Malformed;
use crate::domino::syntax::{formulas, table};
use crate::domino::{Analysis, INVALID_SETTING};
use crate::report::words::{count, number};
use crate::report::{Diagnostic, Monitor, TOO_LARGE};
use crate::text::Text;
use anyhow::{Context, anyhow};
use std::sync::Arc;

pub fn build(args: &Build) -> anyhow::Result<Status> {
    let (table, labels) = match read_table(&args.table) {
        Ok(read) => read,
        Err(fault) => {
            lines::tell_excerpt("TABLE", &Text::new(&*args.table), *fault);
            return Ok(Status::Failed);
        }
    };
    let Searching { contest, .. } = args.searching;
    let output = Output::open(args.output.as_deref())?;
    let board = with_progress("Building", |monitor| {
        building::build(&table, args.searching.effort(), monitor)
    })?
    .map_err(|reason| anyhow!(reason))?;
    let printed = match contest {
        true => padded(&board),
        false => format!("@table {table}\n{}", labelled(&board, &labels)),
    };
    output.write(printed.as_bytes())?;
    terminal::tell(format_args!(
        "Built with {}.",
        count(board.domino_count(), "domino")
    ));
    Ok(Status::Clean)
}

pub fn shrink(args: &Shrink) -> anyhow::Result<Status> {
    let output = Output::open(args.grid.output.as_deref())?;
    let source = Source::new(&args.grid.file.path, args.grid.file.language.named);
    let Some(document) = read_grid(&source, Needed::CellsAndSettings)? else {
        return Ok(Status::Faulty);
    };
    let (grid, is_contest) = (as_grid(&source, &document)?, args.searching.contest);
    if let Some(fault) = too_large(grid) {
        lines::tell_excerpt(&source.name(), document.text(), fault);
        return Ok(Status::Faulty);
    }
    let refuse = |reason: &str| {
        terminal::complain(format_args!("{}: {reason}", source.name()));
        Ok(Status::Faulty)
    };
    let smaller = match with_progress("Shrinking", |monitor| {
        building::shrink(grid, is_contest, args.searching.effort(), monitor)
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
        Some(board) => {
            let verified = |rewrite| document.analysis.verify(&rewrite);
            match replace_circuit(grid, board).and_then(verified) {
                Ok(rewritten) => document
                    .encode(rewritten.text())
                    .with_context(|| source.name())?,
                Err(reason) => return refuse(&reason),
            }
        }
    };
    output.write(&bytes)?;
    if grid.is_table_wrong() {
        terminal::tell(
            "warning: The circuit does not compute its `@table`; what it computes was kept.",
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

/// Ctrl-C ends the search, and not the program.
fn with_progress<T>(task: &'static str, search: impl FnOnce(&Monitor) -> T) -> anyhow::Result<T> {
    let progress = Arc::new(Progress::start(task));
    let monitor = Arc::new(Monitor::new(move |done, best| {
        progress.set_detail(format!("{:.0}%, {best}; Ctrl-C stops here", 100.0 * done))
    }));
    let running = Arc::downgrade(&monitor);
    ctrlc::set_handler(move || {
        running
            .upgrade()
            .iter()
            .for_each(|monitor| monitor.cancel())
    })
    .context("cannot listen for Ctrl-C")?;
    Ok(search(&monitor))
}

fn read_table(text: &str) -> Result<(Table, Labels), Box<Diagnostic>> {
    let malformed = |Malformed { span, message }| Diagnostic::new(INVALID_SETTING, span, message);
    let check_size = |inputs, outputs| match size_refusal(inputs, outputs) {
        Some(reason) => Err(Diagnostic::new(&TOO_LARGE, 0..text.len(), reason)),
        None => Ok(()),
    };
    if !formulas::looks_like_formulas(text) {
        let table = table::parse_whole(text).map_err(malformed)?;
        check_size(table.input_count(), table.output_count())?;
        return Ok((table, Labels::default()));
    }
    let formulas = formulas::parse(text).map_err(malformed)?;
    check_size(formulas.inputs.len(), formulas.outputs.len())?;
    let labels = Labels {
        inputs: formulas
            .inputs
            .iter()
            .map(|&name| Some(name.into()))
            .collect(),
        outputs: formulas
            .outputs
            .iter()
            .map(|name| name.map(String::from))
            .collect(),
    };
    Ok((formulas.table(), labels))
}

fn too_large(grid: &Analysis) -> Option<Diagnostic> {
    let circuit = Circuit::find(grid.board(), grid.bounds?);
    let reason = size_refusal(circuit.inputs.len(), circuit.outputs.len())?;
    let first_port = circuit.inputs.first().or(circuit.outputs.first())?;
    Some(Diagnostic::new(&TOO_LARGE, grid.span(*first_port), reason))
}
