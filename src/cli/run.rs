//! `topple run`.

use super::args::{Run, RunFormat};
use super::files::Source;
use super::output::terminal;
use super::show::{is_error, show};
use super::status::Status;
use crate::domino::Side;
use crate::domino::render::named_run;
use crate::domino::render::ports::values;
use crate::languages::Analysis;
use crate::text::printable;

pub fn run(args: &Run) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    let options = args.moment.options(&args.hanoi);
    show(&source, &options, is_error, |document, out| {
        let analysis = &document.analysis;
        if args.format == RunFormat::Json {
            writeln!(out, "{}", analysis.summary().figures)?;
        } else if args.quiet {
            writeln!(out, "{}", printable(&in_one_line(analysis)))?;
        } else {
            analysis.print_result(args.moment.tick, out)?;
            if let Analysis::Domino(grid) = analysis
                && let Some(run) = named_run(grid)
            {
                out.flush()?;
                terminal::tell(run);
            }
        }
        Ok(Status::Clean)
    })
}

/// The outputs of a circuit, and of any other text its summary.
fn in_one_line(analysis: &Analysis) -> String {
    match analysis {
        Analysis::Domino(grid) if grid.wiring.circuit.is_some() => {
            values(grid, Side::Outputs, &grid.bits(Side::Outputs))
        }
        _ => analysis.summary().headline,
    }
}
