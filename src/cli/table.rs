//! `topple table`.

use super::args::{TableFormat, TruthTable};
use super::files::Source;
use super::output::terminal;
use super::show::{is_error, show};
use super::status::Status;
use crate::domino::model::Table;
use crate::domino::{self, render};
use crate::languages::{Analysis, Options};
use anyhow::{Context, bail};

const NO_TABLE: &str = "only a domino circuit has a truth table";

pub fn table(args: &TruthTable) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    let options = Options {
        domino: domino::Options {
            wants_table: true,
            skips_proof: true,
            ..Default::default()
        },
        ..Options::default()
    };
    show(&source, &options, is_error, |document, out| {
        let analysis = &document.analysis;
        let Analysis::Domino(grid) = analysis else {
            bail!(NO_TABLE);
        };
        let table = grid.table().context(NO_TABLE)?;
        match args.format {
            TableFormat::Full => {
                render::table::lines(grid, table).try_for_each(|line| writeln!(out, "{line}"))?
            }
            TableFormat::Compact => writeln!(out, "{table}")?,
            TableFormat::Csv => render::table_export::csv(grid, table, out)?,
            TableFormat::Json => render::table_export::json(grid, table, out)?,
        }
        out.flush()?;
        let difference = args
            .expect
            .as_ref()
            .and_then(|expected| difference(table, expected));
        for message in difference.iter() {
            terminal::complain(format_args!("--expect: {message}"));
        }
        Ok(Status::faulty_if(difference.is_some()))
    })
}

fn difference(actual: &Table, expected: &Table) -> Option<String> {
    let inputs = actual.input_count();
    let outputs = actual.output_count();
    if !expected.fits(inputs, outputs) {
        return Some(render::table::wrong_shape(expected, inputs, outputs));
    }
    render::table::mismatch(actual, expected).map(|(_, message)| message)
}
