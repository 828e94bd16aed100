//! `topple route` and `topple repair`, which print a changed grid.

use super::args::{Rewritten, Route};
use super::files::{Source, replace};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::Analysis;
use crate::domino::ide::{find_repair, operations, patch::patch};
use crate::domino::render::phrases::change;
use crate::languages::Options;
use crate::report::{Monitor, Rewrite};
use anyhow::Context;
use std::io::{self, Write};

pub fn route(args: &Route) -> anyhow::Result<Status> {
    rewrite(&args.grid, |grid| {
        let [from, to] = [args.from, args.to].map(|position| {
            grid.place_at(position).ok_or(format!(
                "line {}, column {} is no cell",
                position.line + 1,
                position.column + 1
            ))
        });
        operations::route(grid, [from?, to?], args.ticks, &Monitor::default())
    })
}

pub fn repair(args: &Rewritten) -> anyhow::Result<Status> {
    rewrite(args, |grid| {
        let changes = {
            let _progress = terminal::Progress::start("Searching");
            find_repair(grid, &Monitor::default())?
        };
        if changes.is_empty() {
            terminal::tell("There is nothing to repair.");
        }
        changes
            .iter()
            .for_each(|&one| terminal::tell(change(grid, one, None)));
        patch(grid, &changes)
    })
}

fn rewrite(
    args: &Rewritten,
    search: impl FnOnce(&Analysis) -> Result<Rewrite, String>,
) -> anyhow::Result<Status> {
    let source = Source::new(&args.file.path, args.file.language.named);
    let document = source
        .read(&Options::default())
        .with_context(|| source.name())?;
    if let Some(obstacle) = document.obstacle() {
        let mut report = Vec::new();
        lines::excerpts(
            &source.name(),
            document.text(),
            [obstacle].into_iter(),
            &mut report,
        )?;
        terminal::tell(String::from_utf8_lossy(&report).trim_end());
        return Ok(Status::Faulty);
    }
    let grid = document
        .analysis
        .as_language()
        .with_context(|| format!("{}: this command is for domino grids", source.name()))?;
    let rewritten = match search(grid).and_then(|rewrite| Ok(document.analysis.verify(&rewrite)?)) {
        Ok(rewritten) => rewritten,
        Err(reason) => {
            terminal::complain(format_args!("{}: {reason}", source.name()));
            return Ok(Status::Faulty);
        }
    };
    let bytes = document
        .encode(rewritten.text())
        .with_context(|| source.name())?;
    match args.output.as_ref().filter(|path| *path != "-") {
        Some(path) if path.is_file() => {
            replace(path, &bytes).with_context(|| format!("cannot write {}", path.display()))?
        }
        Some(path) => std::fs::write(path, bytes)
            .with_context(|| format!("cannot write {}", path.display()))?,
        None => io::stdout().write_all(&bytes)?,
    }
    Ok(Status::Clean)
}
