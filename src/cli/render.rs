//! `topple render`.

use super::args::Render;
use super::files::{Output, Source};
use super::show::{is_error, show};
use super::status::Status;
use crate::languages::playback::picture;
use crate::report::{Framing, Shot};
use anyhow::anyhow;

pub fn render(args: &Render) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    show(
        &source,
        &args.moment.options(&args.hanoi),
        is_error,
        |document, out| {
            let analysis = &document.analysis;
            let shot = match args.moment.tick {
                Some(tick) => Shot::Tick(tick),
                None if args.animate => Shot::Animation,
                None => Shot::End,
            };
            let draw = picture(
                analysis,
                Framing {
                    shot,
                    width: args.width,
                    speed: args.speed,
                },
            )
            .map_err(|reason| anyhow!(reason))?;
            let inputs = document
                .part_paths()
                .into_iter()
                .chain([source.path.clone()]);
            Output::open_for_picture(args.output.as_deref(), inputs)?.stream(out, draw)?;
            Ok(Status::Clean)
        },
    )
}
