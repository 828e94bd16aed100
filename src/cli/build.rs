//! `topple build`.

use super::args::{Build, Searching};
use super::files::{Output, Source, read_limited};
use super::grid::{as_grid, with_progress};
use super::output::{lines, terminal};
use super::status::Status;
use crate::domino::INVALID_SETTING;
use crate::domino::design::build::MAX_NETLIST_GATES;
use crate::domino::ide::building::{self, Built, FixedOrder, formulas_refusal, size_refusal};
use crate::domino::render::circuit::{Labels, labelled, padded};
use crate::domino::syntax::formulas::{self, Recipe};
use crate::domino::syntax::ports::Ports;
use crate::domino::syntax::{Malformed, Specification, blif, table};
use crate::languages::{Language, Options};
use crate::report::words::{count, number};
use crate::report::{Diagnostic, TOO_LARGE};
use crate::text::{Text, decode};
use anyhow::{Context, anyhow, bail};
use std::path::Path;

/// A circuit, and the text of its file.
type Made = (Built, Vec<u8>);

pub fn build(args: &Build) -> anyhow::Result<Status> {
    let output = Output::open(args.output.as_deref())?;
    let made = match &args.file {
        Some(path) => from_file(path, &args.searching)?,
        None => from_argument(args.table.as_deref().unwrap_or_default(), &args.searching)?,
    };
    let Some((built, bytes)) = made else {
        return Ok(Status::Failed);
    };
    output.write(&if args.searching.contest {
        padded(&built.board).into()
    } else {
        bytes
    })?;
    terminal::tell(format_args!(
        "Built with {}.",
        count(built.board.domino_count(), "domino")
    ));
    if let Some(inputs) = built.sampled {
        terminal::tell(format_args!(
            "warning: It is too hard to prove. It is right for {} random inputs.",
            number(inputs)
        ));
    }
    Ok(Status::Clean)
}

/// Each of these gives `None` for a fault that it has reported.
fn from_argument(text: &str, searching: &Searching) -> anyhow::Result<Option<Made>> {
    if Path::new(text)
        .extension()
        .is_some_and(|extension| extension == "dom" || extension == "blif")
    {
        bail!("to build from a file, write `topple build --file FILE`");
    }
    if formulas::looks_like_formulas(text) {
        let recipe = accept("TABLE", text, formulas::parse(text).and_then(within_limits));
        return recipe
            .map(|recipe| from_recipe(&recipe, is_of_single_bits(&recipe.specification), searching))
            .transpose();
    }
    let read = table::parse_whole(text).and_then(|table| {
        match size_refusal(table.input_count(), table.output_count()) {
            Some(reason) => Err(Malformed::too_large(0..text.len(), reason)),
            None => Ok(table),
        }
    });
    let Some(table) = accept("TABLE", text, read) else {
        return Ok(None);
    };
    let built = with_progress("Building", |monitor| {
        building::build_table(&table, searching.effort(), monitor)
    })?
    .map_err(|reason| anyhow!(reason))?;
    let text = format!(
        "@table {table}\n{}",
        labelled(&built.board, &Labels::default())
    );
    Ok(Some((built, text.into())))
}

fn from_file(path: &Path, searching: &Searching) -> anyhow::Result<Option<Made>> {
    let source = Source::new(path, Some(Language::Domino));
    let bytes = source
        .open()
        .and_then(|(input, size)| read_limited(input, size))
        .with_context(|| source.name())?;
    let Some((text, encoding)) = bytes.map(decode) else {
        lines::tell_excerpt(&source.name(), &Text::new(""), Diagnostic::file_too_large());
        return Ok(None);
    };
    if path
        .extension()
        .is_some_and(|extension| extension.eq_ignore_ascii_case("blif"))
        || blif::looks_like_blif(&text)
    {
        let recipe = accept(
            &source.name(),
            &text,
            blif::parse(&text, MAX_NETLIST_GATES).and_then(within_limits),
        );
        return recipe
            .map(|recipe| from_recipe(&recipe, false, searching))
            .transpose();
    }
    let document = source.analyze(
        Language::Domino,
        Some((text, encoding)),
        &Options::default(),
    );
    let grid = as_grid(&source, &document)?;
    if let Some(fault) = document.analysis.syntax_errors().next().or(grid
        .wiring
        .malformed()
        .next()
        .cloned()
        .map(diagnostic))
    {
        lines::tell_excerpt(&source.name(), document.text(), fault);
        return Ok(None);
    }
    let made = with_progress("Building", |monitor| {
        building::build_file(grid, searching.effort(), monitor)
    })?;
    let made = made.and_then(|(built, rewrite)| Ok((built, document.analysis.verify(&rewrite)?)));
    let (built, rewritten) = made.map_err(|reason| anyhow!("{}: {reason}", source.name()))?;
    Ok(Some((
        built,
        document
            .encode(rewritten.text())
            .with_context(|| source.name())?,
    )))
}

/// A circuit that is built `as_table` has its ports in the formulas' order, a `@table`, and its names in comments too.
fn from_recipe(recipe: &Recipe, as_table: bool, searching: &Searching) -> anyhow::Result<Made> {
    let Recipe {
        formulas,
        specification,
        unnamed,
    } = recipe;
    for target in &specification.truncated {
        terminal::tell(format_args!(
            "warning: `{0}` keeps only the lowest bit of its formula. For more, write it as in `{0}[4:0]`.",
            target.name
        ));
    }
    let table = as_table.then(|| specification.netlist.table());
    let built = with_progress("Building", |monitor| match &table {
        Some(table) => building::build_table(table, searching.effort(), monitor),
        None => building::build_formulas(
            specification,
            FixedOrder::default(),
            searching.effort(),
            monitor,
        ),
    })?;
    let built = built.map_err(|reason| anyhow!(reason))?;
    let names = |ports: &Ports| {
        ports
            .words
            .keys()
            .map(|name| (!unnamed.contains(name)).then(|| name.clone()))
            .collect()
    };
    let (settings, labels) = match table {
        Some(table) => (
            format!(
                "@table {table}\n{}",
                building::declarations(specification, &specification.netlist.own_order()).concat()
            ),
            Labels {
                inputs: names(&specification.inputs),
                outputs: names(&specification.outputs),
            },
        ),
        None => (built.declarations.concat(), Labels::default()),
    };
    let text = settings + formulas + &labelled(&built.board, &labels);
    Ok((built, text.into()))
}

fn is_of_single_bits(
    Specification {
        inputs, outputs, ..
    }: &Specification,
) -> bool {
    size_refusal(inputs.count(), outputs.count()).is_none()
        && inputs
            .words
            .values()
            .chain(outputs.words.values())
            .all(|word| !word.is_indexed)
}

fn within_limits(recipe: Recipe) -> Result<Recipe, Malformed> {
    formulas_refusal(&recipe.specification)
        .map_or(Ok(recipe), |reason| Err(Malformed::too_large(0..0, reason)))
}

/// Reports the fault, if there is one.
fn accept<T>(name: &str, text: &str, read: Result<T, Malformed>) -> Option<T> {
    read.map_err(|fault| lines::tell_excerpt(name, &Text::new(text), diagnostic(fault)))
        .ok()
}

fn diagnostic(fault: Malformed) -> Diagnostic {
    Diagnostic::new(
        if fault.is_too_large {
            &TOO_LARGE
        } else {
            INVALID_SETTING
        },
        fault.span,
        fault.message,
    )
}
