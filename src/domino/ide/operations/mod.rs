//! What a user does to a grid as a plane. `docs/protocol.md` describes each operation.

mod blocks;
mod chains;
mod lines;

mod stamps;
mod terms;
#[cfg(test)]
mod tests;

use super::code_lenses::switched;
use super::transform::{covered, transform};
use crate::domino::analysis::{Analysis, Side};
use crate::domino::commands::patch::{Originals, patch};
use crate::domino::commands::route::route;
use crate::domino::design::route::ends::arrivals;
use crate::domino::design::stretch::Line;
use crate::domino::diagnostics::preview::set_inputs;
use crate::domino::model::{Cell, Direction, Domino, Place, Rectangle, Transform};
use crate::domino::syntax::{Form, table};
use crate::monitor::Monitor;
use crate::report::Rewrite;
use crate::report::words::count;

pub use terms::{At, Operation, Outcome, Selection};

/// Gives the reason if it cannot be done.
pub fn operate(
    analysis: &Analysis,
    operation: Operation,
    monitor: &Monitor,
) -> Result<Outcome, String> {
    if matches!(analysis.source.form, Form::List { .. })
        && !matches!(
            operation,
            Operation::Switch { .. } | Operation::Inputs { .. }
        )
    {
        return Err("a list cannot be drawn in; convert it to a plain grid first".into());
    }
    let insert = |line| lines::insert(analysis, line).map(Outcome::of);
    let delete = |line| lines::delete(analysis, line).map(Outcome::of);
    match operation {
        Operation::Draw { stroke, path } => chains::draw(analysis, stroke, &path),
        Operation::Put { at, text } => put(analysis, at.place()?, &text).map(Outcome::of),
        Operation::Turn { at } => turn(analysis, at.place()?).map(Outcome::of),
        Operation::Route { from, to, ticks } => {
            let routed = route(analysis, [from.place()?, to.place()?], ticks, monitor)?;
            Ok(Outcome::of(routed.rewrite))
        }
        Operation::Push { at } => push(analysis, at.place()?).map(Outcome::of),
        Operation::Erase { cells } => erase(analysis, &cells).map(Outcome::of),
        Operation::Switch { input } => switch(analysis, input).map(Outcome::of),
        Operation::Inputs { values } => enter(analysis, &values).map(Outcome::of),
        Operation::Select { at } => blocks::select_gate(analysis, at.place()?),
        Operation::Stamp { at, name } => {
            stamps::stamp(analysis, at.place()?, &name).map(Outcome::of)
        }
        Operation::Move {
            selection,
            down,
            right,
        } => blocks::shift(
            analysis,
            selection.area(analysis)?,
            (down, right),
            Originals::Removed,
        ),
        Operation::Copy {
            selection,
            down,
            right,
        } => {
            let area = selection.area(analysis)?;
            let beyond = |sign: i32, size: u32| sign.signum() * (size as i32 + 1);
            blocks::shift(
                analysis,
                area,
                (beyond(down, area.height()), beyond(right, area.width())),
                Originals::Kept,
            )
        }
        Operation::Transform { selection, name } => {
            let way = Transform::ALL
                .into_iter()
                .find(|&way| super::transform::name(way) == name);
            let way = way.ok_or("there is no such rotation or mirroring")?;
            let area = selection.area(analysis)?;
            Ok(Outcome::selecting(
                transform(analysis, way, area)?,
                way.area(area),
            ))
        }
        Operation::InsertRow { at } => insert(Line::Row(at.place()?.row)),
        Operation::InsertColumn { at } => insert(Line::Column(at.place()?.column)),
        Operation::DeleteRow { at } => delete(Line::Row(at.place()?.row)),
        Operation::DeleteColumn { at } => delete(Line::Column(at.place()?.column)),
    }
}

/// A text of several lines is a block, each of whose rows starts in the column of `at`.
fn put(analysis: &Analysis, at: Place, text: &str) -> Result<Rewrite, String> {
    let mut changes = Vec::new();
    for (down, row) in (0..).zip(text.lines()) {
        for (right, glyph) in (0..).zip(row.bytes()) {
            let cell = Cell::from_glyph(glyph.to_ascii_uppercase())
                .ok_or(r"a cell is one of | / - \, a push letter or a space")?;
            changes.push((at.by((down, right)), cell));
        }
    }
    patch(analysis, &changes)
}

fn turn(analysis: &Analysis, at: Place) -> Result<Rewrite, String> {
    if let Some(input) = analysis.inputs().iter().position(|&input| input == at) {
        return switch(analysis, input);
    }
    let now = analysis.board().get(at).domino();
    let next = Domino::ALL.into_iter().find(|&domino| Some(domino) > now);
    patch(analysis, &[(at, next.map_or(Cell::Empty, Cell::Standing))])
}

fn push(analysis: &Analysis, at: Place) -> Result<Rewrite, String> {
    if let Some(input) = analysis.inputs().iter().position(|&input| input == at) {
        return switch(analysis, input);
    }
    let way = match analysis.board().get(at) {
        Cell::Empty => Direction::Right,
        Cell::Standing(domino) => arrivals(analysis.board(), at, domino, None)[0],
        Cell::Pushed(way) => way.turned(1),
    };
    patch(analysis, &[(at, Cell::Pushed(way))])
}

fn erase(analysis: &Analysis, cells: &[At]) -> Result<Rewrite, String> {
    let emptied = cells.iter().map(|at| Ok((at.place()?, Cell::Empty)));
    patch(analysis, &emptied.collect::<Result<Vec<_>, String>>()?)
}

fn switch(analysis: &Analysis, input: usize) -> Result<Rewrite, String> {
    match analysis.inputs().len() {
        0 => Err("there are no inputs: they are the `|` in the leftmost column of a grid with `@table`, `@in` or `@inputs`".into()),
        inputs if input >= inputs => Err(format!("the circuit has only {}", count(inputs, "input"))),
        _ => Ok(Rewrite::fix(set_inputs(analysis, &switched(analysis, input)))),
    }
}

/// The words that are left out keep their values.
fn enter(analysis: &Analysis, values: &str) -> Result<Rewrite, String> {
    let now = &analysis.wiring.bits;
    let bits = match analysis.wiring.names(Side::Inputs) {
        _ if !values.contains('=') => {
            let bits = table::parse_bits(values)
                .filter(|bits| bits.len() == now.len() && !bits.is_empty());
            bits.ok_or(format!(
                "give {}, or values by name as in `a=9`",
                count(now.len(), "bit")
            ))?
        }
        Some(names) => names
            .assign(values, now.clone())
            .map_err(|fault| fault.message)?,
        None => return Err("values by name need an `@in` that names the inputs".into()),
    };
    Ok(Rewrite::fix(set_inputs(analysis, &bits)))
}

impl Selection {
    fn area(self, analysis: &Analysis) -> Result<Rectangle, String> {
        const NOTHING: &str = "select some dominoes first";
        if self.from.line < 0 {
            return Err(NOTHING.into());
        }
        let from = self.from.place()?;
        let to = self.to.place()?;
        let area = if self.is_box {
            Rectangle::enclosing([from, to])
        } else {
            covered(analysis, analysis.span(from).start..analysis.span(to).start)
        };
        area.filter(|&area| analysis.board().dominoes_in(area).next().is_some())
            .ok_or(NOTHING.into())
    }
}
