//! `topple run`.

use super::args::Run;
use super::files::Source;
use super::output::terminal;
use super::show::{is_error, show};
use super::status::Status;
use crate::domino::render::named_run;
use crate::languages::Analysis;

pub fn run(args: &Run) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    show(
        &source,
        &args.moment.options(&args.hanoi),
        is_error,
        |document, out| {
            let analysis = &document.analysis;
            analysis.print_result(args.moment.tick, out)?;
            if let Analysis::Domino(grid) = analysis
                && let Some(run) = named_run(grid)
            {
                out.flush()?;
                terminal::tell(run);
            }
            Ok(Status::Clean)
        },
    )
}
