//! What the commands share that change a grid.

use super::args::GridInOut;
use super::files::{Document, Output, Source};
use super::interrupt;
use super::output::terminal::Progress;
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino;
use crate::domino::Files;
use crate::domino::commands::Rewritten;
use crate::domino::commands::build::seems_right;
use crate::domino::commands::moving::follow_move;
use crate::domino::design::synthesis::RequiredForm;
use crate::domino::model::Circuit;
use crate::domino::render::circuit::padded;
use crate::languages::{Analysis, Language, Options};
use crate::monitor::Monitor;
use crate::part_files::DiskFiles;
use crate::report::words;
use crate::text::Text;
use anyhow::{Context, Error, bail};
use same_file::is_same_file;
use std::io::{self, Write};
use std::path::Path;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    Finished,
    CutShort,
}

/// What a command cannot do without.
pub enum Needed {
    /// A `@table` that does not fit yet is no obstacle.
    Cells,
    CellsAndSettings,
}

/// `None` if its text cannot be read, which is then reported.
pub fn read_grid(source: &Source, needed: Needed) -> anyhow::Result<Option<Document>> {
    let document = source
        .read(&Options::default())
        .with_context(|| source.name())?;
    let obstacle = match needed {
        Needed::Cells if !document.is_too_large() => document.analysis.syntax_errors().next(),
        _ => document.obstacle(),
    };
    let Some(obstacle) = obstacle else {
        return Ok(Some(document));
    };
    lines::tell_excerpt(&source.name(), document.text(), obstacle);
    Ok(None)
}

pub fn as_grid<'a>(
    source: &Source,
    document: &'a Document,
) -> anyhow::Result<&'a domino::Analysis> {
    match &document.analysis {
        Analysis::Domino(grid) => Ok(grid),
        _ => bail!("{}: this command is for domino grids", source.name()),
    }
}

/// Gives the search's result, and how it ended. The first Ctrl-C ends the search, and not the program.
pub fn with_progress<T>(
    task: &'static str,
    search: impl FnOnce(&Monitor) -> T,
) -> anyhow::Result<(T, Ending)> {
    let progress = Progress::start(task);
    let monitor = Monitor::new(move |done, activity| {
        let best = words::activity(activity);
        progress.set_detail(format!("{:.0}%, {best}; Ctrl-C stops here", 100.0 * done))
    });
    let result = interrupt::cancelling(&monitor, || search(&monitor))?;
    Ok((
        result,
        if monitor.is_cancelled() {
            Ending::CutShort
        } else {
            Ending::Finished
        },
    ))
}

/// Makes sure that an output destroys nothing that a command on a grid has read. The new text may take
/// the place of its own file, unless it is the bare grid that `--contest` prints.
pub fn spare_inputs(
    output: &Output,
    source: &Source,
    document: &Document,
    form: RequiredForm,
) -> anyhow::Result<()> {
    let mut inputs = document.part_paths();
    let is_bare_already = || {
        document
            .text()
            .contents()
            .bytes()
            .all(|byte| b"|/\\- \r\n".contains(&byte))
    };
    if form == RequiredForm::Contest && !is_bare_already() {
        inputs.push(source.path.clone());
    }
    output.spare(inputs)
}

/// Writes a grid that was made from `document`. In another folder, its `@use` lines lead to the same parts.
pub fn write_grid(
    output: Output,
    document: &Document,
    grid: &domino::Analysis,
    form: RequiredForm,
    ending: Ending,
) -> anyhow::Result<()> {
    let bytes = match (form, output.path()) {
        (RequiredForm::Contest, _) => padded(&grid.board().cropped()).into_bytes(),
        (RequiredForm::Any, None) => document.encode(&grid.text)?,
        (RequiredForm::Any, Some(path)) => document.encode(&moved_to(grid, path)?)?,
    };
    if ending == Ending::CutShort
        && let Some(path) = output.path()
        && has_smaller_circuit(path, grid)
    {
        io::stdout().write_all(&bytes)?;
        bail!(
            "the search was cut short, and {} has a smaller circuit that is right, so the result is printed",
            path.display()
        );
    }
    output.write(&bytes)
}

fn moved_to(grid: &domino::Analysis, path: &Path) -> anyhow::Result<Text> {
    // Something like `/dev/stdout` is in no folder that means anything.
    if path.exists() && !path.is_file() {
        return Ok(Text::clone(&grid.text));
    }
    // A link to the grid's own file is written through, so the text stays where it was.
    if grid.path().is_file() && is_same_file(grid.path(), path).unwrap_or(false) {
        return Ok(Text::clone(&grid.text));
    }
    let [old, new] = [grid.path(), path].map(|path| DiskFiles.identity(path));
    let edits =
        follow_move(&grid.text, &old, &new, |part| DiskFiles.identity(part)).map_err(Error::msg)?;
    Ok(grid.text.edited(&edits))
}

fn has_smaller_circuit(path: &Path, new: &domino::Analysis) -> bool {
    if !path.is_file() {
        return false;
    }
    let document = Source::new(path, Some(Language::Domino)).read(&Options::default());
    let Ok(Analysis::Domino(old)) = document.map(|document| document.analysis) else {
        return false;
    };
    let has_same_table = || {
        let table_of = |board| Circuit::of(board)?.table(board);
        new.compared_tables().is_some_and(|(_, wanted)| {
            table_of(old.board()).is_some_and(|table| {
                table.fits(wanted.input_count(), wanted.output_count()) && table.agrees_with(wanted)
            })
        })
    };
    old.board().domino_count() < new.board().domino_count()
        && (seems_right(&old) || has_same_table())
}

/// Runs a command that prints a changed grid, or writes it to the file of `-o`.
pub fn rewrite(
    args: &GridInOut,
    needed: Needed,
    search: impl FnOnce(&domino::Analysis) -> Result<Rewritten, String>,
) -> anyhow::Result<Status> {
    let output = Output::open_for_grid(args.output.as_deref())?;
    let source = Source::new(&args.file.path, args.file.language.named);
    let Some(document) = read_grid(&source, needed)? else {
        return Ok(Status::Faulty);
    };
    let grid = as_grid(&source, &document)?;
    spare_inputs(&output, &source, &document, RequiredForm::Any)?;
    let rewritten = match search(grid) {
        Ok(rewritten) => rewritten,
        Err(reason) => {
            terminal::complain(format_args!("{}: {reason}", source.name()));
            return Ok(Status::Faulty);
        }
    };
    write_grid(
        output,
        &document,
        &rewritten.grid,
        RequiredForm::Any,
        Ending::Finished,
    )?;
    Ok(Status::Clean)
}
