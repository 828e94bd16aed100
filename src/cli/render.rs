//! `topple render`.

use super::args::Render;
use super::files::{Source, refuse_to_overwrite, warn_unless_svg};
use super::show::{is_error, show};
use super::status::Status;
use crate::report::AnyAnalysis;
use crate::{domino, hanoi};
use anyhow::{Context, bail};
use std::fs::File;
use std::io::{self, BufWriter, Write};

type Drawing<'a> = Box<dyn FnOnce(&mut dyn Write) -> io::Result<()> + 'a>;

pub fn render(args: &Render) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    show(
        &source,
        &args.moment.options(&args.hanoi),
        is_error,
        |analysis, out| {
            let draw = drawing(analysis, args.moment.tick, args.animate)?;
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

/// Any refusal comes before a file is made.
fn drawing(
    analysis: &dyn AnyAnalysis,
    tick: Option<usize>,
    is_animated: bool,
) -> anyhow::Result<Drawing<'_>> {
    if let Some(grid) = analysis.as_language() {
        return Ok(Box::new(move |out| {
            domino::render::svg(grid, tick, is_animated, out)
        }));
    }
    let script = analysis
        .as_language()
        .context("only grids and pegs can be drawn")?;
    if let Some(obstacle) = hanoi::render::animation_obstacle(script).filter(|_| is_animated) {
        bail!(obstacle);
    }
    Ok(Box::new(move |out| {
        hanoi::render::svg(script, tick, is_animated, out)
    }))
}
