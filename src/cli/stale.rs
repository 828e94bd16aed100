//! `topple build --stale`.

use super::args::{Build, LanguageFlag, Paths};
use super::files::{self, Source};
use super::grid::with_progress;
use super::output::terminal;
use super::status::Status;
use crate::domino::commands::stale::{Rebuilding, Rebuilt};
use crate::languages::{Language, Options};
use crate::part_files::DiskFiles;
use crate::report::words::count;
use crate::text::printable;
use anyhow::{Context, bail, ensure};
use std::sync::Arc;

pub fn build_stale(args: &Build) -> anyhow::Result<Status> {
    let paths = if args.what.is_empty() {
        vec![".".into()]
    } else {
        args.what.clone()
    };
    let mut grids = Vec::new();
    for source in files::find(&Paths {
        paths,
        language: LanguageFlag { named: None },
    }) {
        match (&source.obstacle, source.language) {
            (Some(obstacle), _) => bail!("{}: {obstacle}", source.name()),
            (None, Some(Language::Domino)) => grids.push(source.path),
            (None, Some(_)) => {}
            (None, None) => bail!("{}: `--stale` takes .dom files and folders", source.name()),
        }
    }
    let mut rebuilding = Rebuilding::new(grids, Arc::new(DiskFiles), args.searching.effort());
    let mut built = 0;
    loop {
        match with_progress("Building", |monitor| rebuilding.step(monitor))?.0 {
            Ok(Some(rebuilt)) => save(&rebuilt)?,
            Ok(None) => break,
            Err(reason) => {
                terminal::complain(reason);
                return Ok(Status::Faulty);
            }
        }
        built += 1;
    }
    if built == 0 {
        terminal::tell("No file is stale.");
    }
    Ok(Status::Clean)
}

/// The file is read again for its encoding, and so that a save during the build is not overwritten.
fn save(rebuilt: &Rebuilt) -> anyhow::Result<()> {
    let source = Source::new(&rebuilt.path, Some(Language::Domino));
    let name = source.name();
    let document = source.read(&Options::default()).context(name.clone())?;
    ensure!(
        document.text().contents() == rebuilt.before.contents(),
        "{name} was saved in the meantime, so it is left alone"
    );
    source
        .write(&document, &rebuilt.after)
        .context(name.clone())?;
    terminal::tell(format_args!(
        "Built {name} with {}.",
        count(rebuilt.dominoes, "domino")
    ));
    for warning in &rebuilt.warnings {
        terminal::tell(format_args!("warning: {}", printable(warning)));
    }
    Ok(())
}
