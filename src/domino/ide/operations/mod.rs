//! What a user does to a grid as a plane. `docs/protocol.md` describes each operation.

mod blocks;
mod chains;
mod stamps;
mod terms;
#[cfg(test)]
mod tests;

use super::patch::patch;
use super::transform::{covered, transform};
use crate::domino::analysis::Analysis;
use crate::domino::design::stretch::Line;
use crate::domino::diagnostics::table_mismatch::set_inputs;
use crate::domino::model::{Cell, Domino, Place, Rectangle, Transform};
use crate::domino::render::table::bits;
use crate::domino::syntax::Form;
use crate::report::{Monitor, Rewrite};

pub use chains::{route, route_actions};
pub use terms::{At, Operation, Outcome, Selection};

/// Gives the reason if it cannot be done.
pub fn operate(
    analysis: &Analysis,
    operation: Operation,
    monitor: &Monitor,
) -> Result<Outcome, String> {
    if let Form::List { .. } = analysis.source.form {
        return Err("a list cannot be drawn in; convert it to a plain grid first".into());
    }
    let stretch =
        |line, is_insertion| blocks::stretch(analysis, line, is_insertion).map(Outcome::of);
    match operation {
        Operation::Draw { stroke, path } => chains::draw(analysis, stroke, &path),
        Operation::Put { at, text } => put(analysis, at.into(), &text).map(Outcome::of),
        Operation::Turn { at } => turn(analysis, at.into()).map(Outcome::of),
        Operation::Route { from, to, ticks } => {
            chains::route_from_any(analysis, [from.into(), to.into()], ticks, monitor)
                .map(Outcome::of)
        }
        Operation::Stamp { at, name } => stamps::stamp(analysis, at.into(), &name).map(Outcome::of),
        Operation::Move {
            selection,
            down,
            right,
        } => blocks::shift(
            analysis,
            selection.area(analysis)?,
            (down.into(), right.into()),
            false,
        ),
        Operation::Copy {
            selection,
            down,
            right,
        } => {
            let area = selection.area(analysis)?;
            let beyond = |sign: i16, size: u32| i32::from(sign.signum()) * (size as i32 + 1);
            blocks::shift(
                analysis,
                area,
                (beyond(down, area.height()), beyond(right, area.width())),
                true,
            )
        }
        Operation::Transform { selection, name } => {
            let way = Transform::ALL
                .into_iter()
                .find(|&way| super::transform::name(way) == name);
            let (way, area) = (
                way.ok_or("there is no such rotation or mirroring")?,
                selection.area(analysis)?,
            );
            Ok(Outcome::selecting(
                transform(analysis, way, area)?,
                way.area(area),
            ))
        }
        Operation::InsertRow { at } => stretch(Line::Row(at.line.into()), true),
        Operation::InsertColumn { at } => stretch(Line::Column(at.column.into()), true),
        Operation::DeleteRow { at } => stretch(Line::Row(at.line.into()), false),
        Operation::DeleteColumn { at } => stretch(Line::Column(at.column.into()), false),
    }
}

fn put(analysis: &Analysis, at: Place, text: &str) -> Result<Rewrite, String> {
    let cells = text
        .bytes()
        .map(|glyph| Cell::from_glyph(glyph.to_ascii_uppercase()));
    let cells: Vec<Cell> = cells
        .collect::<Option<_>>()
        .ok_or(r"a cell is one of | / - \, a push letter or a space")?;
    patch(
        analysis,
        &(0..)
            .map(|right| at.by((0, right)))
            .zip(cells)
            .collect::<Vec<_>>(),
    )
}

fn turn(analysis: &Analysis, at: Place) -> Result<Rewrite, String> {
    if let Some(input) = analysis.inputs().iter().position(|&input| input == at) {
        let switched = analysis
            .wiring
            .bits
            .iter()
            .enumerate()
            .map(|(index, &is_on)| is_on != (index == input));
        return Ok(Rewrite::fix(set_inputs(analysis, &bits(switched))));
    }
    let now = analysis.board().get(at).domino();
    let next = Domino::ALL.into_iter().find(|&domino| Some(domino) > now);
    patch(analysis, &[(at, next.map_or(Cell::Empty, Cell::Standing))])
}

impl Selection {
    fn area(self, analysis: &Analysis) -> Result<Rectangle, &'static str> {
        let (from, to) = (self.from.into(), self.to.into());
        let area = match self.is_box {
            true => Rectangle::enclosing([from, to]),
            false => covered(analysis, analysis.span(from).start..analysis.span(to).start),
        };
        area.filter(|&area| analysis.board().dominoes_in(area).next().is_some())
            .ok_or("select some dominoes first")
    }
}
