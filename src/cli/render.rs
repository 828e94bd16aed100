//! `topple render`.

use super::args::Render;
use super::files::{Source, refuse_to_overwrite, warn_unless_svg};
use super::show::{is_error, show};
use super::status::Status;
use crate::languages::playback::picture;
use crate::report::Shot;
use anyhow::{Context, anyhow};
use std::fs::File;
use std::io::{BufWriter, Write};

pub fn render(args: &Render) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    show(
        &source,
        &args.moment.options(&args.hanoi),
        is_error,
        |analysis, out| {
            let shot = match args.moment.tick {
                Some(tick) => Shot::Tick(tick),
                None if args.animate => Shot::Animation,
                None => Shot::End,
            };
            let draw = picture(analysis, shot).map_err(|reason| anyhow!(reason))?;
            let Some(path) = args.output.as_ref().filter(|path| *path != "-") else {
                draw(out)?;
                return Ok(Status::Clean);
            };
            refuse_to_overwrite(path, &[&source.path])?;
            warn_unless_svg(path);
            let written = File::create(path)
                .map(BufWriter::new)
                .and_then(|mut file| draw(&mut file).and_then(|()| file.flush()));
            written.with_context(|| format!("cannot write {}", path.display()))?;
            Ok(Status::Clean)
        },
    )
}
