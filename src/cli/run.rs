//! `topple run`.

use super::args::Run;
use super::files::Source;
use super::show::{is_error, show};
use super::status::Status;

pub fn run(args: &Run) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    show(
        &source,
        &args.moment.options(&args.hanoi),
        is_error,
        |analysis, out| {
            analysis.print_result(args.moment.tick, out)?;
            Ok(Status::Clean)
        },
    )
}
